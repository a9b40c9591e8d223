/* The questions whose answer is yes or no. */
#include "binding.h"

#include <math.h>

static bool is_in_range(const hm_pose *p) {
    const double most = HM_MAX_COORDINATE;
    return !p || (fabs(p->a) <= most && fabs(p->b) <= most && fabs(p->c) <= most &&
                  fabs(p->d) <= most && fabs(p->x) <= most && fabs(p->y) <= most);
}

/* The library answers "no" for a bad pose, and only hm_relate says why. */
static void check_poses(lua_State *L, const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                        const hm_pose *at_b) {
    if (!is_in_range(at_a) || !is_in_range(at_b)) {
        hm_error error = {0};
        hm_relate(a, at_a, b, at_b, &error);
        check_error(L, &error);
    }
}

static int ask(lua_State *L, bool (*question)(const hm_shape *, const hm_pose *, const hm_shape *,
                                              const hm_pose *)) {
    shape_pair p = check_pair(L);
    check_poses(L, p.a, &p.at_a, p.b, &p.at_b);
    return return_bool(L, question(p.a, &p.at_a, p.b, &p.at_b));
}

static int ask_discs(lua_State *L, bool (*question)(hm_disc, hm_disc)) {
    hm_disc a = check_disc(L, 1, "a");
    return return_bool(L, question(a, check_disc(L, 2, "b")));
}

static int ask_boxes(lua_State *L, bool (*question)(hm_box, hm_box)) {
    hm_box a = check_box(L, 1, "a");
    return return_bool(L, question(a, check_box(L, 2, "b")));
}

#define QUESTION(name, asker, call)                                                                \
    static int name(lua_State *L) {                                                                \
        return asker(L, call);                                                                     \
    }

QUESTION(intersects, ask, hm_intersects)
QUESTION(overlaps, ask, hm_overlaps)
QUESTION(contains, ask, hm_contains)
QUESTION(within, ask, hm_within)
QUESTION(encloses, ask, hm_encloses)
QUESTION(disc_intersects, ask_discs, hm_disc_intersects)
QUESTION(disc_overlaps, ask_discs, hm_disc_overlaps)
QUESTION(disc_contains, ask_discs, hm_disc_contains)
QUESTION(disc_encloses, ask_discs, hm_disc_encloses)
QUESTION(box_intersects, ask_boxes, hm_box_intersects)
QUESTION(box_overlaps, ask_boxes, hm_box_overlaps)
QUESTION(box_contains, ask_boxes, hm_box_contains)
QUESTION(box_encloses, ask_boxes, hm_box_encloses)

static int relate(lua_State *L) {
    shape_pair p = check_pair(L);
    hm_error error = {0};
    uint32_t bits = hm_relate(p.a, &p.at_a, p.b, &p.at_b, &error);
    check_error(L, &error);
    lua_createtable(L, 0, 6);
    set_bool(L, "intersects", bits & HM_INTERSECTS);
    set_bool(L, "overlaps", bits & HM_OVERLAPS);
    set_bool(L, "contains", bits & HM_CONTAINS);
    set_bool(L, "within", bits & HM_WITHIN);
    set_bool(L, "encloses", bits & HM_ENCLOSES);
    set_bool(L, "enclosed", bits & HM_ENCLOSED);
    return 1;
}

/* The length of a list of shapes, or else of a list of poses or positions. */
static size_t count_pairs(lua_State *L) {
    if (lua_istable(L, 1) || lua_istable(L, 3)) {
        return check_list(L, lua_istable(L, 1) ? 1 : 3, "shapes");
    }
    return count_vecs(L, lua_isnil(L, 2) ? 4 : 2, "poses");
}

static int overlaps_batch(lua_State *L) {
    fix_arguments(L, 4);
    size_t count = count_pairs(L);
    const hm_pose *at_a = read_poses(L, 2, "at_a", count);
    const hm_pose *at_b = read_poses(L, 4, "at_b", count);
    const hm_shape **a = read_shapes(L, 1, "a", count);
    const hm_shape **b = read_shapes(L, 3, "b", count);
    for (size_t i = 0; i < count; i++) {
        check_poses(L, a[i], at_a ? &at_a[i] : NULL, b[i], at_b ? &at_b[i] : NULL);
    }
    bool *results = new_scratch(L, count, sizeof *results);
    size_t overlapping = hm_overlaps_batch(a, at_a, b, at_b, count, results);
    new_list(L, count);
    for (size_t i = 0; i < count; i++) {
        lua_pushboolean(L, results[i]);
        set_entry(L, i);
    }
    push_whole(L, (int64_t)overlapping);
    return 2;
}

static size_t list_members(void *context, void *members, size_t capacity, hm_error *error) {
    const shape_pair *p = context;
    return hm_overlapping_members(p->a, &p->at_a, p->b, &p->at_b, members, capacity, error);
}

static int overlapping_members(lua_State *L) {
    shape_pair p = check_pair(L);
    size_t count;
    const int32_t *members = read_listed(L, list_members, &p, sizeof *members, &count);
    new_list(L, count);
    for (size_t i = 0; i < count; i++) {
        push_whole(L, (int64_t)members[i] + 1);
        set_entry(L, i);
    }
    return 1;
}

const luaL_Reg relation_functions[] = {
    {"intersects", intersects},
    {"overlaps", overlaps},
    {"contains", contains},
    {"within", within},
    {"encloses", encloses},
    {"relate", relate},
    {"overlaps_batch", overlaps_batch},
    {"overlapping_members", overlapping_members},
    {"disc_intersects", disc_intersects},
    {"disc_overlaps", disc_overlaps},
    {"disc_contains", disc_contains},
    {"disc_encloses", disc_encloses},
    {"box_intersects", box_intersects},
    {"box_overlaps", box_overlaps},
    {"box_contains", box_contains},
    {"box_encloses", box_encloses},
    {NULL, NULL},
};
