/* The public calls that answer yes or no. */
#include "convex/rigid.h"
#include "narrowphase/aligned_masks.h"
#include "narrowphase/checks.h"
#include "narrowphase/dispatch.h"

static inline bool placed_is_valid(hm_placed it) {
    return it.shape && pose_in_range(it.pose);
}

bool hm_intersects(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
    hm_placed first = placed(a, at_a);
    hm_placed second = placed(b, at_b);
    return placed_is_valid(first) && placed_is_valid(second) && hm_pair_intersects(first, second);
}

HM_NOINLINE static bool checked_overlaps(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                         const hm_pose *at_b) {
    hm_placed first = placed(a, at_a);
    hm_placed second = placed(b, at_b);
    return placed_is_valid(first) && placed_is_valid(second) && hm_pair_overlaps(first, second);
}

#ifdef HM_LANE_BYTES
HM_LANES HM_NOINLINE static bool sprites_overlap(const hm_shape *a, const hm_pose *at_a,
                                                 const hm_shape *b, const hm_pose *at_b) {
    hm_offsets offsets;
    move_kind kind = read_moves(at_a, at_b, &offsets);
    if (kind == MOVED_BY_WHOLE_PIXELS) {
        return span_scan_meets(&a->as.mask, &b->as.mask, one_offset(offsets.left, offsets.top));
    }
    return kind == MOVED_BETWEEN_PIXELS ? span_scan_meets(&a->as.mask, &b->as.mask, offsets)
                                        : checked_overlaps(a, at_a, b, at_b);
}
#endif

HM_NOINLINE static bool convex_pair_overlaps(const hm_shape *a, const hm_pose *at_a,
                                             const hm_shape *b, const hm_pose *at_b) {
    fast_answer fast = hm_convex_pair_meets(&a->as.convex, at_a, &b->as.convex, at_b, -HM_TOUCH);
    return fast == FAST_DECLINED ? checked_overlaps(a, at_a, b, at_b) : fast == FAST_YES;
}

/* The quickest pairs cost less than the usual checks would, so they check poses as they go. */
bool hm_overlaps(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
    if (!a || !b) {
        return false;
    }
    at_a = pose_or_identity(at_a);
    at_b = pose_or_identity(at_b);
#ifdef HM_LANE_BYTES
    if (both_are(FORM_MASK, a, b) && simd_on()) {
        return sprites_overlap(a, at_a, b, at_b);
    }
#endif
    if (both_circles(a, b) && HM_LIKELY(poses_are_rigid(at_a, at_b))) {
        fast_answer fast = rigid_circles_meet(&a->as.convex, at_a, &b->as.convex, at_b, -HM_TOUCH);
        if (HM_LIKELY(fast != FAST_DECLINED)) {
            return fast == FAST_YES;
        }
    }
    return both_are(FORM_CONVEX, a, b) ? convex_pair_overlaps(a, at_a, b, at_b)
                                       : checked_overlaps(a, at_a, b, at_b);
}

bool hm_contains(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
    hm_placed first = placed(a, at_a);
    hm_placed second = placed(b, at_b);
    return placed_is_valid(first) && placed_is_valid(second) && hm_pair_contains(first, second);
}

bool hm_within(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
    return hm_contains(b, at_b, a, at_a);
}

bool hm_encloses(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
    hm_placed first = placed(a, at_a);
    hm_placed second = placed(b, at_b);
    return placed_is_valid(first) && placed_is_valid(second) && hm_pair_encloses(first, second);
}

uint32_t hm_relate(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
                   hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error)) {
        return HM_INVALID;
    }
    clear_error(error);
    hm_placed first = placed(a, at_a);
    hm_placed second = placed(b, at_b);
    if (!hm_pair_intersects(first, second)) {
        return 0;
    }
    uint32_t relations = HM_INTERSECTS | (hm_pair_overlaps(first, second) ? HM_OVERLAPS : 0U);
    if (hm_pair_contains(first, second)) {
        relations |= HM_CONTAINS | (hm_pair_encloses(first, second) ? HM_ENCLOSES : 0U);
    }
    if (hm_pair_contains(second, first)) {
        relations |= HM_WITHIN | (hm_pair_encloses(second, first) ? HM_ENCLOSED : 0U);
    }
    return relations;
}
