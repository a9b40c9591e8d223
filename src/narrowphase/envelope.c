#include "narrowphase/envelope.h"

#include <string.h>

#define BLOCKED_INVERSE_DEPTH 1e100
/* A box that reaches the eye counts as this deep: in front of all but a blocked direction. */
#define LEAST_BOX_DEPTH 1e-40
/* An edge must be nearer by this share to replace a span, so that rounding splits none. */
#define DEPTH_TIE 1e-12
/* The widest crack that is closed, as a difference of slopes, however near the eye it is. */
#define WIDEST_CRACK 1e-5

/* Part of a straight edge. */
typedef struct {
    double from, to;
    double inverse_from, inverse_to;
} slope_range;

static inline double inverse_depth_at(slope_range range, double slope) {
    if (slope == range.from || slope == range.to) {
        return slope == range.from ? range.inverse_from : range.inverse_to;
    }
    return (range.inverse_from * (range.to - slope) + range.inverse_to * (slope - range.from)) /
           (range.to - range.from);
}

static inline slope_range range_of_span(const hm_envelope_span *span) {
    return (slope_range){span->slope, span[1].slope, span->inverse_from, span->inverse_to};
}

/* The difference of slopes that HM_TOUCH makes at a depth. */
static inline double crack_width(double inverse_depth) {
    return min_of(HM_TOUCH * inverse_depth, WIDEST_CRACK);
}

static inline int32_t span_at_slope(const hm_envelope *envelope, double slope) {
    int32_t index = 0;
    for (int32_t count = envelope->count; count > 1; count -= count / 2) {
        index += envelope->spans[index + count / 2].slope <= slope ? count / 2 : 0;
    }
    return index;
}

void hm_envelope_init(hm_envelope *envelope, double first_slope, double last_slope, double radius) {
    double beyond = 0.5 / radius;
    envelope->radius = radius;
    envelope->count = 1;
    envelope->spans[0] = (hm_envelope_span){first_slope, beyond, beyond};
    envelope->spans[1] = (hm_envelope_span){last_slope, 0, 0};
}

/* Puts `front` in place of what it covers of the spans from `first` to `last`, and returns the
 * index after it. Its ends grow over any crack, so that no light passes between flush edges. */
static int32_t replace_spans(hm_envelope *envelope, int32_t first, int32_t last,
                             slope_range front) {
    hm_envelope_span *spans = envelope->spans;
    double crack_from = crack_width(front.inverse_from);
    double crack_to = crack_width(front.inverse_to);
    bool keeps_head = front.from - spans[first].slope > crack_from;
    bool keeps_tail = spans[last + 1].slope - front.to > crack_to;
    bool is_sliver = front.to - front.from < min_of(crack_from, crack_to);
    if (is_sliver && (keeps_head || keeps_tail)) {
        return last + 1;
    }
    hm_envelope_span tail = {front.to, 0, spans[last].inverse_to};
    if (keeps_tail) {
        tail.inverse_from = inverse_depth_at(range_of_span(&spans[last]), front.to);
    }
    if (keeps_head) {
        spans[first].inverse_to = inverse_depth_at(range_of_span(&spans[first]), front.from);
        first++;
    } else {
        front.from = spans[first].slope;
    }
    int32_t after = first + 1 + keeps_tail;
    if (after != last + 1) {
        memmove(&spans[after], &spans[last + 1], (size_t)(envelope->count - last) * sizeof *spans);
        envelope->count += after - (last + 1);
    }
    spans[first] = (hm_envelope_span){front.from, front.inverse_from, front.inverse_to};
    if (keeps_tail) {
        spans[first + 1] = tail;
    }
    if (envelope->count > HM_ENVELOPE_SPANS - 2) {
        envelope->count = HM_ENVELOPE_SPANS * 3 / 4;
    }
    return after;
}

/* The part of the edge that is in front of a span. False if there is none. */
static inline bool part_in_front(slope_range edge, const hm_envelope_span *span,
                                 slope_range *part) {
    slope_range old = range_of_span(span);
    double from = max_of(edge.from, old.from);
    double to = min_of(edge.to, old.to);
    *part = (slope_range){from, to, inverse_depth_at(edge, from), inverse_depth_at(edge, to)};
    double lead_from = part->inverse_from - inverse_depth_at(old, from);
    double lead_to = part->inverse_to - inverse_depth_at(old, to);
    if (lead_from <= DEPTH_TIE * part->inverse_from && lead_to <= DEPTH_TIE * part->inverse_to) {
        return false;
    }
    if (lead_from < 0 || lead_to < 0) {
        double crossing =
            clamp_to(from + (to - from) * lead_from / (lead_from - lead_to), from, to);
        *(lead_from < 0 ? &part->from : &part->to) = crossing;
        *(lead_from < 0 ? &part->inverse_from : &part->inverse_to) =
            inverse_depth_at(edge, crossing);
    }
    return part->from < part->to;
}

