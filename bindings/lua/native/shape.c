/* Making shapes, and what every shape can say of itself. */
#include "binding.h"

static int make_plain(lua_State *L, int32_t kind, const char *const *names) {
    double n[HM_MAX_GEOMETRY] = {0};
    for (int i = 0; names[i]; i++) {
        n[i] = check_number(L, i + 1, names[i]);
    }
    handle *owner = new_shape_handle(L);
    hm_error error = {0};
    switch (kind) {
    case HM_KIND_POINT:
        return return_shape(L, owner, hm_point(n[0], n[1], &error), &error);
    case HM_KIND_SEGMENT:
        return return_shape(L, owner, hm_segment(n[0], n[1], n[2], n[3], &error), &error);
    case HM_KIND_CIRCLE:
        return return_shape(L, owner, hm_circle(n[0], n[1], n[2], &error), &error);
    case HM_KIND_ELLIPSE:
        return return_shape(L, owner, hm_ellipse(n[0], n[1], n[2], n[3], &error), &error);
    case HM_KIND_CAPSULE:
        return return_shape(L, owner, hm_capsule(n[0], n[1], n[2], n[3], n[4], &error), &error);
    default:
        return return_shape(L, owner, hm_rect(n[0], n[1], n[2], n[3], &error), &error);
    }
}

static int point(lua_State *L) {
    return make_plain(L, HM_KIND_POINT, (const char *[]){"x", "y", NULL});
}

static int segment(lua_State *L) {
    return make_plain(L, HM_KIND_SEGMENT, (const char *[]){"x1", "y1", "x2", "y2", NULL});
}

static int circle(lua_State *L) {
    return make_plain(L, HM_KIND_CIRCLE, (const char *[]){"x", "y", "radius", NULL});
}

static int ellipse(lua_State *L) {
    return make_plain(L, HM_KIND_ELLIPSE, (const char *[]){"x", "y", "radius_x", "radius_y", NULL});
}

static int capsule(lua_State *L) {
    return make_plain(L, HM_KIND_CAPSULE, (const char *[]){"x1", "y1", "x2", "y2", "radius", NULL});
}

static int rect(lua_State *L) {
    return make_plain(L, HM_KIND_RECT, (const char *[]){"x", "y", "width", "height", NULL});
}

/* Pushes the outline for ring 0, and then each hole. Gives its name. */
static const char *push_ring(lua_State *L, size_t ring) {
    if (ring == 0) {
        lua_pushvalue(L, 1);
        return "corners";
    }
    push_entry(L, 2, ring - 1);
    return "a hole";
}

static int polygon(lua_State *L) {
    fix_arguments(L, 2);
    size_t ring_count = 1 + (lua_isnil(L, 2) ? 0 : check_list(L, 2, "holes"));
    size_t *sizes = new_scratch(L, ring_count, sizeof *sizes);
    size_t total = 0;
    for (size_t ring = 0; ring < ring_count; ring++) {
        sizes[ring] = count_vecs(L, -1, push_ring(L, ring));
        total += sizes[ring];
        lua_pop(L, 1);
    }
    hm_vec *corners = new_scratch(L, total, sizeof *corners);
    for (size_t ring = 0, first = 0; ring < ring_count; first += sizes[ring++]) {
        copy_vecs(L, -1, push_ring(L, ring), corners + first, sizes[ring]);
        lua_pop(L, 1);
    }
    handle *owner = new_shape_handle(L);
    hm_error error = {0};
    hm_shape *shape = hm_polygon_with_holes(corners, sizes, ring_count, &error);
    check_list_error(L, &error);
    return return_shape(L, owner, shape, &error);
}

static int group(lua_State *L) {
    fix_arguments(L, 2);
    size_t count = check_list(L, 1, "members");
    const hm_pose *poses = read_poses(L, 2, "poses", count);
    const hm_shape **members = read_shapes(L, 1, "members", count);
    handle *owner = new_shape_handle(L);
    hm_error error = {0};
    hm_shape *shape = hm_group(members, poses, count, &error);
    check_list_error(L, &error);
    return return_shape(L, owner, shape, &error);
}

static int is_shape(lua_State *L) {
    return return_bool(L, to_handle(L, 1, UP_SHAPE) != NULL);
}

