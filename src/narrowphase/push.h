/* The general routine for the move that ends an overlap. */
#ifndef HM_NARROWPHASE_PUSH_H
#define HM_NARROWPHASE_PUSH_H

#include "narrowphase/push_search.h"

push_outcome hm_general_push(hm_placed a, hm_placed b, hm_push_result *result);
/* For a pair that is not two convex shapes. `overlaps` is as for hm_search_push. */
push_outcome hm_many_piece_push(hm_placed a, hm_placed b, hm_overlap_test overlaps,
                                hm_push_result *result);

#endif
