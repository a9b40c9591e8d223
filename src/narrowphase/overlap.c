/* hm_overlaps and hm_intersects: the checks, and the choice of the quickest routine for a pair. */
#include "convex/rigid.h"
#include "mask/affine.h"
#include "mask/convex_scan.h"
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

/* Masks and convex shapes under any pose. */
HM_ALWAYS_INLINE fast_answer posed_meet(hm_placed a, hm_placed b, double gap) {
    mask_witness witness;
    if (both_are(FORM_MASK, a.shape, b.shape)) {
        return hm_affine_masks_meet(placed_mask(a), placed_mask(b), gap, &witness);
    }
    if (both_are(FORM_CONVEX, a.shape, b.shape)) {
        return hm_convex_pair_meets(&a.shape->as.convex, a.pose, &b.shape->as.convex, b.pose, gap);
    }
    if (a.shape->form == FORM_CONVEX && b.shape->form == FORM_MASK) {
        return hm_convex_meets_mask(&a.shape->as.convex, a.pose, placed_mask(b), gap);
    }
    return a.shape->form == FORM_MASK && b.shape->form == FORM_CONVEX
               ? hm_convex_meets_mask(&b.shape->as.convex, b.pose, placed_mask(a), gap)
               : FAST_DECLINED;
}

/* These offsets may be on three rows. */
static bool aligned_touch(const hm_mask *a, const hm_mask *b, hm_offsets offsets) {
    hm_offsets upper = {offsets.left, offsets.top, offsets.right, offsets.top + 1};
    hm_offsets third = {offsets.left, offsets.bottom, offsets.right, offsets.bottom};
    return aligned_meet(a, b, upper) ||
           (offsets.bottom > upper.bottom && aligned_meet(a, b, third));
}

/* Inline, since copying an hm_placed just after writing it stalls the processor. */
HM_ALWAYS_INLINE bool quick_overlaps(hm_placed a, hm_placed b) {
    pixel_offset offset;
    if (both_are(FORM_MASK, a.shape, b.shape) && poses_are_aligned(a.pose, b.pose, &offset)) {
        return aligned_meet(&a.shape->as.mask, &b.shape->as.mask, overlapping_offsets(offset));
    }
    fast_answer fast = posed_meet(a, b, -HM_TOUCH);
    return fast == FAST_DECLINED ? hm_general_overlaps(a, b) : fast == FAST_YES;
}

bool hm_quick_overlaps(hm_placed a, hm_placed b) {
    return quick_overlaps(a, b);
}

bool hm_quick_intersects(hm_placed a, hm_placed b) {
    pixel_offset offset;
    if (both_are(FORM_MASK, a.shape, b.shape) && poses_are_aligned(a.pose, b.pose, &offset)) {
        return aligned_touch(&a.shape->as.mask, &b.shape->as.mask, touching_offsets(offset));
    }
    fast_answer fast = posed_meet(a, b, HM_TOUCH);
    return fast == FAST_DECLINED ? hm_general_intersects(a, b) : fast == FAST_YES;
}

static inline bool placed_is_valid(hm_placed it) {
    return it.shape && pose_in_range(it.pose);
}

bool hm_intersects(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
    hm_placed first = placed(a, at_a);
    hm_placed second = placed(b, at_b);
    return placed_is_valid(first) && placed_is_valid(second) && hm_quick_intersects(first, second);
}

HM_NOINLINE static bool checked_overlaps(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                         const hm_pose *at_b) {
    hm_placed first = placed(a, at_a);
    hm_placed second = placed(b, at_b);
    return placed_is_valid(first) && placed_is_valid(second) && quick_overlaps(first, second);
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
