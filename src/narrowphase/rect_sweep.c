#include "narrowphase/rect_sweep.h"

/* Two sides that are reached within this many HM_TOUCH of each other are reached together. */
#define CORNER_TOUCHES 4
/* The sine of an angle under which two normals count as the same. */
#define SAME_NORMAL_SINE 1e-4

void hm_moving_convex_prepare(moving_convex *moving) {
    const convex_in_grid *convex = &moving->convex;
    for (int32_t i = 0; i < convex->side_count; i++) {
        moving->per_side[i] = time_per_unit(vec_dot(convex->sides[i].normal, moving->move));
    }
    if (convex->end_count) {
        moving->heading = onto_unit_circle(&convex->ellipse, moving->move);
        moving->per_heading_square = 1 / vec_dot(moving->heading, moving->heading);
    }
}

HM_ALWAYS_INLINE double side_crossing_time(const moving_convex *moving, int32_t index,
                                           hm_aabb rect) {
    const slanted_side *side = &moving->convex.sides[index];
    return (rect_least_along(rect, side->normal) - side->offset) * moving->per_side[index];
}

HM_ALWAYS_INLINE time_span polygon_overlap_times(const moving_convex *moving, hm_aabb rect) {
    time_span span = box_overlap_times(moving, moving->convex.polygon_box, rect);
    for (int32_t i = 0; i < moving->convex.side_count; i++) {
        double time = side_crossing_time(moving, i, rect);
        /* Huge, and positive for a side that faces forward: this picks without a branch. */
        double facing = copysign(HM_FAR, moving->per_side[i]);
        span.enter = max_of(span.enter, min_of(time, facing));
        span.leave = min_of(span.leave, max_of(time, facing));
    }
    return span;
}

/* When the ellipse, from (0, 0) and along the whole line of its move, first meets the rectangle.
 * If its extreme point misses the side that its bounds reach first, only that corner can be hit. */
HM_ALWAYS_INLINE double ellipse_entry_time(const moving_convex *moving, hm_aabb rect) {
    const centred_ellipse *ellipse = &moving->convex.ellipse;
    time_span span =
        box_overlap_times(moving, (hm_aabb){vec_negate(ellipse->half), ellipse->half}, rect);
    if (span.enter >= span.leave) {
        return NEVER_STOPPED;
    }
    hm_vec front = {copysign(ellipse->half.x, moving->per_unit.x),
                    copysign(ellipse->half.y, moving->per_unit.y)};
    hm_vec facing = {front.x > 0 ? rect.min.x : rect.max.x, front.y > 0 ? rect.min.y : rect.max.y};
    hm_vec centre = vec_scale(moving->move, span.enter);
    bool through_x = (facing.x - front.x) * moving->per_unit.x >= span.enter;
    hm_vec extreme = through_x ? vec(facing.x, centre.y + front.x * ellipse->lean.y)
                               : vec(centre.x + front.y * ellipse->lean.x, facing.y);
    hm_vec corner = point_clamped(extreme, rect);
    if (vec_equal(corner, extreme)) {
        return span.enter;
    }
    corner = onto_unit_circle(ellipse, corner);
    double aside = vec_cross(moving->heading, corner);
    double half_chord_square = 1 - aside * aside * moving->per_heading_square;
    return half_chord_square > 0 ? vec_dot(corner, moving->heading) * moving->per_heading_square -
                                       sqrt(half_chord_square * moving->per_heading_square)
                                 : NEVER_STOPPED;
}

/* `inner` is the rectangle shrunk by the touching band. */
HM_ALWAYS_INLINE double time_ellipse_is_stopped(const moving_convex *moving, hm_vec centre,
                                                hm_aabb rect, hm_aabb inner, double latest) {
    double time = ellipse_entry_time(moving, rect_from(rect, centre));
    if (time > latest) {
        return NEVER_STOPPED;
    }
    inner = rect_from(inner, centre);
    double deep = ellipse_entry_time(moving, inner);
    if (deep < 0) {
        return ellipse_meets_rect(&moving->convex.ellipse, inner) ? STARTS_INSIDE : NEVER_STOPPED;
    }
    return deep < 1 ? max_of(time, 0) : NEVER_STOPPED;
}

HM_ALWAYS_INLINE double time_polygon_is_stopped(const moving_convex *moving, hm_aabb rect,
                                                hm_aabb inner) {
    time_span deep = polygon_overlap_times(moving, inner);
    if (max_of(deep.enter, 0) >= min_of(deep.leave, 1)) {
        return NEVER_STOPPED;
    }
    return deep.enter < 0 ? STARTS_INSIDE : max_of(polygon_overlap_times(moving, rect).enter, 0);
}

double hm_time_stopped_by_rect(const moving_convex *moving, const hm_aabb *rect, double latest,
                               int32_t *part) {
    const convex_in_grid *convex = &moving->convex;
    hm_aabb inner = rect_grown(convex, *rect, -SURELY_TOUCHING);
    double first =
        convex->corner_count ? time_polygon_is_stopped(moving, *rect, inner) : NEVER_STOPPED;
    *part = -1;
    for (int32_t i = 0; i < convex->end_count; i++) {
        double time = time_ellipse_is_stopped(moving, convex->ends[i], *rect, inner, latest);
        *part = time <= first ? i : *part;
        first = min_of(time, first);
    }
    return first <= latest ? first : NEVER_STOPPED;
}

