#include "convex/rounded_difference.h"

#include "convex/facing.h"
#include "convex/minkowski.h"

/* Sines of the angle between two unit vectors. */
#define DIFFERENCE_PARALLEL 1e-13 /* below this they are the same but for rounding */
#define DIFFERENCE_OPPOSITE                                                                        \
    1e-6                          /* below this, the sign cannot say which of two opposites leads  \
                                   */
#define DIFFERENCE_ARC_SLACK 1e-9 /* by which a point may miss the end of an arc */

/* ---- Building ---- */

static int32_t lowest_corner_along(const hm_convex *convex, hm_vec direction) {
    int32_t best = 0;
    for (int32_t i = 1; i < convex->count; i++) {
        hm_vec step = vec_sub(convex->corners[i], convex->corners[best]);
        best = vec_dot(step, direction) < 0 ? i : best;
    }
    return best;
}

/* Merges the edges of b and of a's mirror image in order of angle. Neither is stretched. */
static void merge_piece_edges(hm_rounded_difference *difference, const hm_convex *a,
                              const hm_convex *b, hm_vec moved) {
    int32_t left_a = a->count > 1 ? a->count : 0;
    int32_t left_b = b->count > 1 ? b->count : 0;
    hm_vec normal = left_b ? b->normals[0] : vec(0, -1);
    int32_t i = lowest_corner_along(a, normal);
    int32_t j = 0;
    int32_t count = 0;
    do {
        hm_vec corner = vec_add(vec_sub(b->corners[j], a->corners[i]), moved);
        hm_vec on_b = b->corners[j];
        double lead = left_b - left_a; /* positive if b's edge comes first */
        if (left_a && left_b) {
            lead = vec_cross(a->normals[i], b->normals[j]);
            if (fabs(lead) < DIFFERENCE_OPPOSITE && vec_dot(a->normals[i], b->normals[j]) > 0) {
                lead = vec_dot(b->normals[j], normal);
            }
        }
        if (left_a && lead <= DIFFERENCE_PARALLEL) {
            normal = vec_negate(a->normals[i]);
            i = ring_next(i, a->count);
            left_a--;
        }
        if (left_b && lead >= -DIFFERENCE_PARALLEL) {
            normal = b->normals[j];
            j = ring_next(j, b->count);
            left_b--;
        }
        difference->vertices[count++] = (hm_difference_vertex){corner, normal, on_b};
    } while (left_a || left_b);
    difference->count = count;
    difference->radius = a->radius + b->radius + (difference->padded ? HM_THIN_PADDING : 0);
    difference->radius_of_b = b->radius;
}

/* The gap from a stretched piece to a polygon along some normal, and negative only if they overlap.
 * It is measured in the space where the ellipse is a circle. */
static double gap_in_circle_space(const hm_convex *stretched, hm_vec moved,
                                  const hm_convex *polygon, hm_vec *normal) {
    const hm_vec *axes = stretched->axes;
    double scale = 1 / vec_cross(axes[0], axes[1]);
    hm_pose to_circle = {
        axes[1].y * scale, -axes[0].y * scale, -axes[1].x * scale, axes[0].x * scale, 0, 0};
    hm_convex other = *polygon;
    hm_convex placed;
    hm_convex_move(&other, vec_negate(vec_add(stretched->corners[0], moved)));
    hm_convex_place(&other, &to_circle, &placed);
    double gap;
    if (stretched->count == 1) {
        gap = hm_convex_point_gap(&placed, vec(0, 0), normal);
    } else {
        hm_vec along = vec_sub(stretched->corners[1], stretched->corners[0]);
        hm_convex_from_segment(&other, vec(0, 0), pose_vector(&to_circle, along));
        gap = hm_convex_gap(&other, &placed, normal);
    }
    hm_vec across = {vec_dot(*normal, vec(to_circle.a, to_circle.b)),
                     vec_dot(*normal, vec(to_circle.c, to_circle.d))};
    double length = vec_length(across);
    *normal = vec_scale(across, 1 / length);
    return (gap - 1) / length;
}

/* Swaps the ellipse for the capsule on its long axis that touches it where its normal is `normal`.
 * An ellipse's normal meets the long axis at (short axis)² / (support distance) from the edge. */
