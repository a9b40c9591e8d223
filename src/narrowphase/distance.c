#include "narrowphase/distance.h"

#include "convex/facing.h"
#include "convex/pair.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/traversal.h"

typedef struct {
    hm_traversal traversal;
    double enough; /* a gap that ends the search */
    hm_witness *witness;
    bool found;
} nearness_search;

static void keep_if_nearer(hm_traversal *traversal, const hm_piece *a, const hm_piece *b) {
    nearness_search *search = (nearness_search *)traversal;
    hm_vec normal;
    double gap = hm_convex_gap(&a->convex, &b->convex, &normal);
    if (gap <= traversal->limit) {
        search->found = true;
        *search->witness = (hm_witness){*a, *b, gap, normal};
        /* Asking for a real gain passes over the many equal pairs along parallel edges. */
        traversal->limit = gap - (gap > 10 * HM_TOUCH ? 1e-9 : 0);
        if (gap <= search->enough) {
            traversal_stop(traversal);
        }
    }
}

bool hm_find_near(const hm_convex *query, hm_placed shape, double gap, hm_witness *witness) {
    nearness_search search = {{hm_score_gap, keep_if_nearer, gap}, gap, witness, false};
    hm_traverse_with_piece(&search.traversal, query, shape);
    return search.found;
}

bool hm_find_nearest(hm_placed a, hm_placed b, double limit, hm_witness *witness) {
    nearness_search search = {
        {hm_score_gap, keep_if_nearer, max_of(limit, HM_TOUCH)}, HM_TOUCH, witness, false};
    hm_traverse_pair(&search.traversal, a, b);
    return search.found;
}

bool hm_general_intersects(hm_placed a, hm_placed b) {
    hm_local_pair pair;
    hm_witness witness;
    hm_pair_order(&pair, a, b);
    return hm_find_nearest(pair.a, pair.b, 0, &witness);
}

hm_vec hm_common_point(const hm_witness *witness) {
    if (witness->gap < -HM_TOUCH) {
        return hm_convex_common_point(&witness->a.convex, &witness->b.convex);
    }
    hm_vec on_a;
    hm_vec on_b;
    hm_convex_nearest(&witness->a.convex, &witness->b.convex, witness->normal, &on_a, &on_b);
    return vec_between(on_a, on_b, 0.5);
}

bool hm_general_distance(hm_placed a, hm_placed b, double limit, hm_distance_result *result) {
    hm_local_pair pair;
    hm_witness nearest;
    hm_pair_order(&pair, a, b);
    if (!hm_find_nearest(pair.a, pair.b, limit, &nearest)) {
        return false;
    }
    hm_vec points[2];
    if (nearest.gap > HM_TOUCH) {
        hm_convex_nearest(&nearest.a.convex, &nearest.b.convex, nearest.normal, &points[0],
                          &points[1]);
    } else {
        points[0] = points[1] = hm_common_point(&nearest);
    }
    const int32_t members[2] = {nearest.a.origin.member, nearest.b.origin.member};
    *result = (hm_distance_result){
        nearest.gap > HM_TOUCH ? nearest.gap : 0, vec_add(points[pair.swapped], pair.origin),
        vec_add(points[!pair.swapped], pair.origin), members[pair.swapped], members[!pair.swapped]};
    return true;
}
