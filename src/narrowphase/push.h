/* The general routine for the move that ends an overlap. */
#ifndef HM_NARROWPHASE_PUSH_H
#define HM_NARROWPHASE_PUSH_H

#include "narrowphase/placed.h"

push_outcome hm_general_push(hm_placed a, hm_placed b, hm_push_result *result);
/* The quick way for a pair that is not two convex shapes. Ask first whether they overlap, unless
 * both are masks: it may find a push for other shapes that only touch. */
push_outcome hm_many_piece_push(hm_placed a, hm_placed b, hm_push_result *result);

#endif
