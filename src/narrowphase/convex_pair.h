/* Fast paths for two convex shapes. */
#ifndef HM_NARROWPHASE_CONVEX_PAIR_H
#define HM_NARROWPHASE_CONVEX_PAIR_H

#include "narrowphase/placed.h"

fast_answer hm_convexes_meet(const hm_placed *a, const hm_placed *b, double gap);
fast_answer hm_convexes_cover(const hm_placed *a, const hm_placed *b, double padding);
fast_answer hm_convexes_shared(const hm_placed *a, const hm_placed *b, hm_shared_result *result);
fast_answer hm_convexes_distance(const hm_placed *a, const hm_placed *b, double limit,
                                 hm_distance_result *result);
fast_answer hm_convexes_push(const hm_placed *a, const hm_placed *b, hm_push_result *result);
fast_answer hm_convexes_sweep(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit);

#endif
