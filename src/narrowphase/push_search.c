/* The shortest push lies on the outline of the union of the Minkowski differences of all pairs of
 * pieces, but only a few of those matter. So try the nearest move outside the ones known, and while
 * that leaves an overlap, add the difference of the pieces to blame. A deep push need not be the
 * shortest, so after enough of that the search marches outward along a few directions. */
#include "narrowphase/push_search.h"

#include "base/trig.h"
#include "narrowphase/bounds.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/grid_view.h"
#include "narrowphase/push_pairs.h"
#include "narrowphase/sweep.h"

/* In units or pixels: up to here a push must be close to the shortest. */
#define PUSH_PROMISED_DEPTH 4.0
/* The search gives up at this many differences, */
#define PUSH_MOST_DIFFERENCES 2048
/* or at this many once it is past the promised depth. Two masks have many more, and smaller. */
#define PUSH_DEEP_DIFFERENCES 12
#define PUSH_DEEP_DIFFERENCES_OF_MASKS 4
#define PUSH_DIRECTIONS 8
/* After this many steps a march is deep in something large, and the traversal's blocks are longer
 * strides than gathered rectangles. */
#define PUSH_SHORT_MARCH_STEPS 48
#define PUSH_MOST_MARCH_STEPS 8192
/* A march starts just inside the disc of moves that the search has ruled out. */
#define PUSH_MARCH_START 0.99
/* Rings of moves: the smallest, the growth from each to the next, and the largest over the promised
 * depth. */
#define PUSH_FIRST_RING 0.005
#define PUSH_RING_GROWTH 1.04
#define PUSH_LAST_RING 1.1

typedef struct {
    bool by_traversal;
    hm_frontier frontier;
    hm_push_pairs pairs;
} push_searcher;

/* A move, and where the shapes touch after it. */
typedef struct {
    hm_vec move;
    hm_difference_contact contact;
    int32_t members[2];
    bool has_contact;
} push_candidate;

static bool overlaps_after_move(const push_searcher *search, hm_vec move) {
    hm_pose pose;
    return hm_general_overlaps(placed_moved(search->pairs.a, move, &pose), search->pairs.b);
}

/* Whether the frontier's move leaves an overlap, in which case it has gained a difference. */
static bool add_blocking_pair(push_searcher *search) {
    return search->by_traversal ? hm_push_pairs_traverse(&search->pairs)
                                : hm_push_pairs_find(&search->pairs);
}

static push_candidate candidate_of_frontier(const hm_frontier *frontier) {
    if (frontier->owner < 0) {
        return (push_candidate){.move = frontier->move};
    }
    const hm_rounded_difference *owner = &frontier->differences[frontier->owner];
    return (push_candidate){frontier->move,
                            hm_difference_contact_at(owner, frontier->move),
                            {owner->members[0], owner->members[1]},
                            true};
}

static double promised_depth(const push_searcher *search) {
    return PUSH_PROMISED_DEPTH * search->pairs.pixel_size;
}

/* If this gives up, no move shorter than the frontier's ends the overlap. */
static bool find_shortest_move(push_searcher *search) {
    hm_frontier *frontier = &search->frontier;
    size_t enough = both_are(FORM_MASK, search->pairs.a.shape, search->pairs.b.shape)
                        ? PUSH_DEEP_DIFFERENCES_OF_MASKS
                        : PUSH_DEEP_DIFFERENCES;
    do {
        if (!hm_frontier_advance(frontier) || frontier->count > PUSH_MOST_DIFFERENCES ||
            (frontier->count > enough && vec_length(frontier->move) > promised_depth(search))) {
            return false;
        }
    } while (add_blocking_pair(search));
    return true;
}

/* Takes one step along a direction. False if its move already ends the overlap. */
static bool march_one_step(push_searcher *search, hm_vec direction, push_candidate *at) {
    hm_frontier_restart(&search->frontier, at->move);
    if (!add_blocking_pair(search)) {
        return false;
    }
    hm_frontier_march(&search->frontier, at->move, direction);
    *at = candidate_of_frontier(&search->frontier);
    return true;
}

/* Always steps along the direction that has come least far, so the first to get out is the
 * shortest. With the four axes among them, that is no longer than parting the bounds. */
