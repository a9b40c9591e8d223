/* The distance between two masks under any poses: that of their nearest boundary pixels. */
#ifndef HM_MASK_MASK_DISTANCE_H
#define HM_MASK_MASK_DISTANCE_H

#include "mask/posed.h"

fast_answer hm_masks_distance(posed_mask a, posed_mask b, double limit, hm_distance_result *result);

#endif
