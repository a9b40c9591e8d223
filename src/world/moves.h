/* Moving bodies. This gives their proxies new boxes, and leaves the indexes to be synced later. */
#ifndef HM_WORLD_MOVES_H
#define HM_WORLD_MOVES_H

#include "world/world.h"

/* Gives a body a pose that is in range, as hm_world_move does. */
void hm_place_body(hm_world *world, uint32_t slot, const hm_pose *pose);

#endif
