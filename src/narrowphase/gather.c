/* The squares are read a window at a time, one word a row, with a margin of one square all round
 * so that the window's own border is not taken for an edge. */
#include "narrowphase/gather.h"

#define WINDOW_COLUMNS 62
#define WINDOW_ROWS 254
#define GATHER_MOST_SQUARES (1 << 22)

typedef struct {
    const hm_grid_view *view;
    int32_t left, top; /* the square of bit 0 of row 0, which is in the margin */
    int32_t height;    /* rows 1 to this are inside, */
    uint64_t inside;   /* and these bits of them */
    uint64_t rows[WINDOW_ROWS + 2];
} gather_window;

static inline hm_vec window_point(const gather_window *window, int32_t x, int32_t y) {
    return view_point(window->view, window->left + x, window->top + y);
}

/* Takes the lowest run of set bits out of a word whose top bit is clear. */
static inline uint64_t take_lowest_run(uint64_t *bits) {
    uint64_t run = *bits & ~(*bits + (*bits & (0 - *bits)));
    *bits ^= run;
    return run;
}

static inline bool row_has_run(uint64_t row, uint64_t run) {
    return (row & (run | run << 1 | run >> 1)) == run;
}

/* A run that is the same in the next row makes its rectangle taller. */
static bool gather_rects(const gather_window *window, hm_gathered *out) {
    uint8_t tops[64] = {0};
    _Static_assert(WINDOW_ROWS < UINT8_MAX, "a row's number fits in a byte");
    uint64_t above = 0;
    for (int32_t y = 1; y <= window->height + 1; y++) {
        uint64_t row = y <= window->height ? window->rows[y] & window->inside : 0;
        if (row == above) {
            continue;
        }
        for (uint64_t runs = above; runs;) {
            uint64_t run = take_lowest_run(&runs);
            if (row_has_run(row, run)) {
                continue;
            }
            if (out->rect_count == out->rect_capacity) {
                return false;
            }
            int32_t x = lowest_bit(run);
            out->rects[out->rect_count++] = (hm_aabb){
                window_point(window, x, tops[x]), window_point(window, highest_bit(run) + 1, y)};
        }
        for (uint64_t runs = row; runs;) {
            uint64_t run = take_lowest_run(&runs);
            tops[lowest_bit(run)] = row_has_run(above, run) ? tops[lowest_bit(run)] : (uint8_t)y;
        }
        above = row;
    }
    return true;
}

/* Takes the ends in order of x or y. */
HM_ALWAYS_INLINE bool add_exposed_edge(hm_gathered *out, hm_vec low, hm_vec high, hm_vec normal,
                                       bool convex_low, bool convex_high) {
    if (out->edge_count == out->edge_capacity) {
        return false;
    }
    out->edges[out->edge_count++] =
        normal.x > normal.y ? (hm_exposed_edge){low, high, normal, convex_low, convex_high}
                            : (hm_exposed_edge){high, low, normal, convex_high, convex_low};
    return true;
}

/* `side` is -1 for the squares' tops and 1 for their bottoms. */
HM_ALWAYS_INLINE bool gather_level_edges(const gather_window *window, int32_t side,
                                         hm_gathered *out) {
    for (int32_t y = 1; y <= window->height; y++) {
        uint64_t row = window->rows[y];
        for (uint64_t runs = row & ~window->rows[y + side] & window->inside; runs;) {
            uint64_t run = take_lowest_run(&runs);
            int32_t from = lowest_bit(run);
            int32_t to = highest_bit(run) + 1;
            int32_t line = y + (side > 0);
            if (!add_exposed_edge(out, window_point(window, from, line),
                                  window_point(window, to, line), vec(0, side),
                                  !(row >> (from - 1) & 1), !(row >> to & 1))) {
                return false;
            }
        }
    }
    return true;
}

/* `side` is -1 for the squares' left sides and 1 for their right. */
HM_ALWAYS_INLINE bool gather_vertical_edges(const gather_window *window, int32_t side,
                                            hm_gathered *out) {
    int32_t tops[64] = {0};
    uint64_t above = 0;
    for (int32_t y = 1; y <= window->height + 1; y++) {
        uint64_t row = window->rows[y];
        uint64_t exposed = row & ~(side < 0 ? row << 1 : row >> 1) & window->inside;
        exposed = y <= window->height ? exposed : 0;
        for (uint64_t changes = exposed ^ above; changes; changes &= changes - 1) {
            int32_t x = lowest_bit(changes);
            int32_t line = x + (side > 0);
            if (exposed >> x & 1) {
                tops[x] = y;
            } else if (!add_exposed_edge(out, window_point(window, line, tops[x]),
                                         window_point(window, line, y), vec(side, 0),
                                         !(window->rows[tops[x] - 1] >> x & 1), !(row >> x & 1))) {
                return false;
            }
        }
        above = exposed;
    }
    return true;
}

