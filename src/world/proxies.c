#include "world/proxies.h"

#include "base/error.h"

void hm_refresh_proxy(hm_world *world, uint32_t slot) {
    const hm_world_state *state = &world->state;
    uint32_t flags = slot < state->slot_count ? state->tags[slot].flags : 0;
    if ((flags & (TAG_LIVE | HM_BODY_DISABLED)) != TAG_LIVE) {
        hm_broadphase_remove(world->broadphase, slot);
        return;
    }
    const hm_body_core *core = &state->cores[slot];
    hm_proxy_filter filter = {core->layers, core->ignores, flags & HM_BODY_STILL};
    hm_proxy_move move = proxy_of_body(state, slot);
    hm_broadphase_add(world->broadphase, slot, filter);
    hm_broadphase_move(world->broadphase, &move, 1);
}

bool hm_world_sync(const hm_world *world, hm_error *error) {
    return hm_check_given(world, "world", error) && hm_broadphase_sync(world->broadphase, error);
}
