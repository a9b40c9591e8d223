/* Reading single values and option tables. */
#include "binding.h"

#include <math.h>
#include <string.h>

#define LARGEST_ID 9007199254740991.0 /* 2^53 - 1 */
#define WORKING_SLOTS 32              /* more stack than any one call uses */

void fix_arguments(lua_State *L, int count) {
    luaL_checkstack(L, count + WORKING_SLOTS, NULL);
    lua_settop(L, count);
}

int absolute_index(lua_State *L, int index) {
    return index < 0 ? lua_gettop(L) + 1 + index : index;
}

double check_number(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TNUMBER) {
        fail_type(L, index, name, "a number");
    }
    return lua_tonumber(L, index);
}

double optional_number(lua_State *L, int index, const char *name, double fallback) {
    return lua_isnoneornil(L, index) ? fallback : check_number(L, index, name);
}

int64_t check_whole(lua_State *L, int index, const char *name, double low, double high) {
    double value = check_number(L, index, name);
    if (!(value >= low && value <= high) || (double)(int64_t)value != value) {
        bool is_whole = floor(value) == value;
        fail(L, "%s is %f, which is %s", name, value,
             is_whole ? "out of range" : "not a whole number");
    }
    return (int64_t)value;
}

int32_t check_int32(lua_State *L, int index, const char *name) {
    return (int32_t)check_whole(L, index, name, INT32_MIN, INT32_MAX);
}

uint32_t check_bits(lua_State *L, int index, const char *name) {
    return (uint32_t)check_whole(L, index, name, -(double)UINT32_MAX, UINT32_MAX);
}

hm_id check_id(lua_State *L, int index, const char *name) {
    return (hm_id)check_whole(L, index, name, 0, LARGEST_ID);
}

bool optional_bool(lua_State *L, int index, const char *name, bool fallback) {
    if (lua_isnoneornil(L, index)) {
        return fallback;
    }
    if (!lua_isboolean(L, index)) {
        fail_type(L, index, name, "true or false");
    }
    return lua_toboolean(L, index);
}

const char *check_string(lua_State *L, int index, const char *name, size_t *length) {
    if (lua_type(L, index) != LUA_TSTRING) {
        fail_type(L, index, name, "a string");
    }
    return lua_tolstring(L, index, length);
}

/* -1 if it is none of the words. */
static int32_t find_word(const char *words, const char *word, size_t length) {
    for (int32_t position = 0; *words; position++) {
        size_t span = strcspn(words, " ");
        if (span == length && memcmp(words, word, length) == 0) {
            return position;
        }
        words += span + (words[span] == ' ');
    }
    return -1;
}

int32_t check_choice(lua_State *L, int index, const char *name, const char *choices) {
    size_t length;
    const char *word = check_string(L, index, name, &length);
    int32_t position = find_word(choices, word, length);
    if (position < 0) {
        fail(L, "%s is \"%s\", but must be one of: %s", name, word, choices);
    }
    return position;
}

bool has_options(lua_State *L, int index, const char *keys) {
    if (lua_isnoneornil(L, index)) {
        return false;
    }
    if (!lua_istable(L, index)) {
        fail_type(L, index, "options", "a table");
    }
    index = absolute_index(L, index);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        check_choice(L, -2, "an option's name", keys);
    }
    return true;
}

bool push_field(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        return false;
    }
    return true;
}

double number_field(lua_State *L, int table, const char *key, double fallback) {
    lua_getfield(L, table, key);
    double value = optional_number(L, -1, key, fallback);
    lua_pop(L, 1);
    return value;
}

int32_t int32_field(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    int32_t value = lua_isnil(L, -1) ? 0 : check_int32(L, -1, key);
    lua_pop(L, 1);
    return value;
}

uint32_t bits_field(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    uint32_t value = lua_isnil(L, -1) ? 0 : check_bits(L, -1, key);
    lua_pop(L, 1);
    return value;
}

bool bool_field(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    bool value = optional_bool(L, -1, key, false);
    lua_pop(L, 1);
    return value;
}

hm_vec vec_field(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    hm_vec value = lua_isnil(L, -1) ? (hm_vec){0, 0} : check_vec(L, -1, key);
    lua_pop(L, 1);
    return value;
}

/* Pushes the numbers of a record such as {x = 1, y = 2}, which may also be written {1, 2}. */
static void push_record(lua_State *L, int index, const char *name, const char *const *keys,
                        int count) {
    if (!lua_istable(L, index)) {
        fail_type(L, index, name, "a table");
    }
    index = absolute_index(L, index);
    for (int i = 0; i < count; i++) {
        if (!push_field(L, index, keys[i])) {
            lua_rawgeti(L, index, i + 1);
        }
        if (lua_type(L, -1) != LUA_TNUMBER) {
            fail(L, "%s.%s must be a number, not %s", name, keys[i], luaL_typename(L, -1));
        }
    }
}

static const char *const box_keys[] = {"x", "y", "width", "height"};

hm_vec check_vec(lua_State *L, int index, const char *name) {
    push_record(L, index, name, box_keys, 2);
    hm_vec vec = {lua_tonumber(L, -2), lua_tonumber(L, -1)};
    lua_pop(L, 2);
    return vec;
}

hm_vec take_vec(lua_State *L, int *index, const char *name) {
    int at = (*index)++;
    if (lua_type(L, at) != LUA_TNUMBER) {
        return check_vec(L, at, name);
    }
    return (hm_vec){lua_tonumber(L, at), check_number(L, (*index)++, "y")};
}

hm_box check_box(lua_State *L, int index, const char *name) {
    push_record(L, index, name, box_keys, 4);
    hm_box box = {lua_tonumber(L, -4), lua_tonumber(L, -3), lua_tonumber(L, -2),
                  lua_tonumber(L, -1)};
    lua_pop(L, 4);
    return box;
}

hm_disc check_disc(lua_State *L, int index, const char *name) {
    static const char *const keys[] = {"x", "y", "radius"};
    push_record(L, index, name, keys, 3);
    hm_disc disc = {lua_tonumber(L, -3), lua_tonumber(L, -2), lua_tonumber(L, -1)};
    lua_pop(L, 3);
    return disc;
}

const hm_region *optional_region(lua_State *L, int index, hm_region *region) {
    if (lua_isnoneornil(L, index)) {
        return NULL;
    }
    push_record(L, index, "region", box_keys, 4);
    region->x = check_int32(L, -4, "region.x");
    region->y = check_int32(L, -3, "region.y");
    region->width = check_int32(L, -2, "region.width");
    region->height = check_int32(L, -1, "region.height");
    lua_pop(L, 4);
    return region;
}