static const hm_convex *inscribe_capsule(const hm_convex *piece, hm_vec normal, hm_convex *inner) {
    if (!piece->stretched) {
        return piece;
    }
    const hm_vec *axes = piece->axes;
    double first = vec_dot(axes[0], axes[0]);
    double second = vec_dot(axes[1], axes[1]);
    double area = vec_cross(axes[0], axes[1]);
    double long_square =
        (first + second) / 2 + vec_length(vec((first - second) / 2, vec_dot(axes[0], axes[1])));
    hm_vec support = ellipse_support(axes, normal);
    double radius = area * area / long_square / vec_dot(support, normal);
    hm_vec half = vec_along(support, normal, -radius);
    hm_vec from = piece->corners[0];
    hm_vec to = piece->corners[piece->count - 1];
    double turn = vec_cross(vec_sub(to, from), half);
    if (fabs(turn) > HM_TOUCH * vec_length(vec_sub(to, from)) && vec_length(half) > HM_TOUCH) {
        half = turn < 0 ? vec_negate(half) : half;
        const hm_vec corners[4] = {vec_sub(from, half), vec_sub(to, half), vec_add(to, half),
                                   vec_add(from, half)};
        hm_convex_from_corners(inner, corners, 4);
    } else {
        half = vec_dot(vec_sub(to, from), half) < 0 ? vec_negate(half) : half;
        hm_convex_from_segment(inner, vec_sub(from, half), vec_add(to, half));
    }
    inner->radius = radius;
    return inner;
}

static double exact_pair_gap(const hm_piece_pair *pair, hm_vec step, hm_convex *a, hm_vec *normal) {
    *a = *pair->a;
    hm_convex_move(a, step);
    return hm_convex_gap(a, pair->b, normal);
}

static bool round_stretched_pair(hm_rounded_difference *difference, const hm_piece_pair *pair,
                                 hm_vec move, double depth) {
    hm_vec step = vec_sub(move, pair->moved);
    double least = (difference->padded ? HM_THIN_PADDING : 0) - depth;
    hm_convex a;
    hm_convex b;
    hm_vec normal;
    double gap;
    if (!convex_is_round(pair->b)) {
        gap = gap_in_circle_space(pair->a, step, pair->b, &normal);
    } else if (!convex_is_round(pair->a)) {
        gap = gap_in_circle_space(pair->b, vec_negate(step), pair->a, &normal);
        normal = vec_negate(normal);
    } else {
        gap = exact_pair_gap(pair, step, &a, &normal);
    }
    if (!(gap < least - depth)) {
        return false;
    }
    merge_piece_edges(difference, inscribe_capsule(pair->a, vec_negate(normal), &a),
                      inscribe_capsule(pair->b, normal, &b), pair->moved);
    if (hm_difference_holds(difference, move, depth)) {
        return true;
    }
    /* The capsule missed a thin piece. A disc of moves as wide as the overlap is deep cannot. */
    gap = exact_pair_gap(pair, step, &a, &normal);
    hm_vec on_a;
    hm_vec on_b;
    hm_convex_nearest(&a, pair->b, normal, &on_a, &on_b);
    difference->vertices[0] = (hm_difference_vertex){move, normal, on_a};
    difference->count = 1;
    difference->radius_of_b = -gap;
    difference->radius = least + depth - gap;
    return gap < least;
}

bool hm_difference_round(hm_rounded_difference *difference, const hm_piece_pair *pair, hm_vec move,
                         double depth) {
    difference->padded = convex_is_thin(pair->a) || convex_is_thin(pair->b);
    difference->members[0] = pair->members[0];
    difference->members[1] = pair->members[1];
    if (pair->a->stretched || pair->b->stretched) {
        return round_stretched_pair(difference, pair, move, depth);
    }
    merge_piece_edges(difference, pair->a, pair->b, pair->moved);
    return hm_difference_holds(difference, move, depth);
}

/* ---- Asking ---- */

static hm_vec difference_edge(const hm_rounded_difference *difference, int32_t i) {
    const hm_difference_vertex *vertices = difference->vertices;
    return vec_sub(vertices[ring_next(i, difference->count)].corner, vertices[i].corner);
}

bool hm_difference_holds(const hm_rounded_difference *difference, hm_vec move, double depth) {
    const hm_difference_vertex *vertices = difference->vertices;
    double limit = difference->radius - depth;
    double widest = -HM_FAR;
    for (int32_t i = 0; i < difference->count; i++) {
        widest = max_of(widest, vec_dot(vec_sub(move, vertices[i].corner), vertices[i].normal));
    }
    if (!(widest < limit) || (difference->count > 2 && widest < -depth)) {
        return widest < limit;
    }
    for (int32_t i = 0; limit > 0 && i < difference->count; i++) {
        hm_vec offset = vec_sub(move, vertices[i].corner);
        hm_vec edge = difference_edge(difference, i);
        offset = vec_along(offset, edge, -nearest_fraction(offset, edge));
        if (vec_dot(offset, offset) < limit * limit) {
            return true;
        }
    }
    return false;
}

