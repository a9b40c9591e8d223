/* Searching the herds for boxes that meet, and judging whether their bodies do.
 * Threads add their findings in any order, and sorting then makes the order always the same. */
#ifndef HM_WORLD_MEETINGS_H
#define HM_WORLD_MEETINGS_H

#include "world/world.h"

/* Bodies are fetched this many exact tests before they are needed. */
#define HM_MEETINGS_AHEAD 4U

typedef struct {
    const hm_world *world;
    uint32_t slot_bits;
    uint64_t *keys;
    size_t capacity, most_pairs;
    /* Guarded by the pool's lock. Past the capacity, keys are only counted. */
    size_t key_count, pair_count;

    /* The two indexes in hand. */
    const hm_strips *index, *other;
    hm_entry_pair_callback take; /* is given the search */
    uint32_t doubts;             /* the entry flags that matter between them */
} hm_contact_search;

typedef struct {
    uint64_t keys[3 * HM_PAIR_BATCH]; /* a contact, and each body inside the other */
    size_t count, insides;
} hm_finding_batch;

/* Meets each two indexes that a forecast covers both of, or else each other two. The second taker
 * gets the meetings where an entry's box is a reach. */
void hm_meet_herds(hm_contact_search *search, bool covered, hm_entry_pair_callback take_boxes,
                   hm_entry_pair_callback take_reaches);
/* Whether the two are in contact. Any other finding about them goes in the batch. */
bool hm_judge_meeting(const hm_contact_search *search, hm_entry_pair meeting,
                      hm_finding_batch *batch);
/* False once there are too many pairs. */
bool hm_store_findings(hm_contact_search *search, const hm_finding_batch *batch);

HM_ALWAYS_INLINE void fetch_body(const hm_world *world, uint32_t slot) {
    HM_PREFETCH(&world->cores[slot].pose);
    HM_PREFETCH(&world->cores[slot].ignores);
    HM_PREFETCH(&world->tags[slot]);
}

HM_ALWAYS_INLINE uint64_t contact_key(hm_entry_pair meeting, uint32_t slot_bits) {
    int32_t a = (int32_t)(meeting.a & HM_ENTRY_PROXY);
    int32_t b = (int32_t)(meeting.b & HM_ENTRY_PROXY);
    return finding_key(FOUND_CONTACT, (uint32_t)min_int(a, b), (uint32_t)max_int(a, b), slot_bits);
}

/* ---- neighbours.c ---- */

/* Gives the forecast's neighbours their verdicts, and returns how many are in contact. Those count
 * among the search's pairs, but are not among its keys. */
size_t hm_judge_neighbours(hm_contact_search *search);
/* Merges those contacts with the search's sorted keys. */
void hm_merge_neighbours(const hm_contact_search *search, const uint64_t *keys, uint64_t *merged);

#endif
