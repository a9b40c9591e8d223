/* Shared area, distance, push and normals. */
#include "binding.h"

static int shared(lua_State *L) {
    shape_pair p = check_pair(L);
    hm_shared_result result;
    hm_error error = {0};
    if (!hm_shared(p.a, &p.at_a, p.b, &p.at_b, &result, &error)) {
        return return_none(L, &error);
    }
    lua_createtable(L, 0, 2);
    set_number(L, "area", result.area);
    push_box(L, result.bounds);
    lua_setfield(L, -2, "bounds");
    return 1;
}

static int shared_point(lua_State *L) {
    shape_pair p = check_pair(L);
    hm_vec point;
    hm_error error = {0};
    if (!hm_shared_point(p.a, &p.at_a, p.b, &p.at_b, &point, &error)) {
        return return_none(L, &error);
    }
    push_vec(L, point);
    return 1;
}

static int distance(lua_State *L) {
    shape_pair p = check_pair(L);
    double limit = optional_number(L, 5, "limit", HM_NO_LIMIT);
    hm_distance_result result;
    hm_error error = {0};
    if (!hm_distance(p.a, &p.at_a, p.b, &p.at_b, limit, &result, &error)) {
        return return_none(L, &error);
    }
    push_distance(L, &result);
    return 1;
}

static int push(lua_State *L) {
    shape_pair p = check_pair(L);
    hm_push_result result;
    hm_error error = {0};
    if (!hm_push(p.a, &p.at_a, p.b, &p.at_b, &result, &error)) {
        return return_none(L, &error);
    }
    lua_createtable(L, 0, 4);
    set_vec(L, "push", result.push);
    set_vec(L, "normal", result.normal);
    set_number(L, "depth", result.depth);
    set_members(L, result.member_a, result.member_b);
    new_list(L, (size_t)result.contact_count);
    for (size_t i = 0; i < (size_t)result.contact_count; i++) {
        push_vec(L, result.contacts[i]);
        set_entry(L, i);
    }
    lua_setfield(L, -2, "contacts");
    return 1;
}

static int smooth_normal(lua_State *L) {
    const hm_shape *shape = check_shape(L, 1, "shape");
    hm_pose pose = check_pose(L, 2, "pose");
    int next = 3;
    hm_vec point = take_vec(L, &next, "point"), normal;
    hm_error error = {0};
    if (!hm_smooth_normal(shape, &pose, point, check_number(L, next, "radius"), &normal, &error)) {
        return return_none(L, &error);
    }
    push_vec(L, normal);
    return 1;
}

const luaL_Reg measure_functions[] = {
    {"shared", shared}, {"shared_point", shared_point},   {"distance", distance},
    {"push", push},     {"smooth_normal", smooth_normal}, {NULL, NULL},
};
