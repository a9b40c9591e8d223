/* The signed distance to any convex set, knowing only its furthest point in each direction. */
#ifndef HM_CONVEX_SUPPORT_GAP_H
#define HM_CONVEX_SUPPORT_GAP_H

#include "base/vec.h"

typedef hm_vec (*hm_support_of)(const void *set, hm_vec direction);

/* Negative inside. `normal` points out of the set, and its tangent is exactly that far from
 * `point`, so the result errs only on the low side. */
double hm_support_gap(hm_support_of support, const void *set, hm_vec point, hm_vec *normal);
/* The same where it is above `lowest`. Else it is quicker, and gives any value up to `lowest`. */
double hm_support_gap_above(hm_support_of support, const void *set, hm_vec point, double lowest,
                            hm_vec *normal);

#endif
