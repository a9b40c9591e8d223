/* The convex hull of points with whole coordinates, found row by row with no sorting. */
#ifndef HM_EDIT_ROW_HULL_H
#define HM_EDIT_ROW_HULL_H

#include "base/vec.h"

enum {
    HULL_LEFT,
    HULL_RIGHT
};

typedef struct {
    int32_t *extents[2]; /* by side and row: how far out the points go, as -x or x */
    int32_t *corners[2]; /* by side: the rows that have a corner of the hull, from the top */
    int32_t corner_counts[2];
    int32_t top, bottom;
} hm_row_hull;

/* For rows from 0 to `last_row`. */
bool hm_row_hull_init(hm_row_hull *hull, int32_t last_row, hm_error *error);
void hm_row_hull_free(hm_row_hull *hull);
/* Starts a set of points that has some in both these rows, and none beyond them. */
void hm_row_hull_start(hm_row_hull *hull, int32_t top, int32_t bottom);

static inline void row_hull_add(hm_row_hull *hull, int32_t x, int32_t y) {
    hull->extents[HULL_LEFT][y] = max_int(hull->extents[HULL_LEFT][y], -x);
    hull->extents[HULL_RIGHT][y] = max_int(hull->extents[HULL_RIGHT][y], x);
}

/* Finds the corners, and widens each row's extents to the outermost whole points in the hull. */
void hm_row_hull_finish(hm_row_hull *hull);

#endif