static bool march_outward(push_searcher *search, push_candidate *found) {
    const double half = sqrt(0.5);
    const hm_vec directions[PUSH_DIRECTIONS + 1] = {
        {0, -1},       {0, 1},         {-1, 0},
        {1, 0},        {-half, -half}, {half, -half},
        {-half, half}, {half, half},   vec_unit(search->frontier.move)};
    push_candidate ends[PUSH_DIRECTIONS + 1];
    double distances[PUSH_DIRECTIONS + 1];
    double start = PUSH_MARCH_START * vec_length(found->move);
    for (int i = 0; i <= PUSH_DIRECTIONS; i++) {
        hm_frontier_march(&search->frontier, vec_scale(directions[i], start), directions[i]);
        ends[i] = candidate_of_frontier(&search->frontier);
        distances[i] = vec_dot(ends[i].move, directions[i]);
    }
    search->pairs.marching = true;
    for (int step = 0; step < PUSH_MOST_MARCH_STEPS; step++) {
        int least = 0;
        for (int i = 1; i <= PUSH_DIRECTIONS; i++) {
            least = distances[i] < distances[least] ? i : least;
        }
        search->by_traversal |= step == PUSH_SHORT_MARCH_STEPS;
        if (!march_one_step(search, directions[least], &ends[least])) {
            *found = ends[least];
            return true;
        }
        distances[least] = vec_dot(ends[least].move, directions[least]);
    }
    return false;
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

/* For detail too fine for the search: tries moves about 4% apart, shortest first. */
static void try_rings_of_moves(const push_searcher *search, double from, push_candidate *best) {
    const int ring_size = 160;
    hm_vec turn = hm_direction(hm_radians(360.0 / ring_size));
    hm_vec move = vec(max_of(from, PUSH_FIRST_RING), 0);
    while (vec_length(move) <
           min_of(PUSH_LAST_RING * promised_depth(search), vec_length(best->move))) {
        for (int i = 0; i < ring_size; i++) {
            if (!overlaps_after_move(search, move)) {
                *best = (push_candidate){.move = move};
                return;
            }
            move = vec(move.x * turn.x - move.y * turn.y, move.x * turn.y + move.y * turn.x);
        }
        move = vec_scale(move, PUSH_RING_GROWTH);
    }
}

/* For a move that came from no difference: sweeps back to a touch. */
static void find_contact_by_sweep(const push_searcher *search, push_candidate *candidate) {
    hm_pose pose;
    hm_placed parted = placed_moved(search->pairs.a, candidate->move, &pose);
    hm_hit hit;
    if (hm_sweep_apart(parted, vec_negate(candidate->move), search->pairs.b, &hit)) {
        candidate->move = vec_scale(candidate->move, 1 - hit.time);
    } else {
        hm_witness nearest = {0};
        hm_find_nearest(parted, search->pairs.b, HM_FAR, &nearest);
        hit = (hm_hit){.point = hm_common_point(&nearest),
                       .normal = nearest.normal,
                       .member_a = nearest.a.origin.member,
                       .member_b = nearest.b.origin.member};
    }
    candidate->contact = (hm_difference_contact){hit.point, hit.normal};
    candidate->members[0] = hit.member_a;
    candidate->members[1] = hit.member_b;
}

static push_candidate find_push(push_searcher *search) {
    bool is_shortest = find_shortest_move(search);
    push_candidate best = candidate_of_frontier(&search->frontier);
    if (is_shortest || search->frontier.out_of_memory) {
        return best;
    }
    double least = vec_length(best.move);
    if (!march_outward(search, &best)) {
        best = (push_candidate){.move = move_that_parts_bounds(search->pairs.a, search->pairs.b)};
    }
    if (least < promised_depth(search)) {
        try_rings_of_moves(search, least, &best);
    }
    return best;
}

/* Rectangles of a tile grid span many cells, and name none. */
static int32_t member_at_contact(hm_placed shape, int32_t member, hm_vec inside) {
    if (member != HM_NO_MEMBER || shape.shape->form != FORM_TILES) {
        return member;
    }
    hm_pose inverse = pose_relative(&identity_pose, shape.pose);
    return hm_grid_member_at(shape.shape, shape.skip_one_way, pose_point(&inverse, inside));
}

static bool is_point_or_segment(const hm_shape *shape) {
    return shape->form == FORM_CONVEX && shape->has_thin;
}

static bool is_one_piece_with_area(const hm_shape *shape) {
    return shape->form == FORM_CONVEX && !shape->has_thin;
}

static hm_push_result result_of_candidate(const push_searcher *search, push_candidate best) {
    if (!best.has_contact) {
        find_contact_by_sweep(search, &best);
    }
    hm_vec point = best.contact.point;
    hm_vec normal = best.contact.normal;
    /* The padding can be taken up if every pair of pieces was kept that far apart. */
    if (best.has_contact && !search->pairs.traversed &&
        (is_point_or_segment(search->pairs.a.shape) ||
         is_point_or_segment(search->pairs.b.shape))) {
        best.move = vec_along(best.move, normal, -HM_THIN_PADDING);
    }
    double depth = vec_length(best.move);
    hm_vec in_a = vec_sub(vec_along(point, normal, HM_FRONTIER_DEPTH), best.move);
    hm_vec in_b = vec_along(point, normal, -HM_FRONTIER_DEPTH);
    return (hm_push_result){best.move,
                            depth > 0 ? vec_unit(best.move) : vec_unit(normal),
                            depth,
                            {point, point},
                            1,
                            member_at_contact(search->pairs.a, best.members[0], in_a),
                            member_at_contact(search->pairs.b, best.members[1], in_b)};
}

push_outcome hm_search_push(hm_placed a, hm_placed b, bool by_traversal, hm_push_result *result) {
    push_searcher search;
    search.by_traversal = by_traversal;
    hm_frontier_init(&search.frontier,
                     !is_one_piece_with_area(a.shape) && !is_one_piece_with_area(b.shape));
    hm_push_pairs_init(&search.pairs, a, b, &search.frontier);
    if (!add_blocking_pair(&search)) {
        return PUSH_NONE;
    }
    push_candidate best = find_push(&search);
    hm_frontier_free(&search.frontier);
    if (search.frontier.out_of_memory) {
        return PUSH_OUT_OF_MEMORY;
    }
    *result = result_of_candidate(&search, best);
    return PUSH_FOUND;
}
