#include "world/mover_state.h"

static hm_foothold archive_foothold(hm_archive *archive, hm_foothold foothold) {
    foothold.id = archive_u64(archive, foothold.id);
    foothold.pose = hm_archive_pose(archive, &foothold.pose);
    foothold.teleports = archive_u32(archive, foothold.teleports);
    return foothold;
}

hm_mover_state hm_archive_mover_state(hm_archive *archive, hm_mover_state state) {
    state.floor = archive_foothold(archive, state.floor);
    state.below = archive_foothold(archive, state.below);
    return state;
}
