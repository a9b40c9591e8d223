#include "world/mover_state.h"

hm_mover_state hm_archive_mover_state(hm_archive *archive, hm_mover_state state) {
    for (int i = 0; i < HM_MOST_FOOTHOLDS; i++) {
        hm_foothold *foothold = &state.footholds[i];
        foothold->id = archive_u64(archive, foothold->id);
        if (!foothold->id) {
            break;
        }
        foothold->pose = hm_archive_pose(archive, &foothold->pose);
        foothold->teleports = archive_u32(archive, foothold->teleports);
        foothold->bears = hm_archive_bool(archive, foothold->bears);
    }
    state.position = hm_archive_vec(archive, state.position);
    state.floor_normal = hm_archive_vec(archive, state.floor_normal);
    state.drop_point = hm_archive_vec(archive, state.drop_point);
    state.has_slid = hm_archive_bool(archive, state.has_slid);
    state.dropping = hm_archive_bool(archive, state.dropping);
    state.stuck = hm_archive_bool(archive, state.stuck);
    return state;
}
