#include "world/results_archive.h"

#include "world/state_copy.h"

#include <string.h>

#define PAIR_BYTES 16
#define USERS_BYTES 16
#define EVENT_BYTES 57
#define IMPACT_BYTES 65
#define MEMBER_PAIR_BYTES 24
#define MEMBER_EVENT_BYTES 81

/* Whether the last update can have reported the id. It then names the same body at the next. */
static bool id_was_present(const hm_world_state *state, hm_id id) {
    uint32_t slot = slot_of_id(id);
    return id >> HM_GENERATION_BITS < state->slot_count && id_in_slot(state, slot) == id &&
           !slot_was_added(state, slot) &&
           (id_is_live(state, id) || state->links[slot].next_free != HM_NOT_LISTED ||
            state->tags[slot].generation == HM_LAST_GENERATION);
}

static hm_pair archive_pair(hm_archive *archive, hm_pair pair) {
    pair.a = archive_u64(archive, pair.a);
    pair.b = archive_u64(archive, pair.b);
    return pair;
}

static int32_t archive_member(hm_archive *archive, int32_t member) {
    uint32_t stored = archive_u32(archive, (uint32_t)(member + 1));
    return hm_archive_require(archive, stored <= HM_BVH_LIMIT, "a member is out of range")
               ? (int32_t)stored - 1
               : 0;
}

/* Each archives one item in place. */

static void archive_listed_pair(hm_archive *archive, void *item) {
    *(hm_pair *)item = archive_pair(archive, *(hm_pair *)item);
}

static void archive_users(hm_archive *archive, void *item) {
    hm_user_pair *users = item;
    users->a = archive_u64(archive, users->a);
    users->b = archive_u64(archive, users->b);
}

static void archive_event(hm_archive *archive, void *item) {
    hm_event *event = item;
    event->a = archive_u64(archive, event->a);
    event->b = archive_u64(archive, event->b);
    event->user_a = archive_u64(archive, event->user_a);
    event->user_b = archive_u64(archive, event->user_b);
    event->time = hm_archive_double(archive, event->time);
    event->point = hm_archive_vec(archive, event->point);
    event->swept = hm_archive_bool(archive, event->swept);
}

static void archive_impact(hm_archive *archive, void *item) {
    hm_swept_begin *impact = item;
    hm_hit *hit = &impact->hit;
    impact->pair = archive_pair(archive, impact->pair);
    hit->member_a = archive_member(archive, hit->member_a);
    hit->member_b = archive_member(archive, hit->member_b);
    hit->time = hm_archive_double(archive, hit->time);
    hit->point = hm_archive_vec(archive, hit->point);
    hit->normal = hm_archive_vec(archive, hit->normal);
    hit->starts_overlapping = hm_archive_bool(archive, hit->starts_overlapping);
}

static void archive_member_pair(hm_archive *archive, void *item) {
    hm_member_pair *pair = item;
    pair->ids = archive_pair(archive, pair->ids);
    pair->member_a = archive_member(archive, pair->member_a);
    pair->member_b = archive_member(archive, pair->member_b);
}

static void archive_member_event(hm_archive *archive, void *item) {
    hm_member_event *event = item;
    event->a = archive_u64(archive, event->a);
    event->b = archive_u64(archive, event->b);
    event->user_a = archive_u64(archive, event->user_a);
    event->user_b = archive_u64(archive, event->user_b);
    event->member_a = archive_member(archive, event->member_a);
    event->member_b = archive_member(archive, event->member_b);
    event->time = hm_archive_double(archive, event->time);
    event->point = hm_archive_vec(archive, event->point);
    event->normal = hm_archive_vec(archive, event->normal);
    event->swept = hm_archive_bool(archive, event->swept);
}

/* It works on copies, so that writing and hashing leave the world untouched. */
HM_ALWAYS_INLINE void archive_items(hm_archive *archive, void *items, size_t count,
                                    size_t item_size, void (*archive_item)(hm_archive *, void *)) {
    for (size_t i = 0; i < count && !archive->failed; i++) {
        union {
            hm_swept_begin impact;
            hm_member_event member_event;
        } copy;
        char *item = (char *)items + i * item_size;
        if (archive_reads(archive)) {
            archive_item(archive, memset(item, 0, item_size));
        } else {
            archive_item(archive, memcpy(&copy, item, item_size));
        }
    }
}

