/* Where each row's first and last solid runs lie. Comparing these for many rows at once settles
 * nearly every pair of aligned masks without reading a pixel: see span_scan.h. */
#ifndef HM_MASK_SPANS_H
#define HM_MASK_SPANS_H

#include "mask/bitmap.h"

/* A table is these four lists one after another, each with one column number a row. Both ends of a
 * run are inside it. An empty row has the least number of its type as its SPAN_RIGHT, and the
 * table ends with one more lot of those, so a lot of rows may start at any row. */
enum {
    SPAN_LEFT,
    SPAN_FIRST_RUN_END,
    SPAN_LAST_RUN_START,
    SPAN_RIGHT,
    SPAN_LISTS
};

#define HM_NARROW_SIDE 128 /* up to here, the difference of two columns fits a byte */
#define HM_SHORT_LOT 32    /* rows compared at once in a narrow table that has no more */
#define HM_LONG_LOT 64     /* and in any other */

enum {
    SPANS_NARROW = 1,
    SPANS_WIDE = 2,
    SPANS_TALL = 4 /* has more rows than a short lot */
};

/* Two masks that have no kind of table in common are compared by their pixels. */
typedef struct {
    int8_t *narrow;
    int16_t *wide;
    int32_t rows;   /* in each list; those past the mask's height are empty */
    uint32_t kinds; /* SPANS bits */
    void *memory;   /* holds both tables */
} hm_spans;

/* On failure they can still be freed. */
bool hm_spans_init(hm_spans *spans, const hm_bitmap *bitmap, hm_error *error);
void hm_spans_free(hm_spans *spans);

#endif
