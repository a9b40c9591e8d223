/* One mask moving against another under any poses: the first two boundary pixels to overlap. */
#ifndef HM_MASK_MASK_SWEEP_H
#define HM_MASK_MASK_SWEEP_H

#include "mask/posed.h"

/* b stays put. */
fast_answer hm_masks_sweep(posed_mask a, hm_vec move, posed_mask b, hm_hit *hit);

#endif
