#include "narrowphase/exposed.h"

#define EXPOSED_ASIDE (20 * HM_TOUCH)
#define EXPOSED_TRAVEL (200 * EXPOSED_ASIDE)

/* A face that is nearly parallel to the path is met only by going across, from the clear side. */
static hm_vec normal_across_path(hm_sweep_nearby sweep, const void *context, hm_vec direction,
                                 hm_vec clear_side, hm_vec normal) {
    hm_hit hit;
    bool hits = sweep(context, vec_along(clear_side, direction, EXPOSED_ASIDE),
                      vec_scale(clear_side, -2), &hit);
    bool in_the_way = hits && !hit.starts_overlapping && vec_dot(hit.normal, direction) < -1e-13;
    return in_the_way && !normals_agree(hit.normal, normal) ? hit.normal : normal;
}

hm_vec hm_exposed_normal(hm_sweep_nearby sweep, const void *context, hm_vec direction,
                         hm_vec normal) {
    hm_vec move = vec_scale(direction, EXPOSED_TRAVEL);
    hm_vec exposed = normal;
    hm_vec clear_side = {0, 0};
    int clear_sides = 0;
    for (int side = -1; side <= 1; side += 2) {
        hm_vec beside = vec_scale(vec_turn_left(direction), side * EXPOSED_ASIDE);
        hm_hit hit;
        bool hits = sweep(context, beside, move, &hit);
        /* A face that slants toward the path is met before the impact. */
        if (hits && hit.starts_overlapping) {
            hits = sweep(context, vec_sub(beside, move), move, &hit);
        }
        if (!hits) {
            clear_side = beside;
            clear_sides++;
        } else if (!hit.starts_overlapping) {
            if (normals_agree(hit.normal, normal)) {
                return normal;
            }
            exposed = hit.normal;
        }
    }
    return clear_sides == 1 && vec_equal(exposed, normal)
               ? normal_across_path(sweep, context, direction, clear_side, normal)
               : exposed;
}
