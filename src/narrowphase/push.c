#include "narrowphase/push.h"

#include "convex/facing.h"
#include "convex/support_gap.h"
#include "narrowphase/bounds.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/push_search.h"

static hm_vec support_of_pair(const void *set, hm_vec direction) {
    const hm_local_pair *pair = set;
    hm_vec on_a;
    hm_vec on_b;
    hm_furthest_point(pair->a, vec_negate(direction), &on_a);
    hm_furthest_point(pair->b, direction, &on_b);
    return vec_sub(on_b, on_a);
}

static hm_push_result push_along(hm_vec normal, double depth) {
    return (hm_push_result){.push = vec_scale(normal, depth),
                            .normal = normal,
                            .depth = depth,
                            .contact_count = 1,
                            .member_a = HM_NO_MEMBER,
                            .member_b = HM_NO_MEMBER};
}

/* Faces count as lying face to face when both ends of the stretch that they share had sunk in. */
static void set_convex_contacts(hm_push_result *result, const hm_witness *pieces, bool swapped) {
    hm_facing facing = hm_convex_facing(&pieces->a.convex, &pieces->b.convex, result->normal);
    const hm_vec *points = swapped ? facing.on_a : facing.on_b;
    result->contacts[0] = result->contacts[1] = points[0];
    if (facing.gaps[1] < 0 && vec_length(vec_sub(points[1], points[0])) > 10 * HM_TOUCH) {
        result->contacts[1] = points[1];
        result->contact_count = 2;
    }
}

static hm_push_result push_convex(const hm_local_pair *pair, hm_witness *pieces) {
    if (pair->a.shape->form == FORM_CONVEX && pair->b.shape->form == FORM_CONVEX) {
        hm_push_result result = push_along(pieces->normal, -pieces->gap);
        set_convex_contacts(&result, pieces, pair->swapped);
        return result;
    }
    hm_vec normal;
    double depth = -hm_support_gap(support_of_pair, pair, vec(0, 0), &normal);
    hm_push_result result = push_along(normal, depth);
    hm_pose pose;
    hm_find_nearest(placed_moved(pair->a, result.push, &pose), pair->b, HM_FAR, pieces);
    hm_convex_move(&pieces->a.convex, vec_negate(result.push));
    set_convex_contacts(&result, pieces, pair->swapped);
    return result;
}

static void restore_pair_order(const hm_local_pair *pair, hm_push_result *result) {
    if (pair->swapped) {
        result->push = vec_negate(result->push);
        result->normal = vec_negate(result->normal);
    }
    for (int i = 0; i < 2; i++) {
        result->contacts[i] = vec_add(result->contacts[i], pair->origin);
    }
}

static push_outcome push_many_pieces(hm_placed a, hm_placed b, bool by_traversal,
                                     hm_push_result *result) {
    hm_local_pair pair;
    hm_pair_order(&pair, a, b);
    push_outcome outcome = hm_search_push(pair.a, pair.b, by_traversal, result);
    if (outcome != PUSH_FOUND) {
        return outcome;
    }
    if (pair.swapped) {
        int32_t member = result->member_a;
        result->member_a = result->member_b;
        result->member_b = member;
        result->contacts[0] = result->contacts[1] = vec_sub(result->contacts[0], result->push);
    }
    restore_pair_order(&pair, result);
    return PUSH_FOUND;
}

push_outcome hm_overlapping_push(hm_placed a, hm_placed b, hm_push_result *result) {
    push_outcome outcome = push_many_pieces(a, b, false, result);
    /* The search of two masks may round an overlap at the touching depth the other way. */
    return outcome == PUSH_NONE ? push_many_pieces(a, b, true, result) : outcome;
}

push_outcome hm_general_push(hm_placed a, hm_placed b, hm_push_result *result) {
    if (!a.shape->is_convex || !b.shape->is_convex) {
        return hm_general_overlaps(a, b) ? push_many_pieces(a, b, true, result) : PUSH_NONE;
    }
    hm_local_pair pair;
    hm_witness overlap;
    hm_pair_order(&pair, a, b);
    if (!hm_find_overlap(pair.a, pair.b, HM_TOUCH, &overlap)) {
        return PUSH_NONE;
    }
    *result = push_convex(&pair, &overlap);
    restore_pair_order(&pair, result);
    return PUSH_FOUND;
}
