/* The edits that need no other shape. */
#include "base/error.h"
#include "edit/crop.h"
#include "mask/edit.h"
#include "mask/pack.h"
#include "shape/mask_checks.h"

hm_shape *hm_mask_new(int32_t width, int32_t height, hm_error *error) {
    hm_bitmap bitmap;
    return hm_check_side(width, "width", error) && hm_check_side(height, "height", error) &&
                   hm_bitmap_init(&bitmap, width, height, error)
               ? hm_shape_from_bitmap(&bitmap, true, error)
               : NULL;
}

bool hm_mask_set(hm_shape *mask, int32_t x, int32_t y, bool solid, hm_region *changed,
                 hm_error *error) {
    if (!hm_check_editable_mask(mask, error)) {
        return false;
    }
    hm_bitmap *bitmap = &mask->as.mask.bitmap;
    if (x < 0 || x >= bitmap->width || y < 0 || y >= bitmap->height) {
        return hm_fail(error, HM_ERROR_RANGE, "pixel (%d, %d) is outside the mask of %d x %d", x, y,
                       bitmap->width, bitmap->height);
    }
    hm_edit edit = edit_begin(bitmap);
    edit_span(&edit, x, x + 1, y, solid);
    hm_edit_finish(&edit, changed);
    return true;
}

/* A block reads this many of the image's rows side by side. More would defeat the prefetcher. */
#define WRITTEN_BLOCK_ROWS 8

/* The block lies within one strip. */
static void write_pixel_block(hm_edit *edit, hm_region block, const hm_pixels *pixels,
                              const hm_mask_options *source) {
    uint64_t rows[WRITTEN_BLOCK_ROWS] = {0};
    hm_bitmap packed = {.width = block.width, .height = block.height, .words = rows};
    uint64_t inside = span_bits(block.x >> 6, block.x, block.x + block.width);
    hm_pack_pixels(&packed, pixels, source);
    for (int32_t y = 0; y < block.height; y++) {
        uint64_t solid = rows[y] << (block.x & 63);
        edit_bits(edit, block.x >> 6, block.y + y, solid, true);
        edit_bits(edit, block.x >> 6, block.y + y, inside & ~solid, false);
    }
}

bool hm_mask_write(hm_shape *mask, int32_t x, int32_t y, const hm_pixels *pixels, uint8_t threshold,
                   hm_region *changed, hm_error *error) {
    if (!hm_check_editable_mask(mask, error) || !hm_check_given(pixels, "pixels", error)) {
        return false;
    }
    hm_pixels checked = *pixels;
    if (!hm_check_pixels(&checked, "pixels.data", error)) {
        return false;
    }
    hm_edit edit = edit_begin(&mask->as.mask.bitmap);
    hm_region target =
        hm_region_within(edit.bitmap, (hm_region){x, y, checked.width, checked.height});
    int32_t right = target.x + target.width;
    int32_t bottom = target.y + target.height;
    for (int32_t top = target.y; top < bottom; top += WRITTEN_BLOCK_ROWS) {
        for (int32_t left = target.x; left < right; left = (left | 63) + 1) {
            hm_region block = {left, top, min_int((left | 63) + 1, right) - left,
                               min_int(bottom - top, WRITTEN_BLOCK_ROWS)};
            hm_mask_options source = {.threshold = threshold,
                                      .region = {left - x, top - y, block.width, block.height}};
            write_pixel_block(&edit, block, &checked, &source);
        }
    }
    hm_edit_finish(&edit, changed);
    return true;
}

/* Says what the solid pixels become, and what the clear ones do. */
static bool remap_mask_pixels(hm_shape *mask, bool solid_to, bool clear_to, hm_region *changed,
                              hm_error *error) {
    if (!hm_check_editable_mask(mask, error)) {
        return false;
    }
    hm_bitmap *bitmap = &mask->as.mask.bitmap;
    hm_edit edit = edit_begin(bitmap);
    for (int32_t strip = 0; strip < bitmap->strip_count; strip++) {
        uint64_t inside = span_bits(strip, 0, bitmap->width);
        for (int32_t y = 0; y < bitmap->height; y++) {
            uint64_t word = bitmap_strip(bitmap, strip)[y];
            edit_bits(&edit, strip, y, word, solid_to);
            edit_bits(&edit, strip, y, ~word & inside, clear_to);
        }
    }
    hm_edit_finish(&edit, changed);
    return true;
}

bool hm_mask_fill(hm_shape *mask, bool solid, hm_region *changed, hm_error *error) {
    return remap_mask_pixels(mask, solid, solid, changed, error);
}

bool hm_mask_invert(hm_shape *mask, hm_region *changed, hm_error *error) {
    return remap_mask_pixels(mask, false, true, changed, error);
}

static bool spread_mask_pixels(hm_shape *mask, double radius, bool solid, hm_region *changed,
                               hm_error *error) {
    if (!hm_check_editable_mask(mask, error) || !hm_check_length(radius, "radius", error)) {
        return false;
    }
    hm_edit edit = edit_begin(&mask->as.mask.bitmap);
    if (!hm_edit_spread(&edit, radius, solid, error)) {
        return false;
    }
    hm_edit_finish(&edit, changed);
    return true;
}

bool hm_mask_grow(hm_shape *mask, double radius, hm_region *changed, hm_error *error) {
    return spread_mask_pixels(mask, radius, true, changed, error);
}

bool hm_mask_shrink(hm_shape *mask, double radius, hm_region *changed, hm_error *error) {
    return spread_mask_pixels(mask, radius, false, changed, error);
}
