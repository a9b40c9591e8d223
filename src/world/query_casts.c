/* Rays and sweeps through a world, singly and in batches. */
#include "base/top_k.h"
#include "narrowphase/cast_batch.h"
#include "world/query.h"

/* The casts that a thread takes at a time. */
#define CAST_CHUNK 64

typedef struct {
    hm_world_query query;
    hm_id also_skip;
    hm_body_hit first; /* all 0 until there is one */
    hm_top_k list;
} cast_query;

/* The shape and `consider` are still to be set. */
static void start_cast(cast_query *cast, const hm_world *world, const hm_filter *filter,
                       hm_vec move) {
    cast->query.world = world;
    cast->query.filter = filter;
    cast->query.search.kind = QUERY_SWEEP;
    cast->query.search.move = move;
    cast->query.search.limit = 1;
    cast->also_skip = 0;
    cast->first = (hm_body_hit){0};
}

static bool start_ray(cast_query *cast, const hm_world *world, hm_vec from, hm_vec move,
                      hm_filter *filter, const hm_filter *given, hm_error *error) {
    start_cast(cast, world, filter, move);
    hm_set_query_point(&cast->query, from);
    return hm_check_point(from, "from", error) && hm_check_move(move, "move", error) &&
           hm_prepare_queries(world, filter, given, error);
}

static bool start_sweep(cast_query *cast, const hm_world *world, hm_placed shape, hm_vec move,
                        hm_filter *filter, const hm_filter *given, hm_error *error) {
    if (!hm_check_placed(shape.shape, shape.pose, error)) {
        return false;
    }
    start_cast(cast, world, filter, move);
    set_query_shape(&cast->query, shape.shape, shape.pose);
    return hm_check_move(move, "move", error) && hm_prepare_queries(world, filter, given, error);
}

static bool hit_is_earlier(const void *first, const void *second, const void *context) {
    (void)context;
    const hm_body_hit *a = first;
    const hm_body_hit *b = second;
    return a->hit.time != b->hit.time ? a->hit.time < b->hit.time : a->id < b->id;
}

/* ---- The first hit ---- */

static bool consider_first_hit(hm_world_query *query, const hm_filtered_body *body) {
    cast_query *cast = (cast_query *)query;
    hm_body_hit found;
    found.id = body->id;
    if (body->id != cast->also_skip &&
        hm_filtered_sweep(&query->shape, query->search.move, body, &found.hit) &&
        (!cast->first.id || hit_is_earlier(&found, &cast->first, NULL))) {
        cast->first = found;
        query->search.limit = found.hit.time;
    }
    return true;
}

static hm_id find_first_hit(cast_query *cast, hm_hit *hit) {
    cast->query.consider = consider_first_hit;
    hm_run_query(&cast->query);
    if (hit) {
        *hit = cast->first.hit;
    }
    return cast->first.id;
}

hm_id hm_world_ray(const hm_world *world, hm_vec from, hm_vec move, const hm_filter *filter,
                   hm_hit *hit, hm_error *error) {
    cast_query cast;
    hm_filter chosen;
    return start_ray(&cast, world, from, move, &chosen, filter, error) ? find_first_hit(&cast, hit)
                                                                       : 0;
}

hm_id hm_world_sweep(const hm_world *world, const hm_shape *shape, const hm_pose *pose, hm_vec move,
                     const hm_filter *filter, hm_hit *hit, hm_error *error) {
    cast_query cast;
    hm_filter chosen;
    return start_sweep(&cast, world, placed(shape, pose), move, &chosen, filter, error)
               ? find_first_hit(&cast, hit)
               : 0;
}

/* ---- Any hit ---- */

static bool consider_any_hit(hm_world_query *query, const hm_filtered_body *body) {
    cast_query *cast = (cast_query *)query;
    if (hm_filtered_sweep(&query->shape, query->search.move, body, &cast->first.hit)) {
        cast->first.id = body->id;
    }
    return !cast->first.id;
}

bool hm_world_ray_any(const hm_world *world, hm_vec from, hm_vec move, const hm_filter *filter,
                      hm_error *error) {
    cast_query cast;
    hm_filter chosen;
    if (!start_ray(&cast, world, from, move, &chosen, filter, error)) {
        return false;
    }
    cast.query.consider = consider_any_hit;
    hm_run_query(&cast.query);
    return cast.first.id != 0;
}

