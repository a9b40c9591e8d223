/* One point of a shape that is plainly outside another proves that it is not contained. */
#ifndef HM_NARROWPHASE_SAMPLE_POINT_H
#define HM_NARROWPHASE_SAMPLE_POINT_H

#include "narrowphase/placed.h"

/* Beyond the touching band, so that answers at this distance are certain. */
#define HM_CERTAIN_GAP (20 * HM_TOUCH)

/* Some point of the shape. False if none is at hand, as for an empty one. */
bool hm_sample_point(const hm_placed *shape, hm_vec *point);
/* True only if the point is at least HM_CERTAIN_GAP outside, and may be false a little further. */
bool hm_point_is_outside(const hm_placed *shape, hm_vec point);

#endif
