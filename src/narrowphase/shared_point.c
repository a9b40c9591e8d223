#include "narrowphase/shared_point.h"

#include "narrowphase/dispatch.h"

bool hm_pair_shared_point(hm_placed a, hm_placed b, hm_vec *point) {
    hm_hit hit;
    hm_distance_result touch;
    if (!hm_pair_intersects(a, b)) {
        return false;
    }
    /* A sweep that starts in an overlap names a point of it. */
    if (hm_pair_sweep(a, vec(0, 0), b, &hit)) {
        *point = hit.point;
        return true;
    }
    bool found = hm_pair_distance(a, b, 2 * HM_TOUCH, &touch);
    if (found) {
        *point = touch.on_a;
    }
    return found;
}
