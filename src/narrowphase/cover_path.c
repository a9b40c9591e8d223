/* Most shapes stick out, which one sample point proves. For the rest, groups are taken apart,
 * aligned masks are compared by words, and anything else is tested a piece or an OBB at a time. */
#include "narrowphase/cover_path.h"

#include "mask/subset.h"
#include "narrowphase/aligned_masks.h"
#include "narrowphase/children.h"
#include "narrowphase/containment.h"
#include "narrowphase/convex_pair.h"
#include "narrowphase/piece_within.h"
#include "narrowphase/sample_point.h"

static fast_answer aligned_masks_cover(const hm_placed *a, const hm_placed *b, double padding) {
    const hm_pose *at_a = a->pose;
    const hm_pose *at_b = b->pose;
    if (!both_are(FORM_MASK, a->shape, b->shape) || at_a->a != at_b->a || at_a->b != at_b->b ||
        at_a->c != at_b->c || at_a->d != at_b->d || !pose_is_well_conditioned(at_a)) {
        return FAST_DECLINED;
    }
    const double far = 2 * HM_MAX_SIDE;
    hm_pose relative = pose_relative(at_b, at_a);
    hm_pose inverse = pose_inverse(at_a);
    /* A negative touch brings in the offsets at which pixels only come near each other. */
    double touch = padding > 0 ? -padding : HM_COVER_MARGIN;
    pixel_offset offset = {vec(clamp_to(relative.x, -far, far), clamp_to(relative.y, -far, far)),
                           vec_scale(own_unit_of(&inverse), touch)};
    if (fabs(offset.touch.x) + fabs(offset.touch.y) > 0.25) {
        return FAST_DECLINED;
    }
    return (fast_answer)hm_aligned_pixels_cover(&a->shape->as.mask, &b->shape->as.mask,
                                                overlapping_offsets(offset));
}

typedef struct {
    int32_t count;
    hm_placed member;
    hm_pose pose;
} only_member;

static bool keep_only_member(void *context, const hm_placed *child, const hm_convex *convex) {
    only_member *only = context;
    (void)convex;
    only->pose = *child->pose;
    only->member = (hm_placed){child->shape, &only->pose, child->skip_one_way};
    return ++only->count == 1;
}

/* Whether a is a group of which just one member is near b. */
static bool find_only_member(const hm_placed *a, const hm_placed *b, only_member *only) {
    if (a->shape->form != FORM_GROUP || !pose_is_well_conditioned(a->pose)) {
        return false;
    }
    hm_pose inverse = pose_inverse(a->pose);
    hm_aabb near = aabb_grown(pose_box(b->pose, b->shape->box), HM_CERTAIN_GAP);
    only->count = 0;
    hm_visit_children(a, pose_box(&inverse, near), keep_only_member, only);
    return only->count == 1;
}

typedef struct {
    const hm_placed *outer;
    double padding;
} cover_question;

/* True for an empty child. */
static bool child_is_covered(void *context, const hm_placed *child, const hm_convex *convex) {
    const cover_question *question = context;
    const hm_placed *outer = question->outer;
    if (convex) {
        hm_convex piece;
        hm_convex_place(convex, child->pose, &piece);
        fast_answer fast = hm_piece_within(outer, &piece, question->padding);
        return fast == FAST_DECLINED ? hm_covers_piece(*outer, &piece, question->padding)
                                     : fast == FAST_YES;
    }
    if (child->shape->form == FORM_GROUP) {
        return hm_visit_children(child, child->shape->box, child_is_covered, context);
    }
    only_member only;
    if (find_only_member(outer, child, &only)) {
        return child_is_covered(&(cover_question){&only.member, question->padding}, child, NULL);
    }
    fast_answer fast = aligned_masks_cover(outer, child, question->padding);
    return fast == FAST_DECLINED
               ? hm_covers_every_piece(*outer, *child, question->padding, hm_piece_within)
               : fast == FAST_YES;
}

fast_answer hm_shapes_cover(const hm_placed *a, const hm_placed *b, double padding) {
    hm_pose poses[2];
    hm_placed outer = placed_innermost(*a, pose_origin(b->pose), &poses[0]);
    hm_placed inner = placed_innermost(*b, pose_origin(b->pose), &poses[1]);
    hm_vec sample;
    if (!placed_may_have_points(&outer) || !placed_may_have_points(&inner)) {
        return FAST_NO;
    }
    if (both_are(FORM_CONVEX, outer.shape, inner.shape)) {
        return hm_convexes_cover(&outer, &inner, padding);
    }
    if (!hm_sample_point(&inner, &sample) || !placed_is_moderate(&outer) ||
        !placed_is_moderate(&inner)) {
        return FAST_DECLINED;
    }
    point_place place = hm_locate_point(&outer, sample);
    if (place == POINT_OUTSIDE || (place == POINT_INSIDE && placed_is_point(&inner, &sample))) {
        return place == POINT_INSIDE ? FAST_YES : FAST_NO;
    }
    return (fast_answer)child_is_covered(&(cover_question){&outer, padding}, &inner,
                                         convex_of_shape(inner.shape));
}
