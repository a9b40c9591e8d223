/* Rollback. */
#include "binding.h"

#define SNAPSHOT_BYTES_A_BODY 128 /* roughly, for the collector's pace */

static void release_snapshot(void *snapshot) {
    hm_snapshot_free(snapshot);
}

static int snapshot_new(lua_State *L) {
    handle *owner = new_handle(L, UP_SNAPSHOT, release_snapshot);
    init_users(L, lua_gettop(L));
    hm_error error = {0};
    owner->object = hm_snapshot_new(&error);
    check_error(L, &error);
    return 1;
}

static int world_save(lua_State *L) {
    fix_arguments(L, 2);
    hm_world *world = check_world_to_change(L);
    if (lua_isnil(L, 2)) {
        report_memory(L, hm_world_body_count(world) * SNAPSHOT_BYTES_A_BODY);
        snapshot_new(L);
        lua_replace(L, 2);
    }
    hm_error error = {0};
    hm_world_save(world, check_handle(L, 2, UP_SNAPSHOT, "snapshot")->object, &error);
    check_error(L, &error);
    share_users(L, 1, 2);
    return 1;
}

static int world_restore(lua_State *L) {
    hm_world *world = check_world_to_change(L);
    hm_error error = {0};
    hm_world_restore(world, check_handle(L, 2, UP_SNAPSHOT, "snapshot")->object, &error);
    check_error(L, &error);
    share_users(L, 2, 1);
    return 0;
}

static int world_restored_regions(lua_State *L) {
    const hm_world *world = check_world(L);
    lua_newtable(L);
    for (size_t i = 0, count = 0;; i++) {
        lua_createtable(L, 0, 2);
        handle *owner = new_shape_handle(L);
        const hm_shape_region *regions = hm_world_restored_regions(world, &count);
        if (i >= count) {
            lua_pop(L, 2);
            return 1;
        }
        hm_region region = regions[i].region;
        own_shape(L, owner, hm_shape_retain(regions[i].shape));
        lua_setfield(L, -2, "shape");
        push_region(L, region);
        lua_setfield(L, -2, "region");
        set_entry(L, i);
    }
}

static int world_checksum(lua_State *L) {
    hm_error error = {0};
    uint64_t checksum = hm_world_checksum(check_world_to_change(L), &error);
    check_error(L, &error);
    return return_whole(L, (int64_t)checksum);
}

const luaL_Reg snapshot_functions[] = {{"snapshot", snapshot_new}, {NULL, NULL}};

const luaL_Reg snapshot_methods[] = {
    {"save", world_save},
    {"restore", world_restore},
    {"restored_regions", world_restored_regions},
    {"checksum", world_checksum},
    {NULL, NULL},
};