static int shape_kind(lua_State *L) {
    static const char *const names[] = {
        [HM_KIND_POINT] = "point",     [HM_KIND_SEGMENT] = "segment", [HM_KIND_CIRCLE] = "circle",
        [HM_KIND_ELLIPSE] = "ellipse", [HM_KIND_CAPSULE] = "capsule", [HM_KIND_RECT] = "rect",
        [HM_KIND_POLYGON] = "polygon", [HM_KIND_MASK] = "mask",       [HM_KIND_GROUP] = "group",
        [HM_KIND_TILES] = "tiles",
    };
    lua_pushstring(L, names[hm_shape_kind(check_shape(L, 1, "self"))]);
    return 1;
}

static int shape_bounds(lua_State *L) {
    const hm_shape *shape = check_shape(L, 1, "self");
    hm_pose pose = check_pose(L, 2, "pose");
    hm_box bounds;
    hm_error error = {0};
    if (!hm_shape_bounds(shape, &pose, &bounds, &error)) {
        return return_none(L, &error);
    }
    push_box(L, bounds);
    return 1;
}

static int shape_area(lua_State *L) {
    const hm_shape *shape = check_shape(L, 1, "self");
    hm_pose pose = check_pose(L, 2, "pose");
    double area = 0;
    hm_error error = {0};
    hm_shape_area(shape, &pose, &area, &error);
    check_error(L, &error);
    lua_pushnumber(L, area);
    return 1;
}

static int shape_member_count(lua_State *L) {
    return return_whole(L, hm_shape_member_count(check_shape(L, 1, "self")));
}

static int shape_member(lua_State *L) {
    const hm_shape *shape = check_shape(L, 1, "self");
    int32_t index = (int32_t)check_whole(L, 2, "index", 1, hm_shape_member_count(shape)) - 1;
    handle *owner = new_shape_handle(L);
    hm_pose pose;
    hm_error error = {0};
    const hm_shape *member = hm_shape_member(shape, index, &pose, &error);
    if (!member) {
        return return_none(L, &error);
    }
    own_shape(L, owner, hm_shape_retain(member));
    push_pose(L, &pose);
    return 2;
}

static int shape_geometry(lua_State *L) {
    const hm_shape *shape = check_shape(L, 1, "self");
    if (hm_shape_kind(shape) == HM_KIND_TILES) {
        return tiles_geometry(L);
    }
    if (hm_shape_kind(shape) == HM_KIND_POLYGON) {
        const size_t *ring_sizes = NULL;
        size_t ring_count = 0;
        const hm_vec *corners = hm_polygon_corners(shape, &ring_sizes, &ring_count);
        push_polygon(L, corners, ring_sizes, ring_count);
        lua_getfield(L, -1, "corners");
        lua_getfield(L, -2, "holes");
        return 2;
    }
    double numbers[HM_MAX_GEOMETRY];
    size_t count = hm_shape_geometry(shape, numbers, HM_MAX_GEOMETRY);
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
    }
    return (int)count;
}

static int shape_copy(lua_State *L) {
    const hm_shape *shape = check_shape(L, 1, "self");
    bool editable = has_options(L, 2, "editable") && bool_field(L, 2, "editable");
    handle *owner = new_shape_handle(L);
    hm_error error = {0};
    return return_shape(L, owner, hm_shape_copy(shape, editable, &error), &error);
}

static int shape_is_editable(lua_State *L) {
    return return_bool(L, hm_shape_is_editable(check_shape(L, 1, "self")));
}

const luaL_Reg shape_functions[] = {
    {"point", point},       {"segment", segment}, {"circle", circle},   {"ellipse", ellipse},
    {"capsule", capsule},   {"rect", rect},       {"polygon", polygon}, {"group", group},
    {"is_shape", is_shape}, {NULL, NULL},
};

const luaL_Reg shape_methods[] = {
    {"kind", shape_kind},
    {"bounds", shape_bounds},
    {"area", shape_area},
    {"member_count", shape_member_count},
    {"member", shape_member},
    {"geometry", shape_geometry},
    {"copy", shape_copy},
    {"is_editable", shape_is_editable},
    {NULL, NULL},
};
