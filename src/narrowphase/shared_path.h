/* The fast path for the area that two shapes share, for any two forms. */
#ifndef HM_NARROWPHASE_SHARED_PATH_H
#define HM_NARROWPHASE_SHARED_PATH_H

#include "narrowphase/placed.h"

fast_answer hm_shapes_shared(const hm_placed *a, const hm_placed *b, hm_shared_result *result);

#endif
