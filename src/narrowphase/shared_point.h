/* One point that two shapes share. */
#ifndef HM_NARROWPHASE_SHARED_POINT_H
#define HM_NARROWPHASE_SHARED_POINT_H

#include "narrowphase/placed.h"

/* The point is written only if they intersect. */
bool hm_pair_shared_point(hm_placed a, hm_placed b, hm_vec *point);

#endif
