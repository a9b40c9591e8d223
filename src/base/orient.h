/* Which way three points turn, with no rounding error, so that no two answers contradict. */
#ifndef HM_BASE_ORIENT_H
#define HM_BASE_ORIENT_H

#include "base/vec.h"

/* Products of coordinates must not underflow: each is 0 or at least 1e-100 in size. */
int hm_orient_exactly(hm_vec a, hm_vec b, hm_vec c);

/* The sign of the triangle's area: 1 when c is left of the line from a to b, and 0 when on it. */
static inline int orientation(hm_vec a, hm_vec b, hm_vec c) {
    double plus = (b.x - a.x) * (c.y - a.y);
    double minus = (b.y - a.y) * (c.x - a.x);
    double doubt = (fabs(plus) + fabs(minus)) * 1e-15;
    if (fabs(plus - minus) > doubt) {
        return plus > minus ? 1 : -1;
    }
    return doubt == 0 ? 0 : hm_orient_exactly(a, b, c);
}

#endif
