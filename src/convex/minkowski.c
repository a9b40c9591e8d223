#include "convex/minkowski.h"

#include "convex/closest.h"
#include "convex/ellipse_gap.h"
#include "convex/support_gap.h"

/* Edges whose ranks differ by less are parallel but for rounding, and become one. */
#define PARALLEL_RANKS 1e-15

/* Grows with the angle of a unit vector, from -4 to 4. */
HM_ALWAYS_INLINE double angle_rank(hm_vec direction) {
    double in_half_turn = 2 + copysign(1 + fabs(direction.x) - fabs(direction.y), direction.x);
    /* Adding 0 makes -0 count as 0. */
    return -copysign(in_half_turn, direction.y + 0.0);
}

/* Ranks a piece's edges twice round, so that they can be read in order of angle from the index that
 * is returned. HM_FAR follows the last. */
HM_ALWAYS_INLINE int32_t rank_edges(const hm_convex *convex, int32_t count, double sign,
                                    double *ranks) {
    int32_t first = 0;
    double previous = angle_rank(vec_scale(convex->normals[0], sign));
    ranks[0] = ranks[count] = previous;
    for (int32_t i = 1; i < count; i++) {
        double rank = angle_rank(vec_scale(convex->normals[i], sign));
        ranks[i] = ranks[count + i] = rank;
        /* Rounding can disorder nearly parallel edges, so only a large drop is the start. */
        first += (i - first) & -(int32_t)(previous - rank > 1);
        previous = rank;
    }
    ranks[first + count] = HM_FAR;
    return first;
}

HM_ALWAYS_INLINE void set_difference_corner(hm_minkowski *difference, int32_t index,
                                            const hm_convex *a, int32_t of_a, const hm_convex *b,
                                            int32_t of_b) {
    difference->corners[index] = vec_sub(b->corners[of_b], a->corners[of_a]);
    difference->of_a[index] = (uint8_t)of_a;
    difference->of_b[index] = (uint8_t)of_b;
}

/* Merges the edges of both in order of angle, without branches that could not be predicted. */
HM_ALWAYS_INLINE void merge_counted_edges(hm_minkowski *difference, const hm_convex *a,
                                          int32_t count_a, const hm_convex *b, int32_t count_b) {
    double ranks_a[2 * HM_CONVEX_CORNERS];
    double ranks_b[2 * HM_CONVEX_CORNERS];
    int32_t i = rank_edges(a, count_a, -1, ranks_a);
    int32_t j = rank_edges(b, count_b, 1, ranks_b);
    int32_t count = 0;
    for (int32_t end = i + count_a + j + count_b; i + j < end; count++) {
        int32_t of_a = wrap_index(i, count_a);
        int32_t of_b = wrap_index(j, count_b);
        double lead = ranks_b[j] - ranks_a[i];
        int32_t takes_b = lead <= PARALLEL_RANKS;
        const hm_vec normals[2] = {vec_negate(a->normals[of_a]), b->normals[of_b]};
        set_difference_corner(difference, count, a, of_a, b, of_b);
        difference->normals[count] = normals[takes_b];
        i += lead >= -PARALLEL_RANKS;
        j += takes_b;
    }
    difference->count = count;
}

/* Loops over the usual counts unroll. */
static void merge_edges(hm_minkowski *difference, const hm_convex *a, const hm_convex *b) {
    if (a->count == 4 && b->count == 4) {
        merge_counted_edges(difference, a, 4, b, 4);
    } else if (a->count == 2 && b->count == 2) {
        merge_counted_edges(difference, a, 2, b, 2);
    } else {
        merge_counted_edges(difference, a, a->count, b, b->count);
    }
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
    difference->radius = 0;
    difference->ellipse_count = 0;
    add_rounding(difference, a);
    add_rounding(difference, b);
    if (a->count > 1 && b->count > 1) {
        merge_edges(difference, a, b);
    } else if (b->count > 1) {
        difference->count = b->count;
        for (int32_t i = 0, count = b->count; i < count; i++) {
            set_difference_corner(difference, i, a, 0, b, i);
            difference->normals[i] = b->normals[i];
        }
    } else if (a->count > 1) {
        difference->count = a->count;
        for (int32_t i = 0, count = a->count; i < count; i++) {
            set_difference_corner(difference, i, a, i, b, 0);
            difference->normals[i] = vec_negate(a->normals[i]);
        }
    } else {
        difference->count = 1;
        set_difference_corner(difference, 0, a, 0, b, 0);
        difference->normals[0] = vec(0, -1);
    }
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

double hm_minkowski_gap_above(const hm_minkowski *difference, hm_vec point, double lowest,
                              hm_vec *normal) {
    convex_ring ring = {difference->corners, difference->normals, difference->count};
    if (!difference->ellipse_count) {
        hm_feature nearest = nearest_feature(ring, point);
        *normal = nearest.normal;
        return nearest.gap - difference->radius;
    }
    double gap;
    if (!hm_ellipse_gap(ring, difference->ellipses, difference->ellipse_count, point, &gap,
                        normal)) {
        gap = hm_support_gap_above(support_of_difference, difference, point, lowest, normal);
        if (gap <= lowest) {
            return gap;
        }
        gap += difference->radius;
        hm_ellipse_refine(ring, difference->ellipses, difference->ellipse_count, point, &gap,
                          normal);
    }
    return gap - difference->radius;
}

double hm_minkowski_gap(const hm_minkowski *difference, hm_vec point, hm_vec *normal) {
    return hm_minkowski_gap_above(difference, point, -HM_FAR, normal);
}

double hm_convex_gap(const hm_convex *a, const hm_convex *b, hm_vec *normal) {
    hm_closest closest;
    if (!a->stretched && !b->stretched && hm_closest_cores(a, b, &closest)) {
        *normal = closest.normal;
        return closest.gap - (a->radius + b->radius);
    }
    hm_minkowski difference;
    hm_minkowski_between(&difference, a, b);
    return hm_minkowski_gap(&difference, vec(0, 0), normal);
}

double hm_convex_point_gap(const hm_convex *convex, hm_vec point, hm_vec *normal) {
    if (!convex->stretched) {
        hm_feature nearest = nearest_feature(ring_of_convex(convex), point);
        *normal = nearest.normal;
        return nearest.gap - convex->radius;
    }
    hm_convex dot;
    dot.count = 1;
    dot.stretched = false;
    dot.radius = 0;
    dot.corners[0] = point;
    return hm_convex_gap(&dot, convex, normal);
}
