/* Visibility polygons and outlines, as flat lists of numbers for love.graphics. */
#include "binding.h"

typedef struct {
    const hm_world *world; /* NULL: the question is about the shape */
    const hm_shape *shape;
    hm_pose pose;
    query_filter filter;
    hm_vec eye;
    double radius;
    hm_sight_options options;
} sight_query;

static size_t list_fan(void *context, void *fan, size_t capacity, hm_error *error) {
    const sight_query *q = context;
    return q->world
               ? hm_world_sight(q->world, q->eye, q->radius, &q->options, &q->filter.filter, fan,
                                capacity, error)
               : hm_sight(q->eye, q->radius, q->shape, &q->pose, &q->options, fan, capacity, error);
}

static int return_fan(lua_State *L, sight_query *q, int options) {
    q->options.size = sizeof q->options;
    if (has_options(L, options, "direction spread tolerance")) {
        q->options.direction = number_field(L, options, "direction", 0);
        q->options.spread = number_field(L, options, "spread", 0);
        q->options.tolerance = number_field(L, options, "tolerance", 0);
    }
    size_t count;
    const hm_vec *fan = read_listed(L, list_fan, q, sizeof *fan, &count);
    check_filter(&q->filter);
    push_flat_vecs(L, fan, count);
    return 1;
}

static int sight(lua_State *L) {
    sight_query q = {0};
    int next = 1;
    q.eye = take_vec(L, &next, "eye");
    q.radius = check_number(L, next++, "radius");
    q.shape = check_shape(L, next++, "shape");
    q.pose = check_pose(L, next++, "pose");
    return return_fan(L, &q, next);
}

static int world_sight(lua_State *L) {
    fix_arguments(L, 6);
    sight_query q = {.world = check_world(L)};
    int next = 2;
    q.eye = take_vec(L, &next, "eye");
    q.radius = check_number(L, next++, "radius");
    read_filter(L, next + 1, &q.filter);
    return return_fan(L, &q, next);
}

typedef struct {
    const hm_world *world;
    const hm_shape *shape;
    hm_pose pose;
    query_filter filter;
    bool has_view;
    hm_box view;
    double tolerance;
} edge_query;

/* Reads (view, tolerance). */
static void check_view(lua_State *L, int index, edge_query *q) {
    q->has_view = !lua_isnoneornil(L, index);
    if (q->has_view) {
        q->view = check_box(L, index, "view");
    }
    q->tolerance = optional_number(L, index + 1, "tolerance", 0);
}

static size_t list_shape_edges(void *context, void *edges, size_t capacity, hm_error *error) {
    const edge_query *q = context;
    return hm_shape_edges(q->shape, &q->pose, q->has_view ? &q->view : NULL, q->tolerance, edges,
                          capacity, error);
}

static size_t list_world_edges(void *context, void *edges, size_t capacity, hm_error *error) {
    const edge_query *q = context;
    return hm_world_edges(q->world, q->has_view ? &q->view : NULL, q->tolerance, &q->filter.filter,
                          edges, capacity, error);
}

static void set_edge(lua_State *L, size_t position, const hm_edge *edge) {
    const double numbers[] = {edge->from.x, edge->from.y, edge->to.x, edge->to.y};
    for (size_t k = 0; k < 4; k++) {
        lua_pushnumber(L, numbers[k]);
        set_entry(L, 4 * position + k);
    }
}

static int shape_edges(lua_State *L) {
    edge_query q = {.shape = check_shape(L, 1, "self")};
    q.pose = check_pose(L, 2, "pose");
    check_view(L, 3, &q);
    size_t count;
    const hm_edge *edges = read_listed(L, list_shape_edges, &q, sizeof *edges, &count);
    new_list(L, 4 * count);
    for (size_t i = 0; i < count; i++) {
        set_edge(L, i, &edges[i]);
    }
    return 1;
}

static int world_edges(lua_State *L) {
    fix_arguments(L, 4);
    edge_query q = {.world = check_world(L)};
    check_view(L, 2, &q);
    read_filter(L, 4, &q.filter);
    size_t count;
    const hm_body_edge *edges = read_listed(L, list_world_edges, &q, sizeof *edges, &count);
    check_filter(&q.filter);
    lua_newtable(L);
    for (size_t i = 0, body = 0; i < count; body++) {
        size_t first = i;
        lua_createtable(L, 0, 3);
        set_body(L, "id", "user", edges[first].id);
        lua_newtable(L);
        for (; i < count && edges[i].id == edges[first].id; i++) {
            set_edge(L, i - first, &edges[i].edge);
        }
        lua_setfield(L, -2, "edges");
        set_entry(L, body);
    }
    return 1;
}

const luaL_Reg sight_functions[] = {{"sight", sight}, {NULL, NULL}};

const luaL_Reg sight_shape_methods[] = {{"edges", shape_edges}, {NULL, NULL}};

const luaL_Reg sight_world_methods[] = {
    {"sight", world_sight},
    {"edges", world_edges},
    {NULL, NULL},
};
