/* Fast paths for a convex shape, a, and a mask or tile grid, b. They bring a into b's own space and
 * test it against the rectangles of solid squares there. Tiles of TILE_OTHER go to `ask`. */
#ifndef HM_NARROWPHASE_CONVEX_GRID_H
#define HM_NARROWPHASE_CONVEX_GRID_H

#include "narrowphase/composite.h"

fast_answer hm_convex_grid_meet(const hm_leaf_questions *ask, const hm_placed *a,
                                const hm_placed *b, double gap);
fast_answer hm_convex_grid_distance(const hm_leaf_questions *ask, const hm_placed *a,
                                    const hm_placed *b, double limit, hm_distance_result *result);
fast_answer hm_convex_grid_sweep(const hm_leaf_questions *ask, const hm_placed *a, hm_vec move,
                                 const hm_placed *b, hm_hit *hit);

#endif
