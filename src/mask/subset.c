#include "mask/subset.h"

static uint64_t bits_of_rows(const uint64_t *strip, int32_t first, int32_t end) {
    uint64_t bits = 0;
    for (int32_t row = first; row < end; row++) {
        bits |= strip[row];
    }
    return bits;
}

/* Bit 0 of `inner` lies on column x of `outer`, and its first word on row y, which is inside. */
static bool strip_is_covered(const hm_bitmap *outer, int32_t x, int32_t y, const uint64_t *inner,
                             int32_t rows) {
    int32_t shift = x & 63;
    int32_t strip = (x - shift) / 64;
    /* A strip outside the bitmap is stood in for by any words, with all their bits masked off. */
    uint64_t has_left = strip >= 0 && strip < outer->strip_count ? UINT64_MAX : 0;
    uint64_t has_right = shift && strip >= -1 && strip + 1 < outer->strip_count ? UINT64_MAX : 0;
    const uint64_t *left = has_left ? bitmap_strip(outer, strip) + y : inner;
    const uint64_t *right = has_right ? bitmap_strip(outer, strip + 1) + y : inner;
    uint64_t uncovered = 0;
    for (int32_t row = 0; row < rows; row++) {
        uint64_t cover = (left[row] & has_left) >> shift | (right[row] & has_right)
                                                               << (-shift & 63);
        uncovered |= inner[row] & ~cover;
    }
    return uncovered == 0;
}

static bool pixels_cover_at(const hm_bitmap *outer, const hm_mask *inner, int32_t x, int32_t y) {
    hm_region solid = inner->solid;
    int32_t bottom = solid.y + solid.height;
    int32_t first = min_int(max_int(solid.y, -y), bottom);
    int32_t end = max_int(min_int(bottom, outer->height - y), first);
    for (int32_t strip = solid.x >> 6; 64 * strip < solid.x + solid.width; strip++) {
        const uint64_t *words = bitmap_strip(&inner->bitmap, strip);
        if (bits_of_rows(words, solid.y, first) || bits_of_rows(words, end, bottom) ||
            (first < end &&
             !strip_is_covered(outer, 64 * strip + x, first + y, words + first, end - first))) {
            return false;
        }
    }
    return true;
}

bool hm_aligned_pixels_cover(const hm_mask *a, const hm_mask *b, hm_offsets offsets) {
    for (int32_t y = offsets.top; y <= offsets.bottom; y++) {
        for (int32_t x = offsets.left; x <= offsets.right; x++) {
            if (!pixels_cover_at(&a->bitmap, b, x, y)) {
                return false;
            }
        }
    }
    return true;
}
