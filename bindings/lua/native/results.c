/* The library's results as Lua values. */
#include "binding.h"

void push_whole(lua_State *L, int64_t value) {
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(L, value);
#else
    lua_pushnumber(L, (lua_Number)value); /* lua_Integer may have only 32 bits. */
#endif
}

void push_ids(lua_State *L, const hm_id *ids, size_t count) {
    new_list(L, count);
    for (size_t i = 0; i < count; i++) {
        push_whole(L, (int64_t)ids[i]);
        set_entry(L, i);
    }
}

void set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

void set_whole(lua_State *L, const char *key, int64_t value) {
    push_whole(L, value);
    lua_setfield(L, -2, key);
}

void set_bool(lua_State *L, const char *key, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

void push_vec(lua_State *L, hm_vec vec) {
    lua_createtable(L, 0, 2);
    set_number(L, "x", vec.x);
    set_number(L, "y", vec.y);
}

void set_vec(lua_State *L, const char *key, hm_vec vec) {
    push_vec(L, vec);
    lua_setfield(L, -2, key);
}

void set_members(lua_State *L, int32_t member_a, int32_t member_b) {
    if (member_a != HM_NO_MEMBER) {
        set_whole(L, "member_a", (int64_t)member_a + 1);
    }
    if (member_b != HM_NO_MEMBER) {
        set_whole(L, "member_b", (int64_t)member_b + 1);
    }
}

void push_flat_vecs(lua_State *L, const hm_vec *vecs, size_t count) {
    new_list(L, 2 * count);
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(L, vecs[i].x);
        set_entry(L, 2 * i);
        lua_pushnumber(L, vecs[i].y);
        set_entry(L, 2 * i + 1);
    }
}

void push_polygon(lua_State *L, const hm_vec *corners, const size_t *ring_sizes,
                  size_t ring_count) {
    lua_createtable(L, 0, 2);
    push_flat_vecs(L, corners, ring_count ? ring_sizes[0] : 0);
    lua_setfield(L, -2, "corners");
    lua_newtable(L);
    for (size_t ring = 1; ring < ring_count; ring++) {
        corners += ring_sizes[ring - 1];
        push_flat_vecs(L, corners, ring_sizes[ring]);
        set_entry(L, ring - 1);
    }
    lua_setfield(L, -2, "holes");
}

void push_box(lua_State *L, hm_box box) {
    lua_createtable(L, 0, 4);
    set_number(L, "x", box.x);
    set_number(L, "y", box.y);
    set_number(L, "width", box.width);
    set_number(L, "height", box.height);
}

void push_region(lua_State *L, hm_region region) {
    lua_createtable(L, 0, 4);
    set_whole(L, "x", region.x);
    set_whole(L, "y", region.y);
    set_whole(L, "width", region.width);
    set_whole(L, "height", region.height);
}

void push_hit(lua_State *L, const hm_hit *hit) {
    lua_createtable(L, 0, 8);
    set_number(L, "time", hit->time);
    set_vec(L, "point", hit->point);
    set_vec(L, "normal", hit->normal);
    set_members(L, hit->member_a, hit->member_b);
    set_bool(L, "starts_overlapping", hit->starts_overlapping);
}

void push_distance(lua_State *L, const hm_distance_result *result) {
    lua_createtable(L, 0, 4);
    set_number(L, "distance", result->distance);
    set_vec(L, "on_a", result->on_a);
    set_vec(L, "on_b", result->on_b);
    set_members(L, result->member_a, result->member_b);
}

int return_bool(lua_State *L, bool value) {
    lua_pushboolean(L, value);
    return 1;
}

int return_whole(lua_State *L, int64_t value) {
    push_whole(L, value);
    return 1;
}

int return_none(lua_State *L, const hm_error *error) {
    check_error(L, error);
    lua_pushnil(L);
    return 1;
}
