/* Keeping the indexes of boxes up to date.
 *
 * Bodies that cannot pair with each other (still ones, or bullets that ignore bullets) are kept in
 * herds of their own, so that no time goes on pairs within them. An update builds every index
 * afresh but the settled herd's. Between updates, a search first mends the indexes: a body that
 * moved a little stretches the tree where it is, and any other joins the strays, a short list. */
#include "world/world.h"

/* A place is the number of a herd, or this for the strays, and then a position in that index. */
#define STRAY_INDEX HERD_COUNT
#define PLACE_BITS 28

static uint8_t aloof_herd(hm_world *world, uint32_t layers) {
    uint8_t vacant = HERD_MOVING;
    for (uint8_t herd = HERD_COUNT - 1; herd >= HERD_FIRST_ALOOF; herd--) {
        if (world->herds[herd].layers == layers) {
            return herd;
        }
        vacant = world->herds[herd].population == 0 ? herd : vacant;
    }
    return vacant;
}

static void admit_member(hm_herd *herd, const hm_body_core *core) {
    if (herd->population++ == 0) {
        herd->layers = herd->any_ignore = 0;
        herd->all_ignore = UINT32_MAX;
    }
    herd->layers |= core->layers;
    herd->all_ignore &= core->ignores;
    herd->any_ignore |= core->ignores;
}

static void join_herd(hm_world *world, uint32_t slot, uint8_t herd) {
    uint64_t *in_herd = world->bits[slot / 64].in_herd;
    uint64_t bit = (uint64_t)1 << slot % 64;
    uint8_t old_herd = world->tags[slot].herd;
    if (old_herd != HERD_NONE) {
        in_herd[old_herd] &= ~bit;
        world->herds[old_herd].population--;
    }
    if (herd != HERD_NONE) {
        in_herd[herd] |= bit;
        admit_member(&world->herds[herd], &world->cores[slot]);
    }
    world->tags[slot].herd = herd;
}

void hm_choose_herd(hm_world *world, uint32_t slot) {
    const hm_body_tag *tag = &world->tags[slot];
    const hm_body_core *core = &world->cores[slot];
    uint8_t herd = HERD_MOVING;
    if ((tag->flags & (TAG_LIVE | HM_BODY_DISABLED)) != TAG_LIVE) {
        herd = HERD_NONE;
    } else if (tag->flags & HM_BODY_STILL) {
        herd = tag->herd == HERD_SETTLED ? HERD_SETTLED : HERD_SETTLING;
    } else if (!layers_pair(core, core)) {
        herd = aloof_herd(world, core->layers);
    }
    join_herd(world, slot, herd);
    mark_changed(world, slot);
}

static uint32_t entry_for_slot(const hm_world *world, uint32_t slot) {
    uint32_t flags = world->tags[slot].flags;
    return slot | (flags & TAG_SOLID ? HM_ENTRY_SOLID : 0) |
           (flags & TAG_IGNORES ? HM_ENTRY_IGNORES : 0) |
           (flags & HM_BODY_REPORT_INSIDE ? HM_ENTRY_REPORTS : 0);
}

/* ---- Mending ---- */

/* Most frames never need the places, so they are found on demand. */
static void learn_places(hm_world *world, uint32_t number) {
    hm_herd *herd = &world->herds[number];
    if (herd->places_known) {
        return;
    }
    for (uint32_t at = 0; at < herd->index.count; at++) {
        uint32_t entry = herd->index.entries[at];
        if (entry & HM_ENTRY_HOME) {
            world->places[entry & HM_ENTRY_ITEM] = number << PLACE_BITS | at;
        }
    }
    herd->places_known = true;
}

static bool moved_a_little(hm_fbox from, hm_fbox to) {
    float size = greater_float(to.max_x - to.min_x, to.max_y - to.min_y);
    float reach = 2 * size;
    return fbox_meets(
        from, (hm_fbox){to.min_x - reach, to.min_y - reach, to.max_x + reach, to.max_y + reach});
}

static bool has_a_box(const hm_body_tag *tag) {
    return tag->herd != HERD_NONE && !(tag->flags & TAG_NOWHERE);
}

