/* The whole sweep of one piece against another, in one call. */
#ifndef HM_CONVEX_MINKOWSKI_RAY_H
#define HM_CONVEX_MINKOWSKI_RAY_H

#include "convex/minkowski.h"

typedef enum {
    CAST_MISSES,
    CAST_HITS,
    CAST_STARTS_INSIDE /* by more than HM_TOUCH */
} cast_outcome;

typedef struct {
    double time; /* a little below 0 for a ray that starts a little inside */
    hm_vec normal;
    int32_t feature; /* the corner or face that is hit, or -1 if that is not known */
    bool is_corner;
} hm_impact;

/* What hm_minkowski_blocks and hm_minkowski_entry give, for a `depth` under HM_TOUCH. The impact is
 * written only with CAST_HITS. */
cast_outcome hm_minkowski_cast(const hm_minkowski *difference, hm_vec move, double depth,
                               hm_impact *impact);

#endif
