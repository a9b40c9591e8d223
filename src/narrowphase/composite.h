/* Fast paths for a group or concave polygon with any shape, which ask about one leaf at a time. */
#ifndef HM_NARROWPHASE_COMPOSITE_H
#define HM_NARROWPHASE_COMPOSITE_H

#include "narrowphase/placed.h"

/* The dispatcher's own calls, for a leaf and the other shape. */
typedef struct {
    bool (*intersects)(hm_placed a, hm_placed b);
    bool (*overlaps)(hm_placed a, hm_placed b);
    bool (*distance)(hm_placed a, hm_placed b, double limit, hm_distance_result *result);
    bool (*sweep)(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit);
} hm_leaf_questions;

/* Either shape may be the composite. They decline where a seam between leaves may decide. */
fast_answer hm_composite_meet(const hm_leaf_questions *ask, const hm_placed *a, const hm_placed *b,
                              double gap);
fast_answer hm_composite_distance(const hm_leaf_questions *ask, const hm_placed *a,
                                  const hm_placed *b, double limit, hm_distance_result *result);
fast_answer hm_composite_sweep(const hm_leaf_questions *ask, const hm_placed *a, hm_vec move,
                               const hm_placed *b, hm_hit *hit);

#endif
