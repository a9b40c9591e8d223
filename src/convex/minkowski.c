#include "convex/minkowski.h"

#include "convex/support_gap.h"

/* Grows with the angle of a unit vector, from 0 to 4. */
static double angle_rank(hm_vec direction) {
    double slant = direction.x / (fabs(direction.x) + fabs(direction.y));
    return direction.y < 0 ? 3 + slant : 1 - slant;
}

/* Steps through a piece's edges in order of angle. */
typedef struct {
    const hm_convex *convex;
    double sign;
    int32_t corner;
    int32_t edges_left;
    double ranks[HM_CONVEX_CORNERS];
} edge_cursor;

static void start_edges(edge_cursor *cursor, const hm_convex *convex, double sign) {
    int32_t count = convex->count;
    cursor->convex = convex;
    cursor->sign = sign;
    cursor->corner = 0;
    cursor->edges_left = count > 1 ? count : 0;
    for (int32_t i = 0; i < cursor->edges_left; i++) {
        cursor->ranks[i] = angle_rank(vec_scale(convex->normals[i], sign));
    }
    /* Rounding can disorder nearly parallel edges, so look for the largest drop, not the least. */
    double largest_drop = 0;
    for (int32_t i = 0; i < cursor->edges_left; i++) {
        double drop = cursor->ranks[ring_previous(i, count)] - cursor->ranks[i];
        if (drop > largest_drop) {
            largest_drop = drop;
            cursor->corner = i;
        }
    }
}

static double next_edge_rank(const edge_cursor *cursor) {
    return cursor->edges_left ? cursor->ranks[cursor->corner] : HM_FAR;
}

static void add_rounding(hm_minkowski *difference, const hm_convex *convex) {
    difference->radius += convex->radius;
    if (convex->stretched) {
        hm_vec *axes = difference->ellipses[difference->ellipse_count++];
        axes[0] = convex->axes[0];
        axes[1] = convex->axes[1];
    }
}

void hm_minkowski_between(hm_minkowski *difference, const hm_convex *a, const hm_convex *b) {
    edge_cursor along_a;
    edge_cursor along_b;
    start_edges(&along_a, a, -1);
    start_edges(&along_b, b, 1);
    difference->radius = 0;
    difference->ellipse_count = 0;
    add_rounding(difference, a);
    add_rounding(difference, b);
    difference->count = 0;
    difference->corners[0] = vec_sub(b->corners[0], a->corners[0]);
    difference->normals[0] = vec(0, -1);
    while (along_a.edges_left || along_b.edges_left) {
        double rank_a = next_edge_rank(&along_a);
        double rank_b = next_edge_rank(&along_b);
        const edge_cursor *first = rank_a < rank_b ? &along_a : &along_b;
        difference->corners[difference->count] =
            vec_sub(b->corners[along_b.corner], a->corners[along_a.corner]);
        difference->normals[difference->count++] =
            vec_scale(first->convex->normals[first->corner], first->sign);
        if (along_a.edges_left && !(rank_b < rank_a)) {
            along_a.corner = ring_next(along_a.corner, a->count);
            along_a.edges_left--;
        }
        if (along_b.edges_left && !(rank_a < rank_b)) {
            along_b.corner = ring_next(along_b.corner, b->count);
            along_b.edges_left--;
        }
    }
    difference->count = max_int(difference->count, 1);
}

hm_vec hm_minkowski_support(const hm_minkowski *difference, hm_vec direction) {
    hm_vec furthest = furthest_corner(difference->corners, difference->count, direction);
    for (int32_t i = 0; i < difference->ellipse_count; i++) {
        furthest = vec_add(furthest, ellipse_support(difference->ellipses[i], direction));
    }
    return vec_along(furthest, direction, difference->radius);
}

static hm_vec support_of_difference(const void *difference, hm_vec direction) {
    return hm_minkowski_support(difference, direction);
}

