/* Whole answers about two convex pieces that are placed in one space. Normals point out of b. */
#ifndef HM_CONVEX_PAIR_H
#define HM_CONVEX_PAIR_H

#include "convex/minkowski_ray.h"

/* The signed distance where it is within `band` of 0. Else any value past the band on its side. */
double hm_convex_gap_near(const hm_convex *a, const hm_convex *b, double band);

typedef struct {
    hm_vec normal;
    double depth;
    hm_vec points[2]; /* on b; the same twice if `count` is 1 */
    int32_t count;
} hm_manifold;

/* Returns the signed distance, and writes the normal. Under -HM_TOUCH, it writes the rest. */
double hm_convex_contact(const hm_convex *a, const hm_convex *b, hm_manifold *contact);

/* Returns the signed distance, which may be any such value if it is under -HM_TOUCH. If it is at
 * most `limit`, writes the nearest points, or one common point twice where they intersect. */
double hm_convex_distance(const hm_convex *a, const hm_convex *b, double limit, hm_vec *on_a,
                          hm_vec *on_b);

/* A point well inside both. They must overlap. */
hm_vec hm_convex_common_point(const hm_convex *a, const hm_convex *b);

/* The sweep of a, which an overlap of `depth` stops. Unless it misses, writes all of the hit but
 * its members. */
bool hm_convex_sweep(const hm_convex *a, hm_vec move, const hm_convex *b, double depth,
                     hm_hit *hit);

/* Bounds on how far b sticks out of a, which is negative if it is clear inside. Once the lower is
 * past `enough`, the upper may be HM_FAR. */
typedef struct {
    double least, most;
} hm_overhang;

hm_overhang hm_convex_overhang(const hm_convex *a, const hm_convex *b, double enough);

#endif
