/* The first impact among pairs of parallelograms, such as pixels, while one of each pair moves. */
#ifndef HM_MASK_IMPACT_H
#define HM_MASK_IMPACT_H

#include "mask/pixel_pair.h"

/* A pair that meets this near a corner of its octagon may have met at a seam. */
#define IMPACT_CORNER_BAND 1e-5
/* A little shallower than an overlap, so that rounding cannot leave the sweep in one. */
#define IMPACT_BLOCKING_DEPTH (0.9 * HM_TOUCH)
/* Impacts that are no further apart in travel count as simultaneous. */
#define IMPACT_TIE (HM_TOUCH / 10)
/* A move that gains less along a normal is parallel to its edge. */
#define IMPACT_LEAST_RISE 1e-100

/* Where several pairs meet at once, one that meets side on knows the true normal. */
static inline double impact_rank(double travel, bool at_corner) {
    return at_corner ? travel + IMPACT_TIE : travel;
}

typedef struct {
    hm_vec direction; /* of length 1 */
    double length;
    double per_rise[4]; /* the travel that gains 1 along each edge's normal */
    double rank;        /* HM_FAR until there is an impact, which the rest describes */
    double travel;
    hm_vec offset, normal; /* the normal is (0, 0) if it cannot be told from a seam's */
    bool at_corner;
} first_impact_search;

/* Only the octagon's normals are used. */
void hm_impact_init(first_impact_search *search, const pixel_octagon *octagon, hm_vec move);
/* For a pair that starts at `offset`, without overlap. True if its impact is the first so far. */
bool hm_impact_offer(first_impact_search *search, const pixel_octagon *octagon, hm_vec offset);

#endif
