/* Whether a convex shape meets a mask, under any poses. */
#ifndef HM_MASK_CONVEX_SCAN_H
#define HM_MASK_CONVEX_SCAN_H

#include "convex/convex.h"
#include "mask/posed.h"

/* `gap` is HM_TOUCH to ask if they intersect, and -HM_TOUCH if they overlap. The poses must be in
 * range. It reads only the mask's words, so it suits terrain and editable masks too. */
fast_answer hm_convex_meets_mask(const hm_convex *convex, const hm_pose *pose, posed_mask mask,
                                 double gap);

#endif
