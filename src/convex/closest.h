/* The closest points of two pieces' cores: their corners and edges, without the rounding. */
#ifndef HM_CONVEX_CLOSEST_H
#define HM_CONVEX_CLOSEST_H

#include "convex/convex.h"

typedef struct {
    hm_vec normal; /* out of b */
    hm_vec on_a, on_b;
    double gap;
} hm_closest;

/* Parallel edges give the middle of the stretch over which they face each other. It may be false
 * for any cores that both have edges, and is for those that overlap: they need hm_minkowski. */
bool hm_closest_cores(const hm_convex *a, const hm_convex *b, hm_closest *closest);

#endif
