/* Compares two masks' span tables, a vector of rows at a time.
 * Two rows are apart if their outer spans are. They surely meet if either's last run meets the
 * other's first. That leaves open only a row that lies between the other's first and last runs.
 * A mispredicted branch costs as much as a hundred rows, so the work comes in fixed lots. */
#ifndef HM_MASK_SPAN_SCAN_H
#define HM_MASK_SPAN_SCAN_H

#include "mask/lanes.h"
#include "mask/mask.h"

#ifdef HM_LANE_BYTES

/* The rows that two masks have side by side. Sizes are in bytes. */
typedef struct {
    const uint8_t *a, *b;
    size_t a_list, b_list; /* from one list of a table to the next */
    int32_t length;
} span_window;

/* b's row 0 lies on a's row `y`. */
HM_ALWAYS_INLINE span_window span_window_at(const hm_mask *a, const hm_mask *b, int32_t y,
                                            bool wide) {
    int32_t a_height = a->bitmap.height;
    int32_t b_height = b->bitmap.height;
    int32_t a_top = min_int(max_int(y, 0), a_height);
    int32_t b_top = min_int(max_int(y, 0) - y, b_height);
    return (span_window){
        wide ? (const uint8_t *)(a->spans.wide + a_top) : (const uint8_t *)a->spans.narrow + a_top,
        wide ? (const uint8_t *)(b->spans.wide + b_top) : (const uint8_t *)b->spans.narrow + b_top,
        (size_t)a_height << wide, (size_t)b_height << wide,
        min_int(a_height - a_top, b_height - b_top) << wide};
}

typedef struct {
    hm_lanes least_x, minus_most_x;
    hm_lanes apart;  /* in every row that this lane has seen */
    hm_lanes unsure; /* the same: apart, or left open */
} span_scan;

/* b's column 0 lies on any of a's from least_x to most_x. Each must fit a lane either way round. */
HM_LANES HM_ALWAYS_INLINE span_scan span_scan_start(int32_t least_x, int32_t most_x, bool wide) {
    return (span_scan){lanes_of(least_x, wide), lanes_of(-most_x, wide), lanes_of(-1, wide),
                       lanes_of(-1, wide)};
}

/* Takes in one vector of rows. One that would run past the window is moved back into it. */
HM_LANES HM_ALWAYS_INLINE void span_scan_rows(span_scan *scan, span_window window, int32_t from,
                                              bool wide) {
    int32_t start = from ? min_int(from, max_int(window.length - HM_LANE_BYTES, 0)) : 0;
    const uint8_t *a = window.a + (uint32_t)start;
    const uint8_t *b = window.b + (uint32_t)start;
    hm_lanes a_ends_before_b = lanes_differ_under(lanes_load(a + SPAN_RIGHT * window.a_list),
                                                  lanes_load(b), scan->least_x, wide);
    hm_lanes b_ends_before_a = lanes_differ_under(lanes_load(b + SPAN_RIGHT * window.b_list),
                                                  lanes_load(a), scan->minus_most_x, wide);
    hm_lanes a_first_before_b_last = lanes_differ_under(
        lanes_load(a + SPAN_FIRST_RUN_END * window.a_list),
        lanes_load(b + SPAN_LAST_RUN_START * window.b_list), scan->least_x, wide);
    hm_lanes b_first_before_a_last = lanes_differ_under(
        lanes_load(b + SPAN_FIRST_RUN_END * window.b_list),
        lanes_load(a + SPAN_LAST_RUN_START * window.a_list), scan->minus_most_x, wide);
    hm_lanes apart = lanes_or(a_ends_before_b, b_ends_before_a);
    hm_lanes open = lanes_and(a_first_before_b_last, b_first_before_a_last);
    scan->apart = lanes_and(scan->apart, apart);
    scan->unsure = lanes_and(scan->unsure, lanes_or(apart, open));
}

typedef struct {
    bool meet, may_meet;
} span_verdict;

/* Lanes past the end of a window shorter than a vector hold other lists' numbers. */
HM_LANES HM_ALWAYS_INLINE span_verdict span_scan_verdict(const span_scan *scan,
                                                         span_window window) {
    int32_t lanes_used = min_int(window.length, HM_LANE_BYTES);
    return (span_verdict){lanes_first_false(scan->unsure) < lanes_used,
                          lanes_first_false(scan->apart) < lanes_used};
}

/* Takes in `bytes` of the window, which must be a constant. */
HM_LANES HM_ALWAYS_INLINE void span_scan_lot(span_scan *scan, span_window window, int32_t from,
                                             int32_t bytes, bool wide) {
    for (int32_t done = 0; done < bytes; done += HM_LANE_BYTES) {
        span_scan_rows(scan, window, from + done, wide);
    }
}

/* The whole window, in lots of `lot_bytes`, stopping at the first rows that meet. */
HM_LANES HM_ALWAYS_INLINE span_verdict span_scan_window(span_window window, int32_t least_x,
                                                        int32_t most_x, int32_t lot_bytes,
                                                        bool wide) {
    span_scan scan = span_scan_start(least_x, most_x, wide);
    span_scan_lot(&scan, window, 0, lot_bytes, wide);
    span_verdict verdict = span_scan_verdict(&scan, window);
    for (int32_t from = lot_bytes; from < (window.length & (verdict.meet - 1)); from += lot_bytes) {
        span_scan_lot(&scan, window, from, lot_bytes, wide);
        verdict = span_scan_verdict(&scan, window);
    }
    return verdict;
}

#endif
#endif
