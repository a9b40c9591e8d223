/* Holds the dispatcher to the general routines, within the stated precision. Where several
 * answers are right, as among ties, any of them passes. */
#ifndef TESTS_SUPPORT_AGREEMENT_H
#define TESTS_SUPPORT_AGREEMENT_H

#include "narrowphase/placed.h"
#include "support/check.h"

/* Each gives NULL, or the condition that it found broken. */
const char *meet_disagreement(hm_placed a, hm_placed b);
const char *cover_disagreement(hm_placed a, hm_placed b);
const char *shared_disagreement(hm_placed a, hm_placed b);
const char *distance_disagreement(hm_placed a, hm_placed b, double limit);
const char *sweep_disagreement(hm_placed a, hm_vec move, hm_placed b);

/* Whether rounding alone decides between touching and overlapping. */
bool is_at_touching_depth(hm_placed a, hm_placed b);
/* Whether they overlap by more than the touching band. */
bool surely_overlaps(hm_placed a, hm_placed b);

/* Whether the normal is one of those that are right at the hit's time and point. */
bool hit_has_true_normal(hm_placed a, hm_vec move, hm_placed b, const hm_hit *hit);

/* Fails the test with the broken condition, and the seed or round that shows it. */
#define assert_agrees(disagreement, seed)                                                          \
    check_agrees(disagreement, (uint64_t)(seed), __FILE__, __LINE__)

void check_agrees(const char *disagreement, uint64_t seed, const char *file, int line);

#endif
