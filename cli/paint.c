#include "paint.h"

#include <math.h>
#include <stdlib.h>

enum {
    EDGE = 5 /* the width of an outline, in samples */
};

/* Which samples of a region a figure covers. */
typedef struct {
    hm_region region;
    uint8_t *covered;
} stencil;

hm_vec painter_point(const painter *on, hm_vec point) {
    return hm_pose_apply(&on->view, point);
}

static hm_pose pose_in_samples(const painter *on, const hm_pose *pose, hm_region origin) {
    hm_pose to_samples = {SAMPLES, 0, 0, SAMPLES, -origin.x, -origin.y};
    hm_pose in_pixels = hm_pose_compose(&on->view, pose);
    return hm_pose_compose(&to_samples, &in_pixels);
}

/* The view only zooms and pans, so it takes a box to a box. */
static hm_region samples_round(const painter *on, hm_box box) {
    hm_vec corner = painter_point(on, (hm_vec){box.x, box.y});
    hm_box pixels = {corner.x, corner.y, box.width * on->view.a, box.height * on->view.d};
    return canvas_samples(&on->picture, pixels, EDGE);
}

static hm_region samples_under(const painter *on, const hm_figure *placed) {
    hm_box bounds;
    return hm_shape_bounds(placed->shape, &placed->pose, &bounds, NULL) ? samples_round(on, bounds)
                                                                        : (hm_region){0};
}

/* Free `into->covered` whether or not it succeeds. */
static bool stencil_cut(const painter *on, const hm_figure *placed, hm_region region, stencil *into,
                        hm_failure *why) {
    size_t count = (size_t)region.width * (size_t)region.height;
    *into = (stencil){region, calloc(count + 1, 1)};
    if (!into->covered || !count) {
        return into->covered || hm_reject_memory(why);
    }
    hm_pose pose = pose_in_samples(on, &placed->pose, region);
    hm_shape *mask = hm_mask_new(region.width, region.height, &why->library);
    bool ok = mask && hm_mask_paint(mask, placed->shape, &pose, NULL, &why->library) &&
              hm_mask_read(mask, NULL, into->covered, (size_t)region.width, &why->library);
    hm_shape_release(mask);
    return ok || hm_reject_in(why, "cannot draw the picture");
}

static bool covers(const stencil *cut, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < cut->region.width && y < cut->region.height &&
           cut->covered[(size_t)y * (size_t)cut->region.width + (size_t)x];
}

static bool is_near_edge(const stencil *cut, int32_t x, int32_t y) {
    const int32_t slant = (EDGE * 3 + 2) / 4;
    return !(covers(cut, x - EDGE, y) && covers(cut, x + EDGE, y) && covers(cut, x, y - EDGE) &&
             covers(cut, x, y + EDGE) && covers(cut, x - slant, y - slant) &&
             covers(cut, x + slant, y - slant) && covers(cut, x - slant, y + slant) &&
             covers(cut, x + slant, y + slant));
}

static void stencil_spray(canvas *picture, const stencil *cut, colour inside, colour edge) {
    for (int32_t y = 0; y < cut->region.height; y++) {
        for (int32_t x = 0; x < cut->region.width; x++) {
            if (covers(cut, x, y)) {
                canvas_blend(picture, cut->region.x + x, cut->region.y + y,
                             edge != inside && is_near_edge(cut, x, y) ? edge : inside);
            }
        }
    }
}

/* The colour at (x, y) of the upright, untrimmed sprite. */
static colour art_at(const hm_frame *art, int32_t x, int32_t y) {
    hm_region region = art->region;
    int32_t u = x - art->offset_x;
    int32_t v = y - art->offset_y;
    const int32_t stored_at[4][2] = {
        [HM_STORED_UPRIGHT] = {u, v},
        [HM_STORED_CLOCKWISE] = {region.width - 1 - v, u},
        [HM_STORED_HALF_TURN] = {region.width - 1 - u, region.height - 1 - v},
        [HM_STORED_COUNTERCLOCKWISE] = {v, region.height - 1 - u},
    };
    const int32_t *at = stored_at[art->stored];
    if (at[0] < 0 || at[1] < 0 || at[0] >= region.width || at[1] >= region.height) {
        return 0;
    }
    return page_colour(art->page, region.x + at[0], region.y + at[1]);
}

