/* Whether two masks meet, under any poses. */
#ifndef HM_MASK_AFFINE_H
#define HM_MASK_AFFINE_H

#include "mask/posed.h"

/* Whether two pixels are nearer than `gap`: HM_TOUCH asks if the masks intersect, and -HM_TOUCH if
 * they overlap. The poses must be in range. Swapping a and b never changes the answer.
 * `witness` means something only after FAST_YES. */
fast_answer hm_affine_masks_meet(posed_mask a, posed_mask b, double gap, mask_witness *witness);

#endif
