/* Where a ray first is inside a mask or tile grid, in the shape's own space and with no touching
 * band, as hm_mask_ray_entry finds it. */
#ifndef HM_NARROWPHASE_RAY_ENTRY_H
#define HM_NARROWPHASE_RAY_ENTRY_H

#include "mask/mask_ray.h"
#include "narrowphase/placed.h"

/* The shape's box must not be aabb_none. Declines a ray that comes to a tile which is round, or has
 * many parts. */
fast_answer hm_ray_entry_into(const hm_shape *shape, bool skip_one_way, const hm_ray_span *span,
                              hm_ray_entry *entry);

#endif
