/* A small game that uses everything that a world remembers: characters on a lift, fast shots that
 * dig terrain and break tiles, and bodies that come and go. It keeps nothing outside the world, so
 * a frame depends only on the world and its seed. */
#ifndef TESTS_SUPPORT_GAME_H
#define TESTS_SUPPORT_GAME_H

#include "support/check.h"

hm_world *game_new(void);
/* Returns a digest of every result. */
uint64_t game_frame(hm_world *world, uint64_t seed);

/* Both are borrowed, and are members of one group. */
hm_shape *game_terrain(const hm_world *world);
hm_shape *game_tiles(const hm_world *world);

#endif
