#include "world/meetings.h"

#include <string.h>

/* The entries in one thread's job. */
#define MEETING_SHARE 512

static bool was_listed(const hm_pair_list *list, uint32_t a, uint32_t b) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        uint32_t first = slot_of_id(list->pairs[middle].a);
        uint32_t second = slot_of_id(list->pairs[middle].b);
        if (first == a && second == b) {
            return true;
        }
        if (first < a || (first == a && second < b)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return false;
}

static bool may_have_changed(const hm_world *world, uint32_t slot) {
    return world->tags[slot].changed_at == (uint8_t)world->updates ||
           world->cores[slot].shape->may_change;
}

static bool in_contact(const hm_world *world, uint32_t a, uint32_t b, bool changed) {
    const hm_body_core *first = &world->cores[a];
    const hm_body_core *second = &world->cores[b];
    if (!changed) {
        return was_listed(&world->contacts, a, b);
    }
    return (world->count_touching ? hm_intersects : hm_overlaps)(first->shape, &first->pose,
                                                                 second->shape, &second->pose);
}

static void note_if_inside(const hm_contact_search *search, uint32_t holder, uint32_t held,
                           bool changed, hm_finding_batch *batch) {
    const hm_world *world = search->world;
    const hm_body_core *outer = &world->cores[holder];
    const hm_body_core *inner = &world->cores[held];
    if (world->tags[holder].flags & HM_BODY_REPORT_INSIDE &&
        (changed ? hm_contains(outer->shape, &outer->pose, inner->shape, &inner->pose)
                 : was_listed(&world->insides, holder, held))) {
        batch->keys[batch->count++] = finding_key(FOUND_INSIDE, holder, held, search->slot_bits);
        batch->insides++;
    }
}

bool hm_judge_meeting(const hm_contact_search *search, hm_entry_pair meeting,
                      hm_finding_batch *batch) {
    const hm_world *world = search->world;
    uint32_t one = meeting.a & HM_ENTRY_PROXY;
    uint32_t other = meeting.b & HM_ENTRY_PROXY;
    uint32_t a = one < other ? one : other;
    uint32_t b = one < other ? other : one;
    if (!layers_pair(&world->cores[a], &world->cores[b])) {
        return false;
    }
    bool changed = may_have_changed(world, a) || may_have_changed(world, b);
    if (meeting.a & meeting.b & HM_ENTRY_FILLS_BOX || in_contact(world, a, b, changed)) {
        if ((meeting.a | meeting.b) & HM_ENTRY_REPORTS) {
            note_if_inside(search, a, b, changed, batch);
            note_if_inside(search, b, a, changed, batch);
        }
        return true;
    }
    hm_hit hit;
    if ((world->tags[a].flags | world->tags[b].flags) & HM_BODY_FAST &&
        hm_met_on_the_way(world, a, b, &hit) && !was_listed(&world->contacts, a, b)) {
        batch->keys[batch->count++] = finding_key(FOUND_PASSING, a, b, search->slot_bits);
    }
    return false;
}

bool hm_store_findings(hm_contact_search *search, const hm_finding_batch *batch) {
    hm_pool_lock(search->world->pool);
    size_t start = search->key_count;
    bool wanted = search->pair_count <= search->most_pairs;
    if (wanted) {
        search->key_count += batch->count;
        search->pair_count += batch->count - batch->insides;
    }
    hm_pool_unlock(search->world->pool);
    if (wanted && start + batch->count <= search->capacity) {
        memcpy(search->keys + start, batch->keys, batch->count * sizeof *batch->keys);
    }
    return wanted;
}

static void meet_some_entries(void *context, uint32_t from, uint32_t to) {
    hm_contact_search *search = context;
    hm_pool_lock(search->world->pool);
    bool wanted = search->pair_count <= search->most_pairs;
    hm_pool_unlock(search->world->pool);
    if (wanted) {
        hm_strips_find_pairs(search->index, from, to, search->other, search->take, search);
    }
}

typedef struct {
    const hm_strips *index;
    const hm_herd *herd;
    bool moves, covered, holds_reaches;
} herd_index;

static size_t list_indexes(const hm_world *world, herd_index *listed) {
    size_t count = 0;
    for (uint32_t number = 0; number < world->herd_count; number++) {
        const hm_herd *herd = &world->herds[number];
        bool moves = number >= HERD_MOVING;
        bool covered = herd->coasting || (number == HERD_SETTLED && world->forecast.in_force);
        if (herd->index.count > 0) {
            listed[count++] = (herd_index){&herd->index, herd, moves, covered, herd->coasting};
        }
        if (herd->loose.count > 0) {
            listed[count++] = (herd_index){&herd->loose, herd, moves, false, false};
        }
    }
    return count;
}

static bool herds_may_pair(const hm_herd *a, const hm_herd *b) {
    return a->layers & ~b->all_ignore && b->layers & ~a->all_ignore;
}

void hm_meet_herds(hm_contact_search *search, bool covered, hm_entry_pair_callback take_boxes,
                   hm_entry_pair_callback take_reaches) {
    herd_index listed[2 * HERD_COUNT];
    const herd_index *end = listed + list_indexes(search->world, listed);
    for (const herd_index *a = listed; a < end; a++) {
        for (const herd_index *b = listed; b <= a && a->moves; b++) {
            if ((a->covered && b->covered) != covered || !herds_may_pair(a->herd, b->herd)) {
                continue;
            }
            bool a_is_smaller = a->index->count < b->index->count;
            search->index = a_is_smaller ? a->index : b->index;
            search->other = a_is_smaller ? b->index : a->index;
            search->take = a->holds_reaches || b->holds_reaches ? take_reaches : take_boxes;
            bool filtered =
                a->herd->layers & b->herd->any_ignore || b->herd->layers & a->herd->any_ignore;
            search->doubts = HM_ENTRY_REPORTS | (filtered ? HM_ENTRY_IGNORES : 0);
            hm_pool_run(search->world->pool, meet_some_entries, search, search->index->count,
                        MEETING_SHARE);
        }
    }
}
