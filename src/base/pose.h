/* Pose arithmetic for the library's own use. No pose here may be NULL unless it says so. */
#ifndef HM_BASE_POSE_H
#define HM_BASE_POSE_H

#include "base/vec.h"

static const hm_pose identity_pose = {1, 0, 0, 1, 0, 0};

static inline const hm_pose *pose_or_identity(const hm_pose *pose) {
    return pose ? pose : &identity_pose;
}

static inline bool pose_in_range(const hm_pose *pose) {
    const double limit = HM_MAX_COORDINATE;
    return fabs(pose->a) <= limit && fabs(pose->b) <= limit && fabs(pose->c) <= limit &&
           fabs(pose->d) <= limit && fabs(pose->x) <= limit && fabs(pose->y) <= limit;
}

static inline double pose_determinant(const hm_pose *pose) {
    return pose->a * pose->d - pose->b * pose->c;
}

/* Below this, squares of lengths would underflow. */
#define HM_LEAST_DETERMINANT 1e-60

static inline bool pose_has_area(const hm_pose *pose) {
    return fabs(pose_determinant(pose)) >= HM_LEAST_DETERMINANT;
}

static inline bool pose_only_moves(const hm_pose *pose) {
    return pose->a == 1 && pose->b == 0 && pose->c == 0 && pose->d == 1;
}

static inline bool pose_equal(const hm_pose *a, const hm_pose *b) {
    return a->a == b->a && a->b == b->b && a->c == b->c && a->d == b->d && a->x == b->x &&
           a->y == b->y;
}

static inline hm_vec pose_origin(const hm_pose *pose) {
    return vec(pose->x, pose->y);
}

static inline hm_vec pose_vector(const hm_pose *pose, hm_vec v) {
    return vec(pose->a * v.x + pose->c * v.y, pose->b * v.x + pose->d * v.y);
}

static inline hm_vec pose_point(const hm_pose *pose, hm_vec point) {
    return vec_add(pose_vector(pose, point), pose_origin(pose));
}

static inline hm_pose pose_moved(const hm_pose *pose, hm_vec by) {
    return (hm_pose){pose->a, pose->b, pose->c, pose->d, pose->x + by.x, pose->y + by.y};
}

static inline hm_pose pose_compose(const hm_pose *outer, const hm_pose *inner) {
    hm_vec across = pose_vector(outer, vec(inner->a, inner->b));
    hm_vec down = pose_vector(outer, vec(inner->c, inner->d));
    hm_vec origin = pose_point(outer, pose_origin(inner));
    return (hm_pose){across.x, across.y, down.x, down.y, origin.x, origin.y};
}

/* The axis-aligned box round a placed box, which must not be aabb_none. */
static inline hm_aabb pose_box(const hm_pose *pose, hm_aabb box) {
    hm_vec centre = pose_point(pose, aabb_centre(box));
    hm_vec half = vec_scale(aabb_size(box), 0.5);
    hm_vec reach = vec(fabs(pose->a) * half.x + fabs(pose->c) * half.y,
                       fabs(pose->b) * half.x + fabs(pose->d) * half.y);
    return (hm_aabb){vec_sub(centre, reach), vec_add(centre, reach)};
}

#endif
