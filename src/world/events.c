/* Turning a frame's findings into pairs and events. */
#include "base/sort.h"
#include "world/world.h"

/* Room for more events than this is given back when it is mostly unused, as it is once the first
 * frame of a large world has begun all its contacts. */
#define EVENTS_ALWAYS_KEPT 131072
/* The pairs in one thread's job. */
#define LISTING_SHARE 8192U

/* The findings of one kind, and how they differ from the last update's. */
typedef struct {
    const uint64_t *keys;
    uint32_t count, slot_bits;
    uint32_t *gained; /* positions among the keys */
    uint32_t *lost;   /* positions in the last update's list */
    uint32_t gained_count, lost_count;
} finding_changes;

static uint32_t findings_before(const hm_findings *findings, uint32_t kind) {
    uint32_t low = 0;
    for (uint32_t high = findings->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (findings->keys[middle] >> 2 * findings->slot_bits < kind) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static finding_changes findings_of_kind(const hm_findings *findings, hm_finding_kind kind) {
    uint32_t start = findings_before(findings, kind);
    return (finding_changes){.keys = findings->keys + start,
                             .count = findings_before(findings, kind + 1) - start,
                             .slot_bits = findings->slot_bits};
}

/* Merges two sorted lists. No slot of the last list has been used again, so slots
 * stand for ids. The changes are written at `*spare`, which is moved past them. */
static finding_changes compare_findings(const hm_findings *findings, hm_finding_kind kind,
                                        const hm_pair_list *last, uint32_t **spare) {
    finding_changes changes = findings_of_kind(findings, kind);
    changes.gained = *spare;
    changes.lost = changes.gained + changes.count + 1;
    *spare = changes.lost + last->count + 1;
    const hm_pair *old_pairs = last->pairs;
    uint32_t old_count = (uint32_t)last->count;
    uint32_t now = 0;
    uint32_t then = 0;
    while (now < changes.count && then < old_count) {
        uint64_t key = changes.keys[now];
        uint64_t old_key = finding_key(kind, slot_of_id(old_pairs[then].a),
                                       slot_of_id(old_pairs[then].b), changes.slot_bits);
        if (HM_LIKELY(key == old_key)) {
            now++;
            then++;
            continue;
        }
        /* Which list is ahead is a toss-up, so it is not branched on. */
        uint32_t is_new = key < old_key;
        changes.gained[changes.gained_count] = now;
        changes.lost[changes.lost_count] = then;
        changes.gained_count += is_new;
        changes.lost_count += 1 - is_new;
        now += is_new;
        then += 1 - is_new;
    }
    while (now < changes.count) {
        changes.gained[changes.gained_count++] = now++;
    }
    while (then < old_count) {
        changes.lost[changes.lost_count++] = then++;
    }
    return changes;
}

static inline hm_pair pair_found(const hm_world *world, const finding_changes *changes,
                                 uint32_t at) {
    uint32_t slot_mask = (1U << changes->slot_bits) - 1;
    uint64_t key = changes->keys[at];
    return (hm_pair){id_in_slot(world, (uint32_t)(key >> changes->slot_bits) & slot_mask),
                     id_in_slot(world, (uint32_t)key & slot_mask)};
}

static inline hm_user_pair users_of_pair(const hm_world *world, hm_pair pair) {
    return (hm_user_pair){world->tags[slot_of_id(pair.a)].user,
                          world->tags[slot_of_id(pair.b)].user};
}

static inline hm_event *write_event(const hm_world *world, hm_pair pair, hm_event *event) {
    hm_user_pair users = users_of_pair(world, pair);
    *event = (hm_event){.a = pair.a, .b = pair.b, .user_a = users.a, .user_b = users.b, .time = 1};
    return event + 1;
}

static hm_event *write_gained(const hm_world *world, const finding_changes *changes,
                              hm_event *next) {
    for (uint32_t i = 0; i < changes->gained_count; i++) {
        next = write_event(world, pair_found(world, changes, changes->gained[i]), next);
    }
    return next;
}

static hm_event *write_lost(const hm_world *world, const finding_changes *changes,
                            const hm_pair_list *last, hm_event *next) {
    for (uint32_t i = 0; i < changes->lost_count; i++) {
        next = write_event(world, last->pairs[changes->lost[i]], next);
    }
    return next;
}

static hm_event *write_all(const hm_world *world, const finding_changes *changes, hm_event *next) {
    for (uint32_t i = 0; i < changes->count; i++) {
        next = write_event(world, pair_found(world, changes, i), next);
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
    return a->a != b->a ? a->a < b->a : a->b < b->b;
}

static void time_fast_begins(const hm_world *world, hm_event *events, size_t count) {
    bool any_swept = false;
    for (hm_event *event = events; event < events + count; event++) {
        uint32_t a = slot_of_id(event->a);
        uint32_t b = slot_of_id(event->b);
        hm_hit hit;
        if ((world->tags[a].flags | world->tags[b].flags) & HM_BODY_FAST &&
            hm_met_on_the_way(world, a, b, &hit)) {
            event->time = hit.time;
            event->point = hit.point;
            event->swept = any_swept = true;
        }
    }
    if (any_swept) {
        hm_sort(events, count, sizeof *events, event_comes_before, NULL);
    }
}

static void write_events(hm_world *world, const finding_changes *contacts,
                         const finding_changes *insides, const finding_changes *passing) {
    hm_event *began = world->events;
    hm_event *ended = write_all(world, passing, write_gained(world, contacts, began));
    hm_event *entered =
        write_all(world, passing, write_lost(world, contacts, &world->contacts, ended));
    hm_event *exited = write_gained(world, insides, entered);
    hm_event *end = write_lost(world, insides, &world->insides, exited);
    world->event_starts[HM_EVENT_ENDED] = (size_t)(ended - began);
    world->event_starts[HM_EVENT_ENTERED] = (size_t)(entered - began);
    world->event_starts[HM_EVENT_EXITED] = (size_t)(exited - began);
    world->event_starts[HM_EVENT_KINDS] = (size_t)(end - began);
    if (passing->count > 0) {
        hm_sort(ended, (size_t)(entered - ended), sizeof *ended, event_comes_before, NULL);
    }
    if (world->trail_count > 0) {
        time_fast_begins(world, began, (size_t)(ended - began));
    }
}

/* `users` is the address of an array that runs beside the list, or NULL. */
static bool make_room_for_pairs(hm_pair_list *list, hm_user_pair **users, size_t count,
                                hm_error *error) {
    if (list->pairs && count <= list->capacity) {
        return true;
    }
    size_t capacity = with_headroom(count);
    if ((users && !hm_resize(users, list->count, capacity, sizeof **users, error)) ||
        !hm_resize(&list->pairs, list->count, capacity, sizeof *list->pairs, error)) {
        return false;
    }
    list->capacity = capacity;
    return true;
}

static bool make_room_for_events(hm_world *world, size_t count, hm_error *error) {
    bool fits = world->events && count <= world->event_capacity;
    if (fits &&
        (world->event_capacity <= EVENTS_ALWAYS_KEPT || count > world->event_capacity / 4)) {
        return true;
    }
    size_t capacity = with_headroom(fits ? count + count / 4 : count);
    if (!hm_resize(&world->events, 0, capacity, sizeof *world->events, error)) {
        return false;
    }
    world->event_capacity = capacity;
    return true;
}

typedef struct {
    const hm_world *world;
    finding_changes contacts;
} contact_listing;

static void list_some_contacts(void *context, uint32_t from, uint32_t to) {
    const contact_listing listing = *(const contact_listing *)context;
    for (uint32_t i = from; i < to; i++) {
        hm_pair pair = pair_found(listing.world, &listing.contacts, i);
        listing.world->contact_users[i] = users_of_pair(listing.world, pair);
        listing.world->contacts.pairs[i] = pair;
    }
}

bool hm_publish_findings(hm_world *world, const hm_findings *findings, hm_error *error) {
    uint32_t *spare = findings->spare;
    finding_changes contacts = compare_findings(findings, FOUND_CONTACT, &world->contacts, &spare);
    finding_changes insides = compare_findings(findings, FOUND_INSIDE, &world->insides, &spare);
    finding_changes passing = findings_of_kind(findings, FOUND_PASSING);
    size_t event_count = (size_t)contacts.gained_count + contacts.lost_count +
                         insides.gained_count + insides.lost_count + 2 * (size_t)passing.count;
    /* The events come last, because making room for them loses the old ones. */
    if (!make_room_for_pairs(&world->contacts, &world->contact_users, contacts.count, error) ||
        !make_room_for_pairs(&world->insides, NULL, insides.count, error) ||
        !make_room_for_events(world, event_count, error)) {
        return false;
    }
    write_events(world, &contacts, &insides, &passing);
    contact_listing listing = {world, contacts};
    hm_pool_run(world->pool, list_some_contacts, &listing, contacts.count, LISTING_SHARE);
    for (uint32_t i = 0; i < insides.count; i++) {
        world->insides.pairs[i] = pair_found(world, &insides, i);
    }
    world->contacts.count = contacts.count;
    world->insides.count = insides.count;
    return true;
}
