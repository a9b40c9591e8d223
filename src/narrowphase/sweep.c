#include "narrowphase/sweep.h"

#include "convex/facing.h"
#include "convex/minkowski.h"
#include "narrowphase/distance.h"
#include "narrowphase/exposed.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/graze.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/traversal.h"

typedef struct {
    hm_traversal traversal;
    hm_placed a, b;
    hm_vec move, direction;
    double length;
    bool found;
    double rank; /* the hit's time, below 0 for pieces that start a little inside each other */
    hm_hit hit;
    bool at_corners;       /* the hit is a pinch, or corner to corner */
    bool thin_piece_moves; /* the piece of a that hits is a point or segment */
} sweep_search;

/* When the OBBs could first meet. */
static double score_time(hm_traversal *traversal, const hm_obb *a, const hm_obb *b) {
    const sweep_search *search = (const sweep_search *)traversal;
    /* Only a point or segment can be stopped by something that it merely touches. */
    double slack =
        search->a.shape->has_thin || search->b.shape->has_thin ? 2 * HM_TOUCH : -HM_SWEEP_DEPTH / 2;
    const hm_vec axes[5] = {vec_turn_left(search->direction), a->normals[0], a->normals[1],
                            b->normals[0], b->normals[1]};
    hm_vec between = vec_sub(b->centre, a->centre);
    double enters = 0;
    for (int i = 0; i < 5; i++) {
        double speed = i ? vec_dot(search->move, axes[i]) : 0;
        double ahead = speed < 0 ? -vec_dot(between, axes[i]) : vec_dot(between, axes[i]);
        double widths = obb_half_width(a, axes[i]) + obb_half_width(b, axes[i]);
        speed = fabs(speed);
        if (ahead + widths + slack < 0 || ahead - widths - slack > speed) {
            return SCORE_NEVER;
        }
        double clear = ahead - widths - max_of(slack, 0);
        enters = clear > enters * speed ? clear / speed : enters;
    }
    return enters;
}

static bool offer_hit(sweep_search *search, double rank) {
    if (search->found && rank >= search->rank) {
        return false;
    }
    search->found = true;
    search->rank = rank;
    search->hit.time = search->traversal.limit = clamp_to(rank, 0, 1);
    return true;
}

static bool overlaps_once_moved(const sweep_search *search, hm_vec move) {
    hm_pose pose;
    hm_witness witness;
    return hm_find_overlap(placed_moved(search->a, move, &pose), search->b, HM_TOUCH, &witness);
}

/* A needle is a point, or a segment that moves along itself. */
typedef struct {
    hm_graze_search search;
    hm_graze first; /* lengthened through thin pieces that lie on the line */
    double needle_length;
    bool found;
    hm_graze pinch;
} pinch_search;

static void try_pinch(hm_graze_search *search, const hm_graze *graze) {
    pinch_search *pinching = (pinch_search *)search;
    hm_graze *first = &pinching->first;
    if (graze->from > first->to + HM_TOUCH || graze->to < first->from - HM_TOUCH) {
        return;
    }
    if (graze->side == 0) {
        first->to = max_of(first->to, graze->to);
    }
    if (graze->side != -first->side) {
        return;
    }
    const hm_graze *later = graze->from > first->from ? graze : first;
    /* A point that starts in a pinch is leaving it, but a segment is still on one side. */
    double least_ahead = pinching->needle_length > 2 * HM_TOUCH ? -HM_TOUCH : HM_TOUCH;
    bool ahead = later->from > least_ahead || min_of(graze->to, first->to) > HM_TOUCH;
    if (ahead && (!pinching->found || later->from < pinching->pinch.from)) {
        pinching->found = true;
        pinching->pinch = *later;
    }
}

/* Looks for where `piece` and another of its shape close on the needle's path from both sides. */
static void sweep_needle(sweep_search *search, const hm_piece *needle, const hm_piece *piece,
                         bool needle_is_a) {
    hm_placed shape = needle_is_a ? search->b : search->a;
    const hm_convex *thin = &needle->convex;
    if (!convex_is_thin(thin) || shape.shape->form == FORM_CONVEX) {
        return;
    }
    hm_vec direction = needle_is_a ? search->direction : vec_negate(search->direction);
    hm_vec body = vec_sub(thin->corners[thin->count - 1], thin->corners[0]);
    hm_line path = {furthest_corner(thin->corners, thin->count, direction), direction};
    pinch_search pinching = {.search.take = try_pinch, .needle_length = vec_length(body)};
    if (fabs(vec_cross(body, direction)) > HM_TOUCH + GRAZE_SLOPE * pinching.needle_length ||
        !hm_piece_grazes(piece, path, &pinching.first) || pinching.first.side == 0 ||
        pinching.first.to < -pinching.needle_length - HM_TOUCH) {
        return;
    }
    for (double searched = pinching.first.from - 1; searched < pinching.first.to;) {
        double from = max_of(searched, pinching.first.from);
        searched = pinching.first.to;
        hm_find_grazes(&pinching.search, shape, path, from, searched);
    }
    double travel = clamp_to(pinching.pinch.from, 0, search->length);
    /* Ending at a pinch is free, unless a round side makes a seam of the way up to it. */
    if (pinching.found &&
        (travel < search->length - HM_TOUCH || overlaps_once_moved(search, search->move)) &&
        offer_hit(search, travel / search->length)) {
        hm_hit *hit = &search->hit;
        hit->point = vec_along(path.through, direction, needle_is_a ? travel : 0);
        hit->normal = needle_is_a ? pinching.pinch.front : vec_negate(pinching.pinch.front);
        hit->member_a = needle_is_a ? needle->origin.member : pinching.pinch.member;
        hit->member_b = needle_is_a ? pinching.pinch.member : needle->origin.member;
        search->at_corners = true;
        search->thin_piece_moves = needle_is_a;
    }
}

