/* The fast path for a ray at a mask or tile grid. */
#ifndef HM_NARROWPHASE_GRID_RAY_H
#define HM_NARROWPHASE_GRID_RAY_H

#include "narrowphase/placed.h"

/* For a ray that is known to stay well clear until a time, which may be 0. Declines one that starts
 * inside. */
fast_answer hm_grid_ray_after(hm_vec from, hm_vec move, double clear_time, const hm_placed *ground,
                              hm_hit *hit);

static inline fast_answer hm_grid_ray(hm_vec from, hm_vec move, const hm_placed *ground,
                                      hm_hit *hit) {
    return hm_grid_ray_after(from, move, 0, ground, hit);
}

#endif
