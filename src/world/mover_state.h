/* What a character remembers from one slide to the next. It is part of the world's state, so it
 * holds no pointers. All zero means that it remembers nothing. */
#ifndef HM_WORLD_MOVER_STATE_H
#define HM_WORLD_MOVER_STATE_H

#include "base/archive.h"

#define HM_MOST_FOOTHOLDS 5

/* A body under a character, as it was at that character's last slide. */
typedef struct {
    hm_id id; /* 0 ends the list, and the other fields then mean nothing */
    hm_pose pose;
    uint32_t teleports;
    bool bears; /* it is the floor, or has an equal claim to be */
} hm_foothold;

typedef struct {
    /* First the floor, or the body that it is dropping through; then those that may rise to it. */
    hm_foothold footholds[HM_MOST_FOOTHOLDS];
    hm_vec position;     /* where its last slide left it */
    hm_vec floor_normal; /* of the first foothold */
    hm_vec drop_point;   /* a drop ends below the line through this with that normal */
    bool has_slid;
    bool dropping;
    bool stuck; /* its last slide was, so the footholds are from the one before */
} hm_mover_state;

/* Every field must be stored. What is read may be any finite numbers and any ids. */
hm_mover_state hm_archive_mover_state(hm_archive *archive, hm_mover_state state);

#endif
