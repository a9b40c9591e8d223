/* Finding a frame's contacts: the boxes that meet, and which of those bodies really do.
 * Threads add their findings in any order, and sorting then makes the order always the same. */
#include "base/error.h"
#include "broad/key_sort.h"
#include "world/world.h"

#include <string.h>

/* The entries in one thread's job. */
#define MEETING_SHARE 512
/* Bodies are fetched this many exact tests before they are needed. */
#define MEETINGS_AHEAD 4

typedef struct {
    const hm_world *world;
    const hm_strips *index, *other;
    uint32_t doubts; /* the entry flags that matter between these two */
    uint32_t slot_bits;
    uint64_t *keys;
    size_t capacity;
    /* Guarded by the crew's lock. Past the capacity, keys are only counted. */
    size_t key_count, pair_count;
} contact_search;

typedef struct {
    uint64_t keys[3 * HM_MEETING_BATCH]; /* a contact, and each body inside the other */
    size_t count, insides;
} finding_batch;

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

static void note_if_inside(const contact_search *search, uint32_t holder, uint32_t held,
                           bool changed, finding_batch *batch) {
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

static void judge_meeting(const contact_search *search, hm_meeting meeting, finding_batch *batch) {
    const hm_world *world = search->world;
    uint32_t one = meeting.a & HM_ENTRY_ITEM;
    uint32_t other = meeting.b & HM_ENTRY_ITEM;
    uint32_t a = one < other ? one : other;
    uint32_t b = one < other ? other : one;
    if (!layers_pair(&world->cores[a], &world->cores[b])) {
        return;
    }
    bool changed = may_have_changed(world, a) || may_have_changed(world, b);
    hm_hit hit;
    if (meeting.a & meeting.b & HM_ENTRY_SOLID || in_contact(world, a, b, changed)) {
        batch->keys[batch->count++] = finding_key(FOUND_CONTACT, a, b, search->slot_bits);
        if ((meeting.a | meeting.b) & HM_ENTRY_REPORTS) {
            note_if_inside(search, a, b, changed, batch);
            note_if_inside(search, b, a, changed, batch);
        }
    } else if ((world->tags[a].flags | world->tags[b].flags) & HM_BODY_FAST &&
               hm_met_on_the_way(world, a, b, &hit) && !was_listed(&world->contacts, a, b)) {
        batch->keys[batch->count++] = finding_key(FOUND_PASSING, a, b, search->slot_bits);
    }
}

/* False once there are too many pairs. */
static bool store_findings(contact_search *search, const finding_batch *batch) {
    hm_crew_lock(search->world->crew);
    size_t start = search->key_count;
    bool wanted = search->pair_count <= search->world->max_pairs;
    if (wanted) {
        search->key_count += batch->count;
        search->pair_count += batch->count - batch->insides;
    }
    hm_crew_unlock(search->world->crew);
    if (wanted && start + batch->count <= search->capacity) {
        memcpy(search->keys + start, batch->keys, batch->count * sizeof *batch->keys);
    }
    return wanted;
}

HM_ALWAYS_INLINE void fetch_body(const hm_world *world, uint32_t slot) {
    HM_PREFETCH(&world->cores[slot].pose);
    HM_PREFETCH(&world->cores[slot].ignores);
    HM_PREFETCH(&world->tags[slot]);
}

static bool take_meetings(void *context, const hm_meeting *meetings, size_t count) {
    contact_search *search = context;
    finding_batch batch;
    hm_meeting unsure[HM_MEETING_BATCH];
    size_t sure_count = 0;
    const uint32_t slot_bits = search->slot_bits;
    const uint32_t doubts = search->doubts | HM_ENTRY_SOLID;
    /* Two plain rectangles that overlap well are settled without a look at the bodies. */
    for (size_t i = 0; i < count; i++) {
        hm_meeting met = meetings[i];
        int32_t a = (int32_t)(met.a & HM_ENTRY_ITEM);
        int32_t b = (int32_t)(met.b & HM_ENTRY_ITEM);
        batch.keys[sure_count] =
            finding_key(FOUND_CONTACT, (uint32_t)min_int(a, b), (uint32_t)max_int(a, b), slot_bits);
        unsure[i - sure_count] = met;
        sure_count += !(((met.a ^ HM_ENTRY_SOLID) | (met.b ^ HM_ENTRY_SOLID)) & doubts);
    }
    batch.count = sure_count;
    batch.insides = 0;
    size_t unsure_count = count - sure_count;
    for (size_t i = 0; i < unsure_count + MEETINGS_AHEAD; i++) {
        if (i < unsure_count) {
            fetch_body(search->world, unsure[i].a & HM_ENTRY_ITEM);
            fetch_body(search->world, unsure[i].b & HM_ENTRY_ITEM);
        }
        if (i >= MEETINGS_AHEAD) {
            judge_meeting(search, unsure[i - MEETINGS_AHEAD], &batch);
        }
    }
    return store_findings(search, &batch);
}

static void meet_some_entries(void *context, uint32_t from, uint32_t to) {
    contact_search *search = context;
    hm_crew_lock(search->world->crew);
    bool wanted = search->pair_count <= search->world->max_pairs;
    hm_crew_unlock(search->world->crew);
    if (wanted) {
        hm_strips_meet(search->index, from, to, search->other, take_meetings, search);
    }
}

static bool herds_may_pair(const hm_herd *a, const hm_herd *b) {
    return a->layers & ~b->all_ignore && b->layers & ~a->all_ignore;
}

static void meet_all_herds(contact_search *search) {
    const hm_herd *herds = search->world->herds;
    search->key_count = search->pair_count = 0;
    for (const hm_herd *a = herds + HERD_MOVING; a < herds + HERD_COUNT; a++) {
        for (const hm_herd *b = herds; b <= a && a->index.count > 0; b++) {
            if (herds_may_pair(a, b)) {
                bool a_is_smaller = a->index.count < b->index.count;
                search->index = a_is_smaller ? &a->index : &b->index;
                search->other = a_is_smaller ? &b->index : &a->index;
                bool filtered = a->layers & b->any_ignore || b->layers & a->any_ignore;
                search->doubts = HM_ENTRY_REPORTS | (filtered ? HM_ENTRY_IGNORES : 0);
                hm_crew_run(search->world->crew, meet_some_entries, search, search->index->count,
                            MEETING_SHARE);
            }
        }
    }
}

bool hm_find_contacts(hm_world *world, hm_findings *findings, hm_error *error) {
    contact_search search = {.world = world,
                             .slot_bits = (uint32_t)highest_bit(world->slot_count | 1) + 1,
                             .key_count = world->contacts.count + world->insides.count};
    /* The threads cannot allocate, so a search that outgrows its room is run again with more. */
    do {
        if (!hm_scratch_fit(&world->scratch, search.key_count + 2, 2 * sizeof(uint64_t), error)) {
            return false;
        }
        search.keys = world->scratch.bytes;
        search.capacity = world->scratch.size / (2 * sizeof(uint64_t)) - 2;
        meet_all_herds(&search);
        if (search.pair_count > world->max_pairs) {
            return hm_fail(error, HM_ERROR_LIMIT,
                           "more than %zu pairs overlap, which is the limit set by max_pairs",
                           world->max_pairs);
        }
    } while (search.key_count > search.capacity);
    uint64_t *spare = search.keys + search.capacity + 2;
    uint32_t count = (uint32_t)search.key_count;
    findings->keys = hm_sort_keys(search.keys, spare, count);
    findings->count = count;
    findings->slot_bits = search.slot_bits;
    findings->spare = (uint32_t *)(findings->keys == spare ? search.keys : spare);
    return true;
}
