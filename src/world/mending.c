/* Bringing indexes up to date with the bodies that changed, without building them again.
 *
 * Between updates, a search first mends every index: a body that moved a little stretches the tree
 * where it is, and any other joins the strays, a short list. An update mends only the kept ones. */
#include "world/world.h"

/* A place is the number of an index, and then a position in it. The herds' own indexes come first,
 * then the strays, then the loose ones. */
#define STRAY_INDEX HERD_COUNT
#define FIRST_LOOSE_INDEX (HERD_COUNT + 1)
#define PLACE_BITS 27

static hm_strips *numbered_index(hm_world *world, uint32_t number) {
    return number < STRAY_INDEX    ? &world->herds[number].index
           : number == STRAY_INDEX ? &world->strays
                                   : &world->herds[number - FIRST_LOOSE_INDEX].loose;
}

/* Most indexes never need their places, so they are found on demand. */
static void learn_places(hm_world *world, uint32_t number, bool *known) {
    if (*known) {
        return;
    }
    const hm_strips index = *numbered_index(world, number);
    uint32_t *places = world->places;
    uint32_t unwanted;
    for (uint32_t at = 0; at < index.count; at++) {
        uint32_t entry = index.entries[at];
        *(entry & HM_ENTRY_PRIMARY ? &places[entry & HM_ENTRY_PROXY] : &unwanted) =
            number << PLACE_BITS | at;
    }
    *known = true;
}

static bool moved_a_little(hm_fbox from, hm_fbox to) {
    float size = greater_float(to.max_x - to.min_x, to.max_y - to.min_y);
    float reach = 2 * size;
    return fbox_overlaps(
        from, (hm_fbox){to.min_x - reach, to.min_y - reach, to.max_x + reach, to.max_y + reach});
}

static bool has_a_box(const hm_body_tag *tag) {
    return tag->herd != HERD_NONE && !(tag->flags & TAG_NOWHERE);
}

static bool is_within_reach(const hm_world *world, uint32_t slot) {
    return has_a_box(&world->tags[slot]) && fbox_contains(world->reaches[slot], world->boxes[slot]);
}

/* Whether an entry with the box `old` can take the slot's present one. */
static bool entry_can_follow(const hm_world *world, uint32_t slot, uint32_t number, hm_fbox old) {
    const hm_body_tag *tag = &world->tags[slot];
    if (!has_a_box(tag) || number == STRAY_INDEX) {
        return has_a_box(tag);
    }
    if (world->forecast.in_force && tag->flags & TAG_KEPT) {
        return number == HERD_SETTLED && tag->herd == HERD_SETTLED &&
               fbox_contains(old, world->boxes[slot]);
    }
    return number % FIRST_LOOSE_INDEX == tag->herd && moved_a_little(old, world->boxes[slot]);
}

/* Mends the slot's entry where it is, or else erases it and returns false. */
static bool mend_entry(hm_world *world, uint32_t slot) {
    hm_body_tag *tag = &world->tags[slot];
    note_plainness(world, slot);
    if (tag->flags & TAG_KEPT && is_within_reach(world, slot)) {
        return true;
    }
    /* Under a forecast, each still body that moves leaves the settled herd: too many end it. */
    if (tag->herd == HERD_SETTLED &&
        world->herds[HERD_SETTLING].population >= most_loose(&world->herds[HERD_SETTLED]) / 2) {
        hm_end_forecast(world);
    }
    uint32_t number = world->places[slot] >> PLACE_BITS;
    uint32_t at = world->places[slot] & ((1U << PLACE_BITS) - 1);
    hm_strips *index = numbered_index(world, number);
    if (at < index->count &&
        (index->entries[at] & (HM_ENTRY_PRIMARY | HM_ENTRY_PROXY)) == (HM_ENTRY_PRIMARY | slot)) {
        if (entry_can_follow(world, slot, number, lanes_get(&index->lanes, at))) {
            hm_strips_refit(index, at, entry_for_slot(world, slot), world->boxes[slot]);
            return true;
        }
        hm_strips_erase(index, at);
    }
    tag->flags &= (uint16_t)~TAG_KEPT;
    note_plainness(world, slot);
    world->bits[slot / 64].coasting &= ~slot_bit(slot);
    if (tag->herd == HERD_SETTLED) {
        hm_join_herd(world, slot, HERD_SETTLING);
    }
    return false;
}

