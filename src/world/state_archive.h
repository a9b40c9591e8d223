/* A world's state in an archive, without what depends on its history alone: the order of its
 * records, and which bodies changed when. docs/bytes.md has the format. */
#ifndef HM_WORLD_STATE_ARCHIVE_H
#define HM_WORLD_STATE_ARCHIVE_H

#include "edit/shape_archive.h"
#include "world/world.h"

/* It changes the world only when reading, which needs an empty one. */
void hm_archive_state(hm_archive *archive, hm_world *world, const hm_shape_table *shapes);

#endif
