#include "world/long_paths.h"

#include "base/alloc.h"

/* The paths in one thread's job. */
#define LONG_PATH_CHUNK 32U

bool hm_add_long_path(hm_world *world, uint32_t slot, hm_fbox path_box, hm_error *error) {
    hm_long_paths *paths = &world->long_paths;
    /* Any fast body may be next, so all are allowed for at once. */
    if (!hm_reserve(&paths->slots, &paths->capacity, world->state.ccd_count, sizeof *paths->slots,
                    error) ||
        !hm_broadphase_reserve(paths->broadphase, (uint32_t)paths->capacity, error)) {
        return false;
    }
    const hm_body_core *core = &world->state.cores[slot];
    hm_proxy_move move = {.box = path_box, .proxy = paths->count++};
    hm_broadphase_add(paths->broadphase, move.proxy,
                      (hm_proxy_filter){core->layers, core->ignores, false});
    hm_broadphase_move(paths->broadphase, &move, 1);
    paths->slots[move.proxy] = slot;
    world->state.tags[slot].flags |= TAG_LONG_PATH;
    return true;
}

void hm_clear_long_paths(hm_world *world) {
    hm_long_paths *paths = &world->long_paths;
    for (uint32_t proxy = 0; proxy < paths->count; proxy++) {
        world->state.tags[paths->slots[proxy]].flags &= (uint16_t)~TAG_LONG_PATH;
        hm_broadphase_remove(paths->broadphase, proxy);
    }
    paths->count = 0;
}

typedef struct {
    const hm_world *world;
    hm_pair_callback callback;
    void *context;
} long_path_search;

/* One job's candidates. */
typedef struct {
    const long_path_search *search;
    uint32_t slot; /* whose path is being queried */
    bool stopped;
    hm_pair_batch batch;
} long_path_query;

static hm_proxy_pair ordered_slots(uint32_t a, uint32_t b) {
    return a < b ? (hm_proxy_pair){a, b} : (hm_proxy_pair){b, a};
}

static void flush_path_candidates(long_path_query *query) {
    query->stopped |= !query->search->callback(query->search->context, &query->batch);
    query->batch.candidate_count = 0;
}

static bool add_body_on_path(void *context, uint32_t slot) {
    long_path_query *query = context;
    const hm_world_state *state = &query->search->world->state;
    if (!(state->tags[slot].flags & TAG_LONG_PATH) &&
        layers_pair(&state->cores[query->slot], &state->cores[slot])) {
        query->batch.candidates[query->batch.candidate_count++] = ordered_slots(query->slot, slot);
    }
    if (query->batch.candidate_count == HM_PAIR_BATCH) {
        flush_path_candidates(query);
    }
    return !query->stopped;
}

static void query_long_paths(void *context, uint32_t from, uint32_t to) {
    long_path_query query = {.search = context};
    const hm_world *world = query.search->world;
    for (uint32_t i = from; i < to && !query.stopped; i++) {
        query.slot = world->long_paths.slots[i];
        const hm_body_core *core = &world->state.cores[query.slot];
        hm_path path;
        hm_path_of_body(&world->state, query.slot, &path);
        hm_box_query sweep = {QUERY_SWEEP, hm_leg_start_box(path.legs, core->shape),
                              path.legs->motion.move, 1};
        hm_broadphase_query(world->broadphase, &sweep, ~core->ignores, add_body_on_path, &query);
    }
    flush_path_candidates(&query);
}

static bool report_path_pairs(void *context, const hm_pair_batch *proxies) {
    const long_path_search *search = context;
    const uint32_t *slots = search->world->long_paths.slots;
    hm_pair_batch batch;
    batch.certain_count = 0;
    batch.candidate_count = proxies->candidate_count;
    for (size_t i = 0; i < batch.candidate_count; i++) {
        batch.candidates[i] =
            ordered_slots(slots[proxies->candidates[i].a], slots[proxies->candidates[i].b]);
    }
    return search->callback(search->context, &batch);
}

void hm_find_long_path_pairs(const hm_world *world, hm_pair_callback callback, void *context) {
    long_path_search search = {world, callback, context};
    hm_pool_run(world->pool, query_long_paths, &search, world->long_paths.count, LONG_PATH_CHUNK);
    hm_broadphase_find_pairs(world->long_paths.broadphase, report_path_pairs, &search);
}
