#include "narrowphase/polygon_ray.h"

/* A ray must get this far in, or stay this far out, to be settled here. */
#define RAY_CLEARANCE (100 * HM_TOUCH)

typedef struct {
    double enter, leave;
} ray_span;

/* Cuts a span to the times when the ray is behind a face, which it starts `height` in front of. */
static inline void clip_ray_span(ray_span *span, double height, double per_approach) {
    double time = height * per_approach;
    span->enter = max_of(span->enter, per_approach > 0 ? time : -HM_FAR);
    span->leave = min_of(span->leave, per_approach > 0 ? HM_FAR : time);
}

fast_answer hm_polygon_ray(hm_vec from, hm_vec move, hm_placed target, hm_hit *hit) {
    const hm_convex *polygon = &target.shape->as.convex;
    if (target.shape->form != FORM_CONVEX || polygon->count < 3 || !pose_only_moves(target.pose)) {
        return FAST_DECLINED;
    }
    hm_vec start = vec_sub(from, pose_origin(target.pose));
    ray_span grown = {0, 1};
    ray_span shrunk = {0, 1};
    double highest = -HM_FAR;
    hm_hit found = {.member_a = HM_NO_MEMBER, .member_b = HM_NO_MEMBER};
    for (int32_t i = 0; i < polygon->count; i++) {
        double height = vec_dot(vec_sub(start, polygon->corners[i]), polygon->normals[i]);
        double approach = -vec_dot(move, polygon->normals[i]);
        double per_approach = fabs(approach) > 1e-100 ? 1 / approach : 1e100;
        clip_ray_span(&grown, height - RAY_CLEARANCE, per_approach);
        clip_ray_span(&shrunk, height + RAY_CLEARANCE, per_approach);
        highest = max_of(highest, height);
        if (approach > 0 && height / approach > found.time) {
            found.time = height / approach;
            found.normal = polygon->normals[i];
        }
    }
    if (grown.enter > grown.leave) {
        return FAST_NO;
    }
    if (shrunk.enter > shrunk.leave || fabs(highest) < RAY_CLEARANCE) {
        return FAST_DECLINED;
    }
    found.starts_overlapping = highest < 0;
    found.point = vec_along(from, move, found.time);
    *hit = found;
    return FAST_YES;
}