static bool is_difference_corner(const hm_minkowski *difference, hm_vec point) {
    for (int32_t i = 0; !minkowski_is_round(difference) && i < difference->count; i++) {
        hm_vec offset = vec_sub(difference->corners[i], point);
        if (vec_dot(offset, offset) < 16 * HM_TOUCH * HM_TOUCH) {
            return true;
        }
    }
    return false;
}

static void sweep_pieces(hm_traversal *traversal, const hm_piece *a, const hm_piece *b) {
    sweep_search *search = (sweep_search *)traversal;
    hm_minkowski difference;
    hm_vec normal;
    hm_minkowski_between(&difference, &a->convex, &b->convex);
    if (!hm_minkowski_blocks(&difference, search->move, HM_SWEEP_DEPTH)) {
        sweep_needle(search, a, b, true);
        sweep_needle(search, b, a, false);
    } else if (offer_hit(search,
                         hm_minkowski_entry(&difference, vec(0, 0), search->move, &normal))) {
        hm_convex arrived = a->convex;
        hm_vec on_a;
        hm_convex_move(&arrived, vec_scale(search->move, search->hit.time));
        hm_convex_nearest(&arrived, &b->convex, normal, &on_a, &search->hit.point);
        search->hit.normal = normal;
        search->hit.member_a = a->origin.member;
        search->hit.member_b = b->origin.member;
        search->thin_piece_moves = convex_is_thin(&a->convex);
        search->at_corners =
            is_difference_corner(&difference, vec_scale(search->move, search->hit.time));
    }
}

/* Where two members close in on each other, their seam begins before they meet. A path nearly along
 * a seam may also graze one piece, and be inside the shape by the time that it enters the next. */
static bool stops_in_seam(const sweep_search *search) {
    bool may = (search->a.shape->has_thin && search->b.shape->form != FORM_CONVEX) ||
               (search->b.shape->has_thin && search->a.shape->form != FORM_CONVEX);
    return may && search->hit.time > 0 &&
           overlaps_once_moved(search, vec_scale(search->move, search->hit.time));
}

/* The point of impact stays on the point or segment. */
static void back_out_of_seam(sweep_search *search) {
    hm_hit *hit = &search->hit;
    double late = hit->time;
    double back = 4 * HM_TOUCH;
    do {
        hit->time = max_of(hit->time - back / search->length, 0);
        back *= 1.25;
    } while (stops_in_seam(search));
    if (search->thin_piece_moves) {
        hit->point = vec_along(hit->point, search->move, hit->time - late);
    }
}

static sweep_search first_impact(hm_placed a, hm_vec move, hm_placed b) {
    sweep_search search = {.traversal = {score_time, sweep_pieces, 1},
                           .a = a,
                           .b = b,
                           .move = move,
                           .direction = vec_unit(move),
                           .length = vec_length(move)};
    if (search.length > 1e-150) {
        hm_traverse_pair(&search.traversal, a, b);
    }
    return search;
}

static bool sweep_near_impact(const void *context, hm_vec offset, hm_vec move, hm_hit *hit) {
    const sweep_search *search = context;
    hm_vec start = vec_along(offset, search->move, search->hit.time);
    if (overlaps_once_moved(search, start)) {
        *hit = (hm_hit){.starts_overlapping = true};
        return true;
    }
    hm_pose pose;
    sweep_search nearby = first_impact(placed_moved(search->a, start, &pose), move, search->b);
    *hit = nearby.hit;
    return nearby.found;
}

bool hm_sweep_apart(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit) {
    sweep_search search = first_impact(a, move, b);
    if (!search.found) {
        return false;
    }
    bool in_seam = stops_in_seam(&search);
    if ((search.at_corners || in_seam) &&
        (a.shape->form != FORM_CONVEX || b.shape->form != FORM_CONVEX)) {
        search.hit.normal =
            hm_exposed_normal(sweep_near_impact, &search, search.direction, search.hit.normal);
    }
    if (in_seam) {
        back_out_of_seam(&search);
    }
    *hit = search.hit;
    return true;
}

bool hm_hit_at_start(hm_placed a, hm_placed b, hm_hit *hit) {
    hm_local_pair pair;
    hm_witness witness;
    hm_pair_order(&pair, a, b);
    if (!hm_find_overlap(pair.a, pair.b, HM_TOUCH, &witness)) {
        return false;
    }
    const int32_t members[2] = {witness.a.origin.member, witness.b.origin.member};
    *hit = (hm_hit){.point = vec_add(hm_common_point(&witness), pair.origin),
                    .member_a = members[pair.swapped],
                    .member_b = members[!pair.swapped],
                    .starts_overlapping = true};
    return true;
}

bool hm_general_sweep(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit) {
    if (hm_hit_at_start(a, b, hit)) {
        return true;
    }
    hm_local_pair pair;
    hm_pair_order(&pair, a, b);
    if (!hm_sweep_apart(pair.a, pair.swapped ? vec_negate(move) : move, pair.b, hit)) {
        return false;
    }
    hit->point = vec_add(hit->point, pair.origin);
    if (pair.swapped) {
        *hit = hit_mirrored(hit, move);
    }
    return true;
}
