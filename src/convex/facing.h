/* Where two convex pieces face each other across a normal. */
#ifndef HM_CONVEX_FACING_H
#define HM_CONVEX_FACING_H

#include "convex/convex.h"

/* A smaller gap is 0, so that rounding does not decide whether a corner has sunk in. */
#define HM_FACING_ROUNDING 1e-12

/* The two ends of the stretch over which their nearest edges face each other, nearer end first. */
typedef struct {
    hm_vec on_a[2], on_b[2];
    double gaps[2];
} hm_facing;

/* `normal` points out of b, as hm_convex_gap gives it. */
hm_facing hm_convex_facing(const hm_convex *a, const hm_convex *b, hm_vec normal);
/* The nearest points: the middle of the stretch, if the edges are parallel. */
void hm_convex_nearest(const hm_convex *a, const hm_convex *b, hm_vec normal, hm_vec *on_a,
                       hm_vec *on_b);

#endif
