/* Fast paths for two masks. */
#ifndef HM_NARROWPHASE_MASK_PAIR_H
#define HM_NARROWPHASE_MASK_PAIR_H

#include "narrowphase/placed.h"

fast_answer hm_mask_pair_meet(const hm_placed *a, const hm_placed *b, double gap);
fast_answer hm_mask_pair_distance(const hm_placed *a, const hm_placed *b, double limit,
                                  hm_distance_result *result);
fast_answer hm_mask_pair_sweep(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit);

#endif
