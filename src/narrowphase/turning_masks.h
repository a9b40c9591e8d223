/* A quick way to the pixels that may meet first, when two masks turn a little as they move. */
#ifndef HM_NARROWPHASE_TURNING_MASKS_H
#define HM_NARROWPHASE_TURNING_MASKS_H

#include "narrowphase/traversal.h"
#include "narrowphase/turning_motion.h"

/* Stands in for hm_traverse_pair, on shapes that do not overlap at time 0. It visits each pair of
 * boundary pixels that may meet by the traversal's limit, roughly earliest first. It returns false,
 * perhaps after some visits, if hm_traverse_pair must do the work: it takes only masks with a
 * boundary, on nearly straight paths. */
bool hm_traverse_turning_masks(hm_traversal *traversal, const hm_placed shapes[2],
                               const hm_turning_body bodies[2]);

#endif
