/* When a one-way platform stops a character. */
#ifndef HM_MOVER_ONE_WAY_H
#define HM_MOVER_ONE_WAY_H

#include "mover/blockers.h"

/* Sweeps the character against one platform, which is open to it while it is inside. */
bool hm_one_way_stops(const hm_character *character, const hm_pose *pose, hm_vec move,
                      hm_placed platform, hm_hit *hit);

#endif
