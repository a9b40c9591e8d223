#include "world/state.h"

#include "base/buffer.h"

#include <string.h>

hm_world_state hm_state_empty(void) {
    return (hm_world_state){.first_free = HM_NO_INDEX, .first_retiring = HM_NO_INDEX};
}

void hm_state_free(hm_world_state *state) {
    for (uint32_t slot = 0; slot < state->slot_count; slot++) {
        hm_shape_release(state->cores[slot].shape);
    }
    hm_free(state->cores);
    hm_free(state->tags);
    hm_free(state->links);
    hm_free(state->added);
    hm_free(state->ccd_states);
    hm_free(state->waypoints);
    hm_free(state->movers);
    hm_free(state->contacts.pairs);
    hm_free(state->contact_users);
    hm_free(state->insides.pairs);
    hm_free(state->events);
    hm_free(state->ignored.pairs);
    hm_free(state->impacts);
    hm_free(state->member_contacts);
    hm_free(state->member_events);
}

bool hm_state_reserve(hm_world_state *state, uint32_t capacity, hm_error *error) {
    if (capacity <= state->slot_capacity) {
        return true;
    }
    size_t used = state->slot_count;
    size_t words = state->slot_capacity / 64;
    if (!hm_resize(&state->cores, used, capacity, sizeof *state->cores, error) ||
        !hm_resize(&state->tags, used, capacity, sizeof *state->tags, error) ||
        !hm_resize(&state->links, used, capacity, sizeof *state->links, error) ||
        !hm_resize(&state->added, words, capacity / 64, sizeof *state->added, error)) {
        return false;
    }
    memset(state->added + words, 0, (capacity / 64 - words) * sizeof *state->added);
    state->slot_capacity = capacity;
    return true;
}

uint32_t hm_take_slot(hm_world_state *state) {
    uint32_t slot = state->first_free;
    if (slot == HM_NO_INDEX) {
        slot = state->slot_count++;
        state->tags[slot] = (hm_body_tag){0};
    } else {
        state->first_free = state->links[slot].next_free;
    }
    state->links[slot] = (hm_body_links){HM_NO_INDEX, HM_NO_INDEX, HM_NO_INDEX, 0};
    state->tags[slot].generation++;
    state->tags[slot].flags = TAG_LIVE;
    state->added[slot / 64] |= (uint64_t)1 << slot % 64;
    state->any_added = true;
    state->body_count++;
    return slot;
}

static void push_slot(hm_world_state *state, uint32_t *first, uint32_t slot) {
    state->links[slot].next_free = *first;
    *first = slot;
}

void hm_release_slot(hm_world_state *state, uint32_t slot) {
    set_body_flags(state, slot, 0);
    state->body_count--;
    /* A slot that has run out of generations is never used again, so that no id comes back. */
    if (state->tags[slot].generation < HM_LAST_GENERATION) {
        bool in_no_result = slot_was_added(state, slot);
        push_slot(state, in_no_result ? &state->first_free : &state->first_retiring, slot);
    }
}

void hm_recycle_slots(hm_world_state *state) {
    while (state->first_retiring != HM_NO_INDEX) {
        uint32_t slot = state->first_retiring;
        state->first_retiring = state->links[slot].next_free;
        push_slot(state, &state->first_free, slot);
    }
    if (state->any_added) {
        memset(state->added, 0, state->slot_capacity / 64 * sizeof *state->added);
        state->any_added = false;
    }
}
