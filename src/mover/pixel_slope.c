/* The outline is followed both ways from the tip of the stair that was touched, for as long as it
 * is a digital straight line. Unlike a blur, this keeps flat ground flat right up to a corner. */
#include "mover/pixel_slope.h"

#include "narrowphase/grid_view.h"

#include <stdlib.h>

/* In pixels: how far away a tip is looked for, and how far a line is followed along each axis. */
#define TIP_SEARCH 8
#define LINE_SEARCH 10
#define WINDOW_SLACK (PIXEL_WINDOW_RADIUS - TIP_SEARCH - LINE_SEARCH - 1)
#define WINDOW_SIDE (2 * PIXEL_WINDOW_RADIUS + 1)
/* Two lines at a smaller angle (20 degrees) are one slope. */
#define SAME_SLOPE_COSINE 0.94
/* Stairs give a slope to about a degree, so a floor's normal may fall this short. */
#define STAIR_COSINE_ERROR 0.015
/* Such a normal is put this far within the limit, so that rounding leaves it a floor. */
#define FLOOR_COSINE_MARGIN 1e-9
/* Masks whose pixels line up to this part of a pixel are read as one. */
#define LINED_UP_PIXELS 1e-3

/* The smallest squares of a part, even where its tiles are all whole. The range is not used. */
static hm_grid_view pixel_view_of(const hm_part *part) {
    if (part->shape->form == FORM_MASK) {
        return (hm_grid_view){.bitmap = &part->shape->as.mask.bitmap, .size = {1, 1}};
    }
    const hm_tile_grid *grid = &part->shape->as.tiles;
    return (hm_grid_view){.bitmap = tile_whole_cells(grid, true),
                          .art = grid->has_art ? grid : NULL,
                          .skip_one_way = true,
                          .origin = grid->origin,
                          .size = grid->has_art ? vec(grid->pixel_size, grid->pixel_size)
                                                : grid->cell_size};
}

/* From a view's squares to offsets. */
static hm_pose pose_of_pixels(const hm_part *part, const hm_grid_view *view) {
    return pose_compose(
        &part->pose, &(hm_pose){view->size.x, 0, 0, view->size.y, view->origin.x, view->origin.y});
}

static hm_vec vector_in_pixels(const hm_pose *pixels, hm_vec v) {
    return vec_scale(vec(pixels->d * v.x - pixels->c * v.y, pixels->a * v.y - pixels->b * v.x),
                     1 / pose_determinant(pixels));
}

/* Reads the part's pixels, and those of every other part on the same lattice. */
static void read_pixel_window(hm_character *character, int32_t index, const hm_pose *pixels,
                              hm_pixel centre) {
    hm_pixel_window *window = &character->window;
    window->part = index;
    window->left = centre.x - PIXEL_WINDOW_RADIUS;
    window->top = centre.y - PIXEL_WINDOW_RADIUS;
    bool first = true;
    for (int32_t i = 0; i < character->counts[LIST_PARTS]; i++) {
        const hm_part *part = part_at(character, i);
        if (part->pixel_size == 0 || (part->one_way && !part_at(character, index)->one_way)) {
            continue;
        }
        hm_grid_view view = pixel_view_of(part);
        hm_pose other = pose_of_pixels(part, &view);
        hm_vec shift = vector_in_pixels(pixels, vec_sub(pose_origin(&other), pose_origin(pixels)));
        hm_vec whole = {floor(shift.x + 0.5), floor(shift.y + 0.5)};
        if (other.a != pixels->a || other.b != pixels->b || other.c != pixels->c ||
            other.d != pixels->d || fabs(whole.x) + fabs(whole.y) > INT32_MAX / 2 ||
            fabs(shift.x - whole.x) + fabs(shift.y - whole.y) > LINED_UP_PIXELS) {
            continue;
        }
        int32_t left = window->left - (int32_t)whole.x;
        int32_t top = window->top - (int32_t)whole.y;
        uint64_t rows[WINDOW_SIDE];
        hm_grid_view_read(&view, (hm_grid_range){left, top, left + WINDOW_SIDE, top + WINDOW_SIDE},
                          first ? window->rows : rows);
        for (int32_t y = 0; !first && y < WINDOW_SIDE; y++) {
            window->rows[y] |= rows[y];
        }
        first = false;
    }
}

static inline hm_pixel pixel_along(hm_pixel from, hm_pixel direction, int32_t count) {
    return (hm_pixel){from.x + direction.x * count, from.y + direction.y * count};
}

