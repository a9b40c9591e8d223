#include "narrowphase/mask_pair.h"

#include "mask/affine.h"
#include "mask/mask_distance.h"
#include "mask/mask_sweep.h"
#include "narrowphase/aligned_masks.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/sprite_level.h"

/* About the number of chains in the mask's boundary, or more if it must be scanned. */
static int32_t mask_pair_sprite_cost(const hm_placed *it) {
    const hm_mask *mask = &it->shape->as.mask;
    return mask->boundary.circles ? mask->boundary.chain_count
                                  : mask->solid.width * mask->solid.height / 16;
}

/* One mask is taken as the sprite, and the other as its level. Swapping them changes nothing. */
static bool mask_pair_b_is_sprite(const hm_placed *a, const hm_placed *b) {
    int32_t more = mask_pair_sprite_cost(a) - mask_pair_sprite_cost(b);
    return more > 0 || (more == 0 && pair_is_reversed(a, b));
}

HM_NOINLINE static fast_answer mask_pair_meet_by_boxes(const hm_placed *a, const hm_placed *b,
                                                       double gap) {
    return mask_pair_b_is_sprite(a, b) ? hm_sprite_level_meet(NULL, b, a, gap)
                                       : hm_sprite_level_meet(NULL, a, b, gap);
}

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
        fast_answer answer = hm_affine_masks_meet(first, second, gap, &witness);
        return answer == FAST_DECLINED ? mask_pair_meet_by_boxes(a, b, gap) : answer;
    }
    return (fast_answer)(gap < 0
                             ? aligned_meet(first.mask, second.mask, overlapping_offsets(offset))
                             : aligned_touch(first.mask, second.mask, touching_offsets(offset)));
}

fast_answer hm_mask_pair_distance(const hm_placed *a, const hm_placed *b, double limit,
                                  hm_distance_result *result) {
    if (masks_have_boundaries(placed_mask(a), placed_mask(b))) {
        return hm_masks_distance(placed_mask(a), placed_mask(b), limit, result);
    }
    bool swaps = mask_pair_b_is_sprite(a, b);
    const hm_placed *sprite = swaps ? b : a;
    fast_answer answer = hm_sprite_level_distance(NULL, sprite, swaps ? a : b, limit, result);
    if (answer == FAST_YES && swaps) {
        *result = (hm_distance_result){result->distance, result->on_b, result->on_a, HM_NO_MEMBER,
                                       HM_NO_MEMBER};
    }
    return answer;
}

fast_answer hm_mask_pair_sweep(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit) {
    if (masks_have_boundaries(placed_mask(a), placed_mask(b)) &&
        !hm_sprite_sweep_is_parallel(a, move, b)) {
        return hm_masks_sweep(placed_mask(a), move, placed_mask(b), hit);
    }
    bool swaps = mask_pair_b_is_sprite(a, b);
    const hm_placed *sprite = swaps ? b : a;
    fast_answer answer =
        hm_sprite_level_sweep(NULL, sprite, swaps ? vec_negate(move) : move, swaps ? a : b, hit);
    if (answer == FAST_YES && swaps) {
        *hit = hit_mirrored(hit, move);
    }
    return answer;
}
