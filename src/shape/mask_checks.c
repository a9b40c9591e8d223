#include "shape/mask_checks.h"

#include "base/error.h"
#include "mask/pack.h"

bool hm_check_mask(const hm_shape *shape, const char *name, hm_error *error) {
    return hm_check_given(shape, name, error) &&
           (shape->form == FORM_MASK ||
            hm_fail(error, HM_ERROR_ARGUMENT, "%s is another kind of shape, not a mask", name));
}

bool hm_check_editable_mask(const hm_shape *mask, hm_error *error) {
    return hm_check_mask(mask, "mask", error) &&
           (mask->editable ||
            hm_fail(error, HM_ERROR_ARGUMENT, "mask is not editable; make an editable copy"));
}

bool hm_check_pixels(hm_pixels *pixels, const char *data_name, hm_error *error) {
    if (pixels->format < HM_PIXELS_RGBA || pixels->format > HM_PIXELS_BITS_LSB) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "format is %d, which is no HM_PIXELS value",
                       pixels->format);
    }
    if (!hm_check_count(pixels->width, "width", error) ||
        !hm_check_count(pixels->height, "height", error)) {
        return false;
    }
    if (pixels->width == 0 || pixels->height == 0) {
        return true;
    }
    unsigned long long row_bytes =
        ((unsigned long long)pixels->width * (unsigned)hm_bits_per_pixel(pixels->format) + 7) / 8;
    unsigned long long stride = pixels->stride_bytes ? pixels->stride_bytes : row_bytes;
    if (stride < row_bytes) {
        return hm_fail(error, HM_ERROR_ARGUMENT,
                       "stride_bytes is %llu, but a row of %d pixels takes %llu bytes", stride,
                       pixels->width, row_bytes);
    }
    if (stride > SIZE_MAX / (size_t)pixels->height) {
        return hm_fail(error, HM_ERROR_RANGE,
                       "stride_bytes is %llu: %d such rows cannot be in memory", stride,
                       pixels->height);
    }
    pixels->stride_bytes = (size_t)stride;
    return hm_check_given(pixels->data, data_name, error);
}
