/* A mask's connected pieces, and its centroid. */
#include "base/alloc.h"
#include "base/error.h"
#include "edit/crop.h"
#include "mask/edit.h"
#include "mask/runs.h"
#include "shape/mask_checks.h"

static hm_region region_of_piece(const hm_run *runs, int32_t first) {
    int32_t start = runs[first].start;
    int32_t end = runs[first].end;
    int32_t bottom = runs[first].y;
    for (int32_t run = runs[first].next; run != HM_NO_RUN; run = runs[run].next) {
        start = min_int(start, runs[run].start);
        end = max_int(end, runs[run].end);
        bottom = runs[run].y;
    }
    return (hm_region){start, runs[first].y, end - start, bottom - runs[first].y + 1};
}

static hm_shape *mask_of_piece(const hm_run *runs, int32_t first, hm_region region,
                               hm_error *error) {
    hm_bitmap bitmap;
    if (!hm_bitmap_init(&bitmap, region.width, region.height, error)) {
        return NULL;
    }
    hm_edit edit = edit_begin(&bitmap);
    for (int32_t run = first; run != HM_NO_RUN; run = runs[run].next) {
        edit_span(&edit, runs[run].start - region.x, runs[run].end - region.x,
                  runs[run].y - region.y, true);
    }
    return hm_shape_from_bitmap(&bitmap, false, error);
}

/* Returns how many it made. Lone pixels share one mask, since dust has so many of them. */
static size_t make_piece_masks(const hm_runs *runs, hm_vec corner, hm_shape **masks, hm_pose *poses,
                               hm_error *error) {
    size_t count = 0;
    hm_shape *lone_pixel = NULL;
    for (int32_t first = 0; first < runs->count; first++) {
        if (runs->runs[first].piece != first) {
            continue;
        }
        hm_region region = region_of_piece(runs->runs, first);
        bool lone = region.width == 1 && region.height == 1;
        hm_shape *mask = lone && lone_pixel ? hm_shape_retain(lone_pixel)
                                            : mask_of_piece(runs->runs, first, region, error);
        if (!mask) {
            break;
        }
        lone_pixel = lone ? mask : lone_pixel;
        poses[count] = hm_pose_at(corner.x + region.x, corner.y + region.y);
        masks[count++] = mask;
    }
    return count;
}

static hm_shape *group_of_pieces(const hm_runs *runs, hm_vec corner, hm_error *error) {
    hm_shape **masks = hm_alloc_array(runs->piece_count, sizeof *masks, error);
    hm_pose *poses = masks ? hm_alloc_array(runs->piece_count, sizeof *poses, error) : NULL;
    size_t count = poses ? make_piece_masks(runs, corner, masks, poses, error) : 0;
    hm_shape *group = poses && count == runs->piece_count
                          ? hm_group((const hm_shape *const *)masks, poses, count, error)
                          : NULL;
    if (group) {
        group->self_overlaps = false;
    }
    for (size_t i = 0; i < count; i++) {
        hm_shape_release(masks[i]);
    }
    hm_free(masks);
    hm_free(poses);
    return group;
}

static hm_shape *pieces_of_bitmap(const hm_bitmap *bitmap, hm_vec corner, bool diagonal,
                                  hm_error *error) {
    hm_runs runs;
    bool good = hm_runs_from_bitmap(&runs, bitmap, diagonal, error);
    hm_shape *group = good ? group_of_pieces(&runs, corner, error) : NULL;
    hm_runs_free(&runs);
    return group;
}

hm_shape *hm_mask_pieces(const hm_shape *mask, bool diagonal, hm_error *error) {
    return hm_check_mask(mask, "mask", error)
               ? pieces_of_bitmap(&mask->as.mask.bitmap, vec(0, 0), diagonal, error)
               : NULL;
}

hm_shape *hm_mask_pieces_in(const hm_shape *mask, const hm_region *region, bool diagonal,
                            hm_error *error) {
    hm_bitmap cropped;
    hm_vec corner;
    if (!hm_crop_mask(mask, region, &cropped, &corner, error)) {
        return NULL;
    }
    hm_shape *group = pieces_of_bitmap(&cropped, corner, diagonal, error);
    hm_bitmap_free(&cropped);
    return group;
}

bool hm_mask_centroid(const hm_shape *mask, hm_vec *centroid, hm_error *error) {
    if (!hm_check_mask(mask, "mask", error) || !hm_check_given(centroid, "centroid", error)) {
        return false;
    }
    const hm_bitmap *bitmap = &mask->as.mask.bitmap;
    /* Whole numbers under 2^53, so the sums are exact. */
    hm_vec twice_moment = {0, 0};
    double area = 0;
    for (int32_t y = 0; y < bitmap->height; y++) {
        for (int32_t x = hm_bitmap_find(bitmap, 0, y, true); x < bitmap->width;) {
            int32_t end = hm_bitmap_find(bitmap, x, y, false);
            twice_moment = vec_along(twice_moment, vec(x + end, 2 * y + 1), end - x);
            area += end - x;
            x = hm_bitmap_find(bitmap, end, y, true);
        }
    }
    clear_error(error);
    *centroid =
        area > 0 ? vec(twice_moment.x / (2 * area), twice_moment.y / (2 * area)) : vec(0, 0);
    return area > 0;
}
