#include "narrowphase/shared_point.h"

#include "mask/mask_distance.h"
#include "narrowphase/aligned_masks.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/sample_point.h"
#include "narrowphase/sprite_level.h"

static fast_answer point_in_sprite_and_tiles(const hm_placed *sprite, const hm_placed *tiles,
                                             hm_vec *point) {
    static const hm_leaf_questions ask = {hm_pair_intersects, hm_pair_overlaps, hm_pair_distance,
                                          hm_pair_sweep};
    return sprite->shape->form == FORM_MASK && tiles->shape->form == FORM_TILES
               ? hm_sprite_level_point(&ask, sprite, tiles, point)
               : FAST_DECLINED;
}

/* The middle of what two overlapping pixels share. */
static bool point_in_aligned_masks(const hm_placed *a, const hm_placed *b, hm_vec *point) {
    pixel_offset offset;
    if (!both_are(FORM_MASK, a->shape, b->shape) || !poses_are_aligned(a->pose, b->pose, &offset)) {
        return false;
    }
    hm_offsets offsets = overlapping_offsets(offset);
    for (int32_t y = offsets.top; y <= offsets.bottom; y++) {
        for (int32_t x = offsets.left; x <= offsets.right; x++) {
            hm_pixel pixel;
            if (hm_aligned_first_pixel(&a->shape->as.mask, &b->shape->as.mask, x, y, &pixel)) {
                hm_vec centre = {pixel.x + 0.5, pixel.y + 0.5};
                *point = pose_point(a->pose, vec_along(centre, vec_sub(offset.at, vec(x, y)), 0.5));
                return true;
            }
        }
    }
    return false;
}

/* The overlap test names two pixels, whether or not the masks have boundaries to measure by. */
static bool point_in_affine_masks(const hm_placed *a, const hm_placed *b, hm_vec *point) {
    hm_distance_result nearest;
    bool found = both_are(FORM_MASK, a->shape, b->shape) &&
                 hm_masks_distance(placed_mask(a), placed_mask(b), HM_TOUCH, &nearest) == FAST_YES;
    if (found) {
        *point = nearest.on_a;
    }
    return found;
}

/* This settles most deep overlaps, where a search for the nearest points has the most to do. */
static bool sample_is_inside(const hm_placed *shape, const hm_placed *other, hm_vec *point) {
    hm_vec sample;
    bool inside = hm_sample_point(shape, &sample) && hm_locate_point(other, sample) == POINT_INSIDE;
    if (inside) {
        *point = sample;
    }
    return inside;
}

bool hm_pair_shared_point(hm_placed a, hm_placed b, hm_vec *point) {
    hm_distance_result nearest;
    fast_answer fast = a.shape->form == FORM_MASK ? point_in_sprite_and_tiles(&a, &b, point)
                                                  : point_in_sprite_and_tiles(&b, &a, point);
    if (fast != FAST_DECLINED) {
        return fast == FAST_YES;
    }
    if (!hm_pair_intersects(a, b)) {
        return false;
    }
    if (point_in_aligned_masks(&a, &b, point) || point_in_affine_masks(&a, &b, point) ||
        sample_is_inside(&a, &b, point) || sample_is_inside(&b, &a, point)) {
        return true;
    }
    /* Rounding may leave enormous shapes further apart than hm_pair_intersects found them. */
    bool found =
        hm_pair_distance(a, b, 2 * HM_TOUCH, &nearest) || hm_pair_distance(a, b, HM_FAR, &nearest);
    if (found) {
        *point = nearest.on_a;
    }
    return found;
}
