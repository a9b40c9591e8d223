/* Fast bodies on long diagonal paths, whose bounding boxes would hold far more than they pass.
 *
 * Such a body's proxy stays round its current pose, and a swept query finds what lies on its path.
 * Two long paths find each other in a second broad phase, which holds just their bounding boxes.
 * Which paths count as long changes the cost of an update, and never its results. */
#ifndef HM_WORLD_LONG_PATHS_H
#define HM_WORLD_LONG_PATHS_H

#include "world/path.h"
#include "world/world.h"

/* A path is long if it spans this many body sizes along both axes: its own, and its targets'. */
#define LONG_PATH_SIZES 4

/* Whether a path of one leg is worth a query of its own. `size` is of the body's box. */
static inline bool path_is_long(const hm_world *world, uint32_t slot, hm_vec size, hm_vec move) {
    double span = min_of(fabs(move.x), fabs(move.y)) / LONG_PATH_SIZES;
    return span > max_of(size.x, size.y) &&
           !(world->state.tags[slot].flags & (HM_BODY_STILL | HM_BODY_DISABLED)) &&
           span > hm_broadphase_typical_size(world->broadphase, ~world->state.cores[slot].ignores);
}

/* Lists the body, and gives it TAG_LONG_PATH. */
bool hm_add_long_path(hm_world *world, uint32_t slot, hm_fbox path_box, hm_error *error);
/* At the end of every update, even one that failed. */
void hm_clear_long_paths(hm_world *world);

/* Reports as candidates, once each, the pairs that may meet on the way and that have a long path.
 * Both broad phases must have been rebuilt. The pool's threads call back at the same time. */
void hm_find_long_path_pairs(const hm_world *world, hm_pair_callback callback, void *context);

#endif
