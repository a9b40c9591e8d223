/* The fast path for a ray against a convex polygon that is only moved. */
#ifndef HM_NARROWPHASE_POLYGON_RAY_H
#define HM_NARROWPHASE_POLYGON_RAY_H

#include "mask/measure.h"
#include "narrowphase/placed.h"

/* Declines any other shape or pose, and a ray that starts at an edge or only grazes. */
fast_answer hm_polygon_ray(hm_vec from, hm_vec move, hm_placed target, hm_hit *hit);

#endif
