/* The general routine for the area that two shapes share. */
#ifndef HM_NARROWPHASE_AREA_H
#define HM_NARROWPHASE_AREA_H

#include "narrowphase/placed.h"

bool hm_general_shared(hm_placed a, hm_placed b, hm_shared_result *result);

#endif
