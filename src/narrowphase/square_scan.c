/* The view is read in blocks of 64 × 64 squares. The piece's span is worked out for eight rows at
 * once, and for single rows only where that span holds a square of the kind sought. */
#include "narrowphase/square_scan.h"

#define SCAN_BLOCK 64
#define SCAN_BAND 8

typedef struct {
    const hm_grid_view *view;
    const hm_row_spans *piece;
    hm_vec growth;
    hm_vec per_unit;     /* squares to a unit */
    hm_grid_range range; /* the squares that the piece's bounds enter */
    hm_rect_taker take;  /* NULL to look for a clear square */
    hm_square_filter ignores;
    void *context;
} square_scan;

/* `at` rounded down, and rounded up, within limits. */
static inline int32_t square_below(double at, int32_t low, int32_t high) {
    return low + (int32_t)clamp_to(at - low, 0, high - low);
}

static inline int32_t square_above(double at, int32_t low, int32_t high) {
    return high - (int32_t)clamp_to(high - at, 0, high - low);
}

/* Narrows a range to the columns that the piece enters in its rows. */
HM_ALWAYS_INLINE hm_grid_range entered_columns(const square_scan *scan, hm_grid_range range) {
    const hm_grid_view *view = scan->view;
    double top = view->origin.y + range.top * view->size.y - scan->growth.y;
    double bottom = view->origin.y + range.bottom * view->size.y + scan->growth.y;
    double left = row_span_side(scan->piece, 0, top, bottom) - scan->growth.x - view->origin.x;
    double right = scan->growth.x - row_span_side(scan->piece, 1, top, bottom) - view->origin.x;
    return (hm_grid_range){
        square_below(left * scan->per_unit.x, range.left, range.right), range.top,
        square_above(right * scan->per_unit.x, range.left, range.right), range.bottom};
}

/* The same for some rows of a block, as bits from its left. */
HM_ALWAYS_INLINE uint64_t entered_bits(const square_scan *scan, hm_grid_range block, int32_t first,
                                       int32_t end) {
    hm_grid_range span = entered_columns(
        scan, (hm_grid_range){block.left, block.top + first, block.right, block.top + end});
    int32_t width = span.right - span.left;
    return width > 0 ? UINT64_MAX >> (64 - width) << (span.left - block.left) : 0;
}

static inline uint64_t lowest_run_of(uint64_t bits) {
    return bits & ~(bits + (bits & (0 - bits)));
}

/* Whole runs, and not just the bits in the span, so that more rows are equal and merge. */
static inline uint64_t runs_that_meet(uint64_t row, uint64_t span) {
    uint64_t kept = 0;
    while (row & span) {
        uint64_t run = lowest_run_of(row);
        kept |= run & span ? run : 0;
        row ^= run;
    }
    return kept;
}

static void report_runs(const square_scan *scan, uint64_t runs, int32_t left, int32_t top,
                        int32_t bottom) {
    while (runs) {
        uint64_t run = lowest_run_of(runs);
        scan->take(scan->context,
                   (hm_aabb){view_point(scan->view, left + lowest_bit(run), top),
                             view_point(scan->view, left + highest_bit(run) + 1, bottom)});
        runs ^= run;
    }
}

static void report_solid_in_block(const square_scan *scan, hm_grid_range block,
                                  const uint64_t *rows) {
    int32_t height = block.bottom - block.top;
    uint64_t open = 0; /* the runs of the rows from `since` on */
    int32_t since = 0;
    for (int32_t first = 0; first < height; first += SCAN_BAND) {
        int32_t end = min_int(first + SCAN_BAND, height);
        uint64_t any = 0;
        for (int32_t y = first; y < end; y++) {
            any |= rows[y];
        }
        uint64_t band = any ? any & entered_bits(scan, block, first, end) : 0;
        for (int32_t y = first; y < end && (band | open); y++) {
            uint64_t runs = rows[y] & band ? rows[y] : 0;
            if (runs && runs != open) {
                runs = runs_that_meet(runs, entered_bits(scan, block, y, y + 1));
            }
            if (runs != open) {
                report_runs(scan, open, block.left, block.top + since, block.top + y);
                open = runs;
                since = y;
            }
        }
    }
    report_runs(scan, open, block.left, block.top + since, block.bottom);
}

