/* Asking a world which bodies are at or near a place. */
#include "binding.h"

typedef struct {
    const hm_world *world;
    const hm_shape *shape;
    hm_pose pose;
    hm_vec point;
    query_filter filter;
} place_query;

static size_t list_bodies(void *context, void *ids, size_t capacity, hm_error *error) {
    const place_query *q = context;
    return hm_world_bodies(q->world, ids, capacity, error);
}

static size_t list_at_point(void *context, void *ids, size_t capacity, hm_error *error) {
    const place_query *q = context;
    return hm_world_at_point(q->world, q->point, &q->filter.filter, ids, capacity, error);
}

static size_t list_overlapping(void *context, void *ids, size_t capacity, hm_error *error) {
    const place_query *q = context;
    return hm_world_overlapping(q->world, q->shape, &q->pose, &q->filter.filter, ids, capacity,
                                error);
}

static size_t list_within(void *context, void *ids, size_t capacity, hm_error *error) {
    const place_query *q = context;
    return hm_world_within(q->world, q->shape, &q->pose, &q->filter.filter, ids, capacity, error);
}

static int return_ids(lua_State *L, list_call *call, place_query *q) {
    size_t count;
    const hm_id *ids = read_listed(L, call, q, sizeof *ids, &count);
    check_filter(&q->filter);
    push_ids(L, ids, count);
    return 1;
}

/* Reads (world, shape, pose, ..., filter). */
static void read_shape_query(lua_State *L, int filter, place_query *q) {
    fix_arguments(L, filter);
    q->world = check_world(L);
    q->shape = check_shape(L, 2, "shape");
    q->pose = check_pose(L, 3, "pose");
    read_filter(L, filter, &q->filter);
}

static int world_bodies(lua_State *L) {
    return return_ids(L, list_bodies, &(place_query){.world = check_world(L)});
}

static int world_at_point(lua_State *L) {
    fix_arguments(L, 4);
    place_query q = {.world = check_world(L)};
    int next = 2;
    q.point = take_vec(L, &next, "point");
    read_filter(L, next, &q.filter);
    return return_ids(L, list_at_point, &q);
}

static int world_overlapping(lua_State *L) {
    place_query q;
    read_shape_query(L, 4, &q);
    return return_ids(L, list_overlapping, &q);
}

static int world_within(lua_State *L) {
    place_query q;
    read_shape_query(L, 4, &q);
    return return_ids(L, list_within, &q);
}

static int world_nearest(lua_State *L) {
    place_query q;
    read_shape_query(L, 5, &q);
    double limit = optional_number(L, 4, "limit", HM_NO_LIMIT);
    hm_distance_result result;
    hm_error error = {0};
    hm_id id =
        hm_world_nearest(q.world, q.shape, &q.pose, limit, &q.filter.filter, &result, &error);
    check_filter(&q.filter);
    if (!id) {
        return return_none(L, &error);
    }
    push_distance(L, &result);
    set_body(L, "id", "user", id);
    return 1;
}

static int world_nearest_k(lua_State *L) {
    place_query q;
    read_shape_query(L, 6, &q);
    size_t k = (size_t)check_whole(L, 4, "k", 0, INT32_MAX);
    double limit = optional_number(L, 5, "limit", HM_NO_LIMIT);
    size_t body_count = hm_world_body_count(q.world);
    k = k < body_count ? k : body_count;
    hm_body_distance *found = new_scratch(L, k, sizeof *found);
    hm_error error = {0};
    size_t count =
        hm_world_nearest_k(q.world, q.shape, &q.pose, limit, &q.filter.filter, found, k, &error);
    check_filter(&q.filter);
    check_error(L, &error);
    new_list(L, count);
    for (size_t i = 0; i < count; i++) {
        push_distance(L, &found[i].result);
        set_body(L, "id", "user", found[i].id);
        set_entry(L, i);
    }
    return 1;
}

static int world_sync(lua_State *L) {
    hm_error error = {0};
    hm_world_sync(check_world(L), &error);
    check_error(L, &error);
    return 0;
}

const luaL_Reg world_query_methods[] = {
    {"bodies", world_bodies},
    {"at_point", world_at_point},
    {"overlapping", world_overlapping},
    {"within", world_within},
    {"nearest", world_nearest},
    {"nearest_k", world_nearest_k},
    {"sync", world_sync},
    {NULL, NULL},
};