/* ---- Every hit ---- */

static bool consider_every_hit(hm_world_query *query, const hm_filtered_body *body) {
    hm_body_hit found = {.id = body->id};
    if (hm_filtered_sweep(&query->shape, query->search.move, body, &found.hit)) {
        hm_top_k_offer(&((cast_query *)query)->list, &found);
    }
    return true;
}

static size_t list_hits(cast_query *cast, hm_body_hit *hits, size_t capacity, hm_error *error) {
    if (capacity && !hm_check_given(hits, "hits", error)) {
        return 0;
    }
    cast->query.consider = consider_every_hit;
    cast->list = (hm_top_k){hits, capacity, sizeof *hits, hit_is_earlier, 0};
    hm_run_query(&cast->query);
    return hm_top_k_finish(&cast->list);
}

size_t hm_world_ray_all(const hm_world *world, hm_vec from, hm_vec move, const hm_filter *filter,
                        hm_body_hit *hits, size_t capacity, hm_error *error) {
    cast_query cast;
    hm_filter chosen;
    return start_ray(&cast, world, from, move, &chosen, filter, error)
               ? list_hits(&cast, hits, capacity, error)
               : 0;
}

size_t hm_world_sweep_all(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                          hm_vec move, const hm_filter *filter, hm_body_hit *hits, size_t capacity,
                          hm_error *error) {
    cast_query cast;
    hm_filter chosen;
    return start_sweep(&cast, world, placed(shape, pose), move, &chosen, filter, error)
               ? list_hits(&cast, hits, capacity, error)
               : 0;
}

/* ---- Batches ---- */

typedef struct {
    const hm_world *world;
    hm_casts casts;
    const hm_id *skips;
    hm_body_hit *hits;
    hm_filter filter;
} world_cast_batch;

static void cast_through_world(void *context, uint32_t from, uint32_t to) {
    const world_cast_batch *batch = context;
    const hm_casts *casts = &batch->casts;
    for (uint32_t i = from; i < to; i++) {
        cast_query cast;
        start_cast(&cast, batch->world, &batch->filter, casts->moves[i]);
        if (casts->are_rays) {
            hm_set_query_point(&cast.query, casts->starts[i]);
        } else {
            set_query_shape(&cast.query, casts->shapes[i], casts->poses ? &casts->poses[i] : NULL);
        }
        cast.also_skip = batch->skips ? batch->skips[i] : 0;
        cast.first.hit = batch_miss();
        batch->hits[i].id = find_first_hit(&cast, &batch->hits[i].hit);
    }
}

static size_t run_world_casts(world_cast_batch *batch, const hm_filter *filter, hm_error *error) {
    size_t count = batch->casts.count;
    if (!hm_check_casts(&batch->casts, batch->hits, error) ||
        !hm_prepare_queries(batch->world, &batch->filter, filter, error)) {
        return 0;
    }
    hm_pool_run(batch->world->pool, cast_through_world, batch, (uint32_t)count, CAST_CHUNK);
    size_t hit_count = 0;
    for (size_t i = 0; i < count; i++) {
        hit_count += batch->hits[i].id != 0;
    }
    return hit_count;
}

size_t hm_world_ray_batch(hm_world *world, const hm_vec *starts, const hm_vec *moves,
                          const hm_id *skips, size_t count, const hm_filter *filter,
                          hm_body_hit *hits, hm_error *error) {
    world_cast_batch batch = {
        .world = world, .casts = ray_casts(starts, moves, count), .skips = skips, .hits = hits};
    return run_world_casts(&batch, filter, error);
}

size_t hm_world_sweep_batch(hm_world *world, const hm_shape *const *shapes, const hm_pose *poses,
                            const hm_vec *moves, const hm_id *skips, size_t count,
                            const hm_filter *filter, hm_body_hit *hits, hm_error *error) {
    world_cast_batch batch = {.world = world,
                              .casts = shape_casts(shapes, poses, moves, count),
                              .skips = skips,
                              .hits = hits};
    return run_world_casts(&batch, filter, error);
}
