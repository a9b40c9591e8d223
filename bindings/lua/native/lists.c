/* Between Lua's lists and C's arrays. */
#include "binding.h"

#include <limits.h>
#include <string.h>

#define FIRST_TRY_BYTES 32768 /* holds most lists, so that their call runs only once */

size_t check_list(lua_State *L, int index, const char *name) {
    if (!lua_istable(L, index)) {
        fail_type(L, index, name, "a list");
    }
    size_t count = lua_rawlen(L, index);
    if (count >= INT_MAX) {
        fail(L, "%s is too long", name);
    }
    return count;
}

void push_entry(lua_State *L, int list, size_t position) {
    lua_rawgeti(L, list, (int)position + 1);
}

void set_entry(lua_State *L, size_t position) {
    lua_rawseti(L, -2, (int)position + 1);
}

void new_list(lua_State *L, size_t count) {
    lua_createtable(L, (int)count, 0);
}

static void check_count(lua_State *L, const char *name, size_t count, size_t expected) {
    if (count != expected) {
        fail(L, "%s has %d entries, but needs %d", name, (int)count, (int)expected);
    }
}

/* Pushes an entry, which must be of the given type. */
static void push_typed_entry(lua_State *L, int list, size_t position, const char *name, int type) {
    push_entry(L, list, position);
    if (lua_type(L, -1) != type) {
        fail(L, "%s[%d] must be a %s, not %s", name, (int)position + 1, lua_typename(L, type),
             luaL_typename(L, -1));
    }
}

static double number_entry(lua_State *L, int list, size_t position, const char *name) {
    push_typed_entry(L, list, position, name, LUA_TNUMBER);
    double value = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return value;
}

static bool is_flat(lua_State *L, int list) {
    push_entry(L, list, 0);
    bool flat = lua_type(L, -1) == LUA_TNUMBER;
    lua_pop(L, 1);
    return flat;
}

size_t count_vecs(lua_State *L, int index, const char *name) {
    size_t count = check_list(L, index, name);
    if (!is_flat(L, index)) {
        return count;
    }
    if (count % 2 != 0) {
        fail(L, "%s has %d numbers, but each point needs 2", name, (int)count);
    }
    return count / 2;
}

void copy_vecs(lua_State *L, int index, const char *name, hm_vec *vecs, size_t count) {
    index = absolute_index(L, index);
    check_count(L, name, count_vecs(L, index, name), count);
    bool flat = is_flat(L, index);
    for (size_t i = 0; i < count; i++) {
        if (flat) {
            vecs[i].x = number_entry(L, index, 2 * i, name);
            vecs[i].y = number_entry(L, index, 2 * i + 1, name);
        } else {
            push_typed_entry(L, index, i, name, LUA_TTABLE);
            vecs[i] = check_vec(L, -1, name);
            lua_pop(L, 1);
        }
    }
}

hm_vec *read_vecs(lua_State *L, int index, const char *name, size_t count) {
    hm_vec *vecs = new_scratch(L, count, sizeof *vecs);
    copy_vecs(L, index, name, vecs, count);
    return vecs;
}

hm_pose *read_poses(lua_State *L, int index, const char *name, size_t count) {
    if (lua_isnoneornil(L, index)) {
        return NULL;
    }
    size_t length = check_list(L, index, name);
    hm_pose *poses = new_scratch(L, count, sizeof *poses);
    if (!is_flat(L, index)) {
        check_count(L, name, length, count);
        for (size_t i = 0; i < count; i++) {
            push_entry(L, index, i);
            poses[i] = check_pose(L, -1, name);
            lua_pop(L, 1);
        }
        return poses;
    }
    if (length != 2 * count && length != 6 * count) {
        fail(L, "%s has %d numbers, but needs 2 or 6 for each of %d", name, (int)length,
             (int)count);
    }
    size_t first_given = length == 2 * count ? 4 : 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        double n[6] = {1, 0, 0, 1, 0, 0};
        for (size_t k = first_given; k < 6; k++) {
            n[k] = number_entry(L, index, next++, name);
        }
        poses[i] = (hm_pose){n[0], n[1], n[2], n[3], n[4], n[5]};
    }
    return poses;
}

hm_id *read_ids(lua_State *L, int index, const char *name, size_t count) {
    check_count(L, name, check_list(L, index, name), count);
    hm_id *ids = new_scratch(L, count, sizeof *ids);
    for (size_t i = 0; i < count; i++) {
        push_typed_entry(L, index, i, name, LUA_TNUMBER);
        ids[i] = check_id(L, -1, "an id");
        lua_pop(L, 1);
    }
    return ids;
}

double *read_numbers(lua_State *L, int index, const char *name, size_t count) {
    check_count(L, name, check_list(L, index, name), count);
    double *numbers = new_scratch(L, count, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = number_entry(L, index, i, name);
    }
    return numbers;
}

const hm_shape **read_shapes(lua_State *L, int index, const char *name, size_t count) {
    const hm_shape **shapes = new_scratch(L, count, sizeof *shapes);
    if (!lua_istable(L, index)) {
        const hm_shape *shape = check_shape(L, index, name);
        for (size_t i = 0; i < count; i++) {
            shapes[i] = shape;
        }
        return shapes;
    }
    check_count(L, name, check_list(L, index, name), count);
    new_list(L, count); /* A copy keeps the shapes alive even if Lua code empties the list. */
    for (size_t i = 0; i < count; i++) {
        push_entry(L, index, i);
        if (!to_handle(L, -1, UP_SHAPE)) {
            fail(L, "%s[%d] must be a shape, not %s", name, (int)i + 1, luaL_typename(L, -1));
        }
        shapes[i] = check_shape(L, -1, name);
        set_entry(L, i);
    }
    return shapes;
}

void *read_listed(lua_State *L, list_call *call, void *context, size_t item_size, size_t *count) {
    _Alignas(double) unsigned char first_try[FIRST_TRY_BYTES];
    hm_error error = {0};
    *count = call(context, first_try, sizeof first_try / item_size, &error);
    check_error(L, &error);
    if (*count <= sizeof first_try / item_size) {
        return memcpy(new_scratch(L, *count, item_size), first_try, *count * item_size);
    }
    for (;;) { /* An `accept` function may answer differently each time. */
        size_t capacity = *count;
        void *items = new_scratch(L, capacity, item_size);
        *count = call(context, items, capacity, &error);
        check_error(L, &error);
        if (*count <= capacity) {
            return items;
        }
        lua_pop(L, 1);
    }
}