/* Mends the slot's entry where it is, or else erases it and returns false. */
static bool mend_entry(hm_world *world, uint32_t slot) {
    hm_body_tag *tag = &world->tags[slot];
    uint32_t number = world->places[slot] >> PLACE_BITS;
    uint32_t at = world->places[slot] & ((1U << PLACE_BITS) - 1);
    hm_strips *index = number == STRAY_INDEX ? &world->strays : &world->herds[number].index;
    if (at < index->count &&
        (index->entries[at] & (HM_ENTRY_HOME | HM_ENTRY_ITEM)) == (HM_ENTRY_HOME | slot)) {
        hm_fbox box = world->boxes[slot];
        if (has_a_box(tag) &&
            (number == STRAY_INDEX ||
             (number == tag->herd && moved_a_little(lanes_get(&index->lanes, at), box)))) {
            hm_strips_replace(index, at, entry_for_slot(world, slot), box);
            return true;
        }
        hm_strips_erase(index, at);
    }
    tag->flags &= (uint16_t)~TAG_IN_SETTLED;
    if (tag->herd == HERD_SETTLED) {
        join_herd(world, slot, HERD_SETTLING);
    }
    return false;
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
    if (!hm_strips_make_room(&larger, most_strays(slots), error)) {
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

static bool is_worn_out(const hm_strips *index) {
    return index->wear > 64 + index->count / 2;
}

/* False if rebuilding would serve better. */
static bool mend_indexes(hm_world *world) {
    if (world->must_rebuild || world->stale_count > 64 + world->body_count / 2) {
        return false;
    }
    for (uint32_t herd = 0; herd < HERD_COUNT; herd++) {
        if (is_worn_out(&world->herds[herd].index)) {
            return false;
        }
        learn_places(world, herd);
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

bool hm_world_catch_up(const hm_world *world, hm_error *error) {
    if (world->stale_count == 0 && !world->must_rebuild) {
        return true;
    }
    /* No world is a const object, and a caller who has just changed one has it to itself. */
    hm_world *changed = (hm_world *)world;
    return mend_indexes(changed) || hm_rebuild_herds(changed, error);
}

/* ---- Rebuilding ---- */

static void run_on_crew(void *crew, hm_job job, void *context, uint32_t count, uint32_t share) {
    hm_crew_run(crew, job, context, count, share);
}

static uint32_t list_entries(const hm_world *world, uint32_t number, uint32_t *entries) {
    uint32_t count = 0;
    uint32_t unseen = world->herds[number].population;
    for (uint32_t word = 0; unseen > 0; word++) {
        for (uint64_t bits = world->bits[word].in_herd[number]; bits; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)lowest_bit(bits);
            entries[count] = entry_for_slot(world, slot);
            count += !(world->tags[slot].flags & TAG_NOWHERE);
            unseen--;
        }
    }
    return count;
}

/* The list of stale slots must be empty: its memory holds the entries. */
static bool build_index(hm_world *world, uint32_t number, hm_error *error) {
    hm_strips_input input = {world->stale, list_entries(world, number, world->stale), world->boxes,
                             number == HERD_MOVING};
    hm_sharing sharing = {run_on_crew, world->crew, world->threads};
    world->herds[number].places_known = false;
    return hm_strips_build(&world->herds[number].index, input, &world->scratch, &sharing, error);
}

static void mend_settled_herd(hm_world *world) {
    if (world->stale_count == 0) {
        return;
    }
    hm_body_tag *tags = world->tags;
    const uint32_t *end = world->stale + world->stale_count;
    for (const uint32_t *next = world->stale; next < end; next++) {
        uint32_t slot = *next;
        tags[slot].flags &= (uint16_t)~TAG_STALE;
        if (HM_UNLIKELY(tags[slot].flags & TAG_IN_SETTLED)) {
            learn_places(world, HERD_SETTLED);
            mend_entry(world, slot);
        }
    }
    world->stale_count = 0;
}

/* Lets the settling herd in once keeping it apart has cost as much as a rebuild. */
static bool settle_when_due(hm_world *world, hm_error *error) {
    hm_herd *settled = &world->herds[HERD_SETTLED];
    const hm_herd *settling = &world->herds[HERD_SETTLING];
    world->settling_cost += 4 * (uint64_t)settling->population;
    if (world->settling_cost <= settled->population && !is_worn_out(&settled->index)) {
        return true;
    }
    for (uint32_t word = 0; settling->population > 0; word++) {
        for (uint64_t bits = world->bits[word].in_herd[HERD_SETTLING]; bits; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)lowest_bit(bits);
            join_herd(world, slot, HERD_SETTLED);
            world->tags[slot].flags |= TAG_IN_SETTLED;
        }
    }
    bool built = build_index(world, HERD_SETTLED, error);
    world->settling_cost = built ? 0 : UINT32_MAX;
    return built;
}

bool hm_rebuild_herds(hm_world *world, hm_error *error) {
    world->must_rebuild = true;
    hm_strips_clear(&world->strays);
    mend_settled_herd(world);
    if (!settle_when_due(world, error)) {
        return false;
    }
    for (uint32_t herd = HERD_SETTLED + 1; herd < HERD_COUNT; herd++) {
        bool unused = world->herds[herd].population == 0 && world->herds[herd].index.count == 0;
        if (!unused && !build_index(world, herd, error)) {
            return false;
        }
    }
    world->must_rebuild = false;
    return true;
}

/* ---- Searching ---- */

typedef struct {
    const hm_world *world;
    uint32_t layers;
    hm_item_visitor visit;
    void *context;
} layer_search;

static bool visit_if_on_layers(void *context, uint32_t slot) {
    const layer_search *search = context;
    HM_PREFETCH(&search->world->tags[slot]);
    return !(search->world->cores[slot].layers & search->layers) ||
           search->visit(search->context, slot);
}

void hm_world_search(const hm_world *world, const hm_probe *probe, uint32_t layers,
                     hm_item_visitor visit, void *context) {
    layer_search search = {world, layers, visit, context};
    for (const hm_herd *herd = world->herds; herd < world->herds + HERD_COUNT; herd++) {
        if (herd->layers & layers &&
            !hm_strips_search(&herd->index, probe, visit_if_on_layers, &search)) {
            return;
        }
    }
    hm_strips_search(&world->strays, probe, visit_if_on_layers, &search);
}
