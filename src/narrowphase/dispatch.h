/* The one way to ask a question about two shapes. Each call tries the fast path for the pair's
 * forms, and else the general routine. None checks its arguments, and each writes its result only
 * when it finds one. */
#ifndef HM_NARROWPHASE_DISPATCH_H
#define HM_NARROWPHASE_DISPATCH_H

#include "narrowphase/placed.h"

bool hm_pair_intersects(hm_placed a, hm_placed b);
bool hm_pair_overlaps(hm_placed a, hm_placed b);
bool hm_pair_contains(hm_placed a, hm_placed b);
bool hm_pair_encloses(hm_placed a, hm_placed b);
bool hm_pair_shared(hm_placed a, hm_placed b, hm_shared_result *result);
bool hm_pair_distance(hm_placed a, hm_placed b, double limit, hm_distance_result *result);
/* With PUSH_NONE it may clear the result. */
push_outcome hm_pair_push(hm_placed a, hm_placed b, hm_push_result *result);
/* b stays put. */
bool hm_pair_sweep(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit);

#endif
