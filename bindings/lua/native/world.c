/* The world and its bodies. */
#include "binding.h"

#define EMPTY_WORLD_BYTES 16384 /* roughly, for the collector's pace */

#define FLAG_NAMES "still fast report_inside one_way disabled report_members"

static const struct {
    const char *name;
    uint32_t bit;
} body_flags[] = {
    {"still", HM_BODY_STILL},
    {"fast", HM_BODY_FAST},
    {"report_inside", HM_BODY_REPORT_INSIDE},
    {"one_way", HM_BODY_ONE_WAY},
    {"disabled", HM_BODY_DISABLED},
    {"report_members", HM_BODY_REPORT_MEMBERS},
};

enum {
    FLAG_COUNT = sizeof body_flags / sizeof *body_flags
};

hm_world *check_world(lua_State *L) {
    return check_handle(L, 1, UP_WORLD, "self")->object;
}

hm_world *check_world_to_change(lua_State *L) {
    forbid_in_filter(L);
    return check_world(L);
}

static void release_world(void *world) {
    hm_world_free(world);
}

handle *new_world_handle(lua_State *L, int index, hm_world_options *options) {
    *options = (hm_world_options){.size = sizeof *options};
    if (has_options(L, index, "threads max_pairs count_touching")) {
        options->threads = int32_field(L, index, "threads");
        options->count_touching = bool_field(L, index, "count_touching");
        if (push_field(L, index, "max_pairs")) {
            options->max_pairs = (size_t)check_whole(L, -1, "max_pairs", 0, UINT32_MAX);
        }
    }
    report_memory(L, EMPTY_WORLD_BYTES);
    handle *owner = new_handle(L, UP_WORLD, release_world);
    owner->threaded = options->threads > 1;
    init_users(L, lua_gettop(L));
    return owner;
}

static int world_new(lua_State *L) {
    hm_world_options options;
    handle *owner = new_world_handle(L, 1, &options);
    hm_error error = {0};
    owner->object = hm_world_new(&options, &error);
    check_error(L, &error);
    return 1;
}

/* The flags that a table sets to `value`. */
static uint32_t flags_set_to(lua_State *L, int table, bool value) {
    uint32_t flags = 0;
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        lua_getfield(L, table, body_flags[i].name);
        flags |= optional_bool(L, -1, body_flags[i].name, !value) == value ? body_flags[i].bit : 0;
        lua_pop(L, 1);
    }
    return flags;
}

static int world_add(lua_State *L) {
    fix_arguments(L, 4);
    hm_world *world = check_world_to_change(L);
    const hm_shape *shape = check_shape(L, 2, "shape");
    hm_pose pose = check_pose(L, 3, "pose");
    hm_body_options options = {.size = sizeof options};
    if (has_options(L, 4, "user layers ignores " FLAG_NAMES)) {
        options.flags = flags_set_to(L, 4, true);
        options.layers = bits_field(L, 4, "layers");
        options.ignores = bits_field(L, 4, "ignores");
        lua_getfield(L, 4, "user");
        lua_replace(L, 4);
    }
    options.user = stored_user(L, 4);
    hm_error error = {0};
    hm_id id = hm_world_add(world, shape, &pose, &options, &error);
    check_error(L, &error);
    if (!lua_isnil(L, 4)) {
        store_user(L, 1, id, 4);
    }
    return return_whole(L, (int64_t)id);
}

static int world_remove(lua_State *L) {
    hm_world *world = check_world_to_change(L);
    hm_id id = check_id(L, 2, "id");
    hm_error error = {0};
    hm_world_remove(world, id, &error);
    check_error(L, &error);
    retire_user(L, id);
    return 0;
}

static int place_bodies(lua_State *L, bool (*place)(hm_world *, const hm_id *, const hm_pose *,
                                                    size_t, hm_error *)) {
    hm_world *world = check_world_to_change(L);
    hm_error error;
    error.code = HM_OK;
    if (lua_isnoneornil(L, 3)) {
        fail_type(L, 3, "pose", "given");
    }
    if (lua_istable(L, 2)) {
        size_t count = check_list(L, 2, "ids");
        const hm_id *ids = read_ids(L, 2, "ids", count);
        place(world, ids, read_poses(L, 3, "poses", count), count, &error);
    } else {
        hm_id id = check_id(L, 2, "id");
        hm_pose pose = check_placement(L, 3);
        place(world, &id, &pose, 1, &error);
    }
    check_list_error(L, &error);
    return 0;
}

static int world_move(lua_State *L) {
    return place_bodies(L, hm_world_move);
}

