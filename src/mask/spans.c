#include "mask/spans.h"

#include "base/alloc.h"
#include "base/compiler.h"

/* The first column from `x` on that is solid, or with `flip` all ones, clear. */
static int32_t scan_row_right(const hm_bitmap *bitmap, int32_t y, int32_t x, uint64_t flip) {
    uint64_t wanted = UINT64_MAX << (x & 63);
    for (int32_t strip = x >> 6; strip < bitmap->strip_count; strip++, wanted = UINT64_MAX) {
        uint64_t found = (bitmap_strip(bitmap, strip)[y] ^ flip) & wanted;
        if (found) {
            return 64 * strip + lowest_bit(found);
        }
    }
    return bitmap->width;
}

static int32_t scan_row_left(const hm_bitmap *bitmap, int32_t y, int32_t x, uint64_t flip) {
    uint64_t wanted = UINT64_MAX >> (63 - (x & 63));
    for (int32_t strip = x >> 6; strip >= 0; strip--, wanted = UINT64_MAX) {
        uint64_t found = (bitmap_strip(bitmap, strip)[y] ^ flip) & wanted;
        if (found) {
            return 64 * strip + highest_bit(found);
        }
    }
    return -1;
}

static void store_span_entry(hm_spans *spans, int32_t index, int32_t column) {
    if (spans->narrow) {
        spans->narrow[index] = (int8_t)column;
    }
    if (spans->wide) {
        spans->wide[index] = (int16_t)column;
    }
}

static void summarise_row_spans(hm_spans *spans, const hm_bitmap *bitmap, int32_t y) {
    int32_t left = scan_row_right(bitmap, y, 0, 0);
    if (left == bitmap->width) {
        return;
    }
    int32_t right = scan_row_left(bitmap, y, bitmap->width - 1, 0);
    int32_t first_end = scan_row_right(bitmap, y, left, UINT64_MAX) - 1;
    int32_t last_start =
        first_end == right ? left : scan_row_left(bitmap, y, right, UINT64_MAX) + 1;
    store_span_entry(spans, SPAN_LEFT * spans->rows + y, left);
    store_span_entry(spans, SPAN_FIRST_RUN_END * spans->rows + y, first_end);
    store_span_entry(spans, SPAN_LAST_RUN_START * spans->rows + y, last_start);
    store_span_entry(spans, SPAN_RIGHT * spans->rows + y, right);
}

enum {
    SPAN_ALIGNMENT = 32,
    /* In a thinner mask, a wide table's eight bytes a row would be much of its memory. */
    SPAN_WIDE_LEAST_WIDTH = 48
};

/* Makes the tables that `kinds` names, with every row empty. */
static bool make_span_tables(hm_spans *spans, hm_error *error) {
    size_t rows = (size_t)spans->rows;
    size_t narrow_lot = spans->kinds & SPANS_TALL ? HM_LONG_LOT : HM_SHORT_LOT;
    size_t narrow_count = spans->kinds & SPANS_NARROW ? SPAN_LISTS * rows + narrow_lot : 0;
    size_t wide_count = spans->kinds & SPANS_WIDE ? SPAN_LISTS * rows + HM_LONG_LOT : 0;
    size_t bytes = narrow_count + wide_count * sizeof *spans->wide;
    /* Only long tables gain enough from being aligned to be worth the bytes. */
    size_t alignment = wide_count ? SPAN_ALIGNMENT : 1;
    spans->memory = hm_alloc_zeroed(bytes + alignment - 1, 1, error);
    if (!spans->memory) {
        return false;
    }
    int8_t *start = (int8_t *)spans->memory + (0 - (uintptr_t)spans->memory) % alignment;
    spans->narrow = narrow_count ? start : NULL;
    spans->wide = wide_count ? (int16_t *)(start + narrow_count) : NULL;
    for (size_t i = SPAN_RIGHT * rows; i < narrow_count; i++) {
        spans->narrow[i] = INT8_MIN;
    }
    for (size_t i = SPAN_RIGHT * rows; i < wide_count; i++) {
        spans->wide[i] = INT16_MIN;
    }
    return true;
}

bool hm_spans_init(hm_spans *spans, const hm_bitmap *bitmap, hm_error *error) {
    int32_t side = max_int(bitmap->width, bitmap->height);
    /* A smaller mask is as quick to compare with a large one by its pixels. */
    bool wide = side > HM_NARROW_SIDE / 2 && bitmap->width >= SPAN_WIDE_LEAST_WIDTH;
    if (!wide && side > HM_NARROW_SIDE) {
        *spans = (hm_spans){0};
        return true;
    }
    /* With half a lot of rows, a lot that runs off the end of SPAN_LEFT stops short of the negative
     * numbers in SPAN_RIGHT. Rounding up keeps the wide lists aligned. */
    int32_t half_lot = (wide ? HM_LONG_LOT : HM_SHORT_LOT) / 2;
    int32_t step = SPAN_ALIGNMENT / sizeof *spans->wide;
    int32_t rows = (max_int(bitmap->height, half_lot) + step - 1) / step * step;
    *spans =
        (hm_spans){.rows = rows,
                   .kinds = (side <= HM_NARROW_SIDE ? SPANS_NARROW : 0U) |
                            (wide ? SPANS_WIDE : 0U) | (rows > HM_SHORT_LOT ? SPANS_TALL : 0U)};
    if (!make_span_tables(spans, error)) {
        return false;
    }
    for (int32_t y = 0; y < bitmap->height; y++) {
        summarise_row_spans(spans, bitmap, y);
    }
    return true;
}

void hm_spans_free(hm_spans *spans) {
    hm_free(spans->memory);
}