static inline bool window_is_solid(const hm_pixel_window *window, hm_pixel at) {
    return window->rows[at.y] >> at.x & 1;
}

typedef struct {
    int32_t length;  /* in pixels, with the first */
    bool ends_outer; /* at a convex corner, */
    bool ends_inner; /* or a concave one; neither if it was cut short */
} pixel_face;

/* Follows the side of a solid pixel that faces `out`, for at most `most` pixels. */
static inline pixel_face follow_face(const hm_pixel_window *window, hm_pixel at, hm_pixel along,
                                     hm_pixel out, int32_t most) {
    for (int32_t length = 1; length <= most; length++) {
        at = pixel_along(at, along, 1);
        if (window_is_solid(window, pixel_along(at, out, 1))) {
            return (pixel_face){length, false, true};
        }
        if (!window_is_solid(window, at)) {
            return (pixel_face){length, true, false};
        }
    }
    return (pixel_face){most, false, false};
}

typedef struct {
    hm_vec normal; /* as long as the line */
    bool has_stairs;
    bool is_long; /* it goes on past the search */
} pixel_line;

/* The line from a tip along one of its faces, and on over stairs that are alike. */
static pixel_line follow_stairs(const hm_pixel_window *window, hm_pixel tip, hm_pixel along,
                                hm_pixel out) {
    hm_pixel back = {-along.x, -along.y};
    hm_pixel first = {0, 0};
    int32_t run = 0;
    int32_t rise = 0;
    bool is_long = true;
    while (run < LINE_SEARCH && rise < LINE_SEARCH) {
        pixel_face tread = follow_face(window, tip, along, out, LINE_SEARCH - run);
        if (!tread.ends_inner) {
            is_long = !tread.ends_outer && (rise == 0 || tread.length <= first.x + 1);
            run = rise == 0 ? tread.length : run;
            break;
        }
        hm_pixel foot = pixel_along(pixel_along(tip, along, tread.length), out, 1);
        pixel_face riser = follow_face(window, foot, out, back, LINE_SEARCH - rise);
        hm_pixel stair = {tread.length, riser.length};
        if (rise == 0) {
            /* One stair that ends in a wall or a hollow is the start of a long one. */
            first = stair;
            stair.y = riser.ends_outer ? stair.y : LINE_SEARCH;
        }
        bool alike = abs(stair.x - first.x) <= 1 && abs(stair.y - first.y) <= 1;
        if (min_int(stair.x, stair.y) > 1 || (rise > 0 && !(alike && riser.ends_outer))) {
            is_long = rise > 0 && alike && !riser.ends_outer && !riser.ends_inner;
            run = rise == 0 ? tread.length : run;
            break;
        }
        run += stair.x;
        rise += stair.y;
        tip = pixel_along(foot, out, stair.y - 1);
    }
    return (pixel_line){
        {out.x * run + back.x * rise, out.y * run + back.y * rise}, rise > 0, is_long};
}

/* The same, with its normal brought out of the pixels' space. */
static pixel_line follow_line(const hm_pixel_window *window, const hm_pose *pixels, hm_pixel tip,
                              hm_pixel along, hm_pixel out) {
    pixel_line line = follow_stairs(window, tip, along, out);
    hm_vec n = line.normal;
    line.normal =
        vec_scale(vec(pixels->d * n.x - pixels->b * n.y, pixels->a * n.y - pixels->c * n.x),
                  pose_determinant(pixels) < 0 ? -1 : 1);
    return line;
}

/* How much of a line's height is too steep to be a floor. */
static double steep_height(const hm_character *character, const pixel_line *line) {
    if (character_stands_on(character, vec_unit(line->normal))) {
        return 0;
    }
    return line->is_long ? HM_FAR : vec_length(character_level(character, line->normal));
}

/* `turn` has the sign of the turn from a's normal to b's at a convex corner. */
static hm_vec normal_between(const hm_character *character, const pixel_line *a,
                             const pixel_line *b, double turn, hm_vec normal) {
    hm_vec first = vec_unit(a->normal);
    hm_vec second = vec_unit(b->normal);
    if (a->has_stairs && b->has_stairs && vec_dot(first, second) > SAME_SLOPE_COSINE) {
        return vec_unit(vec_add(a->normal, b->normal));
    }
    if (vec_cross(first, second) * turn < 0) {
        /* In a hollow, the tip belongs to the steeper line. */
        double lean = character->options.top_down ? vec_dot(vec_sub(second, first), normal)
                                                  : fabs(character_rise(character, first)) -
                                                        fabs(character_rise(character, second));
        return lean > 0 ? second : first;
    }
    return vec_cross(first, normal) * turn < 0    ? first
           : vec_cross(normal, second) * turn < 0 ? second
                                                  : normal;
}

