/* Where each row's first and last solid runs lie. Comparing these for many rows at once settles
 * nearly every pair of upright masks without reading a pixel: see span_scan.h. */
#ifndef HM_MASK_SPANS_H
#define HM_MASK_SPANS_H

#include "mask/bitmap.h"

/* A table is these four lists one after another, each with one column number a row. Both ends of a
 * run are inside it. An empty row has the least number of its type as its SPAN_RIGHT. */
enum {
    SPAN_LEFT,
    SPAN_FIRST_RUN_END,
    SPAN_LAST_RUN_START,
    SPAN_RIGHT,
    SPAN_LISTS
};

#define HM_NARROW_SIDE 128 /* up to here, the difference of two columns fits a byte */
#define HM_SPAN_SLACK 32   /* readable bytes after a table, so that any row can start a vector */

/* Either may be NULL. Two masks that have no kind of table in common are compared by pixels. */
typedef struct {
    int8_t *narrow;
    int16_t *wide;
} hm_spans;

/* On failure they can still be freed. */
bool hm_spans_init(hm_spans *spans, const hm_bitmap *bitmap, hm_error *error);
void hm_spans_free(hm_spans *spans);

#endif
