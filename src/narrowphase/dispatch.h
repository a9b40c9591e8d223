/* The one way to ask a question about two shapes. Each call tries the fast path for the pair's
 * forms, and else the general routine. None checks its arguments, and each writes its result only
 * when it finds one. */
#ifndef HM_NARROWPHASE_DISPATCH_H
#define HM_NARROWPHASE_DISPATCH_H

#include "narrowphase/placed.h"

bool hm_pair_contains(hm_placed a, hm_placed b);
bool hm_pair_encloses(hm_placed a, hm_placed b);
bool hm_pair_shared(hm_placed a, hm_placed b, hm_shared_result *result);
/* With PUSH_NONE it may clear the result. */
push_outcome hm_pair_push(hm_placed a, hm_placed b, hm_push_result *result);

/* The quickest questions go on by pointer: copying an hm_placed that was just written stalls the
 * processor for about as long as they take. */
bool hm_dispatch_meet(const hm_placed *a, const hm_placed *b, double gap);
bool hm_dispatch_distance(const hm_placed *a, const hm_placed *b, double limit,
                          hm_distance_result *result);
bool hm_dispatch_sweep(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit);

/* Copies a field at a time, which does not stall. */
#define PLACED_COPY(it) (&(const hm_placed){(it).shape, (it).pose, (it).skip_one_way})

static inline bool hm_pair_intersects(hm_placed a, hm_placed b) {
    return hm_dispatch_meet(PLACED_COPY(a), PLACED_COPY(b), HM_TOUCH);
}

static inline bool hm_pair_overlaps(hm_placed a, hm_placed b) {
    return hm_dispatch_meet(PLACED_COPY(a), PLACED_COPY(b), -HM_TOUCH);
}

static inline bool hm_pair_distance(hm_placed a, hm_placed b, double limit,
                                    hm_distance_result *result) {
    return hm_dispatch_distance(PLACED_COPY(a), PLACED_COPY(b), limit, result);
}

/* b stays put. */
static inline bool hm_pair_sweep(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit) {
    return hm_dispatch_sweep(PLACED_COPY(a), move, PLACED_COPY(b), hit);
}

#endif
