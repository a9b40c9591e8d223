/* Writing to a bitmap while noting what changes. */
#ifndef HM_MASK_EDIT_H
#define HM_MASK_EDIT_H

#include "base/compiler.h"
#include "mask/bitmap.h"

typedef struct {
    hm_bitmap *bitmap;
    int32_t left, top, right, bottom; /* the outermost pixels that have changed */
} hm_edit;

static inline hm_edit edit_begin(hm_bitmap *bitmap) {
    return (hm_edit){bitmap, INT32_MAX, INT32_MAX, -1, -1};
}

/* The bits of a strip's word that are the pixels from `start` up to `end`. It has at least one. */
static inline uint64_t span_bits(int32_t strip, int32_t start, int32_t end) {
    int32_t before = max_int(start - 64 * strip, 0);
    int32_t after = max_int(64 * strip + 64 - end, 0);
    return UINT64_MAX << before & UINT64_MAX >> after;
}

/* Makes solid or clear the pixels of one word that `bits` picks. */
static inline void edit_bits(hm_edit *edit, int32_t strip, int32_t y, uint64_t bits, bool solid) {
    uint64_t *word = bitmap_strip(edit->bitmap, strip) + y;
    uint64_t flipped = bits & (solid ? ~*word : *word);
    if (flipped) {
        *word ^= flipped;
        edit->left = min_int(edit->left, 64 * strip + lowest_bit(flipped));
        edit->right = max_int(edit->right, 64 * strip + highest_bit(flipped));
        edit->top = min_int(edit->top, y);
        edit->bottom = max_int(edit->bottom, y);
    }
}

/* The span must be inside the bitmap, and not empty. */
static inline void edit_span(hm_edit *edit, int32_t start, int32_t end, int32_t y, bool solid) {
    for (int32_t strip = start >> 6; strip <= (end - 1) >> 6; strip++) {
        edit_bits(edit, strip, y, span_bits(strip, start, end), solid);
    }
}

/* Mends the pyramid and says what changed, unless `changed` is NULL. */
void hm_edit_finish(const hm_edit *edit, hm_region *changed);

/* Gives the value `solid` to each pixel whose centre is within `radius` of one that has it.
 * Outside counts as clear. On failure nothing is written. */
bool hm_edit_spread(hm_edit *edit, double radius, bool solid, hm_error *error);

#endif
