#include "mask/edit.h"

#include "base/alloc.h"

void hm_edit_finish(const hm_edit *edit, hm_region *changed) {
    hm_region region = {0, 0, 0, 0};
    if (edit->right >= 0) {
        region = (hm_region){edit->left, edit->top, edit->right - edit->left + 1,
                             edit->bottom - edit->top + 1};
        hm_bitmap_summarise(edit->bitmap, region);
    }
    if (changed) {
        *changed = region;
    }
}

/* Spreading takes the same time at any radius. In each row, the nearest seed of each column covers
 * a span whose width depends only on how many rows away it is, and two passes join those spans. */

/* Further from any row than any radius that matters. */
#define SPREAD_FAR (4 * HM_MAX_SIDE)

typedef struct {
    int32_t above, below; /* the rows of its nearest seeds; `below` may be the present row */
    int32_t reach;        /* how far to each side they cover in this row; -1 if not at all */
} spread_column;

typedef struct {
    hm_edit *edit;
    bool solid; /* the value of a seed */
    spread_column *columns;
    int32_t *reach_at; /* by distance in rows, up to the height */
} mask_spread;

/* Rows from y down are still as they were. */
static int32_t next_seed_row(const mask_spread *spread, int32_t x, int32_t y) {
    const hm_bitmap *bitmap = spread->edit->bitmap;
    const uint64_t *words = bitmap_strip(bitmap, x >> 6);
    while (y < bitmap->height && (words[y] >> (x & 63) & 1) != spread->solid) {
        y++;
    }
    return y == bitmap->height && spread->solid ? SPREAD_FAR : y;
}

static void measure_row_reach(const mask_spread *spread, int32_t y) {
    const hm_bitmap *bitmap = spread->edit->bitmap;
    for (int32_t x = 0; x < bitmap->width; x++) {
        spread_column *column = &spread->columns[x];
        if (column->below < y) {
            column->above = column->below;
            column->below = next_seed_row(spread, x, y);
        }
        int32_t rows = min_int(y - column->above, column->below - y);
        column->reach = rows <= bitmap->height ? spread->reach_at[rows] : -1;
    }
}

static void cover_spread_row(const mask_spread *spread, int32_t y) {
    const hm_bitmap *bitmap = spread->edit->bitmap;
    int32_t from_outside = spread->solid ? -1 : spread->reach_at[0];
    int32_t left = from_outside;
    for (int32_t x = 0; x < bitmap->width; x++) {
        left = spread->columns[x].reach = max_int(left - 1, spread->columns[x].reach);
    }
    left = from_outside;
    uint64_t bits = 0;
    for (int32_t x = bitmap->width - 1; x >= 0; x--) {
        left = max_int(left - 1, spread->columns[x].reach);
        bits = bits << 1 | (left >= 0);
        if ((x & 63) == 0) {
            edit_bits(spread->edit, x >> 6, y, bits, spread->solid);
            bits = 0;
        }
    }
}

bool hm_edit_spread(hm_edit *edit, double radius, bool solid, hm_error *error) {
    const hm_bitmap *bitmap = edit->bitmap;
    mask_spread spread = {edit, solid, NULL, NULL};
    spread.columns = hm_alloc_array((size_t)bitmap->width, sizeof *spread.columns, error);
    spread.reach_at =
        spread.columns ? hm_alloc_array((size_t)bitmap->height + 1, sizeof(int32_t), error) : NULL;
    if (!spread.reach_at) {
        hm_free(spread.columns);
        return false;
    }
    radius = min_of(radius + HM_TOUCH / 2, SPREAD_FAR);
    for (int32_t rows = 0; rows <= bitmap->height; rows++) {
        spread.reach_at[rows] =
            rows <= radius ? (int32_t)sqrt((radius - rows) * (radius + rows)) : -1;
    }
    for (int32_t x = 0; x < bitmap->width; x++) {
        spread.columns[x].below = solid ? -SPREAD_FAR : -1;
    }
    for (int32_t y = 0; y < bitmap->height; y++) {
        measure_row_reach(&spread, y);
        cover_spread_row(&spread, y);
    }
    hm_free(spread.columns);
    hm_free(spread.reach_at);
    return true;
}
