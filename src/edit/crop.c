#include "edit/crop.h"

#include "base/error.h"
#include "shape/mask_checks.h"

hm_region hm_region_within(const hm_bitmap *bitmap, hm_region region) {
    int32_t left = max_int(region.x, 0);
    int32_t top = max_int(region.y, 0);
    double right = min_of((double)region.x + region.width, bitmap->width);
    double bottom = min_of((double)region.y + region.height, bitmap->height);
    return left < right && top < bottom
               ? (hm_region){left, top, (int32_t)right - left, (int32_t)bottom - top}
               : (hm_region){0, 0, 0, 0};
}

bool hm_crop_mask(const hm_shape *mask, const hm_region *region, hm_bitmap *cropped, hm_vec *corner,
                  hm_error *error) {
    if (!hm_check_mask(mask, "mask", error) || !hm_check_given(region, "region", error) ||
        !hm_check_count(region->width, "region.width", error) ||
        !hm_check_count(region->height, "region.height", error)) {
        return false;
    }
    const hm_bitmap *bitmap = &mask->as.mask.bitmap;
    hm_region part = hm_region_within(bitmap, *region);
    if (!hm_bitmap_init(cropped, part.width, part.height, error)) {
        return false;
    }
    for (int32_t strip = 0; 64 * strip < part.width; strip++) {
        uint64_t inside = UINT64_MAX >> (64 - min_int(part.width - 64 * strip, 64));
        for (int32_t y = 0; y < part.height; y++) {
            bitmap_strip(cropped, strip)[y] =
                bitmap_bits_from(bitmap, part.x + 64 * strip, part.y + y) & inside;
        }
    }
    hm_bitmap_summarise(cropped, (hm_region){0, 0, part.width, part.height});
    *corner = vec(part.x, part.y);
    return true;
}
