/* A mask's connected pieces, and its centroid. */
#include "base/alloc.h"
#include "base/error.h"
#include "edit/crop.h"
#include "mask/edit.h"
#include "mask/runs.h"
#include "shape/group.h"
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

/* A piece of up to 8 × 8 pixels as one word, a byte a row; 0 for a larger one. */
static uint64_t pattern_of_piece(const hm_run *runs, int32_t first, hm_region region) {
    if (region.width > 8 || region.height > 8) {
        return 0;
    }
    uint64_t pattern = 0;
    for (int32_t run = first; run != HM_NO_RUN; run = runs[run].next) {
        pattern |= span_bits(0, runs[run].start - region.x, runs[run].end - region.x)
                   << 8 * (runs[run].y - region.y);
    }
    return pattern;
}

/* An entry of a direct-mapped cache. The mask is borrowed from the group. */
typedef struct {
    uint64_t pattern;
    const hm_shape *mask;
} cached_piece;

/* Small pieces that are alike share one mask, since dust and noise have so many of them. */
static bool add_piece_mask(hm_shape *group, const hm_run *runs, int32_t first, hm_vec corner,
                           cached_piece *cache, size_t cache_size, hm_error *error) {
    hm_region region = region_of_piece(runs, first);
    hm_pose pose = hm_pose_at(corner.x + region.x, corner.y + region.y);
    uint64_t pattern = pattern_of_piece(runs, first, region);
    cached_piece *cached = &cache[(pattern * 0x9E3779B97F4A7C15U >> 32) % cache_size];
    if (pattern && cached->pattern == pattern) {
        return hm_group_add(group, cached->mask, &pose, error);
    }
    hm_shape *mask = mask_of_piece(runs, first, region, error);
    bool added = mask && hm_group_add(group, mask, &pose, error);
    if (added && pattern) {
        *cached = (cached_piece){pattern, mask};
    }
    hm_shape_release(mask);
    return added;
}

static bool add_all_pieces(hm_shape *group, const hm_runs *runs, hm_vec corner, hm_error *error) {
    cached_piece *cache = hm_alloc_zeroed(runs->piece_count, sizeof *cache, error);
    bool good = cache != NULL;
    for (int32_t run = 0; good && run < runs->count; run++) {
        good = runs->runs[run].piece != run ||
               add_piece_mask(group, runs->runs, run, corner, cache, runs->piece_count, error);
    }
    hm_free(cache);
    return good;
}

static hm_shape *pieces_of_bitmap(const hm_bitmap *bitmap, hm_vec corner, bool diagonal,
                                  hm_error *error) {
    hm_runs runs;
    hm_shape *group = hm_runs_from_bitmap(&runs, bitmap, diagonal, error)
                          ? hm_group_begin(runs.piece_count, error)
                          : NULL;
    bool good = group && add_all_pieces(group, &runs, corner, error);
    hm_runs_free(&runs);
    if (!good || !hm_group_finish(group, error)) {
        hm_shape_release(group);
        return NULL;
    }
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
