/* For pushes: one convex piece against the rectangles gathered from a mask or tile grid. */
#ifndef HM_NARROWPHASE_RECT_GAPS_H
#define HM_NARROWPHASE_RECT_GAPS_H

#include "narrowphase/gather.h"

/* In a member's own space: more than the padding of a thin piece, under any tame pose. */
#define HM_PUSH_BOX_MARGIN 0.01

/* The piece, laid out for the separating axis test. */
typedef struct {
    hm_convex piece;
    hm_aabb box;
    double heights[HM_CONVEX_CORNERS]; /* of the whole piece, along each normal */
} hm_projected_piece;

/* The piece must be set. */
void hm_project_piece(hm_projected_piece *projected);
/* For each rectangle, about the signed distance to the piece once that has moved by `shift`. It is
 * negative wherever they overlap, and only there unless the piece is a stretched capsule. */
void hm_rect_gaps(const hm_projected_piece *projected, hm_vec shift, const hm_aabb *rects,
                  int32_t count, double *gaps);
/* One of the rectangles, made taller by those that span it above and below. */
hm_aabb hm_heightened_rect(const hm_aabb *rects, int32_t count, int32_t index);
/* How far round a piece to gather: `wanted`, kept to a few pixels. In the grid's own space. */
double hm_push_margin(const hm_shape *grid, double wanted);

/* As hm_gather, but also false for a window so large that the traversal's pyramid is quicker. */
bool hm_push_gather(const hm_shape *grid, bool skip_one_way, hm_aabb window, hm_gathered *got);

static inline bool grid_has_pixels(const hm_shape *grid) {
    return grid->form == FORM_MASK || grid->as.tiles.has_art;
}

static inline double grid_pixel_size(const hm_shape *grid) {
    return grid->form == FORM_MASK ? 1 : grid->as.tiles.pixel_size;
}

/* Its index, or -1 if none is under the limit. */
static inline int32_t lowest_gap_under(const double *gaps, int32_t count, double limit) {
    int32_t lowest = -1;
    for (int32_t i = 0; i < count; i++) {
        lowest = gaps[i] < limit ? i : lowest;
        limit = min_of(gaps[i], limit);
    }
    return lowest;
}

/* Whether rectangles gathered from `window` are all that the shifted piece can meet. */
static inline bool window_holds_piece(hm_aabb window, const hm_projected_piece *projected,
                                      hm_vec shift) {
    hm_vec before = vec_sub(vec_add(projected->box.min, shift), window.min);
    hm_vec after = vec_sub(window.max, vec_add(projected->box.max, shift));
    return min_of(min_of(before.x, before.y), min_of(after.x, after.y)) >= HM_PUSH_BOX_MARGIN;
}

#endif
