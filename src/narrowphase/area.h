/* The general routine for the area that two shapes share, and its steps. */
#ifndef HM_NARROWPHASE_AREA_H
#define HM_NARROWPHASE_AREA_H

#include "narrowphase/placed.h"

/* Pieces that overlap by less add nothing. It is below HM_TOUCH because a deep overlap of two
 * shapes may include a long, shallow one of two pieces. */
#define HM_AREA_LEAST_DEPTH (0.12 * HM_TOUCH)

/* Summed over pairs of pieces. */
typedef struct {
    double area;
    double length;  /* of the overlaps: each one's width plus its height */
    hm_aabb bounds; /* of those that do more than touch */
} hm_area_sum;

static inline hm_area_sum area_sum_empty(void) {
    return (hm_area_sum){0, 0, aabb_none()};
}

static inline void area_sum_add(hm_area_sum *sum, double area, hm_aabb bounds) {
    hm_vec size = aabb_size(bounds);
    sum->area += area;
    sum->length += size.x + size.y;
    sum->bounds = aabb_union(sum->bounds, bounds);
}

/* An overlap is at least as deep as it is wide, which mostly saves finding its depth. */
static inline bool overlap_is_surely_deep(double area, hm_aabb bounds) {
    const double width = 20 * HM_TOUCH; /* well beyond the touching band */
    hm_vec size = aabb_size(bounds);
    return area > width * (size.x + size.y + 1);
}

/* False if there is no area. `origin` is added to the bounds. */
bool hm_area_sum_result(const hm_area_sum *sum, hm_vec origin, hm_shared_result *result);
/* Neither piece may be a point or segment. */
void hm_add_piece_area(hm_area_sum *sum, const hm_convex *a, const hm_convex *b);
/* Replaces the area of a sum in which members that overlap were each counted. */
void hm_count_area_once(hm_area_sum *sum, hm_placed a, hm_placed b);

bool hm_general_shared(hm_placed a, hm_placed b, hm_shared_result *result);

#endif