static double polygon_gap(const hm_vec *corners, const hm_vec *normals, int32_t count, hm_vec point,
                          hm_vec *normal) {
    double face_gap = count > 1 ? -HM_FAR : 0;
    *normal = vec(0, -1);
    for (int32_t i = 0; count > 1 && i < count; i++) {
        double gap = vec_dot(vec_sub(point, corners[i]), normals[i]);
        if (gap > face_gap) {
            face_gap = gap;
            *normal = normals[i];
        }
    }
    if (face_gap < -HM_TOUCH) {
        return face_gap;
    }
    /* Past the tip of a flat polygon the faces say nothing, so measure even at a face gap of 0. */
    hm_vec away = {HM_FAR, 0};
    double least_square = HM_FAR;
    for (int32_t i = 0; i < count; i++) {
        hm_vec offset = vec_sub(point, corners[i]);
        hm_vec edge = vec_sub(corners[ring_next(i, count)], corners[i]);
        offset = vec_along(offset, edge, -nearest_fraction(offset, edge));
        if (vec_dot(offset, offset) < least_square) {
            least_square = vec_dot(offset, offset);
            away = offset;
        }
    }
    double distance = sqrt(least_square);
    if (distance - fabs(face_gap) <= (face_gap > 0 ? face_gap * 1e-12 + 1e-12 : 1e-7) ||
        distance < 1e-7) {
        return face_gap;
    }
    *normal = vec(away.x / distance, away.y / distance);
    return distance;
}

double hm_minkowski_gap(const hm_minkowski *difference, hm_vec point, hm_vec *normal) {
    if (difference->ellipse_count) {
        return hm_support_gap(support_of_difference, difference, point, normal);
    }
    return polygon_gap(difference->corners, difference->normals, difference->count, point, normal) -
           difference->radius;
}

/* How far the Minkowski difference reaches past the origin along an axis. */
static double minkowski_support_distance(const hm_minkowski *difference, hm_vec axis) {
    return vec_dot(hm_minkowski_support(difference, axis), axis);
}

static bool axis_frees_ray(const hm_minkowski *difference, hm_vec axis, hm_vec move, double depth) {
    return minkowski_support_distance(difference, axis) - min_of(0, vec_dot(axis, move)) <= depth;
}

bool hm_minkowski_blocks(const hm_minkowski *difference, hm_vec move, double depth) {
    hm_vec side = vec_turn_left(vec_unit(move));
    if (minkowski_support_distance(difference, side) <= depth ||
        minkowski_support_distance(difference, vec_negate(side)) <= depth) {
        return false;
    }
    for (int32_t i = 0; difference->count > 1 && i < difference->count; i++) {
        if (axis_frees_ray(difference, difference->normals[i], move, depth)) {
            return false;
        }
    }
    /* A ray that starts a little inside may stay that deep. */
    hm_vec axis;
    double start_gap = hm_minkowski_gap(difference, vec(0, 0), &axis);
    if (axis_frees_ray(difference, axis, move, max_of(depth, 1e-12 - start_gap))) {
        return false;
    }
    hm_minkowski_gap(difference, move, &axis);
    return !axis_frees_ray(difference, axis, move, depth);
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

double hm_convex_gap(const hm_convex *a, const hm_convex *b, hm_vec *normal) {
    hm_minkowski difference;
    hm_minkowski_between(&difference, a, b);
    return hm_minkowski_gap(&difference, vec(0, 0), normal);
}

static hm_vec support_of_convex(const void *convex, hm_vec direction) {
    return hm_convex_support(convex, direction);
}

double hm_convex_point_gap(const hm_convex *convex, hm_vec point, hm_vec *normal) {
    if (convex->stretched) {
        return hm_support_gap(support_of_convex, convex, point, normal);
    }
    return polygon_gap(convex->corners, convex->normals, convex->count, point, normal) -
           convex->radius;
}
