/* Rays against a Minkowski difference, which are sweeps of one piece against the other. */
#include "convex/minkowski_ray.h"

#include "convex/ellipse_gap.h"

/* A shorter move has no direction. */
#define SHORTEST_CAST 1e-150

/* How far the difference extends past the origin along an axis. */
static double minkowski_support_distance(const hm_minkowski *difference, hm_vec axis) {
    return vec_dot(hm_minkowski_support(difference, axis), axis);
}

static bool axis_frees_ray(const hm_minkowski *difference, hm_vec axis, hm_vec move, double depth) {
    return minkowski_support_distance(difference, axis) - min_of(0, vec_dot(axis, move)) <= depth;
}

/* Tries the ray's two sides and the faces. */
static bool straight_edge_frees_ray(const hm_minkowski *difference, hm_vec move, double depth) {
    hm_vec side = vec_turn_left(vec_unit(move));
    if (minkowski_support_distance(difference, side) <= depth ||
        minkowski_support_distance(difference, vec_negate(side)) <= depth) {
        return true;
    }
    for (int32_t i = 0; difference->count > 1 && i < difference->count; i++) {
        hm_vec normal = difference->normals[i];
        double extent = vec_dot(difference->corners[i], normal) + difference->radius;
        for (int32_t k = 0; k < difference->ellipse_count; k++) {
            extent += ellipse_extent(difference->ellipses[k], normal);
        }
        if (extent - min_of(0, vec_dot(normal, move)) <= depth) {
            return true;
        }
    }
    return false;
}

static bool either_end_frees_ray(const hm_minkowski *difference, hm_vec move, double depth,
                                 double start_gap, hm_vec axis) {
    /* A ray that starts a little inside may stay that deep. */
    if (axis_frees_ray(difference, axis, move, max_of(depth, 1e-12 - start_gap))) {
        return true;
    }
    hm_minkowski_gap_above(difference, move, -2 * depth, &axis);
    return axis_frees_ray(difference, axis, move, depth);
}

bool hm_minkowski_blocks(const hm_minkowski *difference, hm_vec move, double depth) {
    if (straight_edge_frees_ray(difference, move, depth)) {
        return false;
    }
    hm_vec axis;
    double start_gap = hm_minkowski_gap(difference, vec(0, 0), &axis);
    return !either_end_frees_ray(difference, move, depth, start_gap, axis);
}

static double polygon_entry(const hm_minkowski *difference, hm_vec from, hm_vec move,
                            hm_vec *normal) {
    double latest = -HM_FAR;
    *normal = vec_negate(vec_unit(move));
    for (int32_t i = 0; i < difference->count; i++) {
        double closing = -vec_dot(difference->normals[i], move);
        if (closing > 0) {
            double time =
                vec_dot(vec_sub(from, difference->corners[i]), difference->normals[i]) / closing;
            if (time > latest) {
                latest = time;
                *normal = difference->normals[i];
            }
        }
    }
    return latest;
}

double hm_minkowski_entry(const hm_minkowski *difference, hm_vec from, hm_vec move,
                          hm_vec *normal) {
    if (!minkowski_is_round(difference)) {
        return polygon_entry(difference, from, move, normal);
    }
    /* Newton's method: the gap is convex in time, so no step passes the first root. */
    double time = 0;
    for (int step = 0; step < 64; step++) {
        hm_vec tangent_normal;
        double gap = hm_minkowski_gap(difference, vec_along(from, move, time), &tangent_normal);
        double closing = -vec_dot(tangent_normal, move);
        if (step == 0 || closing > 0) {
            *normal = tangent_normal;
        }
        if (closing <= 0) {
            break;
        }
        time += gap / closing;
        if (gap < 1e-9) {
            break;
        }
    }
    return time;
}

/* For ellipses, and for the rays that the direct way cannot settle. */
HM_NOINLINE static cast_outcome cast_by_gaps(const hm_minkowski *difference, hm_vec move,
                                             double depth, hm_impact *impact) {
    bool moves = vec_length(move) > SHORTEST_CAST;
    if (moves && straight_edge_frees_ray(difference, move, depth)) {
        return CAST_MISSES;
    }
    hm_vec axis;
    double gap = hm_minkowski_gap_above(difference, vec(0, 0), -2 * HM_TOUCH, &axis);
    if (gap < -HM_TOUCH) {
        return CAST_STARTS_INSIDE;
    }
    if (!moves || either_end_frees_ray(difference, move, depth, gap, axis)) {
        return CAST_MISSES;
    }
    impact->time = hm_minkowski_entry(difference, vec(0, 0), move, &impact->normal);
    impact->feature = -1;
    return CAST_HITS;
}

/* The ray comes to the rounding of one corner from the direction `side`, and so hits that or
 * nothing. */
