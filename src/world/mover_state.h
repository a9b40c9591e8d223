/* What a character remembers from one slide to the next. It is part of the world's state, so it
 * holds no pointers. All zero means that it remembers nothing. */
#ifndef HM_WORLD_MOVER_STATE_H
#define HM_WORLD_MOVER_STATE_H

#include "base/archive.h"

/* A body under a character, as it was at that character's last slide. */
typedef struct {
    hm_id id; /* 0: none */
    hm_pose pose;
    uint32_t teleports;
} hm_foothold;

typedef struct {
    hm_foothold floor; /* what it stands on */
    hm_foothold below; /* the next body down */
} hm_mover_state;

/* Every field must be stored. What is read may be any finite numbers and any ids. */
hm_mover_state hm_archive_mover_state(hm_archive *archive, hm_mover_state state);

#endif
