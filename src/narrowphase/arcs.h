/* Circular arcs as chords. An arc is halved until its chord is close enough, which takes no
 * trigonometry. Its ends are unit vectors, at most a quarter turn apart. */
#ifndef HM_NARROWPHASE_ARCS_H
#define HM_NARROWPHASE_ARCS_H

#include "convex/convex.h"

/* Shares of an arc's radius: the tolerance that 0 stands for, and the least that is honoured. */
#define ARC_DEFAULT_TOLERANCE 1e-3
#define ARC_LEAST_TOLERANCE 1e-9

/* The least dot product of its ends at which an arc is within `tolerance` of its chord. */
static inline double arc_flatness(double radius, double tolerance) {
    double share = tolerance > 0 ? clamp_to(tolerance / radius, ARC_LEAST_TOLERANCE, 1)
                                 : ARC_DEFAULT_TOLERANCE;
    return 2 * (1 - share) * (1 - share) - 1;
}

static inline hm_vec arc_middle(hm_vec from, hm_vec to) {
    return vec_unit(vec_add(from, to));
}

/* A box round the arc under a map: round its ends and the point where their tangents meet. */
static inline hm_aabb arc_bounds(const hm_pose *map, hm_vec from, hm_vec to) {
    hm_vec apex = pose_point(map, vec_scale(vec_add(from, to), 1 / (1 + vec_dot(from, to))));
    return aabb_with(aabb_with((hm_aabb){apex, apex}, pose_point(map, from)), pose_point(map, to));
}

/* The map from the unit circle to the rounding of a round convex shape's corner. */
static inline hm_pose rounding_at_corner(const hm_convex *convex, int32_t corner) {
    hm_vec across = convex->stretched ? convex->axes[0] : vec(convex->radius, 0);
    hm_vec down = convex->stretched ? convex->axes[1] : vec(0, convex->radius);
    hm_vec centre = convex->corners[corner];
    return (hm_pose){across.x, across.y, down.x, down.y, centre.x, centre.y};
}

/* The longest radius of the ellipse that a map makes of the unit circle. */
static inline double rounding_radius(const hm_pose *map) {
    return (vec_length(vec(map->a + map->d, map->b - map->c)) +
            vec_length(vec(map->a - map->d, map->b + map->c))) /
           2;
}

/* The point of the unit circle that the map takes furthest along `direction`. */
static inline hm_vec rounding_toward(const hm_pose *map, hm_vec direction) {
    return vec_unit(
        vec(vec_dot(vec(map->a, map->b), direction), vec_dot(vec(map->c, map->d), direction)));
}

#endif
