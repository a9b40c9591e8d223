/* The questions, without the checks of the public calls. */
#ifndef HM_NARROWPHASE_PLACED_H
#define HM_NARROWPHASE_PLACED_H

#include "mask/posed.h"
#include "shape/shape.h"

/* A shape and a pose that are known to be good: neither is NULL, and the pose is in range. */
typedef struct {
    const hm_shape *shape;
    const hm_pose *pose;
    bool skip_one_way; /* leaves out one-way tiles */
} hm_placed;

static inline hm_placed placed(const hm_shape *shape, const hm_pose *pose) {
    return (hm_placed){shape, pose_or_identity(pose), false};
}

/* The shape must be a mask. */
static inline posed_mask placed_mask(hm_placed it) {
    return (posed_mask){&it.shape->as.mask, it.pose};
}

/* The hit of a, moving by `move`, from that of b moving the opposite way. */
static inline hm_hit hit_mirrored(const hm_hit *hit, hm_vec move) {
    return (hm_hit){hit->time,
                    vec_along(hit->point, move, hit->time),
                    hit->starts_overlapping ? hit->normal : vec_negate(hit->normal),
                    hit->member_b,
                    hit->member_a,
                    hit->starts_overlapping};
}

static inline bool both_are(shape_form form, const hm_shape *a, const hm_shape *b) {
    return a->form == form && b->form == form;
}

static inline bool both_circles(const hm_shape *a, const hm_shape *b) {
    return a->kind == HM_KIND_CIRCLE && b->kind == HM_KIND_CIRCLE;
}

/* The checks of a public call on a pair, naming a, at_a, b and at_b. */
bool hm_check_pair(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
                   hm_error *error);

/* hm_overlaps and hm_intersects without their checks: a fast path, or else the general routine. */
bool hm_quick_overlaps(hm_placed a, hm_placed b);
bool hm_quick_intersects(hm_placed a, hm_placed b);
/* The same for the measures, which take and give what their general routines do. */
bool hm_quick_distance(hm_placed a, hm_placed b, double limit, hm_distance_result *result);
/* A push may need memory. It writes `error` only when that is refused. */
bool hm_quick_push(hm_placed a, hm_placed b, hm_push_result *result, hm_error *error);
bool hm_quick_sweep(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit);

/* The general routines, which answer for every pair. Each fast path is held equal to its one. */
bool hm_general_intersects(hm_placed a, hm_placed b);
bool hm_general_overlaps(hm_placed a, hm_placed b);
bool hm_general_contains(hm_placed a, hm_placed b);
bool hm_general_encloses(hm_placed a, hm_placed b);
/* These write their result only when they find one. */
bool hm_general_shared(hm_placed a, hm_placed b, hm_shared_result *result);
bool hm_general_distance(hm_placed a, hm_placed b, double limit, hm_distance_result *result);
bool hm_general_push(hm_placed a, hm_placed b, hm_push_result *result, hm_error *error);
/* b stays put. */
bool hm_general_sweep(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit);

#endif
