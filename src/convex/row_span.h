/* How far left and right a convex piece extends within a band of y, for scan conversion. */
#ifndef HM_CONVEX_ROW_SPAN_H
#define HM_CONVEX_ROW_SPAN_H

#include "convex/convex.h"

/* The line x = through.x + slope × (y − through.y). */
typedef struct {
    hm_vec through;
    double slope;
} hm_span_line;

/* The left side of a piece, or its right side with every x negated. */
typedef struct {
    hm_vec tip; /* where x is least */
    int32_t count;
    hm_span_line lines[HM_CONVEX_CORNERS]; /* its edges; for a round piece, its core */
    double shear;     /* of the rounding ellipse: the slope of the middles of its level chords */
    double tangent_y; /* from that ellipse's centre to where it touches the straight side */
} hm_span_side;

typedef struct {
    hm_aabb bounds;
    hm_span_side sides[2];
    double half_height; /* of the rounding ellipse; 0 for a polygon */
    double aspect;      /* its level chord through the centre, over its height */
    double core_top, core_bottom;
} hm_row_spans;

/* For the piece under `map`, which must have area. It does not read the piece's normals. */
void hm_row_spans_init(hm_row_spans *spans, const hm_convex *piece, const hm_pose *map);

static inline double span_line_at(const hm_span_line *line, double y) {
    return line->through.x + line->slope * (y - line->through.y);
}

/* The least x of a side within a band, which must meet the bounds. */
static inline double row_span_side(const hm_row_spans *spans, int which, double top,
                                   double bottom) {
    const hm_span_side *side = &spans->sides[which];
    double y = clamp_to(side->tip.y, top, bottom);
    double x = side->tip.x;
    if (spans->half_height > 0) {
        double centre_y = clamp_to(y - side->tangent_y, spans->core_top, spans->core_bottom);
        double drop = y - centre_y;
        double square = (spans->half_height - drop) * (spans->half_height + drop);
        x = span_line_at(&side->lines[0], centre_y) + side->shear * drop -
            spans->aspect * sqrt(max_of(square, 0));
    } else {
        for (int32_t i = 0; i < side->count; i++) {
            x = max_of(x, span_line_at(&side->lines[i], y));
        }
    }
    /* A line that is nearly level cannot be trusted to find the tip again. */
    return y == side->tip.y ? side->tip.x : x;
}

/* As the piece is convex, it is enough that its spans at the box's top and bottom do. */
static inline bool row_spans_hold_box(const hm_row_spans *spans, hm_aabb box) {
    double top = box.min.y;
    double bottom = box.max.y;
    return top >= spans->bounds.min.y && bottom <= spans->bounds.max.y &&
           row_span_side(spans, 0, top, top) <= box.min.x &&
           row_span_side(spans, 1, top, top) <= -box.max.x &&
           row_span_side(spans, 0, bottom, bottom) <= box.min.x &&
           row_span_side(spans, 1, bottom, bottom) <= -box.max.x;
}

#endif
