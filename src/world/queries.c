/* The world's queries. Ties go to the lower id, so no answer depends on the broad phase's order. */
#include "base/error.h"
#include "base/top_k.h"
#include "narrowphase/dispatch.h"
#include "world/proxies.h"

/* Enough cache lines for a convex shape, prefetched together so that their misses overlap. */
#define SHAPE_PREFETCH_LINES 5

typedef struct world_query world_query;

struct world_query {
    const hm_world *world;
    hm_placed shape;
    hm_pose point_pose; /* places the shape of a point or ray */
    hm_box_query search;
    void (*consider)(world_query *query, hm_placed body, hm_id id);
    hm_id skip;
    hm_top_k list;
    hm_id best;
    hm_hit hit;
    hm_distance_result distance;
};

static bool consider_slot(void *context, uint32_t slot) {
    world_query *query = context;
    hm_id id = id_in_slot(&query->world->state, slot);
    if (id != query->skip) {
        const hm_body_core *body = &query->world->state.cores[slot];
        for (size_t line = 0; line < SHAPE_PREFETCH_LINES; line++) {
            HM_PREFETCH((const char *)body->shape + 64 * line);
        }
        query->consider(query, placed(body->shape, &body->pose), id);
    }
    return true;
}

static bool run_query(world_query *query, const hm_filter *filter, hm_error *error) {
    hm_filter chosen;
    if (!hm_check_given(query->world, "world", error) ||
        !hm_read_options(&chosen, sizeof chosen, HM_FIRST_FILTER_SIZE, filter, "filter", error) ||
        !hm_world_sync(query->world, error)) {
        return false;
    }
    clear_error(error);
    query->skip = chosen.skip;
    if (!aabb_is_none(query->search.box)) {
        hm_world_search(query->world, &query->search, chosen.layers ? chosen.layers : UINT32_MAX,
                        consider_slot, query);
    }
    return true;
}

static bool set_query_shape(world_query *query, const hm_shape *shape, const hm_pose *pose,
                            hm_error *error) {
    if (!hm_check_given(shape, "shape", error) || !hm_check_pose(pose, "pose", error)) {
        return false;
    }
    query->shape = placed(shape, pose);
    query->search.box =
        aabb_is_none(shape->box) ? aabb_none() : pose_box(query->shape.pose, shape->box);
    return true;
}

static bool set_query_point(world_query *query, hm_vec point, const char *name, hm_error *error) {
    static const hm_shape origin = {.form = FORM_CONVEX,
                                    .kind = HM_KIND_POINT,
                                    .is_convex = true,
                                    .has_thin = true,
                                    .as.convex.count = 1};
    query->point_pose = (hm_pose){1, 0, 0, 1, point.x, point.y};
    query->shape = placed(&origin, &query->point_pose);
    query->search.box = (hm_aabb){point, point};
    return hm_check_point(point, name, error);
}

/* ---- Lists of bodies ---- */

static bool id_is_lower(const void *a, const void *b, const void *context) {
    (void)context;
    return *(const hm_id *)a < *(const hm_id *)b;
}

static size_t list_bodies(world_query *query, const hm_filter *filter, hm_id *ids, size_t capacity,
                          hm_error *error) {
    query->list = (hm_top_k){ids, capacity, sizeof *ids, id_is_lower, 0};
    bool asked =
        (capacity == 0 || hm_check_given(ids, "ids", error)) && run_query(query, filter, error);
    return asked ? hm_top_k_finish(&query->list) : 0;
}

/* A point on an edge belongs to the body that lies toward +x and +y, as with pixels. The step is
 * well over HM_TOUCH, and along no slope that a game is likely to have. */
static void consider_point(world_query *query, hm_placed body, hm_id id) {
    hm_pose stepped = pose_moved(query->shape.pose, vec(2e-4, 1.8274e-4));
    bool is_line = body.shape->has_thin && body.shape->form == FORM_CONVEX;
    if (hm_pair_overlaps(query->shape, body) ||
        (hm_pair_intersects(query->shape, body) &&
         (is_line || hm_pair_overlaps(placed(query->shape.shape, &stepped), body)))) {
        hm_top_k_offer(&query->list, &id);
    }
}

size_t hm_world_at_point(const hm_world *world, hm_vec point, const hm_filter *filter, hm_id *ids,
                         size_t capacity, hm_error *error) {
    world_query query = {.world = world, .consider = consider_point};
    return set_query_point(&query, point, "point", error)
               ? list_bodies(&query, filter, ids, capacity, error)
               : 0;
}

static void consider_overlap(world_query *query, hm_placed body, hm_id id) {
    if (hm_pair_overlaps(query->shape, body)) {
        hm_top_k_offer(&query->list, &id);
    }
}

size_t hm_world_overlapping(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                            const hm_filter *filter, hm_id *ids, size_t capacity, hm_error *error) {
    world_query query = {.world = world, .consider = consider_overlap};
    return set_query_shape(&query, shape, pose, error)
               ? list_bodies(&query, filter, ids, capacity, error)
               : 0;
}

