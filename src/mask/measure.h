/* Distance and sweep for masks under any pose. They mean what the general routines do,
 * and write their result only for FAST_YES. The poses must be in range. */
#ifndef HM_MASK_MEASURE_H
#define HM_MASK_MEASURE_H

#include "mask/posed.h"

fast_answer hm_masks_distance(posed_mask a, posed_mask b, double limit, hm_distance_result *result);
/* b stays put. */
fast_answer hm_masks_sweep(posed_mask a, hm_vec move, posed_mask b, hm_hit *hit);

static inline hm_hit mask_hit(double time, hm_vec point, hm_vec normal) {
    return (hm_hit){time, point, normal, HM_NO_MEMBER, HM_NO_MEMBER, false};
}

static inline hm_hit mask_hit_at_start(hm_vec point) {
    return (hm_hit){0, point, {0, 0}, HM_NO_MEMBER, HM_NO_MEMBER, true};
}

#endif
