/* A convex shape in the own space of a mask or tile grid, where all that it can meet is an
 * axis-aligned rectangle. There it is the union of a polygon and up to two equal ellipses: a
 * capsule is its two ends and the box between them. Tolerances move the rectangle's sides. */
#ifndef HM_NARROWPHASE_CONVEX_RECT_H
#define HM_NARROWPHASE_CONVEX_RECT_H

#include "narrowphase/grid_space.h"

/* A side of the polygon that is neither level nor vertical. */
typedef struct {
    hm_vec normal;  /* outward, of any length */
    double offset;  /* normal · any point of the side */
    int32_t corner; /* the one that it starts at */
} slanted_side;

typedef struct {
    hm_vec half;         /* of its bounds */
    hm_vec lean;         /* x ÷ y at its lowest point, and y ÷ x at its rightmost */
    hm_vec to_circle[2]; /* the rows of the map that takes it to the unit circle */
} centred_ellipse;

typedef struct {
    hm_pose map;  /* from the shape's own space */
    hm_vec touch; /* see touch_in_grid */
    hm_aabb box, polygon_box;
    int32_t corner_count, side_count, end_count;
    centred_ellipse ellipse;
    hm_vec ends[2]; /* the ellipses' centres */
    hm_vec corners[HM_CONVEX_CORNERS];
    slanted_side sides[HM_CONVEX_CORNERS];
} convex_in_grid;

/* Sets only `map` and `touch`. False if the poses are beyond the fast paths. */
HM_ALWAYS_INLINE bool map_into_grid(convex_in_grid *convex, const hm_pose *pose,
                                    const hm_pose *grid_pose) {
    if (pose_only_moves(grid_pose)) {
        convex->map = pose_moved(pose, vec_negate(pose_origin(grid_pose)));
        convex->touch = vec(HM_TOUCH, HM_TOUCH);
        return pose_has_area(pose);
    }
    convex->map = pose_relative(pose, grid_pose);
    return touch_in_grid(grid_pose, &convex->touch) && pose_has_area(pose);
}

/* Sets the rest. False if doubles cannot resolve the touching band for this pair. */
bool hm_convex_into_grid(convex_in_grid *convex, const hm_convex *source, const hm_shape *grid);
/* A point of a rectangle that meets the shape, which is in the shape or touches it. */
hm_vec hm_point_shared_with_rect(const convex_in_grid *convex, hm_aabb rect);

static inline hm_vec point_clamped(hm_vec point, hm_aabb box) {
    return vec(clamp_to(point.x, box.min.x, box.max.x), clamp_to(point.y, box.min.y, box.max.y));
}

/* By `touches` times HM_TOUCH in the world. */
HM_ALWAYS_INLINE hm_aabb rect_grown(const convex_in_grid *convex, hm_aabb rect, double touches) {
    hm_vec margin = vec_scale(convex->touch, touches);
    return (hm_aabb){vec_sub(rect.min, margin), vec_add(rect.max, margin)};
}

/* Holds the shape and what touches it. Only `map` and `touch` need be set. */
HM_ALWAYS_INLINE hm_aabb rough_box_in_grid(const convex_in_grid *convex, const hm_shape *shape) {
    const hm_pose *map = &convex->map;
    hm_aabb box = pose_only_moves(map) ? (hm_aabb){vec_add(shape->box.min, pose_origin(map)),
                                                   vec_add(shape->box.max, pose_origin(map))}
                                       : pose_box(map, shape->box);
    return rect_grown(convex, box, 2);
}

HM_ALWAYS_INLINE hm_aabb rect_from(hm_aabb rect, hm_vec origin) {
    return (hm_aabb){vec_sub(rect.min, origin), vec_sub(rect.max, origin)};
}

/* The least of direction · p over the rectangle. */
HM_ALWAYS_INLINE double rect_least_along(hm_aabb rect, hm_vec direction) {
    return min_of(direction.x * rect.min.x, direction.x * rect.max.x) +
           min_of(direction.y * rect.min.y, direction.y * rect.max.y);
}

/* Above 0 if the boxes are apart. */
HM_ALWAYS_INLINE double box_separation(hm_aabb a, hm_aabb b) {
    return max_of(max_of(a.min.x - b.max.x, b.min.x - a.max.x),
                  max_of(a.min.y - b.max.y, b.min.y - a.max.y));
}

HM_ALWAYS_INLINE hm_vec onto_unit_circle(const centred_ellipse *ellipse, hm_vec point) {
    return vec(vec_dot(ellipse->to_circle[0], point), vec_dot(ellipse->to_circle[1], point));
}

/* Under 1 inside the ellipse. */
HM_ALWAYS_INLINE double ellipse_level(const centred_ellipse *ellipse, hm_vec point) {
    hm_vec mapped = onto_unit_circle(ellipse, point);
    return vec_dot(mapped, mapped);
}

/* The point of a rectangle that an ellipse growing from (0, 0) would reach first. */
HM_ALWAYS_INLINE hm_vec ellipse_first_point(const centred_ellipse *ellipse, hm_aabb rect) {
    hm_vec nearest = point_clamped(vec(0, 0), rect);
    if (ellipse->lean.x == 0) {
        return nearest;
    }
    hm_vec on_side = {nearest.x, clamp_to(nearest.x * ellipse->lean.y, rect.min.y, rect.max.y)};
    hm_vec on_top = {clamp_to(nearest.y * ellipse->lean.x, rect.min.x, rect.max.x), nearest.y};
    return ellipse_level(ellipse, on_side) < ellipse_level(ellipse, on_top) ? on_side : on_top;
}

HM_ALWAYS_INLINE bool ellipse_meets_rect(const centred_ellipse *ellipse, hm_aabb rect) {
    return ellipse_level(ellipse, ellipse_first_point(ellipse, rect)) < 1;
}

/* The separating axis test. */
HM_ALWAYS_INLINE bool polygon_meets_rect(const convex_in_grid *convex, hm_aabb rect) {
    double separation = box_separation(convex->polygon_box, rect);
    for (int32_t i = 0; i < convex->side_count; i++) {
        const slanted_side *side = &convex->sides[i];
        separation = max_of(separation, rect_least_along(rect, side->normal) - side->offset);
    }
    return separation < 0;
}

HM_ALWAYS_INLINE bool convex_meets_rect(const convex_in_grid *convex, hm_aabb rect) {
    bool meets = convex->corner_count && polygon_meets_rect(convex, rect);
    for (int32_t i = 0; i < convex->end_count; i++) {
        meets |= ellipse_meets_rect(&convex->ellipse, rect_from(rect, convex->ends[i]));
    }
    return meets;
}

/* Whether it is a point or segment, or so thin that it could lie along a seam. */
static inline bool convex_may_lie_in_seam(const convex_in_grid *convex) {
    hm_vec size = aabb_size(convex->box);
    return (!convex->end_count && convex->corner_count < 3) || size.x < 16 * convex->touch.x ||
           size.y < 16 * convex->touch.y;
}

#endif
