/* The records that only some bodies have: CCD states, waypoints and mover states. Each kind is a
 * dense array, so reserving or dropping one record may move the others. */
#ifndef HM_WORLD_RECORDS_H
#define HM_WORLD_RECORDS_H

#include "world/state.h"

/* Each allocates for `count` more records, so that the calls which make them cannot fail. */
bool hm_reserve_ccd_states(hm_world_state *state, size_t count, hm_error *error);
bool hm_reserve_waypoints(hm_world_state *state, size_t count, hm_error *error);
bool hm_reserve_mover_states(hm_world_state *state, size_t count, hm_error *error);

/* Starts a fast body's path at its current pose, and gives it a CCD state if it has none. */
void hm_restart_path(hm_world_state *state, uint32_t slot);
/* After an update: does so for every fast body. */
void hm_restart_all_paths(hm_world_state *state);
/* Makes a fast body's path go through a pose. It does nothing for any other body. Past
 * HM_MOST_WAYPOINTS, it replaces the last one. */
void hm_add_waypoint(hm_world_state *state, uint32_t slot, const hm_pose *pose);
/* Drops its waypoints too. */
void hm_drop_ccd_state(hm_world_state *state, uint32_t slot);

/* NULL if the body has none. */
static inline hm_mover_state *mover_state_of(const hm_world_state *state, uint32_t slot) {
    uint32_t index = state->links[slot].mover_index;
    return index == HM_NO_INDEX ? NULL : &state->movers[index].state;
}

/* The body's mover state, made now and all zero if it has none. */
hm_mover_state *hm_need_mover_state(hm_world_state *state, uint32_t slot);
void hm_drop_mover_state(hm_world_state *state, uint32_t slot);

#endif
