/* The fast path for whether one shape covers another, for any two forms. */
#ifndef HM_NARROWPHASE_COVER_PATH_H
#define HM_NARROWPHASE_COVER_PATH_H

#include "narrowphase/placed.h"

/* As hm_general_covers. */
fast_answer hm_shapes_cover(const hm_placed *a, const hm_placed *b, double padding);

#endif
