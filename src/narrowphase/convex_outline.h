/* The push of two convex shapes, one or both of which have too many corners to be one piece. */
#ifndef HM_NARROWPHASE_CONVEX_OUTLINE_H
#define HM_NARROWPHASE_CONVEX_OUTLINE_H

#include "narrowphase/placed.h"

/* Declines shapes that are not convex. */
fast_answer hm_convex_outlines_push(const hm_placed *a, const hm_placed *b, hm_push_result *result);

#endif
