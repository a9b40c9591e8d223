/* Rays and sweeps through a world. */
#include "binding.h"

typedef struct {
    const hm_world *world;
    const hm_shape *shape; /* NULL for a ray */
    hm_pose pose;
    hm_vec from, move;
    query_filter filter;
} cast;

static void read_ray(lua_State *L, cast *c) {
    fix_arguments(L, 6);
    *c = (cast){.world = check_world(L)};
    int next = 2;
    c->from = take_vec(L, &next, "from");
    c->move = take_vec(L, &next, "move");
    read_filter(L, next, &c->filter);
}

static void read_sweep(lua_State *L, cast *c) {
    fix_arguments(L, 6);
    *c = (cast){.world = check_world(L)};
    c->shape = check_shape(L, 2, "shape");
    c->pose = check_pose(L, 3, "pose");
    int next = 4;
    c->move = take_vec(L, &next, "move");
    read_filter(L, next, &c->filter);
}

static int return_first_hit(lua_State *L, const cast *c) {
    const hm_filter *filter = &c->filter.filter;
    hm_body_hit first;
    hm_error error = {0};
    first.id =
        c->shape ? hm_world_sweep(c->world, c->shape, &c->pose, c->move, filter, &first.hit, &error)
                 : hm_world_ray(c->world, c->from, c->move, filter, &first.hit, &error);
    check_filter(&c->filter);
    if (!first.id) {
        return return_none(L, &error);
    }
    push_body_hit(L, &first);
    return 1;
}

/* A miss is false, so that the list has no holes. */
static void push_body_hits(lua_State *L, const hm_body_hit *hits, size_t count) {
    new_list(L, count);
    for (size_t i = 0; i < count; i++) {
        if (hits[i].id) {
            push_body_hit(L, &hits[i]);
        } else {
            lua_pushboolean(L, false);
        }
        set_entry(L, i);
    }
}

static size_t list_hits(void *context, void *hits, size_t capacity, hm_error *error) {
    const cast *c = context;
    const hm_filter *filter = &c->filter.filter;
    return c->shape ? hm_world_sweep_all(c->world, c->shape, &c->pose, c->move, filter, hits,
                                         capacity, error)
                    : hm_world_ray_all(c->world, c->from, c->move, filter, hits, capacity, error);
}

static int return_all_hits(lua_State *L, cast *c) {
    size_t count;
    const hm_body_hit *hits = read_listed(L, list_hits, c, sizeof *hits, &count);
    check_filter(&c->filter);
    push_body_hits(L, hits, count);
    return 1;
}

static int world_ray(lua_State *L) {
    cast c;
    read_ray(L, &c);
    return return_first_hit(L, &c);
}

static int world_sweep(lua_State *L) {
    cast c;
    read_sweep(L, &c);
    return return_first_hit(L, &c);
}

static int world_ray_all(lua_State *L) {
    cast c;
    read_ray(L, &c);
    return return_all_hits(L, &c);
}

static int world_sweep_all(lua_State *L) {
    cast c;
    read_sweep(L, &c);
    return return_all_hits(L, &c);
}

static int world_ray_any(lua_State *L) {
    cast c;
    read_ray(L, &c);
    hm_error error = {0};
    bool hits = hm_world_ray_any(c.world, c.from, c.move, &c.filter.filter, &error);
    check_filter(&c.filter);
    check_error(L, &error);
    return return_bool(L, hits);
}

/* What both batches end with: (..., moves, filter). */
typedef struct {
    hm_world *world;
    size_t count;
    const hm_vec *moves;
    const hm_id *skips;
    query_filter filter;
    hm_body_hit *hits;
    hm_error error;
} cast_batch;

static void read_batch(lua_State *L, int moves, cast_batch *b) {
    int filter = moves + 1;
    fix_arguments(L, filter);
    *b = (cast_batch){.world = check_world_to_change(L)};
    b->count = count_vecs(L, moves, "moves");
    b->moves = read_vecs(L, moves, "moves", b->count);
    b->hits = new_scratch(L, b->count, sizeof *b->hits);
    read_filter_with_keys(L, filter, FILTER_KEYS " skips", &b->filter);
    if (!lua_isnil(L, filter) && push_field(L, filter, "skips")) {
        b->skips = read_ids(L, lua_gettop(L), "skips", b->count);
    }
    if (b->filter.accept && check_handle(L, 1, UP_WORLD, "self")->threaded) {
        fail(L, "a batch cannot call accept in a world with threads");
    }
}

static int return_batch(lua_State *L, const cast_batch *b, size_t hit_count) {
    check_filter(&b->filter);
    check_list_error(L, &b->error);
    push_body_hits(L, b->hits, b->count);
    push_whole(L, (int64_t)hit_count);
    return 2;
}

static int world_ray_batch(lua_State *L) {
    cast_batch b;
    read_batch(L, 3, &b);
    const hm_vec *starts = read_vecs(L, 2, "starts", b.count);
    size_t hit_count = hm_world_ray_batch(b.world, starts, b.moves, b.skips, b.count,
                                          &b.filter.filter, b.hits, &b.error);
    return return_batch(L, &b, hit_count);
}

static int world_sweep_batch(lua_State *L) {
    cast_batch b;
    read_batch(L, 4, &b);
    const hm_shape **shapes = read_shapes(L, 2, "shapes", b.count);
    const hm_pose *poses = read_poses(L, 3, "poses", b.count);
    size_t hit_count = hm_world_sweep_batch(b.world, shapes, poses, b.moves, b.skips, b.count,
                                            &b.filter.filter, b.hits, &b.error);
    return return_batch(L, &b, hit_count);
}

const luaL_Reg world_cast_methods[] = {
    {"ray", world_ray},
    {"ray_any", world_ray_any},
    {"ray_all", world_ray_all},
    {"ray_batch", world_ray_batch},
    {"sweep", world_sweep},
    {"sweep_all", world_sweep_all},
    {"sweep_batch", world_sweep_batch},
    {NULL, NULL},
};
