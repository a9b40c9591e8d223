/* Moving characters and crowds. */
#include "binding.h"

/* In Lua a missing field is the default, so a 0 that was written means zero. */
static double zeroable_field(lua_State *L, int table, const char *key) {
    if (!push_field(L, table, key)) {
        return 0;
    }
    double value = check_number(L, -1, key);
    lua_pop(L, 1);
    return value == 0 ? HM_SLIDE_ZERO : value;
}

#define SLIDE_KEYS                                                                                 \
    "step_height layers up max_slope snap_distance nudge_distance drop_through top_down ladders"

static hm_slide_options check_slide_options(lua_State *L, int index, const char *keys) {
    hm_slide_options options = {.size = sizeof options};
    if (has_options(L, index, keys)) {
        options.layers = bits_field(L, index, "layers");
        options.up = vec_field(L, index, "up");
        options.step_height = number_field(L, index, "step_height", 0);
        options.max_slope = zeroable_field(L, index, "max_slope");
        options.snap_distance = zeroable_field(L, index, "snap_distance");
        options.nudge_distance = number_field(L, index, "nudge_distance", 0);
        options.drop_through = bool_field(L, index, "drop_through");
        options.top_down = bool_field(L, index, "top_down");
        options.ladders = bool_field(L, index, "ladders");
    }
    return options;
}

static void push_arrival(lua_State *L, const hm_pose *pose, hm_vec moved) {
    lua_createtable(L, 0, 12);
    set_number(L, "x", pose->x);
    set_number(L, "y", pose->y);
    push_pose(L, pose);
    lua_setfield(L, -2, "pose");
    set_vec(L, "moved", moved);
}

static void push_slide(lua_State *L, const hm_slide_result *slid) {
    push_arrival(L, &slid->pose, slid->moved);
    if (slid->floor) {
        set_whole(L, "floor", (int64_t)slid->floor);
        set_vec(L, "floor_normal", slid->floor_normal);
    }
    set_bool(L, "on_floor", slid->on_floor);
    set_bool(L, "on_wall", slid->on_wall);
    set_bool(L, "on_ceiling", slid->on_ceiling);
    set_bool(L, "stuck", slid->stuck);
    new_list(L, (size_t)slid->contact_count);
    for (size_t i = 0; i < (size_t)slid->contact_count; i++) {
        push_body_hit(L, &slid->contacts[i]);
        set_entry(L, i);
    }
    lua_setfield(L, -2, "contacts");
}

static int world_slide(lua_State *L) {
    hm_world *world = check_world_to_change(L);
    hm_id id = check_id(L, 2, "id");
    int next = 3;
    hm_vec move = take_vec(L, &next, "move");
    hm_slide_options options = check_slide_options(L, next, SLIDE_KEYS);
    hm_slide_result slid = {0};
    hm_error error = {0};
    hm_world_slide(world, id, move, &options, &slid, &error);
    check_error(L, &error);
    push_slide(L, &slid);
    return 1;
}

static int world_try_slide(lua_State *L) {
    hm_world *world = check_world_to_change(L);
    hm_id id = check_id(L, 2, "id");
    int next = 3;
    hm_vec move = take_vec(L, &next, "move");
    hm_slide_options options = check_slide_options(L, next, SLIDE_KEYS " shape pose");
    bool has_table = lua_istable(L, next);
    bool has_pose = has_table && push_field(L, next, "pose");
    hm_pose pose = has_pose ? check_pose(L, -1, "pose") : hm_pose_at(0, 0);
    const hm_shape *shape =
        has_table && push_field(L, next, "shape") ? check_shape(L, -1, "shape") : NULL;
    hm_slide_result slid = {0};
    hm_error error = {0};
    hm_world_try_slide(world, id, shape, has_pose ? &pose : NULL, move, &options, &slid, &error);
    check_error(L, &error);
    push_slide(L, &slid);
    return 1;
}

static int world_slide_batch(lua_State *L) {
    fix_arguments(L, 4);
    hm_world *world = check_world_to_change(L);
    size_t count = check_list(L, 2, "ids");
    const hm_id *ids = read_ids(L, 2, "ids", count);
    const hm_vec *moves = read_vecs(L, 3, "moves", count);
    hm_slide_options options = check_slide_options(L, 4, SLIDE_KEYS);
    hm_slide_result *results = new_scratch(L, count, sizeof *results);
    hm_error error = {0};
    hm_world_slide_batch(world, ids, moves, count, &options, results, &error);
    check_list_error(L, &error);
    new_list(L, count);
    for (size_t i = 0; i < count; i++) {
        push_slide(L, &results[i]);
        set_entry(L, i);
    }
    return 1;
}

static int world_push_out(lua_State *L) {
    hm_world *world = check_world_to_change(L);
    hm_id id = check_id(L, 2, "id");
    hm_slide_options options = check_slide_options(L, 3, SLIDE_KEYS);
    hm_push_out_result result = {0};
    hm_error error = {0};
    hm_world_push_out(world, id, &options, &result, &error);
    check_error(L, &error);
    push_arrival(L, &result.pose, result.moved);
    set_bool(L, "crushed", result.crushed);
    push_ids(L, result.bodies, (size_t)result.body_count);
    lua_setfield(L, -2, "bodies");
    return 1;
}

static int world_separate(lua_State *L) {
    fix_arguments(L, 4);
    hm_world *world = check_world_to_change(L);
    size_t count = check_list(L, 2, "ids");
    const hm_id *ids = read_ids(L, 2, "ids", count);
    const hm_vec *moves = lua_isnil(L, 3) ? NULL : read_vecs(L, 3, "moves", count);
    hm_pose *poses = new_scratch(L, count, sizeof *poses);
    hm_vec *positions = new_scratch(L, count, sizeof *positions);
    const double *weights = NULL;
    hm_separate_options options = {.size = sizeof options};
    query_filter walls = {0};
    if (has_options(L, 4, "weights passes walls")) {
        options.passes = int32_field(L, 4, "passes");
        if (push_field(L, 4, "weights")) {
            weights = read_numbers(L, lua_gettop(L), "weights", count);
        }
        if (push_field(L, 4, "walls")) {
            read_filter(L, lua_gettop(L), &walls);
            options.walls = &walls.filter;
        }
    }
    /* An error in `accept` would come after the crowd had moved through the walls. */
    if (walls.accept) {
        fail(L, "walls cannot have an accept function: choose them by layers and skip");
    }
    hm_error error = {0};
    hm_world_separate(world, ids, moves, weights, count, &options, poses, &error);
    check_list_error(L, &error);
    for (size_t i = 0; i < count; i++) {
        positions[i] = (hm_vec){poses[i].x, poses[i].y};
    }
    push_flat_vecs(L, positions, count);
    return 1;
}

const luaL_Reg character_methods[] = {
    {"slide", world_slide},
    {"try_slide", world_try_slide},
    {"slide_batch", world_slide_batch},
    {"push_out", world_push_out},
    {"separate", world_separate},
    {NULL, NULL},
};
