#include "world/state_copy.h"

#include "base/buffer.h"

#include <string.h>

/* Where a list's fields lie in hm_world_state. */
typedef struct {
    size_t items, count, capacity;
    size_t item_size;
    bool shares_capacity; /* with the next list, which sets it */
} state_list;

#define STATE_LIST(items, count, capacity, shares)                                                 \
    {                                                                                              \
        offsetof(hm_world_state, items), offsetof(hm_world_state, count),                          \
            offsetof(hm_world_state, capacity), sizeof *((hm_world_state *)0)->items, shares       \
    }

static const state_list state_lists[] = {
    STATE_LIST(ccd_states, ccd_count, ccd_capacity, false),
    STATE_LIST(waypoints, waypoints_count, waypoints_capacity, false),
    STATE_LIST(movers, mover_count, mover_capacity, false),
    STATE_LIST(contact_users, contacts.count, contacts.capacity, true),
    STATE_LIST(contacts.pairs, contacts.count, contacts.capacity, false),
    STATE_LIST(insides.pairs, insides.count, insides.capacity, false),
    STATE_LIST(ignored.pairs, ignored.count, ignored.capacity, false),
    STATE_LIST(impacts, impact_count, impact_capacity, false),
    STATE_LIST(member_contacts, member_contact_count, member_contact_capacity, false),
    STATE_LIST(member_events, member_event_count, member_event_capacity, false),
    STATE_LIST(events, event_starts[HM_EVENT_KINDS], event_capacity, false),
};

#define STATE_LIST_COUNT (sizeof state_lists / sizeof *state_lists)

static void *state_field(const hm_world_state *state, size_t offset) {
    return (char *)state + offset;
}

static size_t state_size(const hm_world_state *state, size_t offset) {
    return *(const size_t *)state_field(state, offset);
}

static void *state_items(const hm_world_state *state, const state_list *list) {
    void *items;
    memcpy(&items, state_field(state, list->items), sizeof items);
    return items;
}

bool hm_list_state_shapes(const hm_world_state *state, hm_shape_set *set, bool only_changing,
                          hm_error *error) {
    for (uint32_t slot = 0; slot < state->slot_count; slot++) {
        const hm_shape *shape = state->cores[slot].shape;
        if (shape && (shape->may_change || !only_changing) &&
            !hm_shape_set_add(set, shape, only_changing, error)) {
            return false;
        }
    }
    return true;
}

bool hm_state_reserve_lists(hm_world_state *to, const hm_world_state *from, bool whole_capacity,
                            hm_error *error) {
    for (const state_list *list = state_lists; list < state_lists + STATE_LIST_COUNT; list++) {
        size_t needed = state_size(from, whole_capacity ? list->capacity : list->count);
        if (needed <= state_size(to, list->capacity)) {
            continue;
        }
        needed = whole_capacity ? needed : with_headroom(needed);
        if (!hm_resize(state_field(to, list->items), state_size(to, list->count), needed,
                       list->item_size, error)) {
            return false;
        }
        if (!list->shares_capacity) {
            *(size_t *)state_field(to, list->capacity) = needed;
        }
    }
    return true;
}

static void copy_items(void *to, const void *from, size_t count, size_t item_size) {
    if (count > 0) {
        memcpy(to, from, count * item_size);
    }
}

/* Most slots already hold the same shape, and then no reference count changes. */
static void copy_cores(hm_world_state *to, const hm_world_state *from) {
    for (uint32_t slot = 0; slot < from->slot_count; slot++) {
        hm_shape *old_shape = slot < to->slot_count ? to->cores[slot].shape : NULL;
        to->cores[slot] = from->cores[slot];
        if (old_shape != from->cores[slot].shape) {
            hm_shape_retain(from->cores[slot].shape);
            hm_shape_release(old_shape);
        }
    }
    for (uint32_t slot = from->slot_count; slot < to->slot_count; slot++) {
        hm_shape_release(to->cores[slot].shape);
    }
}

void hm_state_copy(hm_world_state *to, const hm_world_state *from) {
    copy_cores(to, from);
    copy_items(to->tags, from->tags, from->slot_count, sizeof *to->tags);
    copy_items(to->links, from->links, from->slot_count, sizeof *to->links);
    for (uint32_t word = 0; word < to->slot_capacity / 64; word++) {
        to->added[word] = 64 * word < from->slot_count ? from->added[word] : 0;
    }
    /* It takes every count and other plain value, and keeps its own arrays. */
    hm_world_state copy = *from;
    copy.cores = to->cores;
    copy.tags = to->tags;
    copy.links = to->links;
    copy.added = to->added;
    copy.slot_capacity = to->slot_capacity;
    for (const state_list *list = state_lists; list < state_lists + STATE_LIST_COUNT; list++) {
        copy_items(state_items(to, list), state_items(from, list), state_size(from, list->count),
                   list->item_size);
        memcpy(state_field(&copy, list->items), state_field(to, list->items), sizeof(void *));
        memcpy(state_field(&copy, list->capacity), state_field(to, list->capacity), sizeof(size_t));
    }
    *to = copy;
}