static bool gather_edges(const gather_window *window, hm_gathered *out) {
    return gather_level_edges(window, -1, out) && gather_level_edges(window, 1, out) &&
           gather_vertical_edges(window, -1, out) && gather_vertical_edges(window, 1, out);
}

static bool gather_squares(const hm_grid_view *view, hm_gathered *out) {
    hm_grid_range all = view->range;
    if ((int64_t)(all.right - all.left) * (all.bottom - all.top) > GATHER_MOST_SQUARES) {
        return false;
    }
    gather_window window;
    window.view = view;
    for (int32_t top = all.top; top < all.bottom; top += WINDOW_ROWS) {
        for (int32_t left = all.left; left < all.right; left += WINDOW_COLUMNS) {
            int32_t width = min_int(all.right - left, WINDOW_COLUMNS);
            window.left = left - 1;
            window.top = top - 1;
            window.height = min_int(all.bottom - top, WINDOW_ROWS);
            window.inside = UINT64_MAX >> (64 - width) << 1;
            hm_grid_range read = {left - 1, top - 1, left + width + 1, top + window.height + 1};
            hm_grid_view_read(view, read, window.rows);
            if ((out->rects && !gather_rects(&window, out)) ||
                (out->edges && !gather_edges(&window, out))) {
                return false;
            }
        }
    }
    return true;
}

static bool gather_tile(const hm_tile_grid *grid, int32_t column, int32_t row, hm_aabb box,
                        one_way_rule rule, hm_gathered *out) {
    const hm_tile_variant *tile = tile_variant_at(grid, column, row);
    bool wanted = tile->one_way && rule != ONE_WAY_SOLID ? rule == ONE_WAY_AS_TILES
                                                         : tile->kind == TILE_OTHER;
    hm_vec corner = tile_cell_corner(grid, column, row);
    if (!wanted || !aabb_meets(box, (hm_aabb){vec_add(corner, tile->box.min),
                                              vec_add(corner, tile->box.max)})) {
        return true;
    }
    if (out->tile_count == out->tile_capacity) {
        return false;
    }
    out->tiles[out->tile_count++] =
        (hm_gathered_tile){tile->shape, pose_moved(&tile->pose, corner),
                           row * grid->occupied.width + column, tile->one_way};
    return true;
}

static bool gather_tiles(const hm_tile_grid *grid, hm_aabb box, one_way_rule rule,
                         hm_gathered *out) {
    hm_grid_range cells = cells_near_box(grid, box);
    const hm_bitmap *whole = tile_whole_cells(grid, rule == ONE_WAY_AS_TILES);
    for (int32_t strip = cells.left >> 6; 64 * strip < cells.right; strip++) {
        uint64_t columns = range_strip_bits(cells, strip);
        for (int32_t row = cells.top; row < cells.bottom; row++) {
            uint64_t bits =
                bitmap_strip(&grid->occupied, strip)[row] ^ bitmap_strip(whole, strip)[row];
            for (bits &= columns; bits; bits &= bits - 1) {
                if (!gather_tile(grid, 64 * strip + lowest_bit(bits), row, box, rule, out)) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool hm_gather(const hm_shape *shape, hm_aabb box, one_way_rule rule, hm_gathered *gathered) {
    gathered->rect_count = gathered->edge_count = gathered->tile_count = 0;
    bool may_have_tiles =
        shape->form == FORM_TILES &&
        (shape->as.tiles.has_other || (rule == ONE_WAY_AS_TILES && shape->has_one_way));
    if (gathered->tiles && may_have_tiles && !gather_tiles(&shape->as.tiles, box, rule, gathered)) {
        return false;
    }
    if (!gathered->rects && !gathered->edges) {
        return true;
    }
    hm_grid_view view;
    hm_grid_view_init(&view, shape, rule != ONE_WAY_SOLID, box);
    return gather_squares(&view, gathered);
}
