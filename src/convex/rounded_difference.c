#include "convex/rounded_difference.h"

#include "convex/ellipse_gap.h"
#include "convex/facing.h"
#include "convex/minkowski.h"

/* The sine of the angle by which a point may miss the end of an arc. */
#define DIFFERENCE_ARC_SLACK 1e-9

/* ---- Building ---- */

/* Neither piece is stretched. */
static void store_difference(hm_rounded_difference *difference, const hm_convex *a,
                             const hm_convex *b, hm_vec moved) {
    hm_minkowski whole;
    hm_minkowski_between(&whole, a, b);
    difference->count = whole.count;
    difference_store_at(difference, difference->corners);
    for (int32_t i = 0; i < whole.count; i++) {
        difference->corners[i] = vec_add(whole.corners[i], moved);
        difference->normals[i] = whole.normals[i];
        difference->on_b[i] = b->corners[whole.of_b[i]];
    }
    difference->radius = whole.radius + difference->padding;
    difference->radius_of_b = b->radius;
}

/* The gap from a stretched piece to a polygon along some normal, and negative only if they overlap.
 * It is measured in the space where the ellipse is a circle. */
static double gap_in_circle_space(const hm_convex *stretched, hm_vec moved,
                                  const hm_convex *polygon, hm_vec *normal) {
    hm_pose to_circle = ellipse_to_circle(stretched->axes);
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
    double least = ellipse_radii(piece->axes).x;
    hm_vec support = ellipse_support(piece->axes, normal);
    double radius = least * least / vec_dot(support, normal);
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

static bool build_from_stretched(hm_rounded_difference *difference, const hm_piece_pair *pair,
                                 hm_vec move, double depth) {
    hm_vec step = vec_sub(move, pair->moved);
    double least = difference->padding - depth;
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
    store_difference(difference, inscribe_capsule(pair->a, vec_negate(normal), &a),
                     inscribe_capsule(pair->b, normal, &b), pair->moved);
    if (hm_difference_holds(difference, move, depth)) {
        return true;
    }
    /* The capsule missed a thin piece. A disc of moves as wide as the overlap is deep cannot. */
    gap = exact_pair_gap(pair, step, &a, &normal);
    hm_vec on_a;
    hm_vec on_b;
    hm_convex_nearest(&a, pair->b, normal, &on_a, &on_b);
    difference->count = 1;
    difference_store_at(difference, difference->corners);
    difference->corners[0] = move;
    difference->normals[0] = normal;
    difference->on_b[0] = on_a;
    difference->radius_of_b = -gap;
    difference->radius = least + depth - gap;
    return gap < least;
}

bool hm_difference_build(hm_rounded_difference *difference, const hm_piece_pair *pair, hm_vec move,
                         double depth) {
    difference->members[0] = pair->members[0];
    difference->members[1] = pair->members[1];
    if (pair->a->stretched || pair->b->stretched) {
        return build_from_stretched(difference, pair, move, depth);
    }
    store_difference(difference, pair->a, pair->b, pair->moved);
    return hm_difference_holds(difference, move, depth);
}

/* ---- Asking ---- */

static hm_vec difference_edge(const hm_rounded_difference *difference, int32_t i) {
    return vec_sub(difference->corners[ring_next(i, difference->count)], difference->corners[i]);
}

static inline double height_over_face(const hm_rounded_difference *difference, int32_t i,
                                      hm_vec move) {
    return vec_dot(vec_sub(move, difference->corners[i]), difference->normals[i]);
}

bool hm_difference_holds(const hm_rounded_difference *difference, hm_vec move, double depth) {
    double limit = difference->radius - depth;
    double highest = -HM_FAR;
    for (int32_t i = 0; i < difference->count; i++) {
        highest = max_of(highest, height_over_face(difference, i, move));
    }
    return highest < limit && ((difference->count > 2 && highest < -depth) ||
                               difference_feature(difference, move).gap < limit);
}

/* The outline is the furthest of its corners' circles and its edges that the line passes. */
static double rounded_exit(const hm_rounded_difference *difference, hm_vec from, hm_vec direction) {
    double radius = difference->radius;
    double furthest = 0;
    for (int32_t i = 0; i < difference->count; i++) {
        hm_vec normal = difference->normals[i];
        hm_vec offset = vec_sub(difference->corners[i], from);
        double aside = vec_cross(direction, offset);
        if (fabs(aside) <= radius) {
            furthest = max_of(furthest,
                              vec_dot(direction, offset) + sqrt(radius * radius - aside * aside));
        }
        double start = aside + radius * vec_cross(direction, normal);
        hm_vec edge = difference_edge(difference, i);
        double span = vec_cross(direction, edge);
        if ((start < 0) & (start + span >= 0)) {
            hm_vec out = vec_along(vec_along(offset, normal, radius), edge, -start / span);
            furthest = max_of(furthest, vec_dot(direction, out));
        }
    }
    return furthest;
}

double hm_difference_exit(const hm_rounded_difference *difference, hm_vec from, hm_vec direction) {
    if (difference->radius > 0) {
        return rounded_exit(difference, from, direction);
    }
    /* The point is under every face, so the one that it nears fastest for its depth comes first. */
    double fastest = 0;
    for (int32_t i = 0; i < difference->count; i++) {
        fastest = max_of(fastest, vec_dot(direction, difference->normals[i]) /
                                      -height_over_face(difference, i, from));
    }
    return 1 / fastest;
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
        hm_vec face = difference->normals[i];
        hm_vec offset = vec_sub(centre, difference->corners[i]);
        double height = own - vec_dot(offset, face);
        if (count > 1 && fabs(height) < radius) {
            hm_vec out = rising_crossing(face, height / radius, side);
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
            hm_vec before = difference->normals[ring_previous(i, count)];
            double slack = -DIFFERENCE_ARC_SLACK * own;
            bool on_outline = count == 1 || (vec_cross(before, normal) >= slack &&
                                             vec_cross(normal, face) >= slack);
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
    hm_feature feature = difference_feature(difference, move);
    hm_vec point = difference->on_b[feature.index];
    if (!feature.is_corner) {
        double fraction = nearest_fraction(vec_sub(move, difference->corners[feature.index]),
                                           difference_edge(difference, feature.index));
        point = vec_between(point, difference->on_b[ring_next(feature.index, difference->count)],
                            fraction);
    }
    return (hm_difference_contact){vec_along(point, feature.normal, difference->radius_of_b),
                                   feature.normal};
}
