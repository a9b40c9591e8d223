#include "narrowphase/composite.h"

#include "narrowphase/exposed.h"
#include "narrowphase/leaf_search.h"
#include "narrowphase/local_pair.h"

#define NO_LEAF (-1)
/* With more leaves than this beside one path, the general routine looks for their seams. */
#define MOST_TOUCHED_LEAVES 4
/* A sweep is cut short at the earliest hit so far, plus this much travel to keep its ties. */
#define SWEEP_OVERRUN 0.01

typedef struct {
    hm_leaf_search leaves;
    const hm_leaf_questions *ask;
    bool found;
    bool declined;
    bool tied;    /* two leaves are hit at once, with different normals */
    int32_t node; /* of the leaf that gave the answer */
    union {
        double gap;
        hm_distance_result nearest; /* in both results, the composite is b */
        hm_hit hit;
        struct {
            int32_t nodes[MOST_TOUCHED_LEAVES];
            int32_t count;
        } touched;
    } as;
} composite_search;

static void start_composite_search(composite_search *search, const hm_leaf_questions *ask,
                                   hm_placed other, hm_placed composite) {
    search->leaves = (hm_leaf_search){.composite = composite, .other = other};
    search->ask = ask;
    search->found = search->declined = search->tied = false;
    search->node = NO_LEAF;
}

static double placed_bulk(const hm_placed *it) {
    hm_vec size = aabb_size(it->shape->box);
    return vec_dot(size, size) * fabs(pose_determinant(it->pose));
}

/* Of two composites, one with points or segments is split, since those must each meet the whole of
 * the other to find its seams. Otherwise the smaller is. */
static bool first_is_split(const hm_placed *a, const hm_placed *b) {
    if (!shape_is_composite(a->shape) || !shape_is_composite(b->shape)) {
        return shape_is_composite(a->shape);
    }
    if (a->shape->has_thin != b->shape->has_thin) {
        return a->shape->has_thin;
    }
    double larger_by = placed_bulk(a) - placed_bulk(b);
    return larger_by != 0 ? larger_by < 0 : !pair_is_reversed(a, b);
}

/* Makes the composite to be split the pair's b. False for poses that no fast path takes. */
static bool start_on_pair(composite_search *search, const hm_leaf_questions *ask,
                          hm_local_pair *pair, const hm_placed *a, const hm_placed *b) {
    bool swapped = first_is_split(a, b);
    hm_pair_localise(pair, swapped ? *b : *a, swapped ? *a : *b);
    pair->swapped = swapped;
    start_composite_search(search, ask, pair->a, pair->b);
    return pose_has_area(a->pose) && pose_has_area(b->pose) && pose_in_range(pair->a.pose);
}

static void decline_composite(composite_search *search) {
    search->declined = true;
    search->leaves.limit = -1;
}

static bool leaf_can_be_asked(composite_search *search, const hm_leaf *leaf) {
    if (leaf->member != HM_NO_MEMBER && !pose_in_range(leaf->placed.pose)) {
        decline_composite(search);
    }
    return !search->declined;
}

static fast_answer composite_answer(const composite_search *search) {
    return search->declined ? FAST_DECLINED : (fast_answer)search->found;
}

/* ---- Seams ---- */

static void list_touched_leaf(hm_leaf_search *leaves, const hm_leaf *leaf) {
    composite_search *search = (composite_search *)leaves;
    hm_hit hit;
    if (leaf->node == search->node || !leaf_can_be_asked(search, leaf) ||
        !(vec_equal(leaves->move, vec(0, 0))
              ? search->ask->overlaps(leaves->other, leaf->placed)
              : search->ask->sweep(leaves->other, leaves->move, leaf->placed, &hit))) {
        return;
    }
    if (search->as.touched.count == MOST_TOUCHED_LEAVES) {
        decline_composite(search);
    } else {
        search->as.touched.nodes[search->as.touched.count++] = leaf->node;
    }
}

/* The first and last time at which the moving shape overlaps a leaf. */
static void find_touching_times(const composite_search *search, int32_t node, double times[2]) {
    const hm_leaf_search *leaves = &search->leaves;
    hm_leaf leaf;
    hm_pose pose;
    hm_hit forward = {0};
    hm_hit backward = {0};
    hm_leaf_at(&leaf, &leaves->composite, node);
    search->ask->sweep(leaves->other, leaves->move, leaf.placed, &forward);
    search->ask->sweep(placed_moved(leaves->other, leaves->move, &pose), vec_negate(leaves->move),
                       leaf.placed, &backward);
    times[0] = forward.time;
    times[1] = 1 - backward.time;
}

/* Whether a placed point or segment, on its way, is ever beside two leaves at once. It is known to
 * reach the leaf that gave the answer. */
