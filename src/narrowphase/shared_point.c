#include "narrowphase/shared_point.h"

#include "narrowphase/aligned_masks.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/sample_point.h"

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
    if (!hm_pair_intersects(a, b)) {
        return false;
    }
    if (point_in_aligned_masks(&a, &b, point) || sample_is_inside(&a, &b, point) ||
        sample_is_inside(&b, &a, point)) {
        return true;
    }
    bool found = hm_pair_distance(a, b, 2 * HM_TOUCH, &nearest);
    if (found) {
        *point = nearest.on_a;
    }
    return found;
}
