/* One convex piece against a list of axis-aligned rectangles. */
#ifndef HM_NARROWPHASE_RECT_GAPS_H
#define HM_NARROWPHASE_RECT_GAPS_H

#include "convex/convex.h"

/* The piece, laid out for the separating axis test. */
typedef struct {
    hm_convex piece;
    hm_aabb box;
    double heights[HM_CONVEX_CORNERS]; /* of the whole piece, along each normal */
} hm_rect_gauge;

/* The piece must be set. */
void hm_rect_gauge_finish(hm_rect_gauge *gauge);
/* For each rectangle, about the signed distance to the piece once that has moved by `shift`. It is
 * negative wherever they overlap, and only there unless the piece is a stretched capsule. */
void hm_rect_gaps(const hm_rect_gauge *gauge, hm_vec shift, const hm_aabb *rects, int32_t count,
                  double *gaps);

#endif