static HM_NOINLINE bool passes_a_seam(const composite_search *answered, hm_convex *thin,
                                      hm_vec move) {
    hm_shape widened;
    thin->radius = HM_LEAF_SLACK;
    hm_shape_init_convex(&widened, thin, thin->count == 1 ? HM_KIND_CIRCLE : HM_KIND_CAPSULE);
    composite_search search;
    start_composite_search(&search, answered->ask, placed(&widened, NULL),
                           answered->leaves.composite);
    search.node = search.as.touched.nodes[0] = answered->node;
    search.as.touched.count = answered->node != NO_LEAF;
    search.leaves.move = move;
    search.leaves.limit = vec_equal(move, vec(0, 0)) ? 0 : 1;
    search.leaves.visit = list_touched_leaf;
    hm_search_leaves(&search.leaves);
    int32_t count = search.as.touched.count;
    if (search.declined || count < 2 || vec_equal(move, vec(0, 0))) {
        return search.declined || count >= 2;
    }
    double times[MOST_TOUCHED_LEAVES][2];
    for (int32_t i = 0; i < count; i++) {
        find_touching_times(&search, search.as.touched.nodes[i], times[i]);
        for (int32_t j = 0; j < i; j++) {
            if (times[i][0] <= times[j][1] && times[j][0] <= times[i][1]) {
                return true;
            }
        }
    }
    return false;
}

/* A point or segment is stopped by a seam or a pinch, although it enters neither leaf. */
static bool seam_may_stop_other(const composite_search *search, hm_vec move) {
    const hm_placed *other = &search->leaves.other;
    if (!other->shape->has_thin || search->leaves.visited < 2) {
        return false;
    }
    if (other->shape->form != FORM_CONVEX) {
        return true;
    }
    hm_convex thin;
    hm_convex_place(&other->shape->as.convex, other->pose, &thin);
    return passes_a_seam(search, &thin, move);
}

/* ---- Intersects and overlaps ---- */

static bool box_meets_other(const hm_leaf_search *leaves, hm_placed box) {
    return ((const composite_search *)leaves)->ask->intersects(leaves->other, box);
}

static void meet_leaf(hm_leaf_search *leaves, const hm_leaf *leaf) {
    composite_search *search = (composite_search *)leaves;
    if (leaf_can_be_asked(search, leaf) &&
        (search->as.gap < 0 ? search->ask->overlaps : search->ask->intersects)(leaves->other,
                                                                               leaf->placed)) {
        search->found = true;
        leaves->limit = -1;
    }
}

fast_answer hm_composite_meet(const hm_leaf_questions *ask, const hm_placed *a, const hm_placed *b,
                              double gap) {
    composite_search search;
    hm_local_pair pair;
    if (!start_on_pair(&search, ask, &pair, a, b)) {
        return FAST_DECLINED;
    }
    search.as.gap = gap;
    search.leaves.visit = meet_leaf;
    search.leaves.box_matters = box_meets_other;
    hm_search_leaves(&search.leaves);
    bool in_doubt = gap < 0 && !search.found && seam_may_stop_other(&search, vec(0, 0));
    return in_doubt ? FAST_DECLINED : composite_answer(&search);
}

/* ---- Distance ---- */

static bool box_is_near_other(const hm_leaf_search *leaves, hm_placed box) {
    const composite_search *search = (const composite_search *)leaves;
    hm_distance_result nearest;
    return !search->found || search->ask->intersects(leaves->other, box) ||
           search->ask->distance(leaves->other, box, leaves->limit, &nearest);
}

static void measure_to_leaf(hm_leaf_search *leaves, const hm_leaf *leaf) {
    composite_search *search = (composite_search *)leaves;
    if (leaf_can_be_asked(search, leaf) &&
        search->ask->distance(leaves->other, leaf->placed, leaves->limit, &search->as.nearest)) {
        double distance = search->as.nearest.distance;
        search->found = true;
        search->as.nearest.member_b = leaf->member;
        leaves->limit = distance > 0 ? distance : -1;
    }
}

fast_answer hm_composite_distance(const hm_leaf_questions *ask, const hm_placed *a,
                                  const hm_placed *b, double limit, hm_distance_result *result) {
    composite_search search;
    hm_local_pair pair;
    if (!start_on_pair(&search, ask, &pair, a, b)) {
        return FAST_DECLINED;
    }
    search.leaves.limit = limit;
    search.leaves.visit = measure_to_leaf;
    search.leaves.box_matters = box_is_near_other;
    hm_search_leaves(&search.leaves);
    if (composite_answer(&search) == FAST_YES) {
        hm_distance_result nearest = search.as.nearest;
        nearest.on_a = vec_add(nearest.on_a, pair.origin);
        nearest.on_b = vec_add(nearest.on_b, pair.origin);
        *result = pair.swapped ? distance_mirrored(&nearest) : nearest;
    }
    return composite_answer(&search);
}

