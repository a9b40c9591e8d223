/* Making a world, updating it, and reading the results. */
#include "world/world.h"

#include "base/alloc.h"
#include "base/error.h"

#define DEFAULT_MAX_PAIRS ((size_t)1 << 24)
/* Findings are counted in 32 bits, and a pair can make three. */
#define HIGHEST_MAX_PAIRS ((size_t)1 << 30)

hm_world *hm_world_new(const hm_world_options *options, hm_error *error) {
    hm_world_options chosen;
    if (!hm_read_options(&chosen, sizeof chosen, HM_FIRST_WORLD_OPTIONS_SIZE, options, "options",
                         error)) {
        return NULL;
    }
    if (chosen.threads < 0 || chosen.threads > HM_MOST_THREADS) {
        hm_report(error, chosen.threads < 0 ? HM_ERROR_ARGUMENT : HM_ERROR_LIMIT,
                  "options.threads is %d, and must be from 0 to %d", (int)chosen.threads,
                  HM_MOST_THREADS);
        return NULL;
    }
    hm_world *world = hm_alloc_zeroed(1, sizeof *world, error);
    if (!world || !hm_pool_start(&world->pool, chosen.threads, error)) {
        hm_free(world);
        return NULL;
    }
    simd_settle();
    world->threads = world->pool ? (uint32_t)chosen.threads : 1;
    size_t max_pairs = chosen.max_pairs ? chosen.max_pairs : DEFAULT_MAX_PAIRS;
    world->max_pairs = max_pairs < HIGHEST_MAX_PAIRS ? max_pairs : HIGHEST_MAX_PAIRS;
    world->count_touching = chosen.count_touching;
    world->first_free = world->first_retiring = HM_NO_SLOT;
    world->herd_count = HERD_FIRST_ALOOF;
    return world;
}

void hm_world_free(hm_world *world) {
    if (!world) {
        return;
    }
    hm_pool_stop(world->pool);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        hm_shape_release(world->cores[slot].shape);
    }
    for (uint32_t herd = 0; herd < HERD_COUNT; herd++) {
        hm_strips_free(&world->herds[herd].index);
        hm_strips_free(&world->herds[herd].loose);
    }
    hm_strips_free(&world->strays);
    void *arrays[] = {world->cores,
                      world->tags,
                      world->boxes,
                      world->places,
                      world->links,
                      world->bits,
                      world->trails,
                      world->stale,
                      world->contacts.pairs,
                      world->contact_users,
                      world->insides.pairs,
                      world->events,
                      world->scratch.bytes,
                      world->reaches,
                      world->plain,
                      world->forecast.neighbours,
                      world->forecast.verdicts};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        hm_free(arrays[i]);
    }
    hm_free(world);
}

static bool index_bodies(hm_world *world, hm_error *error) {
    if (!hm_settle_herds(world, error) || !hm_consider_forecast(world, error) ||
        !hm_build_herds(world, error)) {
        return false;
    }
    if (world->forecast.is_new && !hm_find_neighbours(world)) {
        hm_end_forecast(world);
        return hm_build_herds(world, error);
    }
    return true;
}

bool hm_world_update(hm_world *world, hm_error *error) {
    if (!hm_check_given(world, "world", error)) {
        return false;
    }
    hm_findings findings;
    hm_stretch_fast_boxes(world);
    if (!index_bodies(world, error) || !hm_find_contacts(world, &findings, error) ||
        !hm_reserve_neighbours(world, findings.count, error) ||
        !hm_publish_findings(world, &findings, error)) {
        return false;
    }
    hm_age_forecast(world);
    hm_restart_trails(world);
    hm_recycle_slots(world);
    world->updates++;
    return true;
}

static const void *counted_results(const void *results, size_t length, size_t *count) {
    if (count) {
        *count = length;
    }
    return results;
}

const hm_pair *hm_world_pairs(const hm_world *world, size_t *count) {
    return world ? counted_results(world->contacts.pairs, world->contacts.count, count)
                 : counted_results(NULL, 0, count);
}

const hm_user_pair *hm_world_pair_users(const hm_world *world, size_t *count) {
    return world ? counted_results(world->contact_users, world->contacts.count, count)
                 : counted_results(NULL, 0, count);
}

const hm_event *hm_world_events(const hm_world *world, int32_t kind, size_t *count) {
    if (!world || !world->events || kind < 0 || kind >= HM_EVENT_KINDS) {
        return counted_results(NULL, 0, count);
    }
    size_t start = world->event_starts[kind];
    return counted_results(world->events + start, world->event_starts[kind + 1] - start, count);
}
