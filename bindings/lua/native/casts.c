/* Rays and sweeps against one shape. */
#include "binding.h"

#include <math.h>

#define DEFAULT_TURNING_TOLERANCE 0.01

static int return_hit(lua_State *L, bool found, const hm_hit *hit, const hm_error *error) {
    if (!found) {
        return return_none(L, error);
    }
    push_hit(L, hit);
    return 1;
}

static int ray(lua_State *L) {
    int next = 1;
    hm_vec from = take_vec(L, &next, "from");
    hm_vec move = take_vec(L, &next, "move");
    const hm_shape *shape = check_shape(L, next, "shape");
    hm_pose pose = check_pose(L, next + 1, "pose");
    hm_hit hit;
    hm_error error = {0};
    return return_hit(L, hm_ray(from, move, shape, &pose, &hit, &error), &hit, &error);
}

static hm_vec take_optional_move(lua_State *L, int *index, const char *name) {
    if (lua_isnoneornil(L, *index)) {
        ++*index;
        return (hm_vec){0, 0};
    }
    return take_vec(L, index, name);
}

static int sweep(lua_State *L) {
    const hm_shape *a = check_shape(L, 1, "a");
    hm_pose at_a = check_pose(L, 2, "at_a");
    int next = 3;
    hm_vec move_a = take_optional_move(L, &next, "move_a");
    const hm_shape *b = check_shape(L, next++, "b");
    hm_pose at_b = check_pose(L, next++, "at_b");
    hm_vec move_b = take_optional_move(L, &next, "move_b");
    hm_hit hit;
    hm_error error = {0};
    return return_hit(L, hm_sweep(a, &at_a, move_a, b, &at_b, move_b, &hit, &error), &hit, &error);
}

static int sweep_turning(lua_State *L) {
    const hm_shape *a = check_shape(L, 1, "a");
    hm_pose at_a = check_pose(L, 2, "at_a");
    hm_motion motion_a = check_motion(L, 3, "motion_a");
    const hm_shape *b = check_shape(L, 4, "b");
    hm_pose at_b = check_pose(L, 5, "at_b");
    hm_motion motion_b = check_motion(L, 6, "motion_b");
    double tolerance = optional_number(L, 7, "tolerance", DEFAULT_TURNING_TOLERANCE);
    hm_hit hit;
    hm_error error = {0};
    bool found =
        hm_sweep_turning(a, &at_a, &motion_a, b, &at_b, &motion_b, tolerance, &hit, &error);
    return return_hit(L, found, &hit, &error);
}

/* A miss is false, so that the list has no holes. */
static int return_hits(lua_State *L, const hm_hit *hits, size_t count, size_t hit_count,
                       const hm_error *error) {
    check_list_error(L, error);
    new_list(L, count);
    for (size_t i = 0; i < count; i++) {
        if (isinf(hits[i].time)) {
            lua_pushboolean(L, false);
        } else {
            push_hit(L, &hits[i]);
        }
        set_entry(L, i);
    }
    push_whole(L, (int64_t)hit_count);
    return 2;
}

static int ray_batch(lua_State *L) {
    fix_arguments(L, 4);
    size_t count = count_vecs(L, 1, "starts");
    const hm_vec *starts = read_vecs(L, 1, "starts", count);
    const hm_vec *moves = read_vecs(L, 2, "moves", count);
    const hm_shape *shape = check_shape(L, 3, "shape");
    hm_pose pose = check_pose(L, 4, "pose");
    hm_hit *hits = new_scratch(L, count, sizeof *hits);
    hm_error error = {0};
    size_t hit_count = hm_ray_batch(starts, moves, count, shape, &pose, hits, &error);
    return return_hits(L, hits, count, hit_count, &error);
}

static int sweep_batch(lua_State *L) {
    fix_arguments(L, 5);
    size_t count = count_vecs(L, 3, "moves");
    const hm_shape **shapes = read_shapes(L, 1, "shapes", count);
    const hm_pose *poses = read_poses(L, 2, "poses", count);
    const hm_vec *moves = read_vecs(L, 3, "moves", count);
    const hm_shape *shape = check_shape(L, 4, "shape");
    hm_pose pose = check_pose(L, 5, "pose");
    hm_hit *hits = new_scratch(L, count, sizeof *hits);
    hm_error error = {0};
    size_t hit_count = hm_sweep_batch(shapes, poses, moves, count, shape, &pose, hits, &error);
    return return_hits(L, hits, count, hit_count, &error);
}

const luaL_Reg cast_functions[] = {
    {"ray", ray},
    {"sweep", sweep},
    {"sweep_turning", sweep_turning},
    {"ray_batch", ray_batch},
    {"sweep_batch", sweep_batch},
    {NULL, NULL},
};
