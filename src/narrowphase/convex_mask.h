/* Fast paths for a convex shape and a mask. */
#ifndef HM_NARROWPHASE_CONVEX_MASK_H
#define HM_NARROWPHASE_CONVEX_MASK_H

#include "narrowphase/placed.h"

fast_answer hm_convex_mask_meet(const hm_placed *a, const hm_placed *b, double gap);
fast_answer hm_convex_mask_sweep(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit);

#endif