HM_ALWAYS_INLINE cast_outcome cast_at_corner(const hm_minkowski *difference, hm_vec move,
                                             double length, double depth, int32_t corner,
                                             hm_vec side, hm_impact *impact) {
    double radius = difference->radius;
    hm_vec direction = {move.x / length, move.y / length};
    double ahead = vec_dot(direction, difference->corners[corner]);
    double aside = vec_cross(direction, difference->corners[corner]);
    if (fabs(aside) >= radius || vec_dot(side, move) >= 0) {
        return CAST_MISSES;
    }
    double half_chord = sqrt((radius - aside) * (radius + aside));
    double travel = ahead - half_chord;
    if (travel >= length) {
        return CAST_MISSES;
    }
    double short_by = max_of(ahead - length, 0);
    if (aside * aside + short_by * short_by >= (radius - depth) * (radius - depth)) {
        return cast_by_gaps(difference, move, depth, impact);
    }
    hm_vec outward = vec_along(vec_scale(direction, -half_chord), vec_turn_right(direction), aside);
    *impact = (hm_impact){travel / length,
                          travel > 0 ? vec(outward.x / radius, outward.y / radius) : vec_unit(side),
                          corner, true};
    return CAST_HITS;
}

static cast_outcome cast_at_face(const hm_minkowski *difference, hm_vec move, double depth,
                                 int32_t face, hm_impact *impact) {
    convex_ring ring = {difference->corners, difference->normals, difference->count};
    hm_vec normal = ring.normals[face];
    double closing = -vec_dot(normal, move);
    double height = -vec_dot(normal, ring.corners[face]) - difference->radius;
    if (closing <= height + 2 * depth || closing <= 0) {
        return cast_by_gaps(difference, move, depth, impact);
    }
    /* The ray must still be beside the face when it is deep enough to be stopped. */
    hm_vec deep = vec_scale(move, (height + 2 * depth) / closing);
    if (along_face(ring, face, face, deep) < 0 ||
        along_face(ring, face, ring_next(face, ring.count), deep) > 0) {
        return cast_by_gaps(difference, move, depth, impact);
    }
    *impact = (hm_impact){height / closing, normal, face, false};
    return CAST_HITS;
}

cast_outcome hm_minkowski_cast(const hm_minkowski *difference, hm_vec move, double depth,
                               hm_impact *impact) {
    convex_ring ring = {difference->corners, difference->normals, difference->count};
    double radius = difference->radius;
    double length = vec_length(move);
    if (difference->ellipse_count || length <= SHORTEST_CAST ||
        (radius > 0 && radius < 2 * depth)) {
        return cast_by_gaps(difference, move, depth, impact);
    }
    if (ring.count == 1 && vec_dot(ring.corners[0], ring.corners[0]) > radius * radius) {
        return cast_at_corner(difference, move, length, depth, 0, vec_negate(ring.corners[0]),
                              impact);
    }
    /* Clips the ray by each face, moved out by the radius. */
    double times[2 * HM_CONVEX_CORNERS];
    double left = -HM_FAR;
    double right = HM_FAR;
    double start_height = -HM_FAR;
    double clearance = -HM_FAR;
    double entry = -HM_FAR;
    for (int32_t i = 0; i < ring.count; i++) {
        double aside = vec_cross(move, ring.corners[i]);
        double height = -vec_dot(ring.normals[i], ring.corners[i]) - radius;
        double closing = max_of(-vec_dot(ring.normals[i], move), length * SHORTEST_CAST);
        left = max_of(left, aside);
        right = min_of(right, aside);
        start_height = max_of(start_height, height);
        clearance = max_of(clearance, height - closing);
        times[i] = height / closing;
        entry = max_of(entry, times[i]);
    }
    if (min_of(left, -right) <= (depth - radius) * length || clearance >= -depth) {
        return CAST_MISSES;
    }
    int32_t face = index_of_highest(times, ring.count, entry);
    if (radius == 0 && start_height >= -depth) {
        *impact = (hm_impact){entry, ring.normals[face], face, false};
        return CAST_HITS;
    }
    hm_feature near = entry > 0 && ring.count > 1
                          ? feature_from_face(ring, face, radius, vec_scale(move, entry))
                          : nearest_feature(ring, vec(0, 0));
    if (near.gap - radius < -depth) {
        return near.gap - radius < -HM_TOUCH ? CAST_STARTS_INSIDE
                                             : cast_by_gaps(difference, move, depth, impact);
    }
    if (radius == 0) {
        return cast_by_gaps(difference, move, depth, impact);
    }
    return near.is_corner
               ? cast_at_corner(difference, move, length, depth, near.index, near.normal, impact)
               : cast_at_face(difference, move, depth, near.index, impact);
}
