/* Any Lua value as a body's user value.
 *
 * A world's userdata holds two tables from ids to values: one for its bodies, and one for removed
 * bodies that its pairs or events still name. A snapshot holds the same two, and the world copies
 * them before it next writes. Nothing is in the registry, so cycles are collected as usual. */
#include "binding.h"

#define LARGEST_STORED_USER 9007199254740991.0 /* 2^53 - 1 */

enum {
    LIVE = 1,
    RETIRED = 2
};

static void push_users(lua_State *L, int owner, int which) {
    lua_getuservalue(L, owner);
    lua_rawgeti(L, -1, which);
    lua_replace(L, -2);
}

/* Pops the new table. */
static void replace_users(lua_State *L, int owner, int which) {
    lua_getuservalue(L, owner);
    lua_insert(L, -2);
    lua_rawseti(L, -2, which);
    lua_pop(L, 1);
}

void init_users(lua_State *L, int world) {
    new_list(L, RETIRED);
    for (int which = LIVE; which <= RETIRED; which++) {
        lua_newtable(L);
        lua_rawseti(L, -2, which);
    }
    lua_setuservalue(L, world);
}

void share_users(lua_State *L, int from, int to) {
    for (int which = LIVE; which <= RETIRED; which++) {
        push_users(L, from, which);
        replace_users(L, to, which);
    }
    ((handle *)lua_touserdata(L, from))->shares_users = true;
    ((handle *)lua_touserdata(L, to))->shares_users = true;
}

static void unshare_users(lua_State *L, int world) {
    handle *owner = lua_touserdata(L, world);
    if (!owner->shares_users) {
        return;
    }
    for (int which = LIVE; which <= RETIRED; which++) {
        lua_createtable(L, 0, which == LIVE ? (int)hm_world_body_count(owner->object) : 0);
        push_users(L, world, which);
        for (lua_pushnil(L); lua_next(L, -2);) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
            lua_rawset(L, -5);
        }
        lua_pop(L, 1);
        replace_users(L, world, which);
    }
    owner->shares_users = false;
}

static void push_user_from(lua_State *L, int which, hm_id id) {
    push_users(L, 1, which);
    push_whole(L, (int64_t)id);
    lua_rawget(L, -2);
    lua_replace(L, -2);
}

/* Pops the value. */
static void put_user(lua_State *L, int world, int which, hm_id id) {
    unshare_users(L, world);
    push_users(L, world, which);
    push_whole(L, (int64_t)id);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

uint64_t stored_user(lua_State *L, int index) {
    double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : 0;
    bool fits = value >= 0 && value <= LARGEST_STORED_USER && (double)(uint64_t)value == value;
    return fits ? (uint64_t)value : 0;
}

void store_user(lua_State *L, int world, hm_id id, int index) {
    lua_pushvalue(L, index);
    put_user(L, world, LIVE, id);
}

void push_user(lua_State *L, hm_id id) {
    push_user_from(L, LIVE, id);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        push_user_from(L, RETIRED, id);
    }
}

void set_body(lua_State *L, const char *id_key, const char *user_key, hm_id id) {
    set_whole(L, id_key, (int64_t)id);
    push_user(L, id);
    lua_setfield(L, -2, user_key);
}

void push_body_hit(lua_State *L, const hm_body_hit *hit) {
    push_hit(L, &hit->hit);
    set_body(L, "id", "user", hit->id);
}

void retire_user(lua_State *L, hm_id id) {
    push_user_from(L, LIVE, id);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        return;
    }
    put_user(L, 1, RETIRED, id);
    lua_pushnil(L);
    put_user(L, 1, LIVE, id);
}

/* Copies a retired value, if there is one, to the table on top. */
static void keep_retired(lua_State *L, hm_id id) {
    push_whole(L, (int64_t)id);
    push_user_from(L, RETIRED, id);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 2);
    } else {
        lua_rawset(L, -3);
    }
}

/* After an update, a removed body is named only where one of its contacts ends. */
void release_retired_users(lua_State *L, const hm_world *world) {
    int top = lua_gettop(L);
    push_users(L, 1, RETIRED);
    lua_pushnil(L);
    if (lua_next(L, -2)) {
        static const int32_t kinds[] = {HM_EVENT_ENDED, HM_EVENT_EXITED};
        lua_newtable(L);
        for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
            size_t count = 0;
            const hm_event *events = hm_world_events(world, kinds[k], &count);
            for (size_t i = 0; i < count; i++) {
                keep_retired(L, events[i].a);
                keep_retired(L, events[i].b);
            }
        }
        replace_users(L, 1, RETIRED);
    }
    lua_settop(L, top);
}
