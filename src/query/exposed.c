#include "query/exposed.h"

hm_vec hm_exposed_normal(hm_sweep_nearby sweep, const void *context, hm_vec direction,
                         hm_vec normal) {
    const double aside = 20 * HM_TOUCH;
    const double reach = 200 * aside;
    hm_vec exposed = normal;
    for (int side = -1; side <= 1; side += 2) {
        hm_vec beside = vec_scale(vec_turn_left(direction), side * aside);
        hm_hit hit;
        bool hits = sweep(context, beside, vec_scale(direction, reach), &hit);
        /* A face that slants toward the path is met before the impact. */
        if (hits && hit.starts_overlapping) {
            hits = sweep(context, vec_along(beside, direction, -reach), vec_scale(direction, reach),
                         &hit);
        }
        if (hits && !hit.starts_overlapping) {
            if (vec_dot(hit.normal, normal) > 0.9999) {
                return normal;
            }
            exposed = hit.normal;
        }
    }
    return exposed;
}
