/* From masks to pieces and polygons, and from polygons to convex parts. */
#include "binding.h"

static void release_polygons(void *polygons) {
    hm_polygons_free(polygons);
}

static int return_polygons(lua_State *L, handle *owner, hm_polygons *polygons,
                           const hm_error *error) {
    owner->object = polygons;
    check_error(L, error);
    size_t count = hm_polygons_count(polygons);
    new_list(L, count);
    for (size_t i = 0; i < count; i++) {
        const size_t *ring_sizes = NULL;
        size_t ring_count = 0;
        const hm_vec *corners = hm_polygons_get(polygons, i, &ring_sizes, &ring_count);
        push_polygon(L, corners, ring_sizes, ring_count);
        set_entry(L, i);
    }
    owner->object = NULL;
    hm_polygons_free(polygons);
    return 1;
}

static int mask_pieces(lua_State *L) {
    const hm_shape *mask = check_shape(L, 1, "self");
    bool diagonal = false;
    hm_region storage;
    const hm_region *region = NULL;
    if (has_options(L, 2, "diagonal region")) {
        diagonal = bool_field(L, 2, "diagonal");
        lua_getfield(L, 2, "region");
        region = optional_region(L, -1, &storage);
    }
    handle *owner = new_shape_handle(L);
    hm_error error = {0};
    hm_shape *pieces = region ? hm_mask_pieces_in(mask, region, diagonal, &error)
                              : hm_mask_pieces(mask, diagonal, &error);
    return_shape(L, owner, pieces, &error);
    size_t bytes = 0;
    for (int32_t i = 0; i < hm_shape_member_count(pieces); i++) {
        hm_pose pose;
        bytes += shape_bytes(hm_shape_member(pieces, i, &pose, NULL));
    }
    report_memory(L, bytes);
    return 1;
}

static int mask_centroid(lua_State *L) {
    hm_vec centroid;
    hm_error error = {0};
    if (!hm_mask_centroid(check_shape(L, 1, "self"), &centroid, &error)) {
        return return_none(L, &error);
    }
    push_vec(L, centroid);
    return 1;
}

static int mask_hull(lua_State *L) {
    const hm_shape *mask = check_shape(L, 1, "self");
    handle *owner = new_handle(L, UP_POLYGONS, release_polygons);
    hm_error error = {0};
    return_polygons(L, owner, hm_mask_hull(mask, &error), &error);
    push_entry(L, -1, 0);
    if (!lua_isnil(L, -1)) {
        lua_getfield(L, -1, "corners");
    }
    return 1;
}

static int mask_outlines(lua_State *L) {
    const hm_shape *mask = check_shape(L, 1, "self");
    double tolerance = optional_number(L, 2, "tolerance", 0);
    hm_region storage;
    const hm_region *region = optional_region(L, 3, &storage);
    handle *owner = new_handle(L, UP_POLYGONS, release_polygons);
    hm_error error = {0};
    hm_polygons *outlines = region ? hm_mask_outlines_in(mask, region, tolerance, &error)
                                   : hm_mask_outlines(mask, tolerance, &error);
    return return_polygons(L, owner, outlines, &error);
}

static int polygon_split(lua_State *L) {
    const hm_shape *polygon = check_shape(L, 1, "self");
    int32_t max_corners = lua_isnoneornil(L, 2) ? 0 : check_int32(L, 2, "max_corners");
    handle *owner = new_handle(L, UP_POLYGONS, release_polygons);
    hm_error error = {0};
    return return_polygons(L, owner, hm_polygon_split(polygon, max_corners, &error), &error);
}

const luaL_Reg trace_methods[] = {
    {"pieces", mask_pieces},     {"centroid", mask_centroid}, {"hull", mask_hull},
    {"outlines", mask_outlines}, {"split", polygon_split},    {NULL, NULL},
};
