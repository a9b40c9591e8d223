/* Where a corner hits a corner, the face that gave the normal may be a seam. A path a hair to one
 * side meets a face that is really there. */
#ifndef HM_NARROWPHASE_EXPOSED_H
#define HM_NARROWPHASE_EXPOSED_H

#include "base/vec.h"

static inline bool normals_agree(hm_vec a, hm_vec b) {
    return vec_dot(a, b) > 0.9999;
}

/* Sweeps by `move`, starting at an offset from the place of impact. */
typedef bool (*hm_sweep_nearby)(const void *context, hm_vec offset, hm_vec move, hm_hit *hit);

/* `normal`, unless the paths beside the unit `direction` find only another. */
hm_vec hm_exposed_normal(hm_sweep_nearby sweep, const void *context, hm_vec direction,
                         hm_vec normal);

#endif
