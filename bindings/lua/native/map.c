/* The cells of a map that a reader has loaded. Each call starts with (reader, path). */
#include "binding.h"

static const hm_map *check_map(lua_State *L) {
    hm_error error = {0};
    const hm_map *map = hm_reader_map(check_reader(L), check_string(L, 2, "path", NULL), &error);
    check_error(L, &error);
    return map;
}

/* Argument 3 is a layer's name, path or index. */
static const hm_layer *check_layer(lua_State *L) {
    const hm_map *map = check_map(L);
    if (lua_type(L, 3) == LUA_TNUMBER) {
        return hm_map_layer(map,
                            (int32_t)check_whole(L, 3, "layer", 1, hm_map_layer_count(map)) - 1);
    }
    hm_error error = {0};
    const hm_layer *layer = hm_map_find_layer(map, check_string(L, 3, "layer", NULL), &error);
    if (!layer) {
        fail(L, "%s", error.message);
    }
    return layer;
}

static void push_cell(lua_State *L, const hm_cell *cell) {
    lua_createtable(L, 0, 4);
    set_whole(L, "column", cell->column);
    set_whole(L, "row", cell->row);
    set_whole(L, "tile", cell->tile);
    set_whole(L, "flips", cell->flips);
}

static int map_layer_index(lua_State *L) {
    return return_whole(L, (int64_t)check_layer(L)->index + 1);
}

static int map_object_index(lua_State *L) {
    const hm_layer *layer = check_layer(L);
    if (lua_type(L, 4) == LUA_TNUMBER) {
        return return_whole(L, check_whole(L, 4, "object", 1, layer->object_count));
    }
    hm_error error = {0};
    const hm_object *object =
        hm_layer_find_object(layer, check_string(L, 4, "object", NULL), &error);
    if (!object) {
        fail(L, "%s", error.message);
    }
    return return_whole(L, (int64_t)object->index + 1);
}

static int map_cell_box(lua_State *L) {
    int32_t column = check_int32(L, 3, "column");
    int32_t row = check_int32(L, 4, "row");
    push_box(L, hm_map_cell_box(check_map(L), column, row));
    return 1;
}

static int map_get(lua_State *L) {
    int32_t column = check_int32(L, 4, "column");
    int32_t row = check_int32(L, 5, "row");
    return return_whole(L, hm_layer_get(check_layer(L), column, row));
}

static int map_trace(lua_State *L) {
    const hm_layer *layer = check_layer(L);
    const hm_shape *shape = check_shape(L, 4, "shape");
    int32_t member = HM_NO_MEMBER;
    if (!lua_isnoneornil(L, 5)) {
        member = (int32_t)check_whole(L, 5, "member", 1, hm_shape_member_count(shape)) - 1;
    }
    hm_vec point = take_vec(L, &(int){6}, "point");
    hm_cell cell;
    hm_error error = {0};
    if (!hm_layer_trace(layer, shape, member, point, &cell, &error)) {
        return return_none(L, &error);
    }
    push_cell(L, &cell);
    return 1;
}

typedef struct {
    const hm_layer *layer;
    const hm_shape *shape, *b;
    hm_pose at_b;
} cell_query;

static size_t list_cells(void *context, void *cells, size_t capacity, hm_error *error) {
    const cell_query *q = context;
    return hm_layer_overlapping(q->layer, q->shape, q->b, &q->at_b, cells, capacity, error);
}

static int map_overlapping(lua_State *L) {
    cell_query q = {.layer = check_layer(L)};
    q.shape = check_shape(L, 4, "shape");
    q.b = check_shape(L, 5, "b");
    q.at_b = check_pose(L, 6, "at_b");
    size_t count;
    const hm_cell *cells = read_listed(L, list_cells, &q, sizeof *cells, &count);
    new_list(L, count);
    for (size_t i = 0; i < count; i++) {
        push_cell(L, &cells[i]);
        set_entry(L, i);
    }
    return 1;
}

const luaL_Reg map_methods[] = {
    {"layer_index", map_layer_index},
    {"object_index", map_object_index},
    {"cell_box", map_cell_box},
    {"get", map_get},
    {"trace", map_trace},
    {"overlapping", map_overlapping},
    {NULL, NULL},
};
