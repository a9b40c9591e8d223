#include "narrowphase/convex_mask.h"

#include "mask/convex_scan.h"
#include "mask/measure.h"

fast_answer hm_convex_mask_meet(const hm_placed *a, const hm_placed *b, double gap) {
    return hm_convex_meets_mask(&a->shape->as.convex, a->pose, placed_mask(b), gap);
}

fast_answer hm_convex_mask_sweep(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit) {
    hm_vec from;
    return placed_is_point(a, &from) ? hm_mask_ray(from, move, placed_mask(b), hit) : FAST_DECLINED;
}
