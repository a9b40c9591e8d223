/* Putting a pair in a fixed order, and moving it to the origin. */
#ifndef HM_NARROWPHASE_LOCAL_PAIR_H
#define HM_NARROWPHASE_LOCAL_PAIR_H

#include "narrowphase/placed.h"

bool hm_poses_are_reversed(const hm_placed *a, const hm_placed *b);

/* Whether b comes before a: by form, then kind, then pose and bounds. Working in this one order
 * makes a swapped pair's answer an exact mirror, even among ties. */
static inline bool pair_is_reversed(const hm_placed *a, const hm_placed *b) {
    int rank_a = a->shape->form << 8 | a->shape->kind;
    int rank_b = b->shape->form << 8 | b->shape->kind;
    return rank_a != rank_b ? rank_a > rank_b : hm_poses_are_reversed(a, b);
}

static inline hm_distance_result distance_mirrored(const hm_distance_result *result) {
    return (hm_distance_result){result->distance, result->on_b, result->on_a, result->member_b,
                                result->member_a};
}

/* Two shapes moved together so that b's pose has no offset, which keeps digits far from (0, 0).
 * It points into itself, so it must not be copied. */
typedef struct {
    hm_placed a, b;
    hm_vec origin; /* add this to get back to the caller's coordinates */
    bool swapped;
    hm_pose poses[2];
} hm_local_pair;

void hm_pair_localise(hm_local_pair *pair, hm_placed a, hm_placed b);
/* The same in the fixed order. */
void hm_pair_order(hm_local_pair *pair, hm_placed a, hm_placed b);

#endif