static void add_slope_range(hm_envelope *envelope, slope_range edge) {
    if (!(edge.from < edge.to)) {
        return;
    }
    const hm_envelope_span *spans = envelope->spans;
    int32_t index = span_at_slope(envelope, edge.from);
    while (index < envelope->count && spans[index].slope < edge.to) {
        slope_range front;
        if (!part_in_front(edge, &spans[index], &front)) {
            index++;
            continue;
        }
        int32_t last = index;
        slope_range more;
        while (front.to < edge.to && last + 1 < envelope->count &&
               front.to == spans[last + 1].slope && part_in_front(edge, &spans[last + 1], &more) &&
               more.from == front.to) {
            front.to = more.to;
            front.inverse_to = more.inverse_to;
            last++;
        }
        index = replace_spans(envelope, index, last, front);
    }
}

void hm_envelope_add_edge(hm_envelope *envelope, hm_vec from, hm_vec to) {
    double turn = vec_cross(from, to);
    hm_vec start = turn < 0 ? from : to;
    hm_vec end = turn < 0 ? to : from;
    double first = envelope_first_slope(envelope);
    double last = envelope_last_slope(envelope);
    bool starts_before = start.x <= first * start.y;
    bool ends_after = end.x >= last * end.y;
    if (turn == 0 || (!starts_before && start.x >= last * start.y) ||
        (!ends_after && end.x <= first * end.y) || (starts_before && end.x <= first * end.y) ||
        (ends_after && start.x >= last * start.y)) {
        return;
    }
    slope_range edge = {first, last, 1 / start.y, 1 / end.y};
    if (starts_before || ends_after) {
        hm_vec along = vec_scale(vec_sub(end, start), 1 / fabs(turn));
        /* Rounding must not put the cut of an edge that is seen end on beyond its ends. */
        double least = 1 / max_of(start.y, end.y);
        double most = 1 / max_of(min_of(start.y, end.y), LEAST_BOX_DEPTH);
        if (starts_before) {
            edge.inverse_from = clamp_to(along.x - first * along.y, least, most);
        }
        if (ends_after) {
            edge.inverse_to = clamp_to(along.x - last * along.y, least, most);
        }
    }
    edge.from = starts_before ? first : max_of(start.x / start.y, first);
    edge.to = ends_after ? last : min_of(end.x / end.y, last);
    add_slope_range(envelope, edge);
}

void hm_envelope_block(hm_envelope *envelope, const hm_vec *normals, int32_t count) {
    slope_range wedge = {envelope_first_slope(envelope), envelope_last_slope(envelope),
                         BLOCKED_INVERSE_DEPTH, BLOCKED_INVERSE_DEPTH};
    for (int32_t i = 0; i < count; i++) {
        hm_vec normal = normals[i];
        if (normal.x > 0) {
            wedge.to = min_of(wedge.to, -normal.y / normal.x);
        } else if (normal.x < 0) {
            wedge.from = max_of(wedge.from, -normal.y / normal.x);
        } else if (normal.y > 0) {
            return;
        }
    }
    add_slope_range(envelope, wedge);
}

bool hm_envelope_may_see(const hm_envelope *envelope, hm_aabb box) {
    double aside = max_of(max_of(box.min.x, -box.max.x), 0);
    double depth = max_of(box.min.y, LEAST_BOX_DEPTH);
    if (box.max.y <= 0 || aside * aside + depth * depth > envelope->radius * envelope->radius) {
        return false;
    }
    double nearest = 1 / depth;
    double furthest = 1 / box.max.y;
    double from = min_of(box.min.x * nearest, box.min.x * furthest);
    double to = max_of(box.max.x * nearest, box.max.x * furthest);
    from = max_of(from, envelope_first_slope(envelope));
    to = min_of(to, envelope_last_slope(envelope));
    if (from >= to) {
        return false;
    }
    for (const hm_envelope_span *span = &envelope->spans[span_at_slope(envelope, from)];
         span->slope < to; span++) {
        if (min_of(span->inverse_from, span->inverse_to) < nearest &&
            min_of(inverse_depth_at(range_of_span(span), max_of(from, span->slope)),
                   inverse_depth_at(range_of_span(span), min_of(to, span[1].slope))) < nearest) {
            return true;
        }
    }
    return false;
}

hm_aabb hm_envelope_bounds(const hm_envelope *envelope) {
    double least = HM_FAR;
    for (int32_t i = 0; i < envelope->count; i++) {
        least =
            min_of(least, min_of(envelope->spans[i].inverse_from, envelope->spans[i].inverse_to));
    }
    double depth = min_of(1 / least, envelope->radius);
    return (hm_aabb){{min_of(envelope_first_slope(envelope), 0) * depth, 0},
                     {max_of(envelope_last_slope(envelope), 0) * depth, depth}};
}
