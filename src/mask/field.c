/* The gap between two pixels' squares is the distance from one's centre to the nearest centre among
 * the other and its eight neighbours. So the field is a chamfer distance to the mask grown by one
 * pixel: first along each row, then down and up in loops that compilers turn into vector code. */
#include "mask/field.h"

#include "base/alloc.h"
#include "base/compiler.h"

#include <string.h>

enum {
    FIELD_BESIDE = 1,
    FIELD_STEP = 2,
    FIELD_DIAGONAL_STEP = 3,
    FIELD_FURTHEST = 251, /* leaves room in a byte for one more step */
    FIELD_ROW_WORDS = HM_FIELD_MAX_SIDE / 64 + 1
};

/* One row of the solid region as bits, with a clear word after the last. */
typedef struct {
    uint64_t words[FIELD_ROW_WORDS];
    int32_t width, word_count;
} field_row;

/* The pixels that are solid in any of the region's rows from `first` to `last`. */
static inline void field_row_read(field_row *row, const hm_bitmap *bitmap, hm_region solid,
                                  int32_t first, int32_t last) {
    row->width = solid.width;
    row->word_count = (solid.width + 63) / 64;
    for (int32_t i = 0; i < row->word_count; i++) {
        uint64_t word = 0;
        for (int32_t y = first; y <= last; y++) {
            word |= bitmap_bits_from(bitmap, solid.x + 64 * i, solid.y + y);
        }
        row->words[i] = word;
    }
    row->words[row->word_count] = 0;
}

static void field_row_widen(field_row *row) {
    uint64_t before = 0;
    for (int32_t i = 0; i < row->word_count; i++) {
        uint64_t word = row->words[i];
        row->words[i] = word | word << 1 | word >> 1 | before >> 63 | row->words[i + 1] << 63;
        before = word;
    }
}

/* The first column from `x` whose bit is `set`, or the width if there is none. */
static int32_t field_row_find(const field_row *row, int32_t x, bool set) {
    uint64_t flip = set ? 0 : UINT64_MAX;
    for (; x < row->width; x = (x | 63) + 1) {
        uint64_t rest = (row->words[x >> 6] ^ flip) >> (x & 63);
        if (rest) {
            return min_int(x + lowest_bit(rest), row->width);
        }
    }
    return row->width;
}

static inline void field_ramp(uint8_t *cells, int32_t count, uint8_t value, uint8_t step) {
    for (int32_t i = 0; i < count; i++) {
        cells[i] = value;
        value = (uint8_t)(value + step);
    }
}

/* `cells` starts as FIELD_FURTHEST. */
static void field_measure_row(uint8_t *cells, const field_row *near) {
    for (int32_t gap = 0; gap < near->width;) {
        int32_t run = field_row_find(near, gap, true);
        int32_t run_end = field_row_find(near, run, false);
        bool from_left = gap > 0;
        bool from_right = run < near->width;
        int32_t share = min_int(from_left && from_right ? (run - gap + 1) / 2 : run - gap,
                                FIELD_FURTHEST / FIELD_STEP);
        if (from_left) {
            field_ramp(cells + gap, share, FIELD_BESIDE + FIELD_STEP, FIELD_STEP);
        }
        if (from_right) {
            field_ramp(cells + run - share, share, (uint8_t)(FIELD_BESIDE + FIELD_STEP * share),
                       (uint8_t)-FIELD_STEP);
            memset(cells + run, FIELD_BESIDE, (size_t)(run_end - run));
        }
        gap = run_end;
    }
}

static inline uint8_t field_least(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

static inline void field_relax(uint8_t *cell, uint8_t left, uint8_t straight, uint8_t right) {
    uint8_t diagonal = (uint8_t)(field_least(left, right) + FIELD_DIAGONAL_STEP);
    *cell = field_least(*cell, field_least((uint8_t)(straight + FIELD_STEP), diagonal));
}

HM_ALWAYS_INLINE void field_relax_many(uint8_t *restrict cells, const uint8_t *restrict from,
                                       int32_t count) {
    HM_VECTOR_LOOP
    for (int32_t x = 0; x < count; x++) {
        field_relax(cells + x, from[x - 1], from[x], from[x + 1]);
    }
}

/* For the cells between a row's first and `last`. The last vector overlaps the one before. */
HM_ALWAYS_INLINE void field_relax_by(int32_t vector, uint8_t *cells, const uint8_t *from,
                                     int32_t last) {
    for (int32_t x = 1; x < last; x += vector) {
        int32_t start = min_int(x, last - vector);
        field_relax_many(cells + start, from + start, vector);
    }
}

/* Lets a row take the shorter ways through the row `from` next to it. */
static void field_spread(uint8_t *cells, const uint8_t *from, int32_t width) {
    int32_t last = width - 1;
    field_relax(cells, from[0], from[0], from[min_int(1, last)]);
    field_relax(cells + last, from[max_int(last - 1, 0)], from[last], from[last]);
    if (last > 16) {
        field_relax_by(16, cells, from, last);
    } else if (last > 8) {
        field_relax_by(8, cells, from, last);
    } else if (last > 4) {
        field_relax_by(4, cells, from, last);
    } else {
        field_relax_by(1, cells, from, last);
    }
}

static void field_mark_solid(uint8_t *cells, const field_row *row) {
    for (int32_t run = field_row_find(row, 0, true); run < row->width;) {
        int32_t run_end = field_row_find(row, run, false);
        memset(cells + run, 0, (size_t)(run_end - run));
        run = field_row_find(row, run_end, true);
    }
}

bool hm_field_build(hm_field *field, const hm_bitmap *bitmap, hm_region solid, hm_error *error) {
    size_t stride = (size_t)solid.width;
    size_t size = stride * (size_t)solid.height + 3;
    uint8_t *cells = field->cells = hm_alloc(size, error);
    if (!cells) {
        return false;
    }
    memset(cells, FIELD_FURTHEST, size);
    field_row row;
    for (int32_t y = 0; y < solid.height; y++) {
        field_row_read(&row, bitmap, solid, max_int(y - 1, 0), min_int(y + 1, solid.height - 1));
        field_row_widen(&row);
        field_measure_row(cells + (size_t)y * stride, &row);
    }
    /* Each row waits for the one before, so going both ways at once keeps the processor busy. */
    for (size_t down = 1, up = (size_t)solid.height - 1; up > 0; down++, up--) {
        field_spread(cells + down * stride, cells + (down - 1) * stride, solid.width);
        field_spread(cells + (up - 1) * stride, cells + up * stride, solid.width);
    }
    for (int32_t y = 0; y < solid.height; y++) {
        field_row_read(&row, bitmap, solid, y, y);
        field_mark_solid(cells + (size_t)y * stride, &row);
    }
    return true;
}
