/* The steps of an update, and reading its results. */
#include "base/error.h"
#include "world/ccd.h"
#include "world/contacts.h"
#include "world/events.h"
#include "world/ignored_pairs.h"
#include "world/long_paths.h"
#include "world/member_contacts.h"

bool hm_world_update(hm_world *world, hm_error *error) {
    if (!hm_check_given(world, "world", error)) {
        return false;
    }
    hm_pair_keys found;
    bool searched = hm_enlarge_fast_proxies(world, error) &&
                    hm_broadphase_rebuild(world->broadphase, error) &&
                    hm_broadphase_rebuild(world->long_paths.broadphase, error) &&
                    hm_find_contacts(world, &found, error);
    hm_clear_long_paths(world);
    if (!searched || !hm_find_member_contacts(world, &found, error) ||
        !hm_publish_results(world, &found, error)) {
        return false;
    }
    hm_publish_member_contacts(world);
    hm_prune_ignored_pairs(&world->state);
    hm_restart_all_paths(&world->state);
    hm_recycle_slots(&world->state);
    world->state.updates++;
    return true;
}

static const void *counted_results(const void *results, size_t length, size_t *count) {
    if (count) {
        *count = length;
    }
    return results;
}

const hm_pair *hm_world_pairs(const hm_world *world, size_t *count) {
    return world ? counted_results(world->state.contacts.pairs, world->state.contacts.count, count)
                 : counted_results(NULL, 0, count);
}

const hm_user_pair *hm_world_pair_users(const hm_world *world, size_t *count) {
    return world ? counted_results(world->state.contact_users, world->state.contacts.count, count)
                 : counted_results(NULL, 0, count);
}

const hm_event *hm_world_events(const hm_world *world, int32_t kind, size_t *count) {
    if (!world || !world->state.events || kind < 0 || kind >= HM_EVENT_KINDS) {
        return counted_results(NULL, 0, count);
    }
    size_t start = world->state.event_starts[kind];
    return counted_results(world->state.events + start, world->state.event_starts[kind + 1] - start,
                           count);
}