static void copy_art(painter *on, const hm_figure *placed, hm_region region, bool only_solid,
                     double opacity) {
    hm_pose forth = pose_in_samples(on, &placed->pose, (hm_region){0});
    hm_pose back;
    const hm_frame *art = on->files ? library_art(on->files, placed->shape) : NULL;
    if (!art || !hm_pose_invert(&forth, &back)) {
        return;
    }
    for (int32_t y = region.y; y < region.y + region.height; y++) {
        for (int32_t x = region.x; x < region.x + region.width; x++) {
            hm_vec at = hm_pose_apply(&back, (hm_vec){x + 0.5, y + 0.5});
            bool in_range = at.x >= 0 && at.y >= 0 && at.x < HM_MAX_SIDE && at.y < HM_MAX_SIDE;
            if (in_range &&
                (!only_solid || hm_mask_get(placed->shape, (int32_t)at.x, (int32_t)at.y))) {
                canvas_blend(&on->picture, x, y,
                             colour_faded(art_at(art, (int32_t)at.x, (int32_t)at.y), opacity));
            }
        }
    }
}

void paint_art(painter *on, const hm_figure *placed, double opacity) {
    hm_box whole = {0, 0, hm_mask_width(placed->shape), hm_mask_height(placed->shape)};
    copy_art(on, placed, samples_round(on, whole), false, opacity);
}

/* A shape with no area is a point or a diagonal of its own bounds. */
static void stroke_thin(painter *on, const hm_figure *placed, hm_box bounds, colour ink) {
    hm_shape *corner = hm_point(bounds.x, bounds.y, NULL);
    bool falls = hm_intersects(placed->shape, NULL, corner, NULL);
    hm_shape_release(corner);
    hm_pose pose = hm_pose_compose(&on->view, &placed->pose);
    double bottom = bounds.y + bounds.height;
    hm_vec from = hm_pose_apply(&pose, (hm_vec){bounds.x, falls ? bounds.y : bottom});
    hm_vec to = hm_pose_apply(&pose, (hm_vec){bounds.x + bounds.width, falls ? bottom : bounds.y});
    canvas_line(&on->picture, from, to, bounds.width + bounds.height > 0 ? 3 : 9, ink);
}

/* What a stencil cannot show: sprites' colours, and points and segments, which cover no sample. */
static void paint_details(painter *on, const hm_figure *placed, colour ink, double opacity) {
    int32_t count = hm_shape_member_count(placed->shape);
    for (int32_t i = 0; i < count; i++) {
        hm_figure member = {0};
        member.shape = hm_shape_retain(hm_shape_member(placed->shape, i, &member.pose, NULL));
        if (member.shape) {
            member.pose = hm_pose_compose(&placed->pose, &member.pose);
            paint_details(on, &member, ink, opacity);
            hm_shape_release(member.shape);
        }
    }
    hm_box bounds;
    double area = 1;
    if (hm_shape_kind(placed->shape) == HM_KIND_MASK) {
        copy_art(on, placed, samples_under(on, placed), true, opacity);
    } else if (!count && hm_shape_area(placed->shape, NULL, &area, NULL) && area == 0 &&
               hm_shape_bounds(placed->shape, &placed->pose, &bounds, NULL) &&
               hm_shape_bounds(placed->shape, NULL, &bounds, NULL)) {
        stroke_thin(on, placed, bounds, ink);
    }
}

static bool paint_faded(painter *on, const hm_figure *placed, colour ink, double opacity,
                        hm_failure *why) {
    stencil cut;
    bool ok = stencil_cut(on, placed, samples_under(on, placed), &cut, why);
    if (ok) {
        colour edge = colour_faded(ink, sqrt(opacity));
        colour tint = colour_faded(ink, 0.3 * opacity);
        stencil_spray(&on->picture, &cut, tint, tint);
        paint_details(on, placed, edge, opacity);
        stencil_spray(&on->picture, &cut, 0, edge);
    }
    free(cut.covered);
    return ok;
}

bool paint_figure(painter *on, const hm_figure *placed, colour ink, hm_failure *why) {
    return paint_faded(on, placed, ink, 1, why);
}

bool paint_ghost(painter *on, const hm_figure *placed, hm_vec move, colour ink, hm_failure *why) {
    hm_figure moved = figure_moved(placed, move);
    return paint_faded(on, &moved, ink, 0.3, why);
}

bool paint_shared(painter *on, const hm_figure *a, const hm_figure *b, hm_failure *why) {
    hm_shared_result shared;
    if (!hm_shared(a->shape, &a->pose, b->shape, &b->pose, &shared, &why->library)) {
        return !hm_library_failed(why);
    }
    hm_region region = samples_round(on, shared.bounds);
    stencil both = {0};
    stencil other = {0};
    bool ok = stencil_cut(on, a, region, &both, why) && stencil_cut(on, b, region, &other, why);
    if (ok) {
        for (size_t i = 0; i < (size_t)region.width * (size_t)region.height; i++) {
            both.covered[i] &= other.covered[i];
        }
        stencil_spray(&on->picture, &both, colour_faded(COLOUR_SHARED, 0.8), 0xFFC2D9FF);
    }
    free(both.covered);
    free(other.covered);
    return ok;
}
