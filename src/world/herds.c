/* Dividing bodies into herds, and building and searching the index of each.
 *
 * Bodies that cannot pair with each other (still ones, or bullets that ignore bullets) are kept in
 * herds of their own, so that no time goes on pairs within them. An update builds every index
 * afresh but the kept ones: the settled herd's, and those that a forecast covers. */
#include "world/world.h"

static uint8_t aloof_herd(hm_world *world, uint32_t layers) {
    uint8_t vacant = HERD_MOVING;
    for (uint8_t herd = HERD_COUNT - 1; herd >= HERD_FIRST_ALOOF; herd--) {
        if (world->herds[herd].layers == layers) {
            return herd;
        }
        vacant = world->herds[herd].population == 0 ? herd : vacant;
    }
    world->herd_count = vacant < world->herd_count ? world->herd_count : vacant + 1U;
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

void hm_join_herd(hm_world *world, uint32_t slot, uint8_t herd) {
    uint64_t *in_herd = world->bits[slot / 64].in_herd;
    uint8_t old_herd = world->tags[slot].herd;
    if (old_herd != HERD_NONE) {
        in_herd[old_herd] &= ~slot_bit(slot);
        world->herds[old_herd].population--;
    }
    if (herd != HERD_NONE) {
        in_herd[herd] |= slot_bit(slot);
        admit_member(&world->herds[herd], &world->cores[slot]);
    }
    world->tags[slot].herd = herd;
}

/* A forecast chose the body's neighbours by its old layers, so it covers the body no longer. */
void hm_choose_herd(hm_world *world, uint32_t slot) {
    const hm_body_tag *tag = &world->tags[slot];
    const hm_body_core *core = &world->cores[slot];
    uint8_t herd = HERD_MOVING;
    if ((tag->flags & (TAG_LIVE | HM_BODY_DISABLED)) != TAG_LIVE) {
        herd = HERD_NONE;
    } else if (tag->flags & HM_BODY_STILL) {
        bool stays = tag->herd == HERD_SETTLED && !world->forecast.in_force;
        herd = stays ? HERD_SETTLED : HERD_SETTLING;
    } else if (!layers_pair(core, core)) {
        herd = aloof_herd(world, core->layers);
    }
    world->reaches[slot] = fbox_none();
    hm_join_herd(world, slot, herd);
    mark_changed(world, slot);
}

/* ---- Building ---- */

static void run_on_crew(void *pool, hm_job job, void *context, uint32_t count, uint32_t share) {
    hm_pool_run(pool, job, context, count, share);
}

/* Lists a herd's members that are coasting, or those that are not. The list of stale slots must be
 * empty: its memory holds the entries. */
static hm_strips_input list_entries(const hm_world *world, uint32_t number, bool coasting) {
    uint32_t *entries = world->stale;
    uint32_t count = 0;
    const hm_slot_bits *word = world->bits;
    for (uint32_t first = 0, seen = 0; seen < world->herds[number].population;
         first += 64, word++) {
        uint64_t members = word->in_herd[number];
        if (!members) {
            continue;
        }
        seen += (uint32_t)bit_count(members);
        uint64_t bits = members & (coasting ? word->coasting : ~word->coasting);
        for (; bits; bits &= bits - 1) {
            uint32_t slot = first + (uint32_t)lowest_bit(bits);
            entries[count] = entry_for_slot(world, slot);
            count += !(world->tags[slot].flags & TAG_NOWHERE);
        }
    }
    return (hm_strips_input){entries, count, coasting ? world->reaches : world->boxes,
                             number == HERD_MOVING};
}

static bool build_strips(hm_world *world, hm_strips *index, hm_strips_input input,
                         hm_error *error) {
    hm_sharing sharing = {run_on_crew, world->pool, world->threads};
    return hm_strips_build(index, input, &world->scratch, &sharing, error);
}

static bool build_index(hm_world *world, uint32_t number, hm_error *error) {
    hm_herd *herd = &world->herds[number];
    herd->places_known = false;
    hm_strips_clear(&herd->loose);
    return build_strips(world, &herd->index, list_entries(world, number, herd->coasting), error);
}

/* Lets the settling herd in once keeping it apart has cost as much as a rebuild. */
static bool settle_when_due(hm_world *world, hm_error *error) {
    hm_herd *settled = &world->herds[HERD_SETTLED];
    const hm_herd *settling = &world->herds[HERD_SETTLING];
    world->settling_cost += 4 * (uint64_t)settling->population;
    if (world->forecast.in_force ||
        (world->settling_cost <= settled->population && !strips_need_rebuild(&settled->index))) {
        return true;
    }
    for (uint32_t word = 0; settling->population > 0; word++) {
        for (uint64_t bits = world->bits[word].in_herd[HERD_SETTLING]; bits; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)lowest_bit(bits);
            hm_join_herd(world, slot, HERD_SETTLED);
            world->tags[slot].flags |= TAG_KEPT;
            note_plainness(world, slot);
        }
    }
    bool built = build_index(world, HERD_SETTLED, error);
    world->settling_cost = built ? 0 : UINT32_MAX;
    return built;
}

