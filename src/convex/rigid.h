/* Overlap and push of convex shapes that are only moved and rotated. They decline whatever they
 * cannot be sure of. */
#ifndef HM_CONVEX_RIGID_H
#define HM_CONVEX_RIGID_H

#include "base/fast_answer.h"
#include "convex/convex.h"
#include "convex/rigid_pose.h"

#include <string.h>

/* Whether a gap is under `limit`, which is HM_TOUCH or its negative. Near the limit the general
 * routine decides, so that the two never disagree. */
HM_ALWAYS_INLINE fast_answer judge_gap(double gap, double limit) {
    return HM_LIKELY(fabs(gap - limit) >= HM_TOUCH / 2) ? (fast_answer)(gap < limit)
                                                        : FAST_DECLINED;
}

/* Two circles cost less than a call would, so these are inline. */

/* Most circles are made about (0, 0), where no rotation moves them. */
HM_ALWAYS_INLINE bool is_centred(const hm_convex *circle) {
    uint64_t bits[2];
    memcpy(bits, circle->corners, sizeof bits);
    return HM_LIKELY((bits[0] | bits[1]) == 0);
}

HM_ALWAYS_INLINE hm_vec rigid_centre(const hm_convex *circle, const hm_pose *pose) {
    return is_centred(circle) ? pose_origin(pose) : pose_point(pose, circle->corners[0]);
}

HM_ALWAYS_INLINE hm_vec rigid_centre_offset(const hm_convex *a, const hm_pose *at_a,
                                            const hm_convex *b, const hm_pose *at_b) {
    return vec_sub(rigid_centre(a, at_a), rigid_centre(b, at_b));
}

HM_ALWAYS_INLINE fast_answer rigid_circles_meet(const hm_convex *a, const hm_pose *at_a,
                                                const hm_convex *b, const hm_pose *at_b,
                                                double limit) {
    hm_vec between = rigid_centre_offset(a, at_a, b, at_b);
    return judge_gap(vec_length(between) - (a->radius + b->radius), limit);
}

HM_ALWAYS_INLINE fast_answer write_push(hm_push_result *result, hm_vec normal, double depth,
                                        hm_vec first, hm_vec second, int32_t count) {
    result->push = vec_scale(normal, depth);
    result->normal = normal;
    result->depth = depth;
    result->contacts[0] = first;
    result->contacts[1] = second;
    result->contact_count = count;
    result->member_a = result->member_b = HM_NO_MEMBER;
    return FAST_YES;
}

/* The vector for 1, and (0, 0) for 0. */
HM_ALWAYS_INLINE hm_vec vec_masked(hm_vec v, int32_t keep) {
    return vec_add(vec_scale(v, keep), vec(0, 0));
}

HM_ALWAYS_INLINE fast_answer rigid_circles_push(const hm_convex *a, const hm_pose *at_a,
                                                const hm_convex *b, const hm_pose *at_b,
                                                hm_push_result *result) {
    hm_vec between = rigid_centre_offset(a, at_a, b, at_b);
    double distance = vec_length(between);
    double depth = (a->radius + b->radius) - distance;
    if (HM_UNLIKELY(min_of(fabs(depth - HM_TOUCH), distance) < HM_TOUCH / 2)) {
        return FAST_DECLINED;
    }
    hm_vec normal = vec(between.x / distance, between.y / distance);
    hm_vec contact = vec_along(rigid_centre(b, at_b), normal, b->radius);
    /* Whether they overlap cannot be predicted, so a miss is cleared by masking. */
    int32_t hit = depth > HM_TOUCH;
    normal = vec_masked(normal, hit);
    contact = vec_masked(contact, hit);
    write_push(result, normal, vec_masked(vec(depth, depth), hit).x, contact, contact, hit);
    result->member_a = result->member_b = -hit;
    return (fast_answer)hit;
}

/* Declines circles that intersect, or nearly do. */
HM_ALWAYS_INLINE fast_answer rigid_circles_distance(const hm_convex *a, const hm_pose *at_a,
                                                    const hm_convex *b, const hm_pose *at_b,
                                                    double limit, hm_distance_result *result) {
    hm_vec between = rigid_centre_offset(a, at_a, b, at_b);
    double distance = vec_length(between);
    double gap = distance - (a->radius + b->radius);
    if (gap < 2 * HM_TOUCH) {
        return FAST_DECLINED;
    }
    if (gap > limit) {
        return FAST_NO;
    }
    hm_vec normal = vec(between.x / distance, between.y / distance);
    result->distance = gap;
    result->on_a = vec_along(rigid_centre(a, at_a), normal, -a->radius);
    result->on_b = vec_along(rigid_centre(b, at_b), normal, b->radius);
    result->member_a = result->member_b = HM_NO_MEMBER;
    return FAST_YES;
}

/* These take any poses, and decline bad ones. One that is not rigid costs a placed copy. */
fast_answer hm_convex_pair_meets(const hm_convex *a, const hm_pose *at_a, const hm_convex *b,
                                 const hm_pose *at_b, double limit);
/* With FAST_NO it may clear the result, and with FAST_DECLINED it leaves it alone. */
fast_answer hm_convex_pair_push(const hm_convex *a, const hm_pose *at_a, const hm_convex *b,
                                const hm_pose *at_b, hm_push_result *result);

#endif
