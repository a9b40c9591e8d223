#include "convex/row_span.h"

/* An edge that drops by less is level, and has no slope. */
#define SPAN_LEAST_DROP 1e-100
/* Of the piece's size. Rounding could give a shorter edge any slope, so it is left out. */
#define SPAN_LEAST_EDGE 1e-8

static hm_vec mirrored_if(int mirrors, hm_vec v) {
    return vec(mirrors ? -v.x : v.x, v.y);
}

static void add_span_edges(hm_row_spans *spans, const hm_vec *corners, int32_t count, bool flips) {
    hm_vec size = aabb_size(spans->bounds);
    double least_edge = SPAN_LEAST_EDGE * (size.x + size.y);
    for (int32_t i = 0; i < count; i++) {
        hm_vec edge = vec_sub(corners[ring_next(i, count)], corners[i]);
        if (fabs(edge.y) > SPAN_LEAST_DROP && fabs(edge.x) + fabs(edge.y) > least_edge) {
            int which = (edge.y > 0) != flips;
            hm_span_side *side = &spans->sides[which];
            side->lines[side->count++] =
                (hm_span_line){mirrored_if(which, corners[i]), mirrored_if(which, edge).x / edge.y};
        }
    }
}

static void add_span_rounding(hm_row_spans *spans, hm_vec core, const hm_vec axes[2]) {
    hm_vec to_x = {axes[0].x, axes[1].x};
    hm_vec to_y = {axes[0].y, axes[1].y};
    double half_width = vec_length(to_x);
    double skew = vec_dot(to_x, to_y);
    double per_square = 1 / vec_dot(to_y, to_y);
    bool sloped = fabs(core.y) > SPAN_LEAST_DROP;
    double slope = sloped ? core.x / core.y : 0;
    double tangent_y = sloped ? ellipse_support(axes, vec(-1, slope)).y : 0;
    spans->half_height = vec_length(to_y);
    spans->aspect = fabs(vec_cross(to_x, to_y)) * per_square;
    spans->core_top = spans->bounds.min.y;
    spans->core_bottom = spans->bounds.max.y;
    spans->bounds.min.y -= spans->half_height;
    spans->bounds.max.y += spans->half_height;
    for (int which = 0; which < 2; which++) {
        hm_span_side *side = &spans->sides[which];
        double sign = 1 - 2 * which;
        side->lines[0] = (hm_span_line){side->tip, sign * slope};
        side->shear = sign * skew * per_square;
        side->tangent_y = sign * tangent_y;
        side->tip = vec_sub(side->tip, vec(half_width, sign * skew / half_width));
    }
}

void hm_row_spans_init(hm_row_spans *spans, const hm_convex *piece, const hm_pose *map) {
    hm_vec corners[HM_CONVEX_CORNERS];
    hm_vec left = corners[0] = pose_point(map, piece->corners[0]);
    hm_vec right = left;
    hm_vec last = left;
    double top = left.y;
    double bottom = left.y;
    for (int32_t i = 1; i < piece->count; i++) {
        last = corners[i] = pose_point(map, piece->corners[i]);
        left = last.x < left.x ? last : left;
        right = last.x > right.x ? last : right;
        top = min_of(top, last.y);
        bottom = max_of(bottom, last.y);
    }
    spans->bounds.min.y = top;
    spans->bounds.max.y = bottom;
    spans->sides[0].tip = left;
    spans->sides[1].tip = mirrored_if(1, right);
    spans->sides[0].count = spans->sides[1].count = 0;
    spans->half_height = 0;
    if (convex_is_round(piece)) {
        hm_vec axes[2] = {
            pose_vector(map, piece->stretched ? piece->axes[0] : vec(piece->radius, 0)),
            pose_vector(map, piece->stretched ? piece->axes[1] : vec(0, piece->radius))};
        if (fabs(vec_cross(axes[0], axes[1])) > SPAN_LEAST_DROP) {
            add_span_rounding(spans, vec_sub(last, corners[0]), axes);
        }
    }
    spans->bounds.min.x = spans->sides[0].tip.x;
    spans->bounds.max.x = -spans->sides[1].tip.x;
    if (spans->half_height == 0) {
        add_span_edges(spans, corners, piece->count, pose_determinant(map) < 0);
    }
}
