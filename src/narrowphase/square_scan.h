/* The squares of a mask or tile grid that one convex piece meets, found by scan conversion. All is
 * in the shape's own space. */
#ifndef HM_NARROWPHASE_SQUARE_SCAN_H
#define HM_NARROWPHASE_SQUARE_SCAN_H

#include "convex/row_span.h"
#include "narrowphase/grid_view.h"

/* Over more squares than this, the general routines' use of the pyramid wins. */
static inline bool view_is_scannable(const hm_grid_view *view) {
    hm_grid_range range = view->range;
    return (int64_t)(range.right - range.left) * (range.bottom - range.top) <= 1 << 24;
}

/* True for a square that is not to count. */
typedef bool (*hm_square_filter)(void *context, int32_t x, int32_t y);

/* Whether the piece enters a clear square that is grown by `growth`. That may be negative, by less
 * than half a square. The view must be true wherever such a square lies. `ignores` may be NULL. */
bool hm_scan_meets_clear(const hm_grid_view *view, const hm_row_spans *piece, hm_vec growth,
                         hm_square_filter ignores, void *context);

typedef void (*hm_rect_taker)(void *context, hm_aabb rect);

/* Reports solid rectangles that share no area, and together hold all that the piece overlaps. */
void hm_scan_solid_rects(const hm_grid_view *view, const hm_row_spans *piece, hm_rect_taker take,
                         void *context);

#endif
