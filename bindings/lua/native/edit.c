/* Editing masks. Each call returns the region that changed, or nil. */
#include "binding.h"

typedef struct {
    hm_shape *mask;
    hm_region changed;
    hm_error error;
} edit;

static edit start_edit(lua_State *L) {
    forbid_in_filter(L);
    return (edit){.mask = check_shape(L, 1, "self")};
}

static int finish_edit(lua_State *L, const edit *e) {
    if (e->error.code != HM_OK || e->changed.width == 0) {
        return return_none(L, &e->error);
    }
    push_region(L, e->changed);
    return 1;
}

static int mask_set(lua_State *L) {
    edit e = start_edit(L);
    if (hm_shape_kind(e.mask) == HM_KIND_TILES) {
        return tiles_set(L);
    }
    int32_t x = check_int32(L, 2, "x");
    int32_t y = check_int32(L, 3, "y");
    hm_mask_set(e.mask, x, y, optional_bool(L, 4, "solid", true), &e.changed, &e.error);
    return finish_edit(L, &e);
}

static int mask_write(lua_State *L) {
    fix_arguments(L, 5);
    edit e = start_edit(L);
    int32_t x = check_int32(L, 2, "x");
    int32_t y = check_int32(L, 3, "y");
    hm_pixels pixels = read_pixels(L, 4);
    hm_mask_write(e.mask, x, y, &pixels, optional_threshold(L, 5), &e.changed, &e.error);
    return finish_edit(L, &e);
}

static int use_brush(lua_State *L, bool (*apply)(hm_shape *, const hm_shape *, const hm_pose *,
                                                 hm_region *, hm_error *)) {
    edit e = start_edit(L);
    const hm_shape *brush = check_shape(L, 2, "brush");
    hm_pose pose = check_placement(L, 3);
    apply(e.mask, brush, &pose, &e.changed, &e.error);
    return finish_edit(L, &e);
}

static int mask_paint(lua_State *L) {
    return use_brush(L, hm_mask_paint);
}

static int mask_erase(lua_State *L) {
    return use_brush(L, hm_mask_erase);
}

static int mask_fill(lua_State *L) {
    edit e = start_edit(L);
    hm_mask_fill(e.mask, optional_bool(L, 2, "solid", true), &e.changed, &e.error);
    return finish_edit(L, &e);
}

static int mask_invert(lua_State *L) {
    edit e = start_edit(L);
    hm_mask_invert(e.mask, &e.changed, &e.error);
    return finish_edit(L, &e);
}

static int mask_grow(lua_State *L) {
    edit e = start_edit(L);
    hm_mask_grow(e.mask, check_number(L, 2, "radius"), &e.changed, &e.error);
    return finish_edit(L, &e);
}

static int mask_shrink(lua_State *L) {
    edit e = start_edit(L);
    hm_mask_shrink(e.mask, check_number(L, 2, "radius"), &e.changed, &e.error);
    return finish_edit(L, &e);
}

const luaL_Reg edit_methods[] = {
    {"set", mask_set},     {"write", mask_write},   {"paint", mask_paint},
    {"erase", mask_erase}, {"fill", mask_fill},     {"invert", mask_invert},
    {"grow", mask_grow},   {"shrink", mask_shrink}, {NULL, NULL},
};
