/* Shapes and worlds as strings. */
#include "binding.h"

static size_t write_shape(void *shape, void *bytes, size_t capacity, hm_error *error) {
    return hm_shape_to_bytes(shape, bytes, capacity, error);
}

static size_t write_world(void *world, void *bytes, size_t capacity, hm_error *error) {
    return hm_world_to_bytes(world, bytes, capacity, error);
}

static size_t list_bodies(void *world, void *ids, size_t capacity, hm_error *error) {
    return hm_world_bodies(world, ids, capacity, error);
}

static int return_bytes(lua_State *L, list_call *write, void *object) {
    size_t size;
    const char *bytes = read_listed(L, write, object, 1, &size);
    lua_pushlstring(L, bytes, size);
    return 1;
}

static int shape_to_bytes(lua_State *L) {
    return return_bytes(L, write_shape, check_shape(L, 1, "self"));
}

static int world_to_bytes(lua_State *L) {
    return return_bytes(L, write_world, check_world(L));
}

static int shape_from_bytes(lua_State *L) {
    size_t size;
    const char *bytes = check_string(L, 1, "bytes", &size);
    handle *owner = new_shape_handle(L);
    hm_error error = {0};
    return return_shape(L, owner, hm_shape_from_bytes(bytes, size, &error), &error);
}

static int world_from_bytes(lua_State *L) {
    size_t size, count;
    const char *bytes = check_string(L, 1, "bytes", &size);
    hm_world_options options;
    handle *owner = new_world_handle(L, 2, &options);
    int world = lua_gettop(L);
    hm_error error = {0};
    owner->object = hm_world_from_bytes(bytes, size, &options, &error);
    check_error(L, &error);
    const hm_id *ids = read_listed(L, list_bodies, owner->object, sizeof *ids, &count);
    for (size_t i = 0; i < count; i++) {
        hm_body body;
        if (hm_world_body(owner->object, ids[i], &body, NULL) && body.user != 0) {
            push_whole(L, (int64_t)body.user);
            store_user(L, world, ids[i], -1);
            lua_pop(L, 1);
        }
    }
    lua_settop(L, world);
    report_memory(L, size);
    return 1;
}

const luaL_Reg bytes_functions[] = {
    {"shape_from_bytes", shape_from_bytes},
    {"world_from_bytes", world_from_bytes},
    {NULL, NULL},
};

const luaL_Reg bytes_shape_methods[] = {{"to_bytes", shape_to_bytes}, {NULL, NULL}};

const luaL_Reg bytes_world_methods[] = {{"to_bytes", world_to_bytes}, {NULL, NULL}};