static rect_contact ellipse_contact(const centred_ellipse *ellipse, hm_vec centre, hm_aabb rect) {
    hm_vec offset = ellipse_first_point(ellipse, rect_from(rect, centre));
    hm_vec mapped = onto_unit_circle(ellipse, offset);
    hm_vec gradient =
        vec_along(vec_scale(ellipse->to_circle[0], mapped.x), ellipse->to_circle[1], mapped.y);
    return (rect_contact){point_clamped(vec_add(centre, offset), rect), vec_negate(gradient),
                          false};
}

/* The polygon's sides: those of its bounds across x and y that face forward, then the slanted. */
static hm_vec forward_side_normal(const moving_convex *moving, int32_t side) {
    if (side >= 2) {
        return moving->convex.sides[side - 2].normal;
    }
    return side ? vec(0, copysign(1, moving->per_unit.y)) : vec(copysign(1, moving->per_unit.x), 0);
}

static void list_side_entry_times(const moving_convex *moving, hm_aabb rect, double *times) {
    hm_aabb box = moving->convex.polygon_box;
    hm_vec per_unit = moving->per_unit;
    times[0] = min_of((rect.min.x - box.max.x) * per_unit.x, (rect.max.x - box.min.x) * per_unit.x);
    times[1] = min_of((rect.min.y - box.max.y) * per_unit.y, (rect.max.y - box.min.y) * per_unit.y);
    for (int32_t i = 0; i < moving->convex.side_count; i++) {
        times[i + 2] =
            min_of(side_crossing_time(moving, i, rect), copysign(HM_FAR, moving->per_side[i]));
    }
}

/* The middle of what the polygon's extreme side or corner along an axis shares with the rectangle.
 */
static hm_vec contact_along_axis(const convex_in_grid *convex, hm_aabb rect, hm_vec axis) {
    double least = -rect_least_along(convex->polygon_box, vec_negate(axis)) -
                   fabs(vec_dot(convex->touch, axis));
    hm_aabb extreme = aabb_none();
    for (int32_t i = 0; i < convex->corner_count; i++) {
        if (vec_dot(convex->corners[i], axis) >= least) {
            extreme = aabb_with(extreme, convex->corners[i]);
        }
    }
    return aabb_centre(
        (hm_aabb){point_clamped(extreme.min, rect), point_clamped(extreme.max, rect)});
}

static hm_vec contact_on_side(const convex_in_grid *convex, hm_aabb rect,
                              const slanted_side *side) {
    hm_vec corner = {side->normal.x > 0 ? rect.min.x : rect.max.x,
                     side->normal.y > 0 ? rect.min.y : rect.max.y};
    hm_vec from = convex->corners[side->corner];
    hm_vec to = convex->corners[ring_next(side->corner, convex->corner_count)];
    /* A side that is all but level may touch at its own end instead. */
    return point_clamped(point_clamped(corner, aabb_with((hm_aabb){from, from}, to)), rect);
}

static rect_contact polygon_contact(const moving_convex *moving, hm_aabb rect, double time) {
    const convex_in_grid *convex = &moving->convex;
    double times[HM_CONVEX_CORNERS + 2];
    int32_t count = convex->side_count + 2;
    int32_t last = 0;
    list_side_entry_times(moving, rect_grown(convex, rect, -SURELY_TOUCHING), times);
    for (int32_t i = 1; i < count; i++) {
        last = times[i] > times[last] ? i : last;
    }
    hm_vec normal = forward_side_normal(moving, last);
    rect_contact contact = {.normal = vec_negate(normal)};
    list_side_entry_times(moving, rect_grown(convex, rect, -CORNER_TOUCHES), times);
    times[last] = -HM_FAR;
    for (int32_t i = 0; i < count; i++) {
        if (times[i] > time) {
            hm_vec other = forward_side_normal(moving, i);
            contact.at_corners |=
                fabs(vec_cross(normal, other)) > SAME_NORMAL_SINE * vec_dot(normal, other);
        }
    }
    hm_vec moved = vec_scale(moving->move, time);
    hm_aabb from_polygon = rect_from(rect, moved);
    contact.point = last < 2 ? contact_along_axis(convex, from_polygon, normal)
                             : contact_on_side(convex, from_polygon, &convex->sides[last - 2]);
    contact.point = point_clamped(vec_add(contact.point, moved), rect);
    return contact;
}

rect_contact hm_contact_with_rect(const moving_convex *moving, hm_aabb rect, double time,
                                  int32_t part) {
    const convex_in_grid *convex = &moving->convex;
    return part < 0 ? polygon_contact(moving, rect, time)
                    : ellipse_contact(&convex->ellipse,
                                      vec_along(convex->ends[part], moving->move, time), rect);
}
