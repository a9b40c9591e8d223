/* The extremes of a placed shape. */
#ifndef HM_NARROWPHASE_BOUNDS_H
#define HM_NARROWPHASE_BOUNDS_H

#include "narrowphase/placed.h"

/* The point of a shape that is furthest along a unit direction. False for an empty one. */
bool hm_furthest_point(hm_placed shape, hm_vec direction, hm_vec *point);
/* aabb_none for an empty shape. */
hm_aabb hm_tight_bounds(hm_placed shape);

#endif