static HM_NOINLINE void mend_kept_entry(hm_world *world, uint32_t slot) {
    if (!(world->bits[slot / 64].coasting & slot_bit(slot))) {
        learn_places(world, HERD_SETTLED, &world->herds[HERD_SETTLED].places_known);
    } else {
        for (uint32_t number = HERD_MOVING; number < world->herd_count; number++) {
            if (world->herds[number].coasting) {
                learn_places(world, number, &world->herds[number].places_known);
            }
        }
    }
    mend_entry(world, slot);
}

void hm_mend_kept_entries(hm_world *world) {
    hm_body_tag *tags = world->tags;
    for (uint32_t i = 0, count = world->stale_count; i < count; i++) {
        uint32_t slot = world->stale[i];
        tags[slot].flags &= (uint16_t)~TAG_STALE;
        if (tags[slot].flags & TAG_KEPT) {
            mend_kept_entry(world, slot);
        }
    }
    world->stale_count = 0;
}

/* Balances the time that searches spend on the list against the time to rebuild. */
static uint32_t most_strays(uint32_t bodies) {
    return 32 + 6 * (uint32_t)sqrt(bodies);
}

bool hm_reserve_strays(hm_world *world, uint32_t slots, hm_error *error) {
    if (most_strays(slots) <= world->strays.capacity) {
        return true;
    }
    hm_strips larger = {0};
    if (!hm_strips_reserve_entries(&larger, most_strays(slots), error)) {
        return false;
    }
    for (uint32_t at = 0; at < world->strays.count; at++) {
        uint32_t entry = world->strays.entries[at];
        hm_strips_append(&larger, entry, lanes_get(&world->strays.lanes, at));
        larger.entries[at] = entry; /* an erased one stays erased */
    }
    hm_strips_free(&world->strays);
    world->strays = larger;
    return true;
}

/* False if rebuilding would serve better. */
static bool mend_indexes(hm_world *world) {
    if (world->must_rebuild || world->stale_count > 64 + world->body_count / 2) {
        return false;
    }
    for (uint32_t number = 0; number < world->herd_count; number++) {
        hm_herd *herd = &world->herds[number];
        if (strips_need_rebuild(&herd->index) || strips_need_rebuild(&herd->loose)) {
            hm_end_forecast(world);
            return false;
        }
        learn_places(world, number, &herd->places_known);
        learn_places(world, FIRST_LOOSE_INDEX + number, &herd->loose_places_known);
    }
    for (; world->stale_count > 0; world->stale_count--) {
        uint32_t slot = world->stale[world->stale_count - 1];
        if (!mend_entry(world, slot) && has_a_box(&world->tags[slot])) {
            if (world->strays.count >= most_strays(world->slot_count)) {
                return false;
            }
            world->places[slot] = (uint32_t)STRAY_INDEX << PLACE_BITS | world->strays.count;
            hm_strips_append(&world->strays, entry_for_slot(world, slot), world->boxes[slot]);
        }
        world->tags[slot].flags &= (uint16_t)~TAG_STALE;
    }
    return true;
}

bool hm_world_sync(const hm_world *world, hm_error *error) {
    if (world->stale_count == 0 && !world->must_rebuild) {
        return true;
    }
    /* No world is a const object, and a caller who has just changed one has it to itself. */
    hm_world *changed = (hm_world *)world;
    return mend_indexes(changed) ||
           (hm_settle_herds(changed, error) && hm_build_herds(changed, error));
}
