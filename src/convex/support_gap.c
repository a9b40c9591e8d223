/* Branch and bound over directions. Between two sampled directions, the chord that joins their
 * points bounds the gap from above, inside the set and outside it alike. */
#include "convex/support_gap.h"

typedef struct {
    hm_support_of support;
    const void *set;
    hm_vec point;
    double lowest; /* of the gaps that matter */
    double gap;
    hm_vec normal;
    int32_t samples_left;
} gap_search;

typedef struct {
    hm_vec direction;
    hm_vec furthest; /* from the point */
} gap_sample;

typedef struct {
    gap_sample first, last;
    hm_vec promising;
    double bound;
} gap_wedge;

static gap_sample sample_direction(gap_search *search, hm_vec direction) {
    hm_vec furthest = vec_sub(search->support(search->set, direction), search->point);
    double gap = -vec_dot(furthest, direction);
    search->samples_left--;
    if (gap > search->gap) {
        search->gap = gap;
        search->normal = direction;
    }
    return (gap_sample){direction, furthest};
}

static gap_wedge wedge_between(gap_sample first, gap_sample last) {
    gap_wedge wedge = {first, last, first.direction, -HM_FAR};
    const hm_vec peaks[3] = {vec_turn_right(vec_sub(last.furthest, first.furthest)),
                             vec_negate(first.furthest), vec_negate(last.furthest)};
    for (int i = 0; i < 3; i++) {
        if (vec_cross(first.direction, peaks[i]) > 0 && vec_cross(peaks[i], last.direction) > 0) {
            hm_vec direction = vec_unit(peaks[i]);
            double bound =
                -max_of(vec_dot(first.furthest, direction), vec_dot(last.furthest, direction));
            if (bound > wedge.bound) {
                wedge.bound = bound;
                wedge.promising = direction;
            }
        }
    }
    return wedge;
}

static void search_wedges(gap_search *search, gap_wedge *wedges, int count, int depth) {
    for (int round = 0; round < count && depth > 0 && search->samples_left > 0; round++) {
        gap_wedge *best = wedges;
        for (int i = 1; i < count; i++) {
            best = wedges[i].bound > best->bound ? &wedges[i] : best;
        }
        /* Deep inside a round set every direction is nearly as good, so ask for less there. */
        double slack = 1e-10 + max_of(search->gap * 1e-14, search->gap * -1e-7);
        if (best->bound <= max_of(search->gap + slack, search->lowest)) {
            return;
        }
        gap_sample middle = sample_direction(search, best->promising);
        gap_wedge halves[2] = {wedge_between(best->first, middle),
                               wedge_between(middle, best->last)};
        best->bound = -HM_FAR;
        search_wedges(search, halves, 2, depth - 1);
    }
}

double hm_support_gap_above(hm_support_of support, const void *set, hm_vec point, double lowest,
                            hm_vec *normal) {
    const hm_vec axes[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    gap_search search = {support, set, point, lowest, -HM_FAR, axes[0], 16384};
    gap_sample samples[4];
    gap_wedge wedges[4];
    for (int i = 0; i < 4; i++) {
        samples[i] = sample_direction(&search, axes[i]);
    }
    for (int i = 0; i < 4; i++) {
        wedges[i] = wedge_between(samples[i], samples[(i + 1) % 4]);
    }
    search_wedges(&search, wedges, 4, 60);
    *normal = search.normal;
    return search.gap;
}

double hm_support_gap(hm_support_of support, const void *set, hm_vec point, hm_vec *normal) {
    return hm_support_gap_above(support, set, point, -HM_FAR, normal);
}
