/* The lists of pairs and events in a world's archive. */
#ifndef HM_WORLD_RESULTS_ARCHIVE_H
#define HM_WORLD_RESULTS_ARCHIVE_H

#include "base/archive.h"
#include "world/state.h"

/* The `next_free` of a slot that has been read, until a free list claims it. */
#define HM_NOT_LISTED (HM_NO_INDEX - 1)

/* When reading, the slots and the retiring list must have been read, and the free list not yet. */
void hm_archive_results(hm_archive *archive, hm_world_state *state);

#endif
