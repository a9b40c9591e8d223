#include "narrowphase/convex_pair.h"

#include "convex/rigid.h"
#include "narrowphase/polygon_ray.h"

fast_answer hm_convexes_meet(const hm_placed *a, const hm_placed *b, double gap) {
    return hm_convex_pair_meets(&a->shape->as.convex, a->pose, &b->shape->as.convex, b->pose, gap);
}

fast_answer hm_convexes_push(const hm_placed *a, const hm_placed *b, hm_push_result *result) {
    return hm_convex_pair_push(&a->shape->as.convex, a->pose, &b->shape->as.convex, b->pose,
                               result);
}

fast_answer hm_convexes_sweep(const hm_placed *a, hm_vec move, const hm_placed *b, hm_hit *hit) {
    hm_vec from;
    return placed_is_point(a, &from) ? hm_polygon_ray(from, move, *b, hit) : FAST_DECLINED;
}