static void consider_within(world_query *query, hm_placed body, hm_id id) {
    if (hm_pair_contains(query->shape, body)) {
        hm_top_k_offer(&query->list, &id);
    }
}

size_t hm_world_within(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                       const hm_filter *filter, hm_id *ids, size_t capacity, hm_error *error) {
    world_query query = {.world = world, .consider = consider_within};
    return set_query_shape(&query, shape, pose, error)
               ? list_bodies(&query, filter, ids, capacity, error)
               : 0;
}

/* ---- The nearest body ---- */

/* Makes a body the best so far if its time or distance beats the search's limit. */
static bool accept_if_best(world_query *query, hm_id id, double measure) {
    double limit = query->search.limit;
    if (query->best && (measure > limit || (measure == limit && id > query->best))) {
        return false;
    }
    query->best = id;
    query->search.limit = measure;
    return true;
}

static void consider_distance(world_query *query, hm_placed body, hm_id id) {
    /* The slack keeps rounding from hiding a tie. */
    double limit = query->search.limit + (query->best ? HM_TOUCH : 0);
    hm_distance_result result = {0};
    if (hm_pair_distance(query->shape, body, min_of(limit, HM_FAR), &result) &&
        accept_if_best(query, id, result.distance)) {
        query->distance = result;
    }
}

hm_id hm_world_nearest(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                       double limit, const hm_filter *filter, hm_distance_result *result,
                       hm_error *error) {
    world_query query = {.world = world,
                         .search = {.kind = QUERY_NEAREST, .limit = min_of(limit, HM_NO_LIMIT)},
                         .consider = consider_distance};
    if (!(limit >= 0)) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "limit is %g, and must be 0 or more", limit);
    }
    if (!set_query_shape(&query, shape, pose, error) || !run_query(&query, filter, error)) {
        return 0;
    }
    if (result) {
        *result = query.distance;
    }
    return query.best;
}

/* ---- Rays and sweeps ---- */

static void consider_first_hit(world_query *query, hm_placed body, hm_id id) {
    hm_hit hit;
    if (hm_pair_sweep(query->shape, query->search.move, body, &hit) &&
        accept_if_best(query, id, hit.time)) {
        query->hit = hit;
    }
}

static void consider_every_hit(world_query *query, hm_placed body, hm_id id) {
    hm_body_hit found = {.id = id};
    if (hm_pair_sweep(query->shape, query->search.move, body, &found.hit)) {
        hm_top_k_offer(&query->list, &found);
    }
}

static bool hit_is_earlier(const void *first, const void *second, const void *context) {
    (void)context;
    const hm_body_hit *a = first;
    const hm_body_hit *b = second;
    return a->hit.time != b->hit.time ? a->hit.time < b->hit.time : a->id < b->id;
}

static world_query cast_query(const hm_world *world, hm_vec move) {
    return (world_query){.world = world, .search = {.kind = QUERY_SWEEP, .move = move, .limit = 1}};
}

static hm_id find_first_hit(world_query *query, const hm_filter *filter, hm_hit *hit,
                            hm_error *error) {
    query->consider = consider_first_hit;
    if (!hm_check_move(query->search.move, "move", error) || !run_query(query, filter, error)) {
        return 0;
    }
    if (hit) {
        *hit = query->hit;
    }
    return query->best;
}

static size_t list_hits(world_query *query, const hm_filter *filter, hm_body_hit *hits,
                        size_t capacity, hm_error *error) {
    query->consider = consider_every_hit;
    query->list = (hm_top_k){hits, capacity, sizeof *hits, hit_is_earlier, 0};
    bool asked = hm_check_move(query->search.move, "move", error) &&
                 (capacity == 0 || hm_check_given(hits, "hits", error)) &&
                 run_query(query, filter, error);
    return asked ? hm_top_k_finish(&query->list) : 0;
}

hm_id hm_world_ray(const hm_world *world, hm_vec from, hm_vec move, const hm_filter *filter,
                   hm_hit *hit, hm_error *error) {
    world_query query = cast_query(world, move);
    return set_query_point(&query, from, "from", error) ? find_first_hit(&query, filter, hit, error)
                                                        : 0;
}

hm_id hm_world_sweep(const hm_world *world, const hm_shape *shape, const hm_pose *pose, hm_vec move,
                     const hm_filter *filter, hm_hit *hit, hm_error *error) {
    world_query query = cast_query(world, move);
    return set_query_shape(&query, shape, pose, error) ? find_first_hit(&query, filter, hit, error)
                                                       : 0;
}

size_t hm_world_ray_all(const hm_world *world, hm_vec from, hm_vec move, const hm_filter *filter,
                        hm_body_hit *hits, size_t capacity, hm_error *error) {
    world_query query = cast_query(world, move);
    return set_query_point(&query, from, "from", error)
               ? list_hits(&query, filter, hits, capacity, error)
               : 0;
}

size_t hm_world_sweep_all(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                          hm_vec move, const hm_filter *filter, hm_body_hit *hits, size_t capacity,
                          hm_error *error) {
    world_query query = cast_query(world, move);
    return set_query_shape(&query, shape, pose, error)
               ? list_hits(&query, filter, hits, capacity, error)
               : 0;
}