static void archive_counts(hm_archive *archive, const hm_world_state *state,
                           hm_world_state *counts) {
    counts->ignored.count = hm_archive_count(archive, state->ignored.count, PAIR_BYTES);
    counts->contacts.count =
        hm_archive_count(archive, state->contacts.count, PAIR_BYTES + USERS_BYTES);
    counts->insides.count = hm_archive_count(archive, state->insides.count, PAIR_BYTES);
    for (int kind = 0; kind < HM_EVENT_KINDS; kind++) {
        size_t count = state->event_starts[kind + 1] - state->event_starts[kind];
        counts->event_starts[kind + 1] =
            counts->event_starts[kind] + hm_archive_count(archive, count, EVENT_BYTES);
    }
    counts->impact_count = hm_archive_count(archive, state->impact_count, IMPACT_BYTES);
    counts->member_contact_count =
        hm_archive_count(archive, state->member_contact_count, MEMBER_PAIR_BYTES);
    counts->member_begin_count =
        hm_archive_count(archive, state->member_begin_count, MEMBER_EVENT_BYTES);
    counts->member_event_count =
        counts->member_begin_count +
        hm_archive_count(archive, state->member_event_count - state->member_begin_count,
                         MEMBER_EVENT_BYTES);
}

static bool pairs_are_sorted(const hm_pair_list *list) {
    for (size_t i = 1; i < list->count; i++) {
        if (!pair_comes_before(list->pairs[i - 1], list->pairs[i])) {
            return false;
        }
    }
    return true;
}

static bool pair_was_present(const hm_world_state *state, hm_pair pair) {
    return pair.a != pair.b && id_was_present(state, pair.a) && id_was_present(state, pair.b);
}

/* The next update merges its results with these, and looks their bodies up. */
static bool results_can_be_merged(const hm_world_state *state) {
    bool good = pairs_are_sorted(&state->ignored) && pairs_are_sorted(&state->contacts) &&
                pairs_are_sorted(&state->insides);
    for (size_t i = 0; i < state->contacts.count; i++) {
        good &= state->contacts.pairs[i].a < state->contacts.pairs[i].b &&
                pair_was_present(state, state->contacts.pairs[i]);
    }
    for (size_t i = 0; i < state->insides.count; i++) {
        good &= pair_was_present(state, state->insides.pairs[i]);
    }
    for (size_t i = 0; i < state->member_contact_count; i++) {
        const hm_member_pair *pair = &state->member_contacts[i];
        good &= pair_was_present(state, pair->ids) &&
                (i == 0 || compare_member_pairs(pair - 1, pair) < 0);
    }
    return good;
}

static void tag_ignoring_bodies(hm_world_state *state) {
    for (size_t i = 0; i < 2 * state->ignored.count; i++) {
        hm_id id = i % 2 ? state->ignored.pairs[i / 2].b : state->ignored.pairs[i / 2].a;
        if (id_is_live(state, id)) {
            state->tags[slot_of_id(id)].flags |= TAG_IGNORES_SOME;
        }
    }
}

void hm_archive_results(hm_archive *archive, hm_world_state *state) {
    hm_world_state counts = *state;
    archive_counts(archive, state, &counts);
    if (archive_reads(archive)) {
        if (archive->failed ||
            !hm_archive_succeeded(archive,
                                  hm_state_reserve_lists(state, &counts, false, archive->error))) {
            return;
        }
        state->ignored.count = counts.ignored.count;
        state->contacts.count = counts.contacts.count;
        state->insides.count = counts.insides.count;
        memcpy(state->event_starts, counts.event_starts, sizeof counts.event_starts);
        state->impact_count = counts.impact_count;
        state->member_contact_count = counts.member_contact_count;
        state->member_begin_count = counts.member_begin_count;
        state->member_event_count = counts.member_event_count;
    }
    archive_items(archive, state->ignored.pairs, state->ignored.count, sizeof(hm_pair),
                  archive_listed_pair);
    archive_items(archive, state->contacts.pairs, state->contacts.count, sizeof(hm_pair),
                  archive_listed_pair);
    archive_items(archive, state->contact_users, state->contacts.count, sizeof(hm_user_pair),
                  archive_users);
    archive_items(archive, state->insides.pairs, state->insides.count, sizeof(hm_pair),
                  archive_listed_pair);
    archive_items(archive, state->events, state->event_starts[HM_EVENT_KINDS], sizeof(hm_event),
                  archive_event);
    archive_items(archive, state->impacts, state->impact_count, sizeof(hm_swept_begin),
                  archive_impact);
    archive_items(archive, state->member_contacts, state->member_contact_count,
                  sizeof(hm_member_pair), archive_member_pair);
    archive_items(archive, state->member_events, state->member_event_count, sizeof(hm_member_event),
                  archive_member_event);
    if (archive_reads(archive) && !archive->failed &&
        hm_archive_require(archive, results_can_be_merged(state),
                           "a pair is out of order, or names no body")) {
        tag_ignoring_bodies(state);
    }
}
