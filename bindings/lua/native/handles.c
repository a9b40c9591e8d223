/* The Lua values that own the library's objects and a call's working memory. */
#include "binding.h"

#include <limits.h>

/* Lua 5.1 lacks this option, and answers it with -1. LuaJIT has it under the same headers. */
#ifndef LUA_GCISRUNNING
#define LUA_GCISRUNNING 9
#endif

handle *new_handle(lua_State *L, int type, void (*release)(void *object)) {
    handle *owner = lua_newuserdata(L, sizeof *owner);
    *owner = (handle){.release = release};
    lua_pushvalue(L, lua_upvalueindex(type));
    lua_setmetatable(L, -2);
    return owner;
}

handle *to_handle(lua_State *L, int index, int type) {
    handle *owner = lua_touserdata(L, index);
    if (!owner || !lua_getmetatable(L, index)) {
        return NULL;
    }
    bool matches = lua_rawequal(L, -1, lua_upvalueindex(type));
    lua_pop(L, 1);
    return matches ? owner : NULL;
}

handle *check_handle(lua_State *L, int index, int type, const char *name) {
    static const char *const expected[] = {
        [UP_SHAPE] = "a shape",
        [UP_WORLD] = "a world",
        [UP_SNAPSHOT] = "a snapshot",
        [UP_READER] = "a reader",
    };
    handle *owner = to_handle(L, index, type);
    if (!owner) {
        fail_type(L, index, name, expected[type]);
    }
    if (!owner->object) {
        fail(L, "%s has been collected", name);
    }
    return owner;
}

int collect_handle(lua_State *L) {
    for (int type = UP_SHAPE; type <= UP_POLYGONS; type++) {
        handle *owner = to_handle(L, 1, type);
        if (owner && owner->object) {
            owner->release(owner->object);
            owner->object = NULL;
        }
    }
    return 0;
}

void report_memory(lua_State *L, size_t bytes) {
    if (bytes >= 1024 && lua_gc(L, LUA_GCISRUNNING, 0) != 0) {
        lua_gc(L, LUA_GCSTEP, (int)(bytes / 1024));
    }
}

size_t shape_bytes(const hm_shape *shape) {
    const size_t bytes_a_shape = 256;
    size_t pixels = (size_t)hm_mask_width(shape) * (size_t)hm_mask_height(shape);
    return bytes_a_shape + pixels / CHAR_BIT +
           (size_t)hm_shape_member_count(shape) * sizeof(uint32_t);
}

void *new_scratch(lua_State *L, size_t count, size_t item_size) {
    if (count > INT_MAX / item_size) {
        fail(L, "a list of %f entries is too long", (double)count);
    }
    return lua_newuserdata(L, count * item_size);
}

hm_shape *check_shape(lua_State *L, int index, const char *name) {
    return check_handle(L, index, UP_SHAPE, name)->object;
}

static void release_shape(void *shape) {
    hm_shape_release(shape);
}

handle *new_shape_handle(lua_State *L) {
    return new_handle(L, UP_SHAPE, release_shape);
}

int own_shape(lua_State *L, handle *owner, hm_shape *shape) {
    owner->object = shape;
    lua_pushlightuserdata(L, shape);
    lua_rawget(L, lua_upvalueindex(UP_KNOWN_SHAPES));
    const handle *known = lua_touserdata(L, -1);
    if (known && known->object == shape) {
        lua_replace(L, -2);
        return 1;
    }
    lua_pop(L, 1);
    lua_pushlightuserdata(L, shape);
    lua_pushvalue(L, -2);
    lua_rawset(L, lua_upvalueindex(UP_KNOWN_SHAPES));
    return 1;
}

int return_shape(lua_State *L, handle *owner, hm_shape *shape, const hm_error *error) {
    if (!shape) {
        fail(L, "%s", error->message);
    }
    own_shape(L, owner, shape);
    report_memory(L, shape_bytes(shape));
    return 1;
}
