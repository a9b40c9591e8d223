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

/* Puts `count` spans in place of what they cover of those from `first` to `last`, and returns the
 * index after them. Their ends grow over any crack, so that no light passes between flush edges. */
static int32_t replace_spans(hm_envelope *envelope, int32_t first, int32_t last,
                             const hm_envelope_span *front, int32_t count) {
    hm_envelope_span *spans = envelope->spans;
    double from = front[0].slope;
    double to = front[count].slope;
    double crack_from = crack_width(front[0].inverse_from);
    double crack_to = crack_width(front[count - 1].inverse_to);
    bool keeps_head = from - spans[first].slope > crack_from;
    bool keeps_tail = spans[last + 1].slope - to > crack_to;
    if (to - from < min_of(crack_from, crack_to) && (keeps_head || keeps_tail)) {
        return last + 1;
    }
    hm_envelope_span tail = {to, 0, spans[last].inverse_to};
    if (keeps_tail) {
        tail.inverse_from = inverse_depth_at(range_of_span(&spans[last]), to);
    }
    if (keeps_head) {
        spans[first].inverse_to = inverse_depth_at(range_of_span(&spans[first]), from);
        first++;
    } else {
        from = spans[first].slope;
    }
    int32_t after = first + count + keeps_tail;
    if (after != last + 1) {
        memmove(&spans[after], &spans[last + 1], (size_t)(envelope->count - last) * sizeof *spans);
        envelope->count += after - (last + 1);
    }
    memcpy(&spans[first], front, (size_t)count * sizeof *spans);
    spans[first].slope = from;
    if (keeps_tail) {
        spans[after - 1] = tail;
    }
    if (envelope->count > HM_ENVELOPE_SPANS) {
        envelope->count = HM_ENVELOPE_SPANS * 3 / 4;
    }
    return after;
}

/* The part of the edge that is in front of a span. False if there is none. */
static inline bool part_in_front(slope_range edge, const hm_envelope_span *span,
                                 slope_range *part) {
    slope_range old = range_of_span(span);
    if (max_of(edge.inverse_from, edge.inverse_to) <= min_of(old.inverse_from, old.inverse_to)) {
        return false;
    }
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

/* It starts in the span at `index`. */
static void add_slope_range(hm_envelope *envelope, slope_range edge, int32_t index) {
    if (!(edge.from < edge.to)) {
        return;
    }
    const hm_envelope_span *spans = envelope->spans;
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
        hm_envelope_span won[2] = {{front.from, front.inverse_from, front.inverse_to},
                                   {front.to, 0, 0}};
        index = replace_spans(envelope, index, last, won, 1);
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
    add_slope_range(envelope, edge, span_at_slope(envelope, edge.from));
}

/* How many edges from the start of a chain lie within one span, all in front of it or all not. */
static inline int32_t count_edges_on_one_side(const hm_envelope_span *chain, int32_t most,
                                              const hm_envelope_span *span, bool *in_front) {
    slope_range old = range_of_span(span);
    double width = (old.to - old.from) * (1 - DEPTH_TIE);
    int32_t count = 0;
    for (;; count++) {
        double slope = chain[count].slope;
        bool leads = chain[count].inverse_from * width >
                     old.inverse_from * (old.to - slope) + old.inverse_to * (slope - old.from);
        if (count > 0 && leads != *in_front) {
            return count - 1;
        }
        *in_front = leads;
        if (count == most || chain[count + 1].slope <= slope || chain[count + 1].slope > old.to) {
            return count;
        }
    }
}

void hm_envelope_add_chain(hm_envelope *envelope, const hm_vec *points, int32_t count) {
    hm_envelope_span chain[HM_CHAIN_POINTS];
    for (int32_t i = 0; i < count; i++) {
        /* A point that is not ahead of the eye gets a slope outside every view. */
        double inverse = 1 / max_of(points[i].y, LEAST_BOX_DEPTH);
        chain[i].slope = points[i].y > LEAST_BOX_DEPTH ? points[i].x * inverse : HM_FAR;
        chain[i].inverse_from = chain[max_int(i - 1, 0)].inverse_to = inverse;
    }
    int32_t index = -1;
    for (int32_t i = 0; i + 1 < count;) {
        double from = chain[i].slope;
        double to = chain[i + 1].slope;
        if (min_of(from, to) < envelope_first_slope(envelope) ||
            max_of(from, to) >= envelope_last_slope(envelope)) {
            hm_envelope_add_edge(envelope, points[i], points[i + 1]);
            i++;
            continue;
        }
        if (index < 0 || index >= envelope->count || envelope->spans[index].slope > from) {
            index = span_at_slope(envelope, from);
        }
        while (envelope->spans[index + 1].slope <= from) {
            index++;
        }
        bool in_front = false;
        int32_t run =
            count_edges_on_one_side(&chain[i], count - 1 - i, &envelope->spans[index], &in_front);
        if (run == 0) {
            add_slope_range(envelope, range_of_span(&chain[i]), index);
        } else if (in_front) {
            index = replace_spans(envelope, index, index, &chain[i], run) - 1;
        }
        i += max_int(run, 1);
    }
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
    add_slope_range(envelope, wedge, span_at_slope(envelope, wedge.from));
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
