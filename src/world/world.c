#include "world/world.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/simd.h"

#define DEFAULT_MAX_PAIRS ((size_t)1 << 24)

static void prefetch_slot(const void *state, uint32_t slot) {
    prefetch_body_and_shape(state, slot);
}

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
    if (chosen.max_pairs > HM_HIGHEST_MAX_PAIRS) {
        hm_report(error, HM_ERROR_LIMIT, "options.max_pairs is %zu, past the limit of %zu",
                  chosen.max_pairs, HM_HIGHEST_MAX_PAIRS);
        return NULL;
    }
    hm_world *world = hm_alloc_zeroed(1, sizeof *world, error);
    if (!world || !hm_pool_start(&world->pool, chosen.threads, error)) {
        hm_free(world);
        return NULL;
    }
    simd_settle();
    world->max_pairs = chosen.max_pairs ? chosen.max_pairs : DEFAULT_MAX_PAIRS;
    world->count_touching = chosen.count_touching;
    world->state = hm_state_empty();
    world->broadphase = hm_broadphase_new(
        world->pool, &world->scratch, (hm_proxy_prefetcher){prefetch_slot, &world->state}, error);
    world->long_paths.broadphase =
        hm_broadphase_new(world->pool, &world->scratch, (hm_proxy_prefetcher){0}, error);
    if (!world->broadphase || !world->long_paths.broadphase) {
        hm_world_free(world);
        return NULL;
    }
    return world;
}

void hm_world_free(hm_world *world) {
    if (!world) {
        return;
    }
    hm_pool_stop(world->pool);
    hm_state_free(&world->state);
    hm_broadphase_free(world->broadphase);
    hm_broadphase_free(world->long_paths.broadphase);
    hm_free(world->long_paths.slots);
    hm_free(world->scratch.bytes);
    for (int i = 0; i < HM_MOVER_LISTS; i++) {
        hm_free(world->mover_lists[i].bytes);
    }
    hm_crowd_buffers_free(&world->crowd);
    hm_shape_set_free(&world->changing);
    hm_free(world->restored.items);
    hm_free(world->found_members.items);
    hm_free(world);
}

bool hm_check_body(const hm_world *world, hm_id id, hm_error *error) {
    return hm_check_given(world, "world", error) &&
           (id_is_live(&world->state, id) ||
            hm_fail(error, HM_ERROR_STALE_ID, "id %llu is no body in this world, or was removed",
                    (unsigned long long)id));
}

bool hm_check_two_bodies(const hm_world *world, hm_id a, hm_id b, hm_error *error) {
    return hm_check_body(world, a, error) && hm_check_body(world, b, error) &&
           (a != b || hm_fail(error, HM_ERROR_ARGUMENT, "a and b are the same body"));
}

bool hm_world_reserve(hm_world *world, size_t count, hm_error *error) {
    if (count <= world->state.slot_capacity) {
        return true;
    }
    if (count > HM_MOST_BODIES) {
        return hm_fail(error, HM_ERROR_LIMIT, "the world is full: the limit is %zu bodies",
                       (size_t)HM_MOST_BODIES);
    }
    size_t wanted = (with_headroom(count) + count / 32 + 63) / 64 * 64;
    uint32_t capacity = (uint32_t)(wanted < HM_MOST_BODIES ? wanted : HM_MOST_BODIES);
    return hm_broadphase_reserve(world->broadphase, capacity, error) &&
           hm_state_reserve(&world->state, capacity, error);
}