/* ---- Sweeps ---- */

/* The share of the move that can still hold an earlier hit. */
static double share_left_to_sweep(const composite_search *search) {
    return search->found
               ? min_of(search->as.hit.time + SWEEP_OVERRUN / vec_length(search->leaves.move), 1)
               : 1;
}

static bool box_is_hit_by_other(const hm_leaf_search *leaves, hm_placed box) {
    const composite_search *search = (const composite_search *)leaves;
    hm_hit hit;
    return search->ask->intersects(leaves->other, box) ||
           search->ask->sweep(leaves->other, vec_scale(leaves->move, share_left_to_sweep(search)),
                              box, &hit);
}

static void sweep_to_leaf(hm_leaf_search *leaves, const hm_leaf *leaf) {
    composite_search *search = (composite_search *)leaves;
    double share = share_left_to_sweep(search);
    hm_hit hit;
    if (!leaf_can_be_asked(search, leaf) ||
        !search->ask->sweep(leaves->other, vec_scale(leaves->move, share), leaf->placed, &hit)) {
        return;
    }
    hit.time *= share;
    hit.member_b = leaf->member;
    search->tied |=
        search->found &&
        fabs(hit.time - search->as.hit.time) * vec_length(leaves->move) < HM_LEAF_SLACK &&
        !normals_agree(hit.normal, search->as.hit.normal);
    if (!search->found || hit.starts_overlapping || hit.time < search->as.hit.time) {
        search->found = true;
        search->node = leaf->node;
        search->as.hit = hit;
        leaves->limit = hit.starts_overlapping ? -1 : hit.time;
    }
}

static void sweep_to_leaves(composite_search *search, hm_vec move) {
    search->leaves.move = move;
    search->leaves.limit = vec_equal(move, vec(0, 0)) ? 0 : 1;
    search->leaves.visit = sweep_to_leaf;
    search->leaves.box_matters = box_is_hit_by_other;
    hm_search_leaves(&search->leaves);
}

static bool sweep_beside_hit(const void *context, hm_vec offset, hm_vec move, hm_hit *hit) {
    const composite_search *answered = context;
    const hm_leaf_search *leaves = &answered->leaves;
    composite_search search;
    hm_pose pose;
    hm_vec start = vec_along(offset, leaves->move, answered->as.hit.time);
    start_composite_search(&search, answered->ask, placed_moved(leaves->other, start, &pose),
                           leaves->composite);
    sweep_to_leaves(&search, move);
    if (search.found) {
        *hit = search.as.hit;
    }
    return search.found;
}

/* Where a corner hits the joint of two leaves, the face that gave the normal may be their seam.
 * And a corner that is hit together with a face takes that face's normal. */
static bool normal_may_be_of_seam(const composite_search *search) {
    const hm_shape *other = search->leaves.other.shape;
    const hm_hit *hit = &search->as.hit;
    if (!search->found || search->leaves.visited < 2 ||
        (other->form == FORM_CONVEX && convex_is_round(&other->as.convex))) {
        return false;
    }
    hm_convex point = {.count = 1, .corners = {hit->point}};
    if (search->tied) {
        return true;
    }
    return !other->has_thin && passes_a_seam(search, &point, vec(0, 0)) &&
           !vec_equal(hit->normal, hm_exposed_normal(sweep_beside_hit, search,
                                                     vec_unit(search->leaves.move), hit->normal));
}

fast_answer hm_composite_sweep(const hm_leaf_questions *ask, const hm_placed *a, hm_vec move,
                               const hm_placed *b, hm_hit *hit) {
    composite_search search;
    hm_local_pair pair;
    if (!start_on_pair(&search, ask, &pair, a, b)) {
        return FAST_DECLINED;
    }
    sweep_to_leaves(&search, pair.swapped ? vec_negate(move) : move);
    bool starts_overlapping = search.found && search.as.hit.starts_overlapping;
    hm_vec path = vec_scale(search.leaves.move, search.found ? search.as.hit.time : 1);
    if (search.declined || (!starts_overlapping && (seam_may_stop_other(&search, path) ||
                                                    normal_may_be_of_seam(&search)))) {
        return FAST_DECLINED;
    }
    if (search.found) {
        search.as.hit.point = vec_add(search.as.hit.point, pair.origin);
        *hit = pair.swapped ? hit_mirrored(&search.as.hit, move) : search.as.hit;
    }
    return (fast_answer)search.found;
}
