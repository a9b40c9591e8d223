/* The one convex form: a few corners, rounded by a circle or an ellipse. */
#ifndef HM_CONVEX_CONVEX_H
#define HM_CONVEX_CONVEX_H

#include "base/compiler.h"
#include "base/pose.h"

#define HM_CONVEX_CORNERS 8

/* Corners run so that the signed area is positive (from +x toward +y), and normals[i] is the
 * outward unit normal of the edge from corner i to the next. A point has one corner and no normal;
 * a segment has two of each. Only points and segments are rounded. */
typedef struct {
    int32_t count;
    bool stretched; /* rounded by the ellipse `axes`, and `radius` is 0 */
    double radius;  /* of the rounding circle */
    hm_vec axes[2]; /* where the ellipse takes (1, 0) and (0, 1); their cross is positive */
    hm_vec corners[HM_CONVEX_CORNERS];
    hm_vec normals[HM_CONVEX_CORNERS];
} hm_convex;

static inline bool convex_is_round(const hm_convex *convex) {
    return convex->radius > 0 || convex->stretched;
}

/* A point or a segment. */
static inline bool convex_is_thin(const hm_convex *convex) {
    return convex->count < 3 && !convex_is_round(convex);
}

/* The index after `index` in a ring of `count`. */
static inline int32_t ring_next(int32_t index, int32_t count) {
    return index + 1 == count ? 0 : index + 1;
}

static inline int32_t ring_previous(int32_t index, int32_t count) {
    return (index == 0 ? count : index) - 1;
}

static inline hm_vec furthest_corner(const hm_vec *corners, int32_t count, hm_vec direction) {
    hm_vec best = corners[0];
    for (int32_t i = 1; i < count; i++) {
        best = vec_dot(vec_sub(corners[i], best), direction) > 0 ? corners[i] : best;
    }
    return best;
}

static inline hm_vec ellipse_support(const hm_vec axes[2], hm_vec direction) {
    hm_vec on_circle = vec_unit(vec(vec_dot(axes[0], direction), vec_dot(axes[1], direction)));
    return vec_along(vec_scale(axes[0], on_circle.x), axes[1], on_circle.y);
}

/* Doubles cannot tell the normals along the side of a very flat ellipse apart, as under a scale of
 * cos 90°. So none is thinner than this, which stays within what certainly only touches. */
static inline double ellipse_least_minor(double major) {
    const double least_ratio = 1e-12;
    return min_of(least_ratio * major, HM_TOUCH / 20);
}

/* From distinct corners that are already in order. */
void hm_convex_from_corners(hm_convex *convex, const hm_vec *corners, int32_t count);
/* These collapse when they have no size. */
void hm_convex_from_segment(hm_convex *convex, hm_vec from, hm_vec to);
void hm_convex_from_box(hm_convex *convex, hm_aabb box);

/* The pose must have area. */
void hm_convex_place(const hm_convex *convex, const hm_pose *pose, hm_convex *placed);
void hm_convex_move(hm_convex *convex, hm_vec by);

/* The point of the rounding alone that is furthest along a unit direction. */
hm_vec hm_convex_rounding(const hm_convex *convex, hm_vec direction);
/* The point of the whole that is furthest along a unit direction. */
hm_vec hm_convex_support(const hm_convex *convex, hm_vec direction);
hm_aabb hm_convex_bounds(const hm_convex *convex);
double hm_convex_area(const hm_convex *convex);

/* hm_convex_place for a rigid pose. */
HM_ALWAYS_INLINE void place_rigid(const hm_convex *convex, const hm_pose *rigid,
                                  hm_convex *placed) {
    hm_pose pose = *rigid;
    int32_t count = placed->count = convex->count;
    placed->radius = convex->radius;
    placed->stretched = convex->stretched;
    if (convex->stretched) {
        placed->axes[0] = pose_vector(&pose, convex->axes[0]);
        placed->axes[1] = pose_vector(&pose, convex->axes[1]);
    }
    if (count == 1) {
        placed->corners[0] = pose_point(&pose, convex->corners[0]);
        placed->normals[0] = vec(1, 0);
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        placed->corners[i] = pose_point(&pose, convex->corners[i]);
        placed->normals[i] = pose_vector(&pose, convex->normals[i]);
    }
}

#endif
