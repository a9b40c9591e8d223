/* Reading a mask's pixels back. */
#include "base/error.h"
#include "shape/mask_checks.h"

#include <string.h>

/* A shape that is no mask reads as a mask of size zero. */
static const hm_bitmap *bitmap_to_read(const hm_shape *shape) {
    static const hm_bitmap no_pixels = {0};
    return shape && shape->form == FORM_MASK ? &shape->as.mask.bitmap : &no_pixels;
}

int32_t hm_mask_width(const hm_shape *mask) {
    return bitmap_to_read(mask)->width;
}

int32_t hm_mask_height(const hm_shape *mask) {
    return bitmap_to_read(mask)->height;
}

bool hm_mask_get(const hm_shape *mask, int32_t x, int32_t y) {
    return bitmap_get(bitmap_to_read(mask), x, y);
}

int64_t hm_mask_count(const hm_shape *mask) {
    const hm_bitmap *bitmap = bitmap_to_read(mask);
    return bitmap->words ? hm_bitmap_count(bitmap) : 0;
}

static bool check_read_target(hm_region region, const uint8_t *alpha, size_t stride_bytes,
                              hm_error *error) {
    if (!hm_check_count(region.width, "region.width", error) ||
        !hm_check_count(region.height, "region.height", error)) {
        return false;
    }
    if (region.x > INT32_MAX - region.width || region.y > INT32_MAX - region.height) {
        return hm_fail(error, HM_ERROR_RANGE, "region reaches past pixel %d", INT32_MAX);
    }
    if (stride_bytes && stride_bytes < (size_t)region.width) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "stride_bytes is %zu, but a row takes %d bytes",
                       stride_bytes, region.width);
    }
    return !region.width || !region.height || hm_check_given(alpha, "alpha", error);
}

static void read_mask_row(const hm_bitmap *bitmap, int32_t left, int32_t y, int32_t width,
                          uint8_t *alpha) {
    memset(alpha, 0, (size_t)width);
    int32_t end = y >= 0 && y < bitmap->height ? min_int(left + width, bitmap->width) : 0;
    for (int32_t x = max_int(left, 0); x < end; x += 64) {
        uint64_t bits = bitmap_bits_from(bitmap, x, y) & UINT64_MAX >> max_int(x + 64 - end, 0);
        uint8_t *pixels = alpha + (x - left);
        if (bits == UINT64_MAX) {
            memset(pixels, UINT8_MAX, 64);
            continue;
        }
        for (; bits; bits &= bits - 1) {
            pixels[lowest_bit(bits)] = UINT8_MAX;
        }
    }
}

bool hm_mask_read(const hm_shape *mask, const hm_region *region, uint8_t *alpha,
                  size_t stride_bytes, hm_error *error) {
    if (!hm_check_mask(mask, "mask", error)) {
        return false;
    }
    const hm_bitmap *bitmap = &mask->as.mask.bitmap;
    hm_region wanted = region ? *region : (hm_region){0, 0, bitmap->width, bitmap->height};
    if (!check_read_target(wanted, alpha, stride_bytes, error)) {
        return false;
    }
    size_t stride = stride_bytes ? stride_bytes : (size_t)wanted.width;
    for (int32_t y = 0; wanted.width > 0 && y < wanted.height; y++) {
        read_mask_row(bitmap, wanted.x, wanted.y + y, wanted.width, alpha + (size_t)y * stride);
    }
    return true;
}
