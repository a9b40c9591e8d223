/* One level of a composite: a polygon's parts, a group's members, or those of a grid's tiles that
 * an hm_grid_view leaves out. Other shapes have none. */
#ifndef HM_NARROWPHASE_CHILDREN_H
#define HM_NARROWPHASE_CHILDREN_H

#include "narrowphase/placed.h"

/* `convex` is a part or a convex shape, under the child's pose; NULL for any other child. A part's
 * `child` is its polygon. Returns false to stop. */
typedef bool (*hm_child_visitor)(void *context, const hm_placed *child, const hm_convex *convex);

/* Visits each child whose bounds meet a box in the shape's own space. False if it was stopped. */
bool hm_visit_children(const hm_placed *shape, hm_aabb box, hm_child_visitor visit, void *context);

static inline const hm_convex *convex_of_shape(const hm_shape *shape) {
    return shape->form == FORM_CONVEX ? &shape->as.convex : NULL;
}

static inline bool placed_may_have_points(const hm_placed *shape) {
    return !aabb_is_none(shape->shape->box) && pose_has_area(shape->pose);
}

/* The same points as seen from `origin`, with any group of one replaced by its member. It points to
 * `pose`. */
static inline hm_placed placed_innermost(hm_placed shape, hm_vec origin, hm_pose *pose) {
    shape = placed_moved(shape, vec_negate(origin), pose);
    while (shape.shape->form == FORM_GROUP && shape.shape->as.group.count == 1 &&
           pose_has_area(pose)) {
        *pose = pose_compose(pose, &shape.shape->as.group.members->pose);
        shape.shape = shape.shape->as.group.members->shape;
    }
    return shape;
}

/* Sets only the corners and their count, in an hm_convex's order. */
static inline void place_box_corners(hm_aabb box, const hm_pose *pose, hm_convex *hull) {
    bool flips = pose_determinant(pose) < 0;
    hull->count = 4;
    hull->corners[0] = pose_point(pose, box.min);
    hull->corners[flips ? 3 : 1] = pose_point(pose, vec(box.max.x, box.min.y));
    hull->corners[2] = pose_point(pose, box.max);
    hull->corners[flips ? 1 : 3] = pose_point(pose, vec(box.min.x, box.max.y));
}

/* The map into a pose's own space. The pose must have area. */
static inline hm_pose pose_inverse(const hm_pose *pose) {
    double scale = 1 / pose_determinant(pose);
    return (hm_pose){pose->d * scale,
                     -pose->b * scale,
                     -pose->c * scale,
                     pose->a * scale,
                     (pose->c * pose->y - pose->d * pose->x) * scale,
                     (pose->b * pose->x - pose->a * pose->y) * scale};
}

/* How far a square's sides move in its own space when they move by 1 in the world. */
static inline hm_vec own_unit_of(const hm_pose *inverse) {
    return vec(vec_length(vec(inverse->a, inverse->c)), vec_length(vec(inverse->b, inverse->d)));
}

/* Its axes are at least 7 degrees apart, so that its inverse loses few digits and a square's
 * corners stay blunt. */
static inline bool pose_is_well_conditioned(const hm_pose *pose) {
    return fabs(pose->a * pose->c + pose->b * pose->d) <= 8 * fabs(pose_determinant(pose));
}

/* Whether doubles resolve the touching band everywhere in the shape. */
static inline bool placed_is_moderate(const hm_placed *shape) {
    const hm_pose *pose = shape->pose;
    hm_aabb box = shape->shape->box;
    double furthest = max_of(max_of(-box.min.x, -box.min.y), max_of(box.max.x, box.max.y));
    double scale = (fabs(pose->a) + fabs(pose->b)) + (fabs(pose->c) + fabs(pose->d));
    return scale * furthest + fabs(pose->x) + fabs(pose->y) < HM_MAX_COORDINATE;
}

#endif
