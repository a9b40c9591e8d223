/* Reading a mask's pixels back. */
#include "base/error.h"
#include "shape/mask_checks.h"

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
    for (int32_t y = 0; y < wanted.height; y++) {
        for (int32_t x = 0; x < wanted.width; x++) {
            bool solid = bitmap_get(bitmap, wanted.x + x, wanted.y + y);
            alpha[(size_t)y * stride + (size_t)x] = solid ? UINT8_MAX : 0;
        }
    }
    return true;
}