bool hm_settle_herds(hm_world *world, hm_error *error) {
    world->must_rebuild = true;
    hm_strips_clear(&world->strays);
    hm_mend_kept_entries(world);
    return settle_when_due(world, error);
}

/* Ends the forecast instead if too many members are loose. */
static bool build_loose_index(hm_world *world, uint32_t number, hm_error *error) {
    hm_herd *herd = &world->herds[number];
    hm_strips_input input = list_entries(world, number, false);
    herd->loose_places_known = false;
    if (input.count > most_loose(herd)) {
        hm_end_forecast(world);
        return true;
    }
    return build_strips(world, &herd->loose, input, error);
}

static bool build_coasting_herds(hm_world *world, hm_error *error) {
    for (uint32_t number = HERD_MOVING; number < world->herd_count; number++) {
        if (world->herds[number].coasting &&
            ((world->forecast.is_new && !build_index(world, number, error)) ||
             !build_loose_index(world, number, error))) {
            return false;
        }
    }
    return true;
}

static bool build_other_herds(hm_world *world, hm_error *error) {
    for (uint32_t number = HERD_SETTLING; number < world->herd_count; number++) {
        const hm_herd *herd = &world->herds[number];
        bool unused = herd->population == 0 && herd->index.count == 0 && herd->loose.count == 0;
        if (!unused && !herd->coasting && !build_index(world, number, error)) {
            return false;
        }
    }
    return true;
}

bool hm_build_herds(hm_world *world, hm_error *error) {
    world->must_rebuild = !build_coasting_herds(world, error) || !build_other_herds(world, error);
    if (world->must_rebuild) {
        hm_end_forecast(world);
    }
    return !world->must_rebuild;
}

/* ---- Searching ---- */

typedef struct {
    const hm_world *world;
    uint32_t layers;
    hm_proxy_visitor visit;
    void *context;
} layer_search;

static bool visit_if_on_layers(void *context, uint32_t slot) {
    const layer_search *search = context;
    HM_PREFETCH(&search->world->tags[slot]);
    return !(search->world->cores[slot].layers & search->layers) ||
           search->visit(search->context, slot);
}

static bool search_index(const hm_strips *index, const hm_box_query *probe, layer_search *search) {
    return index->count == 0 || hm_strips_query(index, probe, visit_if_on_layers, search);
}

void hm_world_search(const hm_world *world, const hm_box_query *probe, uint32_t layers,
                     hm_proxy_visitor visit, void *context) {
    layer_search search = {world, layers, visit, context};
    for (const hm_herd *herd = world->herds; herd < world->herds + world->herd_count; herd++) {
        if (herd->layers & layers && !(search_index(&herd->index, probe, &search) &&
                                       search_index(&herd->loose, probe, &search))) {
            return;
        }
    }
    search_index(&world->strays, probe, &search);
}
