/* Making and reading masks. src/images.lua turns LÖVE's images into the pixels that these take. */
#include "binding.h"

#define FORMATS "rgba bgra argb abgr rgb bgr alpha bits_msb bits_lsb"
#define TURNS "upright clockwise half_turn counterclockwise"

hm_shape *check_mask(lua_State *L, int index) {
    hm_shape *mask = check_shape(L, index, "mask");
    if (hm_shape_kind(mask) != HM_KIND_MASK) {
        fail(L, "the shape is not a mask");
    }
    return mask;
}

hm_pixels read_pixels(lua_State *L, int index) {
    static const uint8_t bits_per_pixel[] = {32, 32, 32, 32, 24, 24, 8, 1, 1};
    if (!lua_istable(L, index)) {
        fail_type(L, index, "image", "an ImageData or a table of pixels");
    }
    has_options(L, index, "data width height format stride_bytes");
    hm_pixels pixels = {0};
    pixels.width = int32_field(L, index, "width");
    pixels.height = int32_field(L, index, "height");
    pixels.stride_bytes = bits_field(L, index, "stride_bytes");
    if (push_field(L, index, "format")) {
        pixels.format = check_choice(L, -1, "format", FORMATS);
        lua_pop(L, 1);
    }
    size_t length;
    lua_getfield(L, index, "data");
    pixels.data = check_string(L, -1, "data", &length);
    if (pixels.width > 0 && pixels.height > 0) {
        uint64_t row = ((uint64_t)pixels.width * bits_per_pixel[pixels.format] + 7) / 8;
        uint64_t stride = pixels.stride_bytes ? pixels.stride_bytes : row;
        uint64_t needed = stride * (uint64_t)(pixels.height - 1) + row;
        if (length < needed) {
            fail(L, "data has %f bytes, but these pixels need %f", (double)length, (double)needed);
        }
    }
    return pixels;
}

uint8_t optional_threshold(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? 0 : (uint8_t)check_whole(L, index, "threshold", 0, 255);
}

static hm_mask_options check_mask_options(lua_State *L, int index) {
    hm_mask_options options = {.size = sizeof options};
    if (!has_options(L, index, "threshold key region stored offset_x offset_y width height")) {
        return options;
    }
    int top = lua_gettop(L);
    if (push_field(L, index, "threshold")) {
        options.threshold = optional_threshold(L, -1);
    }
    if (push_field(L, index, "key")) {
        options.use_key = true;
        options.key = (uint32_t)check_whole(L, -1, "key", 0, 0xFFFFFF);
    }
    if (push_field(L, index, "region")) {
        optional_region(L, -1, &options.region);
    }
    if (push_field(L, index, "stored")) {
        options.stored = check_choice(L, -1, "stored", TURNS);
    }
    lua_settop(L, top);
    options.offset_x = int32_field(L, index, "offset_x");
    options.offset_y = int32_field(L, index, "offset_y");
    options.width = int32_field(L, index, "width");
    options.height = int32_field(L, index, "height");
    return options;
}

static hm_sheet check_sheet(lua_State *L, int index) {
    if (!lua_istable(L, index)) {
        fail_type(L, index, "sheet", "a table");
    }
    has_options(L, index, "columns rows cell_width cell_height margin spacing");
    hm_sheet sheet = {.size = sizeof sheet};
    sheet.columns = int32_field(L, index, "columns");
    sheet.rows = int32_field(L, index, "rows");
    sheet.cell_width = int32_field(L, index, "cell_width");
    sheet.cell_height = int32_field(L, index, "cell_height");
    sheet.margin = int32_field(L, index, "margin");
    sheet.spacing = int32_field(L, index, "spacing");
    return sheet;
}

static int32_t count_frames(lua_State *L, const hm_sheet *sheet, int32_t width, int32_t height) {
    hm_error error = {0};
    int32_t count = hm_sheet_frame_count(sheet, width, height, &error);
    check_error(L, &error);
    return count;
}

static int mask_from_image(lua_State *L) {
    fix_arguments(L, 2);
    hm_mask_options options = check_mask_options(L, 2);
    hm_pixels pixels = read_pixels(L, 1);
    handle *owner = new_shape_handle(L);
    hm_error error = {0};
    return return_shape(L, owner, hm_mask_from_pixels(&pixels, &options, &error), &error);
}

