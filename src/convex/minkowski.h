/* The moves of one convex piece that make it meet another: their Minkowski difference.
 * It turns every question about two pieces into one about a point or a ray. */
#ifndef HM_CONVEX_MINKOWSKI_H
#define HM_CONVEX_MINKOWSKI_H

#include "convex/convex.h"

/* Laid out as hm_convex is, but rounded by a circle and up to two ellipses. */
typedef struct {
    int32_t count;
    int32_t ellipse_count;
    double radius;
    hm_vec ellipses[2][2];
    hm_vec corners[2 * HM_CONVEX_CORNERS];
    hm_vec normals[2 * HM_CONVEX_CORNERS];
    /* Each corner is this corner of b less this corner of a. */
    uint8_t of_b[2 * HM_CONVEX_CORNERS], of_a[2 * HM_CONVEX_CORNERS];
} hm_minkowski;

static inline bool minkowski_is_round(const hm_minkowski *difference) {
    return difference->radius > 0 || difference->ellipse_count > 0;
}

/* For moves of a. Its normals point out of b. */
void hm_minkowski_between(hm_minkowski *difference, const hm_convex *a, const hm_convex *b);
hm_vec hm_minkowski_support(const hm_minkowski *difference, hm_vec direction);
/* The signed distance of a point: negative inside. */
double hm_minkowski_gap(const hm_minkowski *difference, hm_vec point, hm_vec *normal);
/* The same where it is above `lowest`. Else it may be quicker, and any value up to `lowest`. */
double hm_minkowski_gap_above(const hm_minkowski *difference, hm_vec point, double lowest,
                              hm_vec *normal);
/* Whether a ray from the origin cannot be freed by a shift of under `depth`. */
bool hm_minkowski_blocks(const hm_minkowski *difference, hm_vec move, double depth);
/* For a ray that does get inside: the fraction of `move` at which, never late. It is a little
 * below 0 for a ray that starts there. */
double hm_minkowski_entry(const hm_minkowski *difference, hm_vec from, hm_vec move, hm_vec *normal);

/* The signed distance between two pieces, with the normal out of b. */
double hm_convex_gap(const hm_convex *a, const hm_convex *b, hm_vec *normal);
double hm_convex_point_gap(const hm_convex *convex, hm_vec point, hm_vec *normal);

#endif
