/* Keeping the broad phase in step with the bodies, and searching it. */
#ifndef HM_WORLD_PROXIES_H
#define HM_WORLD_PROXIES_H

#include "world/world.h"

/* Whether boxes alone can decide the body's contacts with others of its kind. */
static inline bool body_fills_box(const hm_body_core *core, uint32_t flags) {
    return (core->shape->kind == HM_KIND_RECT) & (core->pose.b == 0) & (core->pose.c == 0) &
           !(flags & (HM_BODY_REPORT_INSIDE | TAG_IGNORES_SOME));
}

static inline hm_proxy_move proxy_of_body(const hm_world_state *state, uint32_t slot) {
    const hm_body_core *core = &state->cores[slot];
    hm_fbox box =
        body_is_empty(core) ? fbox_none() : fbox_around(pose_box(&core->pose, core->shape->box));
    return (hm_proxy_move){box, slot, body_fills_box(core, state->tags[slot].flags)};
}

/* Adds, changes or removes a slot's proxy to match the state, whatever either was before. The slot
 * may be past `slot_count`, but not past the capacity. */
void hm_refresh_proxy(hm_world *world, uint32_t slot);

/* Visits, once each, the slots of the enabled bodies on any of `layers` whose boxes the query
 * finds. It may visit others near them, and in any order, so no answer may depend on either. The
 * world must be in sync (hm_world_sync), and the visitor must not change it. */
static inline void hm_world_search(const hm_world *world, const hm_box_query *query,
                                   uint32_t layers, hm_proxy_visitor visit, void *context) {
    hm_broadphase_query(world->broadphase, query, layers, visit, context);
}

#endif
