/* A bitmap as runs of solid pixels, gathered into connected pieces. */
#ifndef HM_MASK_RUNS_H
#define HM_MASK_RUNS_H

#include "mask/bitmap.h"

/* The first pixel of row y, from x on, that is solid or clear as asked; the width if none is. */
int32_t hm_bitmap_find(const hm_bitmap *bitmap, int32_t x, int32_t y, bool solid);

#define HM_NO_RUN (-1)

typedef struct {
    uint16_t start, end, y; /* it holds the pixels from start up to end */
    int32_t piece;          /* the index of its piece's first run */
    int32_t next;           /* the next run of its piece */
} hm_run;

typedef struct {
    hm_run *runs; /* in reading order */
    int32_t count;
    int32_t *row_starts; /* one more than the rows */
    size_t piece_count;
} hm_runs;

/* With `diagonal`, pixels that share only a corner are connected. Free the runs even on failure. */
bool hm_runs_from_bitmap(hm_runs *runs, const hm_bitmap *bitmap, bool diagonal, hm_error *error);
void hm_runs_free(hm_runs *runs);
/* The piece that a solid pixel is in. */
int32_t hm_piece_at(const hm_runs *runs, int32_t x, int32_t y);

#endif