static int world_teleport(lua_State *L) {
    return place_bodies(L, hm_world_teleport);
}

static int world_set_shape(lua_State *L) {
    hm_world *world = check_world_to_change(L);
    hm_id id = check_id(L, 2, "id");
    hm_error error = {0};
    hm_world_set_shape(world, id, check_shape(L, 3, "shape"), &error);
    check_error(L, &error);
    return 0;
}

static int world_set_layers(lua_State *L) {
    hm_world *world = check_world_to_change(L);
    hm_id id = check_id(L, 2, "id");
    uint32_t layers = check_bits(L, 3, "layers");
    uint32_t ignores = lua_isnoneornil(L, 4) ? 0 : check_bits(L, 4, "ignores");
    hm_error error = {0};
    hm_world_set_layers(world, id, layers, ignores, &error);
    check_error(L, &error);
    return 0;
}

static int world_set_flags(lua_State *L) {
    hm_world *world = check_world_to_change(L);
    hm_id id = check_id(L, 2, "id");
    if (!has_options(L, 3, FLAG_NAMES)) {
        fail_type(L, 3, "flags", "a table");
    }
    uint32_t on = flags_set_to(L, 3, true), off = flags_set_to(L, 3, false);
    hm_error error = {0};
    /* Only turning a flag on can run out of memory, so that comes first. */
    if (hm_world_set_flags(world, id, on, true, &error)) {
        hm_world_set_flags(world, id, off, false, &error);
    }
    check_error(L, &error);
    return 0;
}

static int world_set_user(lua_State *L) {
    fix_arguments(L, 3);
    hm_world *world = check_world_to_change(L);
    hm_id id = check_id(L, 2, "id");
    hm_error error = {0};
    hm_world_set_user(world, id, stored_user(L, 3), &error);
    check_error(L, &error);
    store_user(L, 1, id, 3);
    return 0;
}

static int world_ignore_pair(lua_State *L) {
    hm_world *world = check_world_to_change(L);
    hm_id a = check_id(L, 2, "a");
    hm_id b = check_id(L, 3, "b");
    hm_error error = {0};
    hm_world_ignore_pair(world, a, b, optional_bool(L, 4, "on", true), &error);
    check_error(L, &error);
    return 0;
}

static hm_body check_body(lua_State *L, const hm_world *world, hm_id id) {
    hm_body body = {0};
    hm_error error = {0};
    hm_world_body(world, id, &body, &error);
    check_error(L, &error);
    return body;
}

static int world_body(lua_State *L) {
    const hm_world *world = check_world(L);
    hm_id id = check_id(L, 2, "id");
    lua_createtable(L, 0, 6 + FLAG_COUNT);
    handle *owner = new_shape_handle(L);
    hm_body body = check_body(L, world, id);
    own_shape(L, owner, hm_shape_retain(body.shape));
    lua_setfield(L, -2, "shape");
    push_pose(L, &body.pose);
    lua_setfield(L, -2, "pose");
    set_body(L, "id", "user", id);
    set_whole(L, "layers", body.layers);
    set_whole(L, "ignores", body.ignores);
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        set_bool(L, body_flags[i].name, body.flags & body_flags[i].bit);
    }
    return 1;
}

static int world_user(lua_State *L) {
    const hm_world *world = check_world(L);
    hm_id id = check_id(L, 2, "id");
    check_body(L, world, id);
    push_user(L, id);
    return 1;
}

static int world_position(lua_State *L) {
    const hm_world *world = check_world(L);
    hm_body body = check_body(L, world, check_id(L, 2, "id"));
    lua_pushnumber(L, body.pose.x);
    lua_pushnumber(L, body.pose.y);
    return 2;
}

static int world_has(lua_State *L) {
    const hm_world *world = check_world(L);
    hm_body body;
    return return_bool(L, hm_world_body(world, check_id(L, 2, "id"), &body, NULL));
}

static int world_body_count(lua_State *L) {
    return return_whole(L, (int64_t)hm_world_body_count(check_world(L)));
}

const luaL_Reg world_functions[] = {{"world", world_new}, {NULL, NULL}};

const luaL_Reg world_methods[] = {
    {"add", world_add},
    {"remove", world_remove},
    {"move", world_move},
    {"teleport", world_teleport},
    {"set_shape", world_set_shape},
    {"set_layers", world_set_layers},
    {"set_flags", world_set_flags},
    {"set_user", world_set_user},
    {"ignore_pair", world_ignore_pair},
    {"body", world_body},
    {"user", world_user},
    {"position", world_position},
    {"has", world_has},
    {"body_count", world_body_count},
    {NULL, NULL},
};
