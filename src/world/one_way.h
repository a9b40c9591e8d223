/* When a one-way platform stops a character. */
#ifndef HM_WORLD_ONE_WAY_H
#define HM_WORLD_ONE_WAY_H

#include "world/blockers.h"

/* Sweeps the character against one platform, which is open to it while it is inside. */
bool hm_one_way_stops(const hm_character *character, const hm_pose *pose, hm_vec move,
                      hm_placed platform, hm_hit *hit);

#endif
