/* The signed distance to a convex polygon that is rounded by ellipses. */
#ifndef HM_CONVEX_ELLIPSE_GAP_H
#define HM_CONVEX_ELLIPSE_GAP_H

#include "convex/polygon_gap.h"

/* How far an ellipse extends from its centre along a unit direction. */
static inline double ellipse_extent(const hm_vec axes[2], hm_vec direction) {
    return vec_length(vec(vec_dot(axes[0], direction), vec_dot(axes[1], direction)));
}

/* Its least radius as x, and its greatest as y. */
static inline hm_vec ellipse_radii(const hm_vec axes[2]) {
    hm_vec across = vec_turn_right(axes[1]);
    double major =
        (vec_length(vec_add(axes[0], across)) + vec_length(vec_sub(axes[0], across))) / 2;
    return vec(vec_cross(axes[0], axes[1]) / major, major);
}

/* The map that takes an ellipse about the origin to the unit circle. */
static inline hm_pose ellipse_to_circle(const hm_vec axes[2]) {
    double scale = 1 / vec_cross(axes[0], axes[1]);
    return (hm_pose){
        axes[1].y * scale, -axes[0].y * scale, -axes[1].x * scale, axes[0].x * scale, 0, 0};
}

/* As hm_support_gap, and much quicker. False where it cannot prove its answer, which is mostly deep
 * inside. */
bool hm_ellipse_gap(convex_ring ring, const hm_vec (*ellipses)[2], int32_t ellipse_count,
                    hm_vec point, double *gap, hm_vec *normal);
/* Makes a gap and normal from hm_support_gap exact. */
void hm_ellipse_refine(convex_ring ring, const hm_vec (*ellipses)[2], int32_t ellipse_count,
                       hm_vec point, double *gap, hm_vec *normal);

#endif
