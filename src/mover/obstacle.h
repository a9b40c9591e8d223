/* An obstacle is the Minkowski difference of a piece of the ground and a piece of the character:
 * the offsets at which the two would overlap. Against obstacles, the character is a point. */
#ifndef HM_MOVER_OBSTACLE_H
#define HM_MOVER_OBSTACLE_H

#include "convex/convex.h"

#define OBSTACLE_CORNERS (2 * HM_CONVEX_CORNERS)
/* A face that a unit direction closes on more slowly than this is not in its way. */
#define NO_CLOSING_SINE 1e-11

/* A convex polygon, rounded by a circle and by up to two ellipses. Face i runs from corner i to
 * the next, and may have no length. */
typedef struct {
    int32_t count, ellipse_count;
    double radius;
    hm_vec ellipses[2][2];
    hm_vec corners[OBSTACLE_CORNERS];
    hm_vec normals[OBSTACLE_CORNERS];
} hm_obstacle_shape;

typedef struct {
    double distance; /* along the ray */
    hm_vec normal;
    /* On an obstacle with sharp corners, the nearer end of the face that was hit. */
    double corner_distance; /* HM_FAR on a round one */
    hm_vec to_corner;
    hm_vec next_normal; /* of the face beyond that corner */
} hm_obstacle_hit;

void hm_obstacle_from_pair(hm_obstacle_shape *shape, const hm_convex *ground, const hm_convex *own);
void hm_obstacle_from_box(hm_obstacle_shape *shape, hm_aabb core, double radius);

/* The point that is furthest along a unit direction. */
hm_vec hm_obstacle_support(const hm_obstacle_shape *shape, hm_vec direction);
/* The signed distance of a point, negative inside, with the normal of the nearest surface. Far from
 * a surface that an ellipse rounds, the sign is right but the value may be too low. */
double hm_obstacle_separation(const hm_obstacle_shape *shape, hm_vec point, hm_vec *normal);
/* Where a ray along a unit direction enters. It misses if it would get no deeper than `touch`
 * within `length`, or starts inside by more than twice that. */
bool hm_obstacle_ray(const hm_obstacle_shape *shape, hm_vec from, hm_vec direction, double length,
                     double touch, hm_obstacle_hit *hit);
/* The same for a box with sharp corners. */
bool hm_obstacle_box_ray(hm_aabb box, hm_vec from, hm_vec direction, double length, double touch,
                         hm_obstacle_hit *hit);

/* The same for a box that is rounded by a circle. */
bool hm_obstacle_rounded_box_ray(hm_aabb core, double radius, hm_vec from, hm_vec direction,
                                 double length, double touch, hm_obstacle_hit *hit);

#endif