static int masks_from_sheet(lua_State *L) {
    fix_arguments(L, 3);
    hm_sheet sheet = check_sheet(L, 2);
    hm_mask_options options = check_mask_options(L, 3);
    hm_pixels pixels = read_pixels(L, 1);
    int32_t count = count_frames(L, &sheet, pixels.width, pixels.height);
    lua_newtable(L);
    for (int32_t frame = 0; frame < count; frame++) {
        handle *owner = new_shape_handle(L);
        hm_error error = {0};
        return_shape(L, owner, hm_mask_from_sheet(&pixels, &sheet, frame, &options, &error),
                     &error);
        set_entry(L, (size_t)frame);
    }
    return 1;
}

static int sheet_frame_count(lua_State *L) {
    hm_sheet sheet = check_sheet(L, 1);
    int32_t width = check_int32(L, 2, "width");
    return return_whole(L, count_frames(L, &sheet, width, check_int32(L, 3, "height")));
}

static int sheet_frame_region(lua_State *L) {
    hm_sheet sheet = check_sheet(L, 1);
    int32_t width = check_int32(L, 2, "width");
    int32_t height = check_int32(L, 3, "height");
    int32_t frame = (int32_t)check_whole(L, 4, "frame", 1, count_frames(L, &sheet, width, height));
    hm_region region = {0};
    hm_error error = {0};
    hm_sheet_frame_region(&sheet, width, height, frame - 1, &region, &error);
    check_error(L, &error);
    push_region(L, region);
    return 1;
}

static int mask_new(lua_State *L) {
    int32_t width = check_int32(L, 1, "width");
    int32_t height = check_int32(L, 2, "height");
    handle *owner = new_shape_handle(L);
    hm_error error = {0};
    return return_shape(L, owner, hm_mask_new(width, height, &error), &error);
}

static int mask_shared(lua_State *L) {
    shape_pair p = check_pair(L);
    handle *owner = new_shape_handle(L);
    hm_error error = {0};
    return return_shape(L, owner, hm_mask_shared(p.a, &p.at_a, p.b, &p.at_b, &error), &error);
}

static int mask_width(lua_State *L) {
    return return_whole(L, hm_mask_width(check_mask(L, 1)));
}

static int mask_height(lua_State *L) {
    return return_whole(L, hm_mask_height(check_mask(L, 1)));
}

static int mask_count(lua_State *L) {
    return return_whole(L, hm_mask_count(check_mask(L, 1)));
}

static int mask_get(lua_State *L) {
    if (hm_shape_kind(check_shape(L, 1, "self")) == HM_KIND_TILES) {
        return tiles_get(L);
    }
    const hm_shape *mask = check_mask(L, 1);
    int32_t x = check_int32(L, 2, "x");
    return return_bool(L, hm_mask_get(mask, x, check_int32(L, 3, "y")));
}

static int mask_read(lua_State *L) {
    const hm_shape *mask = check_mask(L, 1);
    hm_region region = {0, 0, hm_mask_width(mask), hm_mask_height(mask)};
    optional_region(L, 2, &region);
    if (region.width < 0 || region.width > HM_MAX_SIDE || region.height < 0 ||
        region.height > HM_MAX_SIDE) {
        fail(L, "a region's sides must be from 0 to %d", HM_MAX_SIDE);
    }
    size_t size = (size_t)region.width * (size_t)region.height;
    uint8_t *alpha = new_scratch(L, size, 1);
    hm_error error = {0};
    hm_mask_read(mask, &region, alpha, 0, &error);
    check_error(L, &error);
    lua_pushlstring(L, (const char *)alpha, size);
    return 1;
}

const luaL_Reg mask_functions[] = {
    {"mask_from_image", mask_from_image},
    {"masks_from_sheet", masks_from_sheet},
    {"sheet_frame_count", sheet_frame_count},
    {"sheet_frame_region", sheet_frame_region},
    {"mask_new", mask_new},
    {"mask_shared", mask_shared},
    {NULL, NULL},
};

const luaL_Reg mask_methods[] = {
    {"width", mask_width}, {"height", mask_height}, {"count", mask_count},
    {"get", mask_get},     {"read", mask_read},     {NULL, NULL},
};
