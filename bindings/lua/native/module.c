/* Puts the module together: its types, its C functions, and then the parts written in Lua. */
#include "binding.h"

#include <string.h>

#if defined(_WIN32)
#define MODULE_ENTRY __declspec(dllexport)
#else
#define MODULE_ENTRY __attribute__((visibility("default")))
#endif

/* While the module opens, the stack holds the upvalues at their own numbers, and then these. */
enum {
    MODULE = UP_COUNT + 1,
    PRIVATE
};

static int simd(lua_State *L) {
    lua_pushstring(L, hm_simd());
    return 1;
}

static int set_simd(lua_State *L) {
    forbid_in_filter(L);
    hm_error error = {0};
    hm_set_simd(check_string(L, 1, "name", NULL), &error);
    check_error(L, &error);
    return 0;
}

static int is_world(lua_State *L) {
    return return_bool(L, to_handle(L, 1, UP_WORLD) != NULL);
}

static const luaL_Reg library_functions[] = {
    {"simd", simd},
    {"set_simd", set_simd},
    {"is_world", is_world},
    {NULL, NULL},
};

static const luaL_Reg *const module_parts[] = {
    library_functions,
    pose_functions,
    shape_functions,
    mask_functions,
    tiles_functions,
    relation_functions,
    measure_functions,
    cast_functions,
    world_functions,
    snapshot_functions,
    bytes_functions,
    sight_functions,
    NULL,
};

static const struct {
    const char *name;
    const luaL_Reg *methods[10];
} types[] = {
    [UP_SHAPE] = {"hitmask.Shape",
                  {shape_methods, mask_methods, edit_methods, trace_methods, tiles_methods,
                   bytes_shape_methods, sight_shape_methods}},
    [UP_WORLD] = {"hitmask.World",
                  {world_methods, event_methods, world_query_methods, world_cast_methods,
                   character_methods, snapshot_methods, bytes_world_methods, sight_world_methods}},
    [UP_SNAPSHOT] = {"hitmask.Snapshot", {NULL}},
    [UP_READER] = {"hitmask.Reader", {reader_methods, map_methods}},
    [UP_POLYGONS] = {"hitmask.Polygons", {NULL}},
};

static void push_upvalues(lua_State *L) {
    static const char *const keys[] = {"x",  "y",  "a",  "b",  "c",  "d", "angle",
                                       "sx", "sy", "ox", "oy", "kx", "ky"};
    /* The registry keeps the metatables, so that values outlive a reload of the module. */
    for (int type = UP_SHAPE; type <= UP_POLYGONS; type++) {
        luaL_newmetatable(L, types[type].name);
    }
    if (luaL_newmetatable(L, "hitmask.known_shapes")) {
        lua_createtable(L, 0, 1);
        lua_pushliteral(L, "v");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }
    if (!push_field(L, LUA_REGISTRYINDEX, "hitmask.filter_depth")) {
        *(int *)lua_newuserdata(L, sizeof(int)) = 0;
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, "hitmask.filter_depth");
    }
    for (int key = UP_X; key <= UP_COUNT; key++) {
        lua_pushstring(L, keys[key - UP_X]);
    }
}

static void push_function(lua_State *L, lua_CFunction function) {
    for (int upvalue = 1; upvalue <= UP_COUNT; upvalue++) {
        lua_pushvalue(L, upvalue);
    }
    lua_pushcclosure(L, function, UP_COUNT);
}

static void push_functions(lua_State *L, const luaL_Reg *const *parts) {
    lua_newtable(L);
    for (; *parts; parts++) {
        for (const luaL_Reg *entry = *parts; entry->name; entry++) {
            push_function(L, entry->func);
            lua_setfield(L, -2, entry->name);
        }
    }
}

static int describe_handle(lua_State *L) {
    const char *name = luaL_getmetafield(L, 1, "__metatable") ? lua_tostring(L, -1) : NULL;
    lua_pushfstring(L, "%s: %p", name ? name : "hitmask", lua_topointer(L, 1));
    return 1;
}

static void fill_metatable(lua_State *L, int type) {
    push_functions(L, types[type].methods);
    lua_setfield(L, type, "__index");
    push_function(L, collect_handle);
    lua_setfield(L, type, "__gc");
    lua_pushcfunction(L, describe_handle);
    lua_setfield(L, type, "__tostring");
    lua_pushstring(L, types[type].name); /* hides __gc from getmetatable */
    lua_setfield(L, type, "__metatable");
}

static void set_constants(lua_State *L) {
    lua_pushstring(L, hm_version());
    lua_setfield(L, -2, "VERSION");
    set_number(L, "TOUCH", HM_TOUCH);
    set_number(L, "MAX_COORDINATE", HM_MAX_COORDINATE);
    set_number(L, "MAX_MOVE", HM_MAX_MOVE);
    set_number(L, "MAX_TURN", HM_MAX_TURN);
    set_whole(L, "MAX_SIDE", HM_MAX_SIDE);
    set_whole(L, "MAX_CELLS", HM_MAX_CELLS);
    set_whole(L, "MAX_NESTING", HM_MAX_NESTING);
    set_whole(L, "TILE_FLIP_X", HM_TILE_FLIP_X);
    set_whole(L, "TILE_FLIP_Y", HM_TILE_FLIP_Y);
    set_whole(L, "TILE_FLIP_DIAGONAL", HM_TILE_FLIP_DIAGONAL);
    set_whole(L, "TILE_ID_BITS", HM_TILE_ID_BITS);
}

/* Each script gets the module, and a table that only the scripts share. */
static void run_scripts(lua_State *L) {
    for (const embedded_script *script = embedded_scripts; script->name; script++) {
        const char *text = (const char *)script->text;
        if (luaL_loadbuffer(L, text, strlen(text), script->name) != 0) {
            lua_error(L);
        }
        lua_pushvalue(L, MODULE);
        lua_pushvalue(L, PRIVATE);
        lua_call(L, 2, 0);
    }
}

MODULE_ENTRY int luaopen_hitmask(lua_State *L) {
    lua_settop(L, 0);
    luaL_checkstack(L, 2 * UP_COUNT + LUA_MINSTACK, NULL);
    push_upvalues(L);
    for (int type = UP_SHAPE; type <= UP_POLYGONS; type++) {
        fill_metatable(L, type);
    }
    push_functions(L, module_parts);
    set_constants(L);
    push_functions(L, (const luaL_Reg *const[]){reader_functions, NULL});
    lua_getfield(L, UP_SHAPE, "__index");
    lua_setfield(L, PRIVATE, "shape_methods");
    run_scripts(L);
    lua_settop(L, MODULE);
    return 1;
}
