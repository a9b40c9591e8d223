/* The fast path for a ray at a mask or tile grid. */
#ifndef HM_NARROWPHASE_GRID_RAY_H
#define HM_NARROWPHASE_GRID_RAY_H

#include "narrowphase/placed.h"

/* Declines a ray that starts inside. */
fast_answer hm_grid_ray(hm_vec from, hm_vec move, const hm_placed *ground, hm_hit *hit);

#endif