double hm_difference_exit(const hm_rounded_difference *difference, hm_vec from, hm_vec direction) {
    double radius = difference->radius;
    double first_line = HM_FAR;
    int32_t face = -1;
    for (int32_t i = 0; difference->count > 1 && i < difference->count; i++) {
        const hm_difference_vertex *vertex = &difference->vertices[i];
        double rise = vec_dot(direction, vertex->normal);
        double room = radius + vec_dot(vec_sub(vertex->corner, from), vertex->normal);
        if (rise > 0 && room < first_line * rise) {
            first_line = room / rise;
            face = i;
        }
    }
    if (face >= 0) {
        hm_vec edge = difference_edge(difference, face);
        hm_vec out = vec_along(from, direction, first_line);
        double along = vec_dot(vec_sub(out, difference->vertices[face].corner), edge);
        if (radius == 0 || (along > 0 && along <= vec_dot(edge, edge))) {
            return first_line;
        }
    }
    /* Past the end of that edge, it leaves by a corner's circle or an edge in line with it. */
    double furthest = 0;
    for (int32_t i = 0; i < difference->count; i++) {
        const hm_difference_vertex *vertex = &difference->vertices[i];
        hm_vec offset = vec_sub(vertex->corner, from);
        double aside = vec_cross(direction, offset);
        if (fabs(aside) <= radius) {
            furthest = max_of(furthest,
                              vec_dot(direction, offset) + sqrt(radius * radius - aside * aside));
        }
        double start = aside + radius * vec_cross(direction, vertex->normal);
        hm_vec edge = difference_edge(difference, i);
        double span = vec_cross(direction, edge);
        if (start < 0 && start + span >= 0) {
            hm_vec out = vec_along(vec_along(offset, vertex->normal, radius), edge, -start / span);
            furthest = max_of(furthest, vec_dot(direction, out));
        }
    }
    return furthest;
}

/* The unit vector at which its dot product with the unit `axis` rises through `height`. */
static hm_vec rising_crossing(hm_vec axis, double height, double side) {
    return vec_along(vec_scale(axis, height), vec_turn_right(axis),
                     side * sqrt(1 - height * height));
}

/* Whether a turn from `from` to `to` passes `middle`. */
static bool arc_passes(hm_vec from, hm_vec middle, hm_vec to, double side) {
    return side * vec_cross(from, middle) > 0 &&
           side * vec_cross(middle, to) >= -DIFFERENCE_ARC_SLACK;
}

bool hm_difference_arc_exit(const hm_rounded_difference *difference, hm_vec centre, double radius,
                            double side, hm_vec *from, hm_vec to) {
    double own = difference->radius;
    int32_t count = difference->count;
    bool leaves = false;
    for (int32_t i = 0; i < count; i++) {
        const hm_difference_vertex *vertex = &difference->vertices[i];
        hm_vec offset = vec_sub(centre, vertex->corner);
        double height = own - vec_dot(offset, vertex->normal);
        if (count > 1 && fabs(height) < radius) {
            hm_vec out = rising_crossing(vertex->normal, height / radius, side);
            if (arc_passes(*from, out, to, side)) {
                to = out;
                leaves = true;
            }
        }
        double square = vec_dot(offset, offset);
        height = ((own - radius) * (own + radius) - square) / 2;
        if (own > 0 && height * height < radius * radius * square) {
            double per_length = 1 / sqrt(square);
            hm_vec out = rising_crossing(vec_scale(offset, per_length),
                                         clamp_to(height * per_length / radius, -1, 1), side);
            hm_vec normal = vec_along(offset, out, radius);
            hm_vec before = difference->vertices[ring_previous(i, count)].normal;
            double slack = -DIFFERENCE_ARC_SLACK * own;
            bool on_outline = count == 1 || (vec_cross(before, normal) >= slack &&
                                             vec_cross(normal, vertex->normal) >= slack);
            if (on_outline && arc_passes(*from, out, to, side)) {
                to = out;
                leaves = true;
            }
        }
    }
    *from = to;
    return leaves;
}

hm_difference_contact hm_difference_contact_at(const hm_rounded_difference *difference,
                                               hm_vec move) {
    const hm_difference_vertex *vertices = difference->vertices;
    double least = HM_FAR;
    hm_vec away = {0, 0};
    hm_difference_contact contact = {vertices[0].on_b, vertices[0].normal};
    for (int32_t i = 0; i < difference->count; i++) {
        hm_vec offset = vec_sub(move, vertices[i].corner);
        hm_vec edge = difference_edge(difference, i);
        double fraction = nearest_fraction(offset, edge);
        offset = vec_along(offset, edge, -fraction);
        if (vec_dot(offset, offset) < least) {
            least = vec_dot(offset, offset);
            away = offset;
            hm_vec next = vertices[ring_next(i, difference->count)].on_b;
            contact.point = vec_between(vertices[i].on_b, next, fraction);
            contact.normal = vertices[i].normal;
        }
    }
    if (difference->radius > 0) {
        contact.normal = vec_unit(away);
        contact.point = vec_along(contact.point, contact.normal, difference->radius_of_b);
    }
    return contact;
}
