/* Compares two masks' span tables, a vector of rows at a time.
 * Two rows are apart if their outer spans are. They surely meet if either's last run meets the
 * other's first. That leaves open only a row that lies between the other's first and last runs.
 * A mispredicted branch costs as much as a hundred rows, so the work comes in fixed lots. */
#ifndef HM_MASK_SPAN_SCAN_H
#define HM_MASK_SPAN_SCAN_H

#include "mask/aligned.h"
#include "mask/lanes.h"

#ifdef HM_LANE_BYTES

typedef enum {
    SCAN_SHORT, /* narrow tables, in one short lot */
    SCAN_NARROW,
    SCAN_WIDE,
    SCAN_PIXELS, /* no table serves */
    SCAN_NOTHING /* the masks' columns are apart */
} scan_kind;

/* b's column 0 lies on any of a's from `left` to `right`. */
HM_ALWAYS_INLINE bool narrow_tables_serve(const hm_mask *a, const hm_mask *b, int32_t left,
                                          int32_t right) {
    return HM_LIKELY(a->spans.kinds & b->spans.kinds & SPANS_NARROW) &&
           HM_LIKELY(left >= -INT8_MAX && right <= INT8_MAX);
}

HM_ALWAYS_INLINE bool both_are_tall(const hm_mask *a, const hm_mask *b) {
    return (a->spans.kinds & b->spans.kinds & SPANS_TALL) != 0;
}

HM_ALWAYS_INLINE scan_kind scan_kind_for(const hm_mask *a, const hm_mask *b, int32_t left,
                                         int32_t right) {
    if (narrow_tables_serve(a, b, left, right)) {
        return both_are_tall(a, b) ? SCAN_NARROW : SCAN_SHORT;
    }
    if (HM_UNLIKELY(left >= a->bitmap.width || right <= -b->bitmap.width)) {
        return SCAN_NOTHING;
    }
    bool both_wide = (a->spans.kinds & b->spans.kinds & SPANS_WIDE) != 0;
    return both_wide && left >= -INT16_MAX && right <= INT16_MAX ? SCAN_WIDE : SCAN_PIXELS;
}

/* The rows that two masks have side by side. A `kind` is always a constant, and one of the first
 * three. */
typedef struct {
    const uint8_t *a, *b;
    uint32_t a_list, b_list; /* bytes from one list of a table to the next */
    int32_t rows;
} span_window;

/* b's row 0 lies on a's row `y`, and the first `done` are left out. */
HM_ALWAYS_INLINE span_window span_window_at(const hm_mask *a, const hm_mask *b, int32_t y,
                                            int32_t done, scan_kind kind) {
    bool wide = kind == SCAN_WIDE;
    int32_t top = max_int(y, 0) + done;
    int32_t bottom = min_int(a->bitmap.height, b->bitmap.height + y);
    uint32_t a_top = (uint32_t)min_int(top, a->spans.rows);
    uint32_t b_top = (uint32_t)min_int(top - y, b->spans.rows);
    return (span_window){wide ? (const uint8_t *)(a->spans.wide + a_top)
                              : (const uint8_t *)(a->spans.narrow + a_top),
                         wide ? (const uint8_t *)(b->spans.wide + b_top)
                              : (const uint8_t *)(b->spans.narrow + b_top),
                         (uint32_t)a->spans.rows << wide, (uint32_t)b->spans.rows << wide,
                         bottom - top};
}

typedef struct {
    hm_lanes left, minus_right;
    hm_lanes all_apart, none_sure; /* of the rows that each lane has seen */
} span_scan;

HM_LANES HM_ALWAYS_INLINE span_scan span_scan_start(int32_t left, int32_t right, scan_kind kind) {
    bool wide = kind == SCAN_WIDE;
    return (span_scan){lanes_of(left, wide), lanes_of(-right, wide), lanes_of(-1, wide),
                       lanes_of(-1, wide)};
}

typedef struct {
    hm_lanes left, first_run_end, last_run_start, right;
} span_lanes;

