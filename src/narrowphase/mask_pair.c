#include "narrowphase/mask_pair.h"

#include "mask/affine.h"
#include "mask/measure.h"
#include "narrowphase/aligned_masks.h"

#ifdef HM_LANE_BYTES
HM_LANES HM_NOINLINE static bool aligned_meet_by_lanes(const hm_mask *a, const hm_mask *b,
                                                       hm_offsets offsets) {
    return span_scan_meets(a, b, offsets);
}
#endif

static bool aligned_meet(const hm_mask *a, const hm_mask *b, hm_offsets offsets) {
#ifdef HM_LANE_BYTES
    if (simd_on()) {
        return aligned_meet_by_lanes(a, b, offsets);
    }
#endif
    return hm_aligned_pixels_meet(a, b, offsets);
}

/* These offsets may be on three rows. */
static bool aligned_touch(const hm_mask *a, const hm_mask *b, hm_offsets offsets) {
    hm_offsets upper = {offsets.left, offsets.top, offsets.right, offsets.top + 1};
    hm_offsets third = {offsets.left, offsets.bottom, offsets.right, offsets.bottom};
    return aligned_meet(a, b, upper) ||
           (offsets.bottom > upper.bottom && aligned_meet(a, b, third));
}

fast_answer hm_mask_pair_meet(const hm_placed *a, const hm_placed *b, double gap) {
    posed_mask first = placed_mask(a);
    posed_mask second = placed_mask(b);
    pixel_offset offset;
    if (!poses_are_aligned(a->pose, b->pose, &offset)) {
        mask_witness witness;
        return hm_affine_masks_meet(first, second, gap, &witness);
    }
    return (fast_answer)(gap < 0
                             ? aligned_meet(first.mask, second.mask, overlapping_offsets(offset))
                             : aligned_touch(first.mask, second.mask, touching_offsets(offset)));
}

fast_answer hm_mask_pair_distance(const hm_placed *a, const hm_placed *b, double limit,
                                  hm_distance_result *result) {
    return hm_masks_distance(placed_mask(a), placed_mask(b), limit, result);
}

fast_answer hm_mask_pair_push(const hm_placed *a, const hm_placed *b, hm_push_result *result) {
    return hm_masks_push(placed_mask(a), placed_mask(b), result);
}

fast_answer hm_mask_pair_sweep(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit) {
    return hm_masks_sweep(placed_mask(a), move, placed_mask(b), hit);
}