static bool block_meets_clear(const square_scan *scan, hm_grid_range block, const uint64_t *rows) {
    int32_t height = block.bottom - block.top;
    uint64_t columns = UINT64_MAX >> (64 - (block.right - block.left));
    for (int32_t first = 0; first < height; first += SCAN_BAND) {
        int32_t end = min_int(first + SCAN_BAND, height);
        uint64_t all = columns;
        for (int32_t y = first; y < end; y++) {
            all &= rows[y];
        }
        uint64_t band = all != columns ? ~all & entered_bits(scan, block, first, end) : 0;
        for (int32_t y = first; band && y < end; y++) {
            uint64_t clear = ~rows[y] & band ? ~rows[y] & entered_bits(scan, block, y, y + 1) : 0;
            for (; clear; clear &= clear - 1) {
                if (!scan->ignores ||
                    !scan->ignores(scan->context, block.left + lowest_bit(clear), block.top + y)) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* True if it looked for a clear square and found one. */
static bool scan_blocks(const square_scan *scan) {
    uint64_t rows[SCAN_BLOCK];
    for (int32_t top = scan->range.top; top < scan->range.bottom; top += SCAN_BLOCK) {
        hm_grid_range strip = {scan->range.left, top, scan->range.right,
                               min_int(top + SCAN_BLOCK, scan->range.bottom)};
        if (strip.right - strip.left > SCAN_BLOCK) {
            strip = entered_columns(scan, strip);
        }
        for (hm_grid_range block = strip; block.left < strip.right; block.left += SCAN_BLOCK) {
            block.right = min_int(block.left + SCAN_BLOCK, strip.right);
            hm_grid_view_read(scan->view, block, rows);
            if (scan->take) {
                report_solid_in_block(scan, block, rows);
            } else if (block_meets_clear(scan, block, rows)) {
                return true;
            }
        }
    }
    return false;
}

/* Sets the range. False if the piece enters a square outside the view's. */
static inline bool start_square_scan(square_scan *scan) {
    const hm_grid_view *view = scan->view;
    hm_grid_range all = view->range;
    hm_vec scale = scan->per_unit = vec(1 / view->size.x, 1 / view->size.y);
    hm_vec low = vec_sub(vec_sub(scan->piece->bounds.min, scan->growth), view->origin);
    hm_vec high = vec_sub(vec_add(scan->piece->bounds.max, scan->growth), view->origin);
    low = vec(low.x * scale.x, low.y * scale.y);
    high = vec(high.x * scale.x, high.y * scale.y);
    scan->range = (hm_grid_range){
        square_below(low.x, all.left, all.right), square_below(low.y, all.top, all.bottom),
        square_above(high.x, all.left, all.right), square_above(high.y, all.top, all.bottom)};
    return low.x >= all.left && low.y >= all.top && high.x <= all.right && high.y <= all.bottom;
}

bool hm_scan_meets_clear(const hm_grid_view *view, const hm_row_spans *piece, hm_vec growth,
                         hm_square_filter ignores, void *context) {
    square_scan scan = {
        .view = view, .piece = piece, .growth = growth, .ignores = ignores, .context = context};
    return !start_square_scan(&scan) || scan_blocks(&scan);
}

void hm_scan_solid_rects(const hm_grid_view *view, const hm_row_spans *piece, hm_rect_taker take,
                         void *context) {
    square_scan scan = {.view = view, .piece = piece, .take = take, .context = context};
    start_square_scan(&scan);
    scan_blocks(&scan);
}
