#include "world/events.h"

#include "base/alloc.h"
#include "base/sort.h"
#include "world/ccd.h"

/* The pairs in one thread's job. */
#define LISTING_CHUNK 8192U
/* The second body of each pair may be anywhere, so its tag is prefetched this many pairs ahead. */
#define LISTING_PREFETCH 32U

/* The keys of one kind, and how they differ from the last update's. */
typedef struct {
    const uint64_t *keys;
    uint32_t count, slot_bits;
    uint32_t *added;   /* positions among the keys */
    uint32_t *removed; /* positions in the last update's list */
    uint32_t added_count, removed_count;
} pair_diff;

static uint32_t keys_before(const hm_pair_keys *found, uint32_t kind) {
    uint32_t low = 0;
    for (uint32_t high = found->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (found->keys[middle] >> 2 * found->slot_bits < kind) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static pair_diff keys_of_kind(const hm_pair_keys *found, hm_pair_kind kind) {
    uint32_t start = keys_before(found, kind);
    return (pair_diff){.keys = found->keys + start,
                       .count = keys_before(found, kind + 1) - start,
                       .slot_bits = found->slot_bits};
}

/* Merges two sorted lists. No slot in the last results has been reused, so slots stand for ids.
 * The positions are written at `*spare`, which is moved past them. */
static pair_diff diff_keys(const hm_pair_keys *found, hm_pair_kind kind, const hm_pair_list *last,
                           uint32_t **spare) {
    pair_diff diff = keys_of_kind(found, kind);
    diff.added = *spare;
    diff.removed = diff.added + diff.count + 1;
    *spare = diff.removed + last->count + 1;
    const hm_pair *old_pairs = last->pairs;
    uint32_t old_count = (uint32_t)last->count;
    uint32_t now = 0;
    uint32_t then = 0;
    while (now < diff.count && then < old_count) {
        uint64_t key = diff.keys[now];
        uint64_t old_key = pair_key(kind, slot_of_id(old_pairs[then].a),
                                    slot_of_id(old_pairs[then].b), diff.slot_bits);
        if (HM_LIKELY(key == old_key)) {
            now++;
            then++;
            continue;
        }
        /* Which list is ahead is unpredictable, so this has no branch. */
        uint32_t is_new = key < old_key;
        diff.added[diff.added_count] = now;
        diff.removed[diff.removed_count] = then;
        diff.added_count += is_new;
        diff.removed_count += 1 - is_new;
        now += is_new;
        then += 1 - is_new;
    }
    while (now < diff.count) {
        diff.added[diff.added_count++] = now++;
    }
    while (then < old_count) {
        diff.removed[diff.removed_count++] = then++;
    }
    return diff;
}

static inline hm_pair pair_at(const hm_world_state *state, const pair_diff *diff, uint32_t at) {
    uint32_t slot_mask = (1U << diff->slot_bits) - 1;
    uint64_t key = diff->keys[at];
    return (hm_pair){id_in_slot(state, (uint32_t)(key >> diff->slot_bits) & slot_mask),
                     id_in_slot(state, (uint32_t)key & slot_mask)};
}

static inline hm_user_pair users_of_pair(const hm_world_state *state, hm_pair pair) {
    return (hm_user_pair){state->tags[slot_of_id(pair.a)].user,
                          state->tags[slot_of_id(pair.b)].user};
}

static inline hm_event *write_event(const hm_world_state *state, hm_pair pair, hm_event *event) {
    hm_user_pair users = users_of_pair(state, pair);
    *event = (hm_event){.a = pair.a, .b = pair.b, .user_a = users.a, .user_b = users.b, .time = 1};
    return event + 1;
}

static hm_event *write_added(const hm_world_state *state, const pair_diff *diff, hm_event *next) {
    for (uint32_t i = 0; i < diff->added_count; i++) {
        next = write_event(state, pair_at(state, diff, diff->added[i]), next);
    }
    return next;
}

static hm_event *write_removed(const hm_world_state *state, const pair_diff *diff,
                               const hm_pair_list *last, hm_event *next) {
    for (uint32_t i = 0; i < diff->removed_count; i++) {
        next = write_event(state, last->pairs[diff->removed[i]], next);
    }
    return next;
}

static hm_event *write_all(const hm_world_state *state, const pair_diff *diff, hm_event *next) {
    for (uint32_t i = 0; i < diff->count; i++) {
        next = write_event(state, pair_at(state, diff, i), next);
    }
    return next;
}

static bool event_comes_before(const void *first, const void *second, const void *context) {
    (void)context;
    const hm_event *a = first;
    const hm_event *b = second;
    if (a->swept != b->swept) {
        return a->swept;
    }
    if (a->time != b->time) {
        return a->time < b->time;
    }
    return pair_comes_before((hm_pair){a->a, a->b}, (hm_pair){b->a, b->b});
}

static bool impact_comes_before(const void *a, const void *b, const void *context) {
    (void)context;
    return pair_comes_before(((const hm_swept_begin *)a)->pair, ((const hm_swept_begin *)b)->pair);
}

static void time_fast_begins(hm_world_state *state, hm_event *events, size_t count) {
    for (hm_event *event = events; event < events + count; event++) {
        uint32_t a = slot_of_id(event->a);
        uint32_t b = slot_of_id(event->b);
        hm_hit hit;
        if ((state->tags[a].flags | state->tags[b].flags) & HM_BODY_FAST &&
            hm_sweep_bodies(state, a, b, &hit)) {
            event->time = hit.time;
            event->point = hit.point;
            event->swept = true;
            state->impacts[state->impact_count++] = (hm_swept_begin){{event->a, event->b}, hit};
        }
    }
    if (state->impact_count > 0) {
        hm_sort(state->impacts, state->impact_count, sizeof *state->impacts, impact_comes_before,
                NULL);
        hm_sort(events, count, sizeof *events, event_comes_before, NULL);
    }
}

static void write_events(hm_world_state *state, const pair_diff *contacts, const pair_diff *insides,
                         const pair_diff *passing) {
    hm_event *began = state->events;
    hm_event *ended = write_all(state, passing, write_added(state, contacts, began));
    hm_event *entered =
        write_all(state, passing, write_removed(state, contacts, &state->contacts, ended));
    hm_event *exited = write_added(state, insides, entered);
    hm_event *end = write_removed(state, insides, &state->insides, exited);
    state->event_starts[HM_EVENT_ENDED] = (size_t)(ended - began);
    state->event_starts[HM_EVENT_ENTERED] = (size_t)(entered - began);
    state->event_starts[HM_EVENT_EXITED] = (size_t)(exited - began);
    state->event_starts[HM_EVENT_KINDS] = (size_t)(end - began);
    if (passing->count > 0) {
        hm_sort(ended, (size_t)(entered - ended), sizeof *ended, event_comes_before, NULL);
    }
    state->impact_count = 0;
    if (state->ccd_count > 0) {
        time_fast_begins(state, began, (size_t)(ended - began));
    }
}

/* `users` is the address of an array that runs beside the list, or NULL. */
static bool reserve_pairs(hm_pair_list *list, hm_user_pair **users, size_t count, hm_error *error) {
    /* The last pairs are still needed, for their ends. */
    count = count > list->count ? count : list->count;
    if (list->pairs && count <= list->capacity && !is_mostly_unused(list->capacity, count)) {
        return true;
    }
    size_t capacity = with_headroom(count);
    /* If only the first array is resized, this much is true of both. */
    list->capacity = capacity < list->capacity ? capacity : list->capacity;
    if ((users && !hm_resize(users, list->count, capacity, sizeof **users, error)) ||
        !hm_resize(&list->pairs, list->count, capacity, sizeof *list->pairs, error)) {
        return false;
    }
    list->capacity = capacity;
    return true;
}

static bool reserve_impacts(hm_world_state *state, const pair_diff *contacts, size_t passing_count,
                            hm_error *error) {
    size_t count = passing_count;
    for (uint32_t i = 0; state->ccd_count > 0 && i < contacts->added_count; i++) {
        hm_pair pair = pair_at(state, contacts, contacts->added[i]);
        count += ((state->tags[slot_of_id(pair.a)].flags | state->tags[slot_of_id(pair.b)].flags) &
                  HM_BODY_FAST) != 0;
    }
    bool fits = state->ccd_count == 0 || (state->impacts && count <= state->impact_capacity);
    return fits || hm_reserve(&state->impacts, &state->impact_capacity, with_headroom(count),
                              sizeof *state->impacts, error);
}

static bool reserve_events(hm_world_state *state, size_t count, hm_error *error) {
    bool fits = state->events && count <= state->event_capacity;
    if (fits && !is_mostly_unused(state->event_capacity, count)) {
        return true;
    }
    /* A burst of events, such as the first frame's, is unlikely to be outdone by the next. */
    bool is_burst = is_mostly_unused(count, state->event_capacity);
    size_t capacity = is_burst ? count : with_headroom(fits ? count + count / 4 : count);
    if (!hm_resize(&state->events, 0, capacity, sizeof *state->events, error)) {
        return false;
    }
    state->event_capacity = capacity;
    return true;
}

typedef struct {
    const hm_world_state *state;
    pair_diff contacts;
} contact_listing;

static void list_some_contacts(void *context, uint32_t from, uint32_t to) {
    const contact_listing listing = *(const contact_listing *)context;
    const uint32_t slot_mask = (1U << listing.contacts.slot_bits) - 1;
    for (uint32_t i = from; i < to; i++) {
        if (i + LISTING_PREFETCH < to) {
            HM_PREFETCH(
                &listing.state->tags[listing.contacts.keys[i + LISTING_PREFETCH] & slot_mask]);
        }
        hm_pair pair = pair_at(listing.state, &listing.contacts, i);
        listing.state->contact_users[i] = users_of_pair(listing.state, pair);
        listing.state->contacts.pairs[i] = pair;
    }
}

bool hm_publish_results(hm_world *world, const hm_pair_keys *found, hm_error *error) {
    hm_world_state *state = &world->state;
    uint32_t *spare = found->spare;
    pair_diff contacts = diff_keys(found, PAIR_CONTACT, &state->contacts, &spare);
    pair_diff insides = diff_keys(found, PAIR_INSIDE, &state->insides, &spare);
    pair_diff passing = keys_of_kind(found, PAIR_PASSING);
    size_t event_count = (size_t)contacts.added_count + contacts.removed_count +
                         insides.added_count + insides.removed_count + 2 * (size_t)passing.count;
    /* The events come last, because resizing their buffer loses the old ones. */
    if (!reserve_pairs(&state->contacts, &state->contact_users, contacts.count, error) ||
        !reserve_pairs(&state->insides, NULL, insides.count, error) ||
        !reserve_impacts(state, &contacts, passing.count, error) ||
        !reserve_events(state, event_count, error)) {
        return false;
    }
    write_events(state, &contacts, &insides, &passing);
    contact_listing listing = {state, contacts};
    hm_pool_run(world->pool, list_some_contacts, &listing, contacts.count, LISTING_CHUNK);
    for (uint32_t i = 0; i < insides.count; i++) {
        state->insides.pairs[i] = pair_at(state, &insides, i);
    }
    state->contacts.count = contacts.count;
    state->insides.count = insides.count;
    return true;
}
