/* Rays against a Minkowski difference, which are sweeps of one piece against the other. */
#include "convex/minkowski_ray.h"

#include "convex/ellipse_gap.h"

/* A shorter move has no direction. */
#define SHORTEST_CAST 1e-150
/* The search for where a ray enters ends this near the edge. */
#define ENTRY_GAP 1e-9
#define ENTRY_STEPS 64
/* Stretching a thinner ellipse to a circle would lose too many digits. */
#define MOST_MAPPED_ASPECT 1e3
/* How much deeper than its start a ray may seem by rounding: as it goes inward, and as it leaves.
 */
#define SINKING_ROUNDING 1e-12
#define LEAVING_ROUNDING (HM_TOUCH / 10)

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
    double rounding = vec_dot(axis, move) >= 0 ? LEAVING_ROUNDING : SINKING_ROUNDING;
    if (axis_frees_ray(difference, axis, move, max_of(depth, rounding - start_gap))) {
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
    double latest_height = 0;
    double highest = -HM_FAR;
    hm_vec nearest = *normal = vec_negate(vec_unit(move));
    for (int32_t i = 0; i < difference->count; i++) {
        double closing = -vec_dot(difference->normals[i], move);
        if (closing > 0) {
            double height = vec_dot(vec_sub(from, difference->corners[i]), difference->normals[i]);
            if (height / closing > latest) {
                latest = height / closing;
                latest_height = height;
                *normal = difference->normals[i];
            }
            if (height > highest) {
                highest = height;
                nearest = difference->normals[i];
            }
        }
    }
    /* The line of a ray that starts just under a face, and nearly along it, came in far behind. */
    if (latest_height < -HM_TOUCH) {
        *normal = nearest;
    }
    return latest;
}

/* Newton's method, from the gap and normal at `from`. The gap is convex in time, so no step passes
 * the first root. */
static double rounded_entry(const hm_minkowski *difference, hm_vec from, hm_vec move, double gap,
                            hm_vec *normal) {
    double time = 0;
    hm_vec latest = *normal;
    for (int step = 0; step < ENTRY_STEPS; step++) {
        double closing = -vec_dot(latest, move);
        if (closing <= 0) {
            break;
        }
        *normal = latest;
        time += gap / closing;
        if (gap < ENTRY_GAP) {
            break;
        }
        gap = hm_minkowski_gap(difference, vec_along(from, move, time), &latest);
    }
    return time;
}

double hm_minkowski_entry(const hm_minkowski *difference, hm_vec from, hm_vec move,
                          hm_vec *normal) {
    if (!minkowski_is_round(difference)) {
        return polygon_entry(difference, from, move, normal);
    }
    double gap = hm_minkowski_gap(difference, from, normal);
    return rounded_entry(difference, from, move, gap, normal);
}

/* For sums of roundings, and for the rays that the direct way cannot settle. */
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
    double time = minkowski_is_round(difference)
                      ? rounded_entry(difference, vec(0, 0), move, gap, &axis)
                      : polygon_entry(difference, vec(0, 0), move, &axis);
    *impact = (hm_impact){time, axis, -1, false};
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

static cast_outcome cast_without_ellipses(const hm_minkowski *difference, hm_vec move, double depth,
                                          hm_impact *impact) {
    convex_ring ring = {difference->corners, difference->normals, difference->count};
    double radius = difference->radius;
    double length = vec_length(move);
    if (length <= SHORTEST_CAST || (radius > 0 && radius < 2 * depth)) {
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
    int32_t i = 0;
    do {
        double aside = vec_cross(move, ring.corners[i]);
        double height = -vec_dot(ring.normals[i], ring.corners[i]) - radius;
        double closing = max_of(-vec_dot(ring.normals[i], move), length * SHORTEST_CAST);
        left = max_of(left, aside);
        right = min_of(right, aside);
        start_height = max_of(start_height, height);
        clearance = max_of(clearance, height - closing);
        times[i] = height / closing;
        entry = max_of(entry, times[i]);
    } while (++i < ring.count);
    if (min_of(left, -right) <= (depth - radius) * length || clearance >= -depth) {
        return CAST_MISSES;
    }
    int32_t face = index_of_highest(times, i, entry);
    if (radius == 0 && start_height >= -depth &&
        vec_dot(ring.normals[face], ring.corners[face]) <= HM_TOUCH) {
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

/* Stretches space until the one ellipse is a circle. No length shrinks, and none grows by more than
 * the ellipse's aspect, so a miss there is a miss, and a hit that much deeper is a hit. */
static cast_outcome cast_in_circle_space(const hm_minkowski *difference, hm_vec move, double depth,
                                         hm_impact *impact) {
    hm_vec radii = ellipse_radii(difference->ellipses[0]);
    hm_pose to_unit = ellipse_to_circle(difference->ellipses[0]);
    hm_pose map = pose_compose(&(hm_pose){radii.y, 0, 0, radii.y, 0, 0}, &to_unit);
    hm_pose cofactors = {map.d, -map.c, -map.b, map.a, 0, 0};
    hm_minkowski mapped;
    mapped.count = difference->count;
    mapped.ellipse_count = 0;
    mapped.radius = radii.y;
    int32_t i = 0;
    do {
        mapped.corners[i] = pose_vector(&map, difference->corners[i]);
        mapped.normals[i] = vec_unit(pose_vector(&cofactors, difference->normals[i]));
    } while (++i < mapped.count);
    hm_vec mapped_move = pose_vector(&map, move);
    hm_impact found;
    cast_outcome outcome = cast_without_ellipses(&mapped, mapped_move, depth, &found);
    if (outcome == CAST_MISSES) {
        return CAST_MISSES;
    }
    if (outcome != CAST_HITS ||
        cast_without_ellipses(&mapped, mapped_move, depth * radii.y / radii.x, &found) !=
            CAST_HITS) {
        return cast_by_gaps(difference, move, depth, impact);
    }
    *impact = found;
    impact->normal =
        found.feature >= 0 && !found.is_corner
            ? difference->normals[found.feature]
            : vec_unit(pose_vector(&(hm_pose){map.a, map.c, map.b, map.d, 0, 0}, found.normal));
    return CAST_HITS;
}

cast_outcome hm_minkowski_cast(const hm_minkowski *difference, hm_vec move, double depth,
                               hm_impact *impact) {
    if (!difference->ellipse_count) {
        return cast_without_ellipses(difference, move, depth, impact);
    }
    const hm_vec *axes = difference->ellipses[0];
    bool maps = difference->ellipse_count == 1 && difference->radius == 0 &&
                vec_dot(axes[0], axes[0]) + vec_dot(axes[1], axes[1]) <
                    MOST_MAPPED_ASPECT * vec_cross(axes[0], axes[1]);
    return maps ? cast_in_circle_space(difference, move, depth, impact)
                : cast_by_gaps(difference, move, depth, impact);
}
