/* A world's update, and its pairs, events and contacts. A finalizer may update the world while a
 * list is being built, so the library's array is fetched again for each entry. */
#include "binding.h"

static int world_update(lua_State *L) {
    hm_world *world = check_world_to_change(L);
    hm_error error = {0};
    hm_world_update(world, &error);
    check_error(L, &error);
    release_retired_users(L, world);
    return 0;
}

static void push_bodies(lua_State *L, hm_id a, hm_id b, int other_fields) {
    lua_createtable(L, 0, 4 + other_fields);
    set_body(L, "a", "user_a", a);
    set_body(L, "b", "user_b", b);
}

static int world_pairs(lua_State *L) {
    const hm_world *world = check_world(L);
    lua_newtable(L);
    for (size_t i = 0, count = 0;; i++) {
        const hm_pair *pairs = hm_world_pairs(world, &count);
        if (i >= count) {
            return 1;
        }
        push_bodies(L, pairs[i].a, pairs[i].b, 0);
        set_entry(L, i);
    }
}

static int world_events(lua_State *L) {
    const hm_world *world = check_world(L);
    int32_t kind = check_choice(L, 2, "kind", "began ended entered exited");
    lua_newtable(L);
    for (size_t i = 0, count = 0;; i++) {
        const hm_event *events = hm_world_events(world, kind, &count);
        if (i >= count) {
            return 1;
        }
        hm_event event = events[i];
        push_bodies(L, event.a, event.b, 3);
        set_number(L, "time", event.time);
        set_bool(L, "swept", event.swept);
        if (event.swept) {
            set_vec(L, "point", event.point);
        }
        set_entry(L, i);
    }
}

static int world_member_events(lua_State *L) {
    const hm_world *world = check_world(L);
    int32_t kind = check_choice(L, 2, "kind", "began ended");
    lua_newtable(L);
    for (size_t i = 0, count = 0;; i++) {
        const hm_member_event *events = hm_world_member_events(world, kind, &count);
        if (i >= count) {
            return 1;
        }
        hm_member_event event = events[i];
        push_bodies(L, event.a, event.b, 4);
        set_members(L, event.member_a, event.member_b);
        set_number(L, "time", event.time);
        set_bool(L, "swept", event.swept);
        if (event.swept) {
            set_vec(L, "point", event.point);
            set_vec(L, "normal", event.normal);
        }
        set_entry(L, i);
    }
}

static int world_contact(lua_State *L) {
    const hm_world *world = check_world(L);
    hm_id a = check_id(L, 2, "a");
    hm_id b = check_id(L, 3, "b");
    hm_contact contact;
    hm_error error = {0};
    if (!hm_world_contact(world, a, b, &contact, &error)) {
        return return_none(L, &error);
    }
    lua_createtable(L, 0, 4);
    set_vec(L, "normal", contact.normal);
    set_vec(L, "point", contact.point);
    set_number(L, "depth", contact.depth);
    set_members(L, contact.member_a, contact.member_b);
    set_bool(L, "swept", contact.swept);
    return 1;
}

const luaL_Reg event_methods[] = {
    {"update", world_update},   {"pairs", world_pairs},
    {"events", world_events},   {"member_events", world_member_events},
    {"contact", world_contact}, {NULL, NULL},
};
