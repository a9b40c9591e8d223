/* The general routine for the first impact of a, moving in a straight line, on b. */
#ifndef HM_NARROWPHASE_SWEEP_H
#define HM_NARROWPHASE_SWEEP_H

#include "narrowphase/placed.h"

/* A sweep is stopped by an overlap a little shallower than one that counts, so that rounding
 * cannot leave it in one. */
#define HM_SWEEP_DEPTH (0.9 * HM_TOUCH)

bool hm_general_sweep(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit);
/* The hit of shapes that start overlapping. */
bool hm_hit_at_start(hm_placed a, hm_placed b, hm_hit *hit);
/* The sweep of shapes that do not, in local coordinates. */
bool hm_sweep_apart(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit);

#endif
