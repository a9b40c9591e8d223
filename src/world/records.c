#include "world/records.h"

#include "base/alloc.h"

bool hm_reserve_ccd_states(hm_world_state *state, size_t count, hm_error *error) {
    return hm_reserve(&state->ccd_states, &state->ccd_capacity, state->ccd_count + count,
                      sizeof *state->ccd_states, error);
}

bool hm_reserve_waypoints(hm_world_state *state, size_t count, hm_error *error) {
    return hm_reserve(&state->waypoints, &state->waypoints_capacity, state->waypoints_count + count,
                      sizeof *state->waypoints, error);
}

bool hm_reserve_mover_states(hm_world_state *state, size_t count, hm_error *error) {
    return hm_reserve(&state->movers, &state->mover_capacity, state->mover_count + count,
                      sizeof *state->movers, error);
}

static hm_ccd_state *ccd_state_of(const hm_world_state *state, uint32_t slot) {
    uint32_t index = state->links[slot].ccd_index;
    return index == HM_NO_INDEX ? NULL : &state->ccd_states[index];
}

static void drop_waypoints(hm_world_state *state, hm_ccd_state *ccd) {
    uint32_t index = ccd->waypoints_index;
    if (index != HM_NO_INDEX) {
        state->waypoints[index] = state->waypoints[--state->waypoints_count];
        state->ccd_states[state->links[state->waypoints[index].slot].ccd_index].waypoints_index =
            index;
        ccd->waypoints_index = HM_NO_INDEX;
    }
}

void hm_restart_path(hm_world_state *state, uint32_t slot) {
    uint32_t *index = &state->links[slot].ccd_index;
    if (*index == HM_NO_INDEX) {
        *index = (uint32_t)state->ccd_count++;
    } else {
        drop_waypoints(state, &state->ccd_states[*index]);
    }
    state->ccd_states[*index] = (hm_ccd_state){state->cores[slot].pose, slot, HM_NO_INDEX};
}

void hm_restart_all_paths(hm_world_state *state) {
    for (size_t i = 0; i < state->ccd_count; i++) {
        hm_ccd_state *ccd = &state->ccd_states[i];
        ccd->start = state->cores[ccd->slot].pose;
        ccd->waypoints_index = HM_NO_INDEX;
    }
    state->waypoints_count = 0;
}

void hm_add_waypoint(hm_world_state *state, uint32_t slot, const hm_pose *pose) {
    hm_ccd_state *ccd = ccd_state_of(state, slot);
    if (!ccd) {
        return;
    }
    if (ccd->waypoints_index == HM_NO_INDEX) {
        ccd->waypoints_index = (uint32_t)state->waypoints_count++;
        state->waypoints[ccd->waypoints_index] = (hm_waypoints){.slot = slot};
    }
    hm_waypoints *waypoints = &state->waypoints[ccd->waypoints_index];
    const hm_pose *last =
        waypoints->count > 0 ? &waypoints->poses[waypoints->count - 1] : &ccd->start;
    if (!pose_equal(last, pose)) {
        waypoints->count += waypoints->count < HM_MOST_WAYPOINTS;
        waypoints->poses[waypoints->count - 1] = *pose;
    }
}

void hm_drop_ccd_state(hm_world_state *state, uint32_t slot) {
    hm_ccd_state *ccd = ccd_state_of(state, slot);
    if (ccd) {
        drop_waypoints(state, ccd);
        *ccd = state->ccd_states[--state->ccd_count];
        state->links[ccd->slot].ccd_index = state->links[slot].ccd_index;
        state->links[slot].ccd_index = HM_NO_INDEX;
    }
}

hm_mover_state *hm_need_mover_state(hm_world_state *state, uint32_t slot) {
    hm_body_links *links = &state->links[slot];
    if (links->mover_index == HM_NO_INDEX) {
        links->mover_index = (uint32_t)state->mover_count++;
        state->movers[links->mover_index] = (hm_mover_record){.slot = slot};
    }
    return &state->movers[links->mover_index].state;
}

void hm_drop_mover_state(hm_world_state *state, uint32_t slot) {
    uint32_t index = state->links[slot].mover_index;
    if (index != HM_NO_INDEX) {
        state->movers[index] = state->movers[--state->mover_count];
        state->links[state->movers[index].slot].mover_index = index;
        state->links[slot].mover_index = HM_NO_INDEX;
    }
}
