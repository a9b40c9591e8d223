/* The general routine for the move that ends an overlap. */
#ifndef HM_NARROWPHASE_PUSH_H
#define HM_NARROWPHASE_PUSH_H

#include "narrowphase/placed.h"

push_outcome hm_general_push(hm_placed a, hm_placed b, hm_push_result *result);
/* The quick way for a pair that is not two convex shapes. They must overlap: it may find a
 * push for shapes that only touch. */
push_outcome hm_overlapping_push(hm_placed a, hm_placed b, hm_push_result *result);

#endif
