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

static void summarise_row_spans(hm_spans *spans, const hm_bitmap *bitmap, int32_t y) {
    int32_t columns[SPAN_LISTS] = {[SPAN_RIGHT] = INT16_MIN};
    int32_t left = scan_row_right(bitmap, y, 0, 0);
    if (left < bitmap->width) {
        int32_t right = scan_row_left(bitmap, y, bitmap->width - 1, 0);
        columns[SPAN_LEFT] = left;
        columns[SPAN_FIRST_RUN_END] = scan_row_right(bitmap, y, left, UINT64_MAX) - 1;
        columns[SPAN_LAST_RUN_START] = scan_row_left(bitmap, y, right, UINT64_MAX) + 1;
        columns[SPAN_RIGHT] = right;
    }
    for (int32_t list = 0; list < SPAN_LISTS; list++) {
        if (spans->narrow) {
            spans->narrow[list * bitmap->height + y] = (int8_t)max_int(columns[list], INT8_MIN);
        }
        if (spans->wide) {
            spans->wide[list * bitmap->height + y] = (int16_t)columns[list];
        }
    }
}

static void *new_span_table(const hm_bitmap *bitmap, size_t entry_size, hm_error *error) {
    size_t bytes = SPAN_LISTS * (size_t)bitmap->height * entry_size;
    return hm_alloc_zeroed(bytes + HM_SPAN_SLACK, 1, error);
}

bool hm_spans_init(hm_spans *spans, const hm_bitmap *bitmap, hm_error *error) {
    int32_t side = max_int(bitmap->width, bitmap->height);
    *spans = (hm_spans){0};
    if (side <= HM_NARROW_SIDE) {
        spans->narrow = new_span_table(bitmap, sizeof *spans->narrow, error);
        if (!spans->narrow) {
            return false;
        }
    }
    /* A smaller mask is as quick to compare with a large one by its pixels. */
    if (side > HM_NARROW_SIDE / 2) {
        spans->wide = new_span_table(bitmap, sizeof *spans->wide, error);
        if (!spans->wide) {
            return false;
        }
    }
    for (int32_t y = 0; y < bitmap->height; y++) {
        summarise_row_spans(spans, bitmap, y);
    }
    return true;
}

void hm_spans_free(hm_spans *spans) {
    hm_free(spans->narrow);
    hm_free(spans->wide);
}
