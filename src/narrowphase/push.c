#include "narrowphase/push.h"

#include "base/trig.h"
#include "convex/facing.h"
#include "convex/support_gap.h"
#include "narrowphase/bounds.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/push_search.h"
#include "narrowphase/sweep.h"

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

static hm_vec move_that_parts_bounds(hm_placed a, hm_placed b) {
    hm_aabb round_a = hm_tight_bounds(a);
    hm_aabb round_b = hm_tight_bounds(b);
    const hm_vec moves[4] = {{0, round_b.min.y - round_a.max.y},
                             {0, round_b.max.y - round_a.min.y},
                             {round_b.min.x - round_a.max.x, 0},
                             {round_b.max.x - round_a.min.x, 0}};
    hm_vec shortest = moves[0];
    for (int i = 1; i < 4; i++) {
        shortest = vec_length(moves[i]) < vec_length(shortest) ? moves[i] : shortest;
    }
    return shortest;
}

/* Goes straight out through one Minkowski difference after another, and keeps the move if it is
 * shorter. */
static void try_marching(hm_placed a, hm_placed b, hm_vec direction, double distance,
                         hm_vec *best) {
    double furthest = vec_length(*best);
    for (int step = 0; step < 1024 && distance < furthest; step++) {
        hm_vec here = vec_scale(direction, distance);
        hm_minkowski difference;
        hm_vec normal;
        double pixel_size = 1;
        if (!hm_overlap_at(a, b, here, &difference, &pixel_size)) {
            *best = here;
            return;
        }
        double past = vec_dot(hm_minkowski_support(&difference, direction), direction) + 1;
        hm_vec outside = vec_scale(direction, past);
        double back = hm_minkowski_entry(&difference, outside, vec_sub(here, outside), &normal);
        distance = max_of(past + (distance - past) * clamp_to(back, 0, 1), distance + HM_TOUCH);
    }
}

/* For detail too fine for the search: tries moves about 4% apart, shortest first. */
static void try_rings_of_moves(hm_placed a, hm_placed b, double from, double to, hm_vec *best) {
    const int ring_size = 160;
    hm_vec turn = hm_direction(hm_radians(360.0 / ring_size));
    hm_vec move = vec(max_of(from, 0.005), 0);
    while (vec_length(move) < min_of(1.1 * to, vec_length(*best))) {
        for (int i = 0; i < ring_size; i++) {
            hm_pose pose;
            hm_witness witness;
            if (!hm_find_overlap(placed_moved(a, move, &pose), b, HM_TOUCH / 2, &witness)) {
                *best = move;
                return;
            }
            move = vec(move.x * turn.x - move.y * turn.y, move.x * turn.y + move.y * turn.x);
        }
        move = vec_scale(move, 1.04);
    }
}

static hm_vec shortest_move_found(hm_placed a, hm_placed b, bool found, hm_escape escape) {
    if (found && escape.exact) {
        return escape.move;
    }
    hm_vec best = move_that_parts_bounds(a, b);
    double least = vec_length(escape.move);
    if (found) {
        return least < vec_length(best) ? escape.move : best;
    }
    hm_vec directions[2] = {{0, -1}, vec_unit(vec(1, -1))};
    try_marching(a, b, vec_unit(escape.move), least, &best);
    for (int i = 0; i < 8; i++) {
        try_marching(a, b, directions[i % 2], least, &best);
        directions[i % 2] = vec_turn_left(directions[i % 2]);
    }
    if (least < escape.promised) {
        try_rings_of_moves(a, b, least, escape.promised, &best);
    }
    return best;
}

static hm_push_result push_many_pieces(const hm_local_pair *pair, const hm_witness *overlap,
                                       hm_vec move) {
    /* Sweeping back takes up the slack of the search, and finds the contact. */
    const double slack = 0.01;

    hm_vec normal = vec_equal(move, vec(0, 0)) ? overlap->normal : vec_unit(move);
    hm_push_result result = push_along(normal, vec_length(move));
    result.push = move;
    hm_pose pose;
    hm_placed parted = placed_moved(pair->a, move, &pose);
    hm_hit hit;
    double back = min_of(result.depth, slack);
    if (!hm_sweep_apart(parted, vec_scale(normal, -back), pair->b, &hit)) {
        hm_witness nearest = *overlap;
        hm_find_nearest(parted, pair->b, HM_FAR, &nearest);
        hit = (hm_hit){.point = hm_common_point(&nearest),
                       .member_a = nearest.a.origin.member,
                       .member_b = nearest.b.origin.member};
    }
    if (hit.time * back > 1e-9) {
        result = push_along(normal, result.depth - hit.time * back);
    }
    result.contacts[0] = pair->swapped ? vec_sub(hit.point, result.push) : hit.point;
    result.contacts[1] = result.contacts[0];
    result.member_a = pair->swapped ? hit.member_b : hit.member_a;
    result.member_b = pair->swapped ? hit.member_a : hit.member_b;
    return result;
}

push_outcome hm_general_push(hm_placed a, hm_placed b, hm_push_result *result) {
    hm_local_pair pair;
    hm_witness overlap;
    hm_pair_order(&pair, a, b);
    if (!hm_find_overlap(pair.a, pair.b, HM_TOUCH, &overlap)) {
        return PUSH_NONE;
    }
    if (a.shape->is_convex && b.shape->is_convex) {
        *result = push_convex(&pair, &overlap);
    } else {
        hm_escape escape;
        bool found = hm_search_push(pair.a, pair.b, &escape);
        if (escape.out_of_memory) {
            return PUSH_OUT_OF_MEMORY;
        }
        *result =
            push_many_pieces(&pair, &overlap, shortest_move_found(pair.a, pair.b, found, escape));
    }
    if (pair.swapped) {
        result->push = vec_negate(result->push);
        result->normal = vec_negate(result->normal);
    }
    for (int i = 0; i < 2; i++) {
        result->contacts[i] = vec_add(result->contacts[i], pair.origin);
    }
    return PUSH_FOUND;
}
