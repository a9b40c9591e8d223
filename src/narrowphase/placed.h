/* A shape under a pose, as everything behind the public calls takes it. */
#ifndef HM_NARROWPHASE_PLACED_H
#define HM_NARROWPHASE_PLACED_H

#include "mask/posed.h"
#include "shape/shape.h"

/* Neither is NULL, and the pose is in range. */
typedef struct {
    const hm_shape *shape;
    const hm_pose *pose;
    bool skip_one_way; /* leaves out one-way tiles */
} hm_placed;

static inline hm_placed placed(const hm_shape *shape, const hm_pose *pose) {
    return (hm_placed){shape, pose_or_identity(pose), false};
}

/* The same shape, moved. It points to `pose`. */
static inline hm_placed placed_moved(hm_placed shape, hm_vec by, hm_pose *pose) {
    *pose = pose_moved(shape.pose, by);
    shape.pose = pose;
    return shape;
}

/* The shape must be a mask. */
static inline posed_mask placed_mask(const hm_placed *it) {
    return (posed_mask){&it->shape->as.mask, it->pose};
}

/* Whether the shape is a point, and if so where. */
static inline bool placed_is_point(const hm_placed *it, hm_vec *point) {
    const hm_shape *shape = it->shape;
    if (shape->form != FORM_CONVEX || !shape->has_thin || shape->as.convex.count != 1) {
        return false;
    }
    *point = pose_point(it->pose, shape->as.convex.corners[0]);
    return pose_has_area(it->pose);
}

static inline bool both_are(shape_form form, const hm_shape *a, const hm_shape *b) {
    return a->form == form && b->form == form;
}

static inline bool both_circles(const hm_shape *a, const hm_shape *b) {
    return a->kind == HM_KIND_CIRCLE && b->kind == HM_KIND_CIRCLE;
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

/* A push is the one question that may need memory. */
typedef enum {
    PUSH_NONE,
    PUSH_FOUND,
    PUSH_OUT_OF_MEMORY
} push_outcome;

#endif