HM_LANES HM_ALWAYS_INLINE span_lanes span_lanes_load(const uint8_t *row, size_t list_bytes) {
    return (span_lanes){lanes_load(row + SPAN_LEFT * list_bytes),
                        lanes_load(row + SPAN_FIRST_RUN_END * list_bytes),
                        lanes_load(row + SPAN_LAST_RUN_START * list_bytes),
                        lanes_load(row + SPAN_RIGHT * list_bytes)};
}

/* Takes in one lot of rows, and moves the window past them. */
HM_LANES HM_ALWAYS_INLINE void span_scan_lot(span_scan *scan, span_window *window, scan_kind kind) {
    bool wide = kind == SCAN_WIDE;
    int32_t rows = kind == SCAN_SHORT ? HM_SHORT_LOT : HM_LONG_LOT;
    for (int32_t at = 0; at < rows << wide; at += HM_LANE_BYTES) {
        span_lanes a = span_lanes_load(window->a + at, window->a_list);
        span_lanes b = span_lanes_load(window->b + at, window->b_list);
        hm_lanes apart = lanes_or(lanes_differ_under(a.right, b.left, scan->left, wide),
                                  lanes_differ_under(b.right, a.left, scan->minus_right, wide));
        hm_lanes open = lanes_and(
            lanes_differ_under(a.first_run_end, b.last_run_start, scan->left, wide),
            lanes_differ_under(b.first_run_end, a.last_run_start, scan->minus_right, wide));
        scan->all_apart = lanes_now(lanes_and(scan->all_apart, apart));
        scan->none_sure = lanes_now(lanes_and(scan->none_sure, lanes_or(apart, open)));
    }
    window->a += rows << wide;
    window->b += rows << wide;
    window->rows -= rows;
}

typedef struct {
    bool meet, may_meet;
} span_verdict;

HM_LANES HM_ALWAYS_INLINE span_verdict span_scan_verdict(const span_scan *scan) {
    return (span_verdict){!lanes_all(scan->none_sure), !lanes_all(scan->all_apart)};
}

/* Whether to go on, worked out without a branch on whether rows met. */
HM_ALWAYS_INLINE bool span_scan_goes_on(int32_t rows_left, span_verdict verdict, scan_kind kind) {
    return kind != SCAN_SHORT && (rows_left & (verdict.meet - 1)) > 0;
}

HM_LANES HM_ALWAYS_INLINE bool span_scan_as(const hm_mask *a, const hm_mask *b, hm_offsets offsets,
                                            scan_kind kind) {
    span_scan scan = span_scan_start(offsets.left, offsets.right, kind);
    bool two_rows = offsets.top != offsets.bottom;
    span_window upper = span_window_at(a, b, offsets.top, 0, kind);
    span_window lower = span_window_at(a, b, offsets.bottom, 0, kind);
    span_verdict verdict;
    do {
        span_scan_lot(&scan, &upper, kind);
        if (two_rows) {
            span_scan_lot(&scan, &lower, kind);
        }
        verdict = span_scan_verdict(&scan);
    } while (
        span_scan_goes_on(two_rows ? max_int(upper.rows, lower.rows) : upper.rows, verdict, kind));
    return HM_LIKELY(verdict.meet == verdict.may_meet) ? verdict.meet
                                                       : hm_aligned_pixels_meet(a, b, offsets);
}

/* Whether the masks share a pixel at any of the offsets, which are on one row or two. */
HM_LANES HM_ALWAYS_INLINE bool span_scan_meets(const hm_mask *a, const hm_mask *b,
                                               hm_offsets offsets) {
    switch (scan_kind_for(a, b, offsets.left, offsets.right)) {
    case SCAN_SHORT:
        return span_scan_as(a, b, offsets, SCAN_SHORT);
    case SCAN_NARROW:
        return span_scan_as(a, b, offsets, SCAN_NARROW);
    case SCAN_WIDE:
        return span_scan_as(a, b, offsets, SCAN_WIDE);
    case SCAN_PIXELS:
        return hm_aligned_pixels_meet(a, b, offsets);
    default:
        return false;
    }
}

#endif
#endif