/* A slope within its error of the steepest floor becomes that floor. */
static hm_vec rounded_to_floor(const hm_character *character, hm_vec normal) {
    double cosine = character->floor_cosine;
    double shortfall = cosine - character_rise(character, normal);
    if (character->options.top_down || shortfall <= 0 || shortfall > STAIR_COSINE_ERROR) {
        return normal;
    }
    cosine += (1 - cosine) * FLOOR_COSINE_MARGIN;
    return vec_along(character_upward(character, cosine),
                     vec_unit(character_level(character, normal)), sqrt(1 - cosine * cosine));
}

static hm_vec slope_at_tip(const hm_character *character, const hm_pose *pixels, hm_pixel tip,
                           hm_pixel face, hm_pixel side, hm_vec normal) {
    const hm_pixel_window *window = &character->window;
    pixel_line a = follow_line(window, pixels, tip, (hm_pixel){-side.x, -side.y}, face);
    pixel_line b = follow_line(window, pixels, tip, (hm_pixel){-face.x, -face.y}, side);
    if (!a.has_stairs && !b.has_stairs) {
        return normal;
    }
    double turn = (face.x * side.y - face.y * side.x) * pose_determinant(pixels);
    hm_vec slope = rounded_to_floor(character, normal_between(character, &a, &b, turn, normal));
    bool is_bump = character_rise(character, slope) > 0 && !character_stands_on(character, slope) &&
                   steep_height(character, &a) + steep_height(character, &b) <=
                       character->options.step_height + character->slop;
    return is_bump ? normal : slope;
}

hm_vec hm_pixel_slope(hm_character *character, const hm_part_piece *piece, hm_vec point,
                      hm_vec normal) {
    const hm_part *part = part_at(character, piece->part);
    hm_grid_view view = pixel_view_of(part);
    hm_pose pixels = pose_of_pixels(part, &view);
    /* A quarter of a pixel toward the middle of the piece is inside the pixel that was touched. */
    hm_vec inward = vector_in_pixels(&pixels, vec_sub(aabb_centre(piece->core), point));
    hm_vec local = vector_in_pixels(&pixels, vec_sub(point, pose_origin(&pixels)));
    hm_pixel at = {(int32_t)floor(local.x + (inward.x < 0 ? -0.25 : 0.25)),
                   (int32_t)floor(local.y + (inward.y < 0 ? -0.25 : 0.25))};
    const hm_pixel_window *window = &character->window;
    if (window->part != piece->part ||
        abs(at.x - window->left - PIXEL_WINDOW_RADIUS) > WINDOW_SLACK ||
        abs(at.y - window->top - PIXEL_WINDOW_RADIUS) > WINDOW_SLACK) {
        read_pixel_window(character, piece->part, &pixels, at);
    }
    at = (hm_pixel){at.x - window->left, at.y - window->top};

    hm_vec facing = {vec_dot(vec(pixels.a, pixels.b), normal),
                     vec_dot(vec(pixels.c, pixels.d), normal)};
    hm_pixel face = fabs(facing.x) > fabs(facing.y) ? (hm_pixel){facing.x < 0 ? -1 : 1, 0}
                                                    : (hm_pixel){0, facing.y < 0 ? -1 : 1};
    if (!window_is_solid(window, at) || window_is_solid(window, pixel_along(at, face, 1))) {
        return normal;
    }
    /* The nearer tip, or of two as near, the one that the normal leans to. */
    hm_pixel side = {face.y, -face.x};
    side = side.x * facing.x + side.y * facing.y < 0 ? (hm_pixel){-side.x, -side.y} : side;
    hm_pixel other_side = {-side.x, -side.y};
    pixel_face one = follow_face(window, at, side, face, TIP_SEARCH);
    pixel_face other = follow_face(window, at, other_side, face, TIP_SEARCH);
    if (other.ends_outer && (!one.ends_outer || other.length < one.length)) {
        one = other;
        side = other_side;
    }
    return one.ends_outer ? slope_at_tip(character, &pixels, pixel_along(at, side, one.length - 1),
                                         face, side, normal)
                          : normal;
}
