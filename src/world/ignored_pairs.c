#include "world/ignored_pairs.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/proxies.h"

#include <string.h>

void hm_prune_ignored_pairs(hm_world_state *state) {
    hm_pair_list *list = &state->ignored;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->pairs[kept] = list->pairs[i];
        kept += id_is_live(state, list->pairs[i].a) && id_is_live(state, list->pairs[i].b);
    }
    list->count = kept;
}

static void note_ignoring(hm_world *world, hm_id id) {
    world->state.tags[slot_of_id(id)].flags |= TAG_IGNORES_SOME;
    mark_changed(&world->state, slot_of_id(id));
    hm_refresh_proxy(world, slot_of_id(id));
}

bool hm_world_ignore_pair(hm_world *world, hm_id a, hm_id b, bool on, hm_error *error) {
    if (!hm_check_two_bodies(world, a, b, error)) {
        return false;
    }
    hm_pair_list *list = &world->state.ignored;
    hm_pair pair = ordered_ids(a, b);
    if (pair_is_listed(list, pair) == on) {
        return true;
    }
    if (!hm_reserve(&list->pairs, &list->capacity, list->count + on, sizeof *list->pairs, error)) {
        return false;
    }
    size_t at = hm_search_pairs(list->pairs, list->count, sizeof pair, pair);
    if (on) {
        memmove(list->pairs + at + 1, list->pairs + at, (list->count++ - at) * sizeof *list->pairs);
        list->pairs[at] = pair;
    } else {
        memmove(list->pairs + at, list->pairs + at + 1, (--list->count - at) * sizeof *list->pairs);
    }
    note_ignoring(world, a);
    note_ignoring(world, b);
    return true;
}
