/* Masks from images in the caller's memory. */
#include "base/error.h"
#include "mask/pack.h"
#include "shape/mask_checks.h"

static bool region_is_unset(hm_region region) {
    return !region.x && !region.y && !region.width && !region.height;
}

static bool settle_source_region(hm_region *region, const hm_pixels *pixels, hm_error *error) {
    if (region_is_unset(*region)) {
        *region = (hm_region){0, 0, pixels->width, pixels->height};
    }
    if (region->x < 0 || region->y < 0 || region->width < 0 || region->height < 0 ||
        region->width > pixels->width - region->x || region->height > pixels->height - region->y) {
        return hm_fail(
            error, HM_ERROR_RANGE, "region of %d x %d at (%d, %d) is not within the %d x %d image",
            region->width, region->height, region->x, region->y, pixels->width, pixels->height);
    }
    return true;
}

static bool check_colour_key(const hm_mask_options *options, int32_t format, hm_error *error) {
    if (options->use_key && hm_bits_per_pixel(format) < 24) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "key is given, but these pixels have no colour");
    }
    if (options->use_key && options->key > 0xFFFFFF) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "key has bits set beyond 0xRRGGBB");
    }
    return true;
}

/* One side of the mask: as given, or just enough for `length` pixels from `offset`. */
static bool settle_mask_side(int32_t *side, int32_t offset, int32_t length, const char *name,
                             hm_error *error) {
    if (!hm_check_count(*side, name, error)) {
        return false;
    }
    double needed = (double)offset + length;
    double wanted = *side ? *side : needed;
    if (wanted > HM_MAX_SIDE) {
        return hm_fail(error, HM_ERROR_LIMIT, "the mask's %s is %g, over the limit of %d pixels",
                       name, wanted, HM_MAX_SIDE);
    }
    if (wanted < needed) {
        return hm_fail(error, HM_ERROR_RANGE,
                       "the mask's %s is %d, too little for %d pixels at an offset of %d", name,
                       *side, length, offset);
    }
    *side = (int32_t)wanted;
    return true;
}

static bool settle_mask_size(hm_mask_options *options, hm_error *error) {
    if (options->stored < HM_STORED_UPRIGHT || options->stored > HM_STORED_COUNTERCLOCKWISE) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "stored is %d, which is no HM_STORED value",
                       options->stored);
    }
    hm_region region = options->region;
    bool sideways =
        options->stored == HM_STORED_CLOCKWISE || options->stored == HM_STORED_COUNTERCLOCKWISE;
    return hm_check_count(options->offset_x, "offset_x", error) &&
           hm_check_count(options->offset_y, "offset_y", error) &&
           settle_mask_side(&options->width, options->offset_x,
                            sideways ? region.height : region.width, "width", error) &&
           settle_mask_side(&options->height, options->offset_y,
                            sideways ? region.width : region.height, "height", error);
}

/* Sets the pixel of `upright` that an atlas stored at (x, y) of `frame`. */
static void restore_stored_pixel(hm_bitmap *upright, const hm_bitmap *frame, int32_t x, int32_t y,
                                 const hm_mask_options *options) {
    int32_t from_right = frame->width - 1 - x;
    int32_t from_bottom = frame->height - 1 - y;
    const int32_t places[4][2] = {[HM_STORED_UPRIGHT] = {x, y},
                                  [HM_STORED_CLOCKWISE] = {y, from_right},
                                  [HM_STORED_HALF_TURN] = {from_right, from_bottom},
                                  [HM_STORED_COUNTERCLOCKWISE] = {from_bottom, x}};
    int32_t column = options->offset_x + places[options->stored][0];
    int32_t row = options->offset_y + places[options->stored][1];
    bitmap_strip(upright, column >> 6)[row] |= (uint64_t)1 << (column & 63);
}

/* Undoes an atlas's turning and trimming. */
static hm_shape *restored_frame(const hm_bitmap *frame, const hm_mask_options *options,
                                hm_error *error) {
    hm_bitmap upright;
    if (!hm_bitmap_init(&upright, options->width, options->height, error)) {
        return NULL;
    }
    for (int32_t strip = 0; strip < frame->strip_count; strip++) {
        for (int32_t y = 0; y < frame->height; y++) {
            for (uint64_t bits = bitmap_strip(frame, strip)[y]; bits; bits &= bits - 1) {
                restore_stored_pixel(&upright, frame, 64 * strip + lowest_bit(bits), y, options);
            }
        }
    }
    return hm_shape_from_bitmap(&upright, false, error);
}

static hm_shape *mask_from_image(hm_pixels pixels, const char *data_name, hm_mask_options options,
                                 hm_error *error) {
    hm_bitmap frame;
    if (!hm_check_pixels(&pixels, data_name, error) ||
        !settle_source_region(&options.region, &pixels, error) ||
        !check_colour_key(&options, pixels.format, error) || !settle_mask_size(&options, error) ||
        !hm_bitmap_init(&frame, options.region.width, options.region.height, error)) {
        return NULL;
    }
    hm_pack_pixels(&frame, &pixels, &options);
    if (options.stored == HM_STORED_UPRIGHT && options.width == frame.width &&
        options.height == frame.height) {
        return hm_shape_from_bitmap(&frame, false, error);
    }
    hm_shape *mask = restored_frame(&frame, &options, error);
    hm_bitmap_free(&frame);
    return mask;
}

static bool read_mask_options(hm_mask_options *out, const hm_mask_options *options,
                              hm_error *error) {
    return hm_read_options(out, sizeof *out, HM_FIRST_MASK_OPTIONS_SIZE, options, "options", error);
}

hm_shape *hm_mask_from_rgba(const uint8_t *rgba, int32_t width, int32_t height, size_t stride_bytes,
                            uint8_t threshold, hm_error *error) {
    hm_pixels pixels = {rgba, width, height, stride_bytes, HM_PIXELS_RGBA};
    return mask_from_image(pixels, "rgba", (hm_mask_options){.threshold = threshold}, error);
}

hm_shape *hm_mask_from_pixels(const hm_pixels *pixels, const hm_mask_options *options,
                              hm_error *error) {
    hm_mask_options chosen;
    if (!hm_check_given(pixels, "pixels", error) || !read_mask_options(&chosen, options, error)) {
        return NULL;
    }
    return mask_from_image(*pixels, "pixels.data", chosen, error);
}

hm_shape *hm_mask_from_sheet(const hm_pixels *pixels, const hm_sheet *sheet, int32_t frame,
                             const hm_mask_options *options, hm_error *error) {
    hm_mask_options chosen;
    if (!hm_check_given(pixels, "pixels", error) || !read_mask_options(&chosen, options, error)) {
        return NULL;
    }
    if (!region_is_unset(chosen.region)) {
        hm_report(error, HM_ERROR_ARGUMENT, "region is given, but a sheet's frame has its own");
        return NULL;
    }
    if (!hm_sheet_frame_region(sheet, pixels->width, pixels->height, frame, &chosen.region,
                               error)) {
        return NULL;
    }
    return mask_from_image(*pixels, "pixels.data", chosen, error);
}
