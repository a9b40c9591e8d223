/* The usual push of a convex shape, a, out of a mask or tile grid, b: the one that takes it out of
 * the deepest rectangle. If that clears the others too, no push is shorter. If not, it declines. */
#ifndef HM_NARROWPHASE_RECT_PUSH_H
#define HM_NARROWPHASE_RECT_PUSH_H

#include "narrowphase/placed.h"

fast_answer hm_deepest_rect_push(const hm_placed *a, const hm_placed *b, hm_push_result *result);

#endif
