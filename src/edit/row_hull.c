#include "edit/row_hull.h"

#include "base/alloc.h"

bool hm_row_hull_init(hm_row_hull *hull, int32_t last_row, hm_error *error) {
    size_t rows = (size_t)last_row + 1;
    int32_t *block = hm_alloc_array(rows, 4 * sizeof *block, error);
    if (block) {
        *hull = (hm_row_hull){.extents = {block, block + rows},
                              .corners = {block + 2 * rows, block + 3 * rows}};
    }
    return block != NULL;
}

void hm_row_hull_free(hm_row_hull *hull) {
    hm_free(hull->extents[0]);
}

void hm_row_hull_start(hm_row_hull *hull, int32_t top, int32_t bottom) {
    hull->top = top;
    hull->bottom = bottom;
    for (int32_t y = top; y <= bottom; y++) {
        hull->extents[HULL_LEFT][y] = hull->extents[HULL_RIGHT][y] = -2 * HM_MAX_SIDE;
    }
}

static bool row_bulges(const int32_t *extents, int32_t above, int32_t row, int32_t below) {
    return (int64_t)(extents[row] - extents[above]) * (below - above) >
           (int64_t)(extents[below] - extents[above]) * (row - above);
}

static void fill_hull_edge(int32_t *extents, int32_t above, int32_t below) {
    for (int32_t y = above + 1; y < below; y++) {
        double change = (double)(extents[below] - extents[above]) * (y - above);
        extents[y] = extents[above] + (int32_t)floor(change / (below - above));
    }
}

void hm_row_hull_finish(hm_row_hull *hull) {
    for (int side = HULL_LEFT; side <= HULL_RIGHT; side++) {
        int32_t *extents = hull->extents[side];
        int32_t *corners = hull->corners[side];
        int32_t count = 0;
        for (int32_t y = hull->top; y <= hull->bottom; y++) {
            while (count >= 2 && !row_bulges(extents, corners[count - 2], corners[count - 1], y)) {
                count--;
            }
            corners[count++] = y;
        }
        for (int32_t i = 1; i < count; i++) {
            fill_hull_edge(extents, corners[i - 1], corners[i]);
        }
        hull->corner_counts[side] = count;
    }
}
