/* Fast bodies on long diagonal paths, whose bounding boxes would hold far more than they pass.
 *
 * Such a body's proxy stays round its current pose, and a swept query finds what lies on its path.
 * Two long paths find each other in a second broad phase, which holds just their bounding boxes.
 * Which paths count as long changes the cost of an update, and never its results. */
#ifndef HM_WORLD_LONG_PATHS_H
#define HM_WORLD_LONG_PATHS_H

#include "world/path.h"
#include "world/world.h"

/* Whether a fast body's path is worth a query of its own. It must have one leg, with this move,
 * and `box` is round the body's current pose. */
bool hm_path_is_long(const hm_world *world, uint32_t slot, hm_fbox box, hm_vec move);
/* Lists the body, and gives it TAG_LONG_PATH. */
bool hm_add_long_path(hm_world *world, uint32_t slot, hm_fbox path_box, hm_error *error);
/* At the end of every update, even one that failed. */
void hm_clear_long_paths(hm_world *world);

/* Reports as candidates, once each, the pairs that may meet on the way and that have a long path.
 * Both broad phases must have been rebuilt. The pool's threads call back at the same time. */
void hm_find_long_path_pairs(const hm_world *world, hm_pair_callback callback, void *context);

#endif
