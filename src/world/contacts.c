/* Finding a frame's contacts: among the forecast's neighbours, and in the indexes for the rest. */
#include "base/error.h"
#include "base/radix_sort.h"
#include "world/meetings.h"

static bool take_meetings(void *context, hm_entry_pair *meetings, size_t count) {
    hm_contact_search *search = context;
    hm_finding_batch batch;
    hm_entry_pair *unsure = meetings; /* gathered in place */
    size_t sure_count = 0;
    const uint32_t slot_bits = search->slot_bits;
    const uint32_t doubts = search->doubts | HM_ENTRY_FILLS_BOX;
    /* Two plain rectangles that overlap well are settled without a look at the bodies. */
    for (size_t i = 0; i < count; i++) {
        hm_entry_pair met = meetings[i];
        batch.keys[sure_count] = contact_key(met, slot_bits);
        unsure[i - sure_count] = met;
        sure_count += !(((met.a ^ HM_ENTRY_FILLS_BOX) | (met.b ^ HM_ENTRY_FILLS_BOX)) & doubts);
    }
    batch.count = sure_count;
    batch.insides = 0;
    size_t unsure_count = count - sure_count;
    for (size_t i = 0; i < unsure_count + HM_MEETINGS_AHEAD; i++) {
        if (i < unsure_count) {
            fetch_body(search->world, unsure[i].a & HM_ENTRY_PROXY);
            fetch_body(search->world, unsure[i].b & HM_ENTRY_PROXY);
        }
        if (i >= HM_MEETINGS_AHEAD &&
            hm_judge_meeting(search, unsure[i - HM_MEETINGS_AHEAD], &batch)) {
            batch.keys[batch.count++] = contact_key(unsure[i - HM_MEETINGS_AHEAD], slot_bits);
        }
    }
    return hm_store_findings(search, &batch);
}

/* A coasting body's entry has neither its present box nor its present flags. */
static bool take_meetings_of_reaches(void *context, hm_entry_pair *meetings, size_t count) {
    const hm_world *world = ((const hm_contact_search *)context)->world;
    size_t real_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t a = meetings[i].a & HM_ENTRY_PROXY;
        uint32_t b = meetings[i].b & HM_ENTRY_PROXY;
        meetings[real_count] = entry_pair(entry_for_slot(world, a), world->boxes[a],
                                          entry_for_slot(world, b), world->boxes[b]);
        real_count += fbox_overlaps(world->boxes[a], world->boxes[b]);
    }
    return take_meetings(context, meetings, real_count);
}

bool hm_find_contacts(hm_world *world, hm_findings *findings, hm_error *error) {
    hm_contact_search search = {
        .world = world, .slot_bits = bits_for_slots(world), .most_pairs = world->max_pairs};
    size_t count = world->contacts.count + world->insides.count;
    /* The threads cannot allocate, so a search that outgrows its room is run again with more. */
    do {
        if (!hm_scratch_reserve(&world->scratch, count + 2, 2 * sizeof(uint64_t), error)) {
            return false;
        }
        search.keys = world->scratch.bytes;
        search.capacity = world->scratch.size / (2 * sizeof(uint64_t)) - 2;
        search.key_count = search.pair_count = 0;
        count = hm_judge_neighbours(&search);
        hm_meet_herds(&search, false, take_meetings, take_meetings_of_reaches);
        count += search.key_count;
        if (search.pair_count > world->max_pairs) {
            return hm_fail(error, HM_ERROR_LIMIT,
                           "more than %zu pairs overlap, which is the limit set by max_pairs",
                           world->max_pairs);
        }
    } while (count > search.capacity);
    uint64_t *second = search.keys + search.capacity + 2;
    uint64_t *sorted = hm_radix_sort(search.keys, second, (uint32_t)search.key_count);
    uint64_t *spare = sorted == second ? search.keys : second;
    if (count > search.key_count) {
        hm_merge_neighbours(&search, sorted, spare);
        *findings = (hm_findings){spare, (uint32_t)count, search.slot_bits, (uint32_t *)sorted};
    } else {
        *findings = (hm_findings){sorted, (uint32_t)count, search.slot_bits, (uint32_t *)spare};
    }
    return true;
}
