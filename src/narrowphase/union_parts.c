/* Splits a union into disjoint parts. Find a piece that covers some of the clip polygon (its
 * "share"), report that, and recurse on the rest. While other pieces are in the polygon, a round
 * one is cut out as a coarse polygon, so only arcs on the union's boundary get refined. Once it is
 * alone it is reported exactly. */
#include "narrowphase/union_parts.h"

#include "narrowphase/distance.h"
#include "narrowphase/traversal.h"

#define UNION_DEPTH 300
/* Pieces that are compared for the largest share before one is cut out. */
#define UNION_CANDIDATES 8

typedef struct {
    hm_traversal traversal;
    const hm_union_splitter *splitter;
    const hm_clip *clip;
    double clip_area;
    double noise; /* a thinner share is rounding left by an earlier cut */
    hm_convex best;
    hm_clip_measure best_share;
    double all_shares;
    int candidates;
    hm_disc circles[UNION_CANDIDATES];
    int circle_count; /* -1 once they are not all the pieces */
    bool any_straight;
    bool stopped; /* before it saw every piece */
} share_search;

static double diagonal_of(hm_aabb box) {
    return vec_length(aabb_size(box));
}

static bool is_small_for_clip(const hm_convex *piece, const hm_clip *clip) {
    return diagonal_of(hm_convex_bounds(piece)) < diagonal_of(hm_clip_bounds(clip)) / 1.5;
}

/* Pieces near the clip polygon's middle come first, as cutting them out leaves even parts. */
static double score_from_middle(hm_traversal *traversal, const hm_obb *clip, const hm_obb *obb) {
    hm_traversal faces_only = {.limit = -HM_FAR};
    if (hm_score_gap(&faces_only, clip, obb) > -((share_search *)traversal)->noise) {
        return SCORE_NEVER;
    }
    hm_vec between = vec_sub(obb->centre, clip->centre);
    hm_vec axis = vec_unit(between);
    return vec_dot(between, axis) - obb_half_width(obb, axis);
}

/* False if it is next to nothing. `part` gets a clip polygon that holds it. */
static bool find_share(const share_search *search, const hm_convex *piece, hm_clip *part,
                       hm_clip_measure *share) {
    if (convex_is_thin(piece)) {
        return false;
    }
    *part = *search->clip;
    *share = empty_clip_measure(HM_FAR);
    if (convex_is_round(piece)) {
        hm_vec axis = vec_unit(vec_sub(part->corners[0], piece->corners[0]));
        hm_clip_cut(part, hm_convex_support(piece, axis), axis, NULL);
    } else {
        hm_clip_to_convex(part, piece);
    }
    hm_clip_add_measure(share, part, convex_is_round(piece) ? piece : NULL, NULL);
    return share->area > 0 && share->area > search->noise * diagonal_of(share->bounds);
}

static void take_share(const share_search *search, const hm_convex *piece) {
    hm_clip part;
    hm_clip_measure share;
    if (find_share(search, piece, &part, &share)) {
        search->splitter->take(search->splitter->context, &part,
                               convex_is_round(piece) ? piece : NULL);
    }
}

static void take_every_share(hm_traversal *traversal, const hm_piece *query,
                             const hm_piece *piece) {
    (void)query;
    take_share((const share_search *)traversal, &piece->convex);
}

static void list_circle(share_search *search, const hm_convex *piece) {
    if (search->circle_count < 0 || search->circle_count == UNION_CANDIDATES || piece->count > 1 ||
        piece->stretched) {
        search->circle_count = -1;
    } else {
        search->circles[search->circle_count++] =
            (hm_disc){piece->corners[0].x, piece->corners[0].y, piece->radius};
    }
}

/* On each side of the line through two circles' crossings, one of them holds the other's share. */
static void take_circle_shares(const share_search *search) {
    for (int i = 0; i < search->circle_count; i++) {
        hm_disc own = search->circles[i];
        hm_convex circle = {.count = 1, .radius = own.radius, .corners = {{own.x, own.y}}};
        hm_clip part = *search->clip;
        for (int j = 0; j < search->circle_count; j++) {
            hm_disc other = search->circles[j];
            hm_vec between = {other.x - own.x, other.y - own.y};
            double apart = vec_length(between);
            double larger_by = own.radius - other.radius;
            if (apart > fabs(larger_by) + search->noise) {
                double to_chord = (apart + larger_by * (own.radius + other.radius) / apart) / 2;
                hm_vec axis = vec_unit(between);
                hm_clip_cut(&part, vec_along(circle.corners[0], axis, to_chord), axis, NULL);
            } else if (larger_by < 0 || (larger_by == 0 && j < i)) {
                part.count = 0;
            }
        }
        search->splitter->take(search->splitter->context, &part, &circle);
    }
}

static void keep_largest_share(hm_traversal *traversal, const hm_piece *query,
                               const hm_piece *piece) {
    share_search *search = (share_search *)traversal;
    hm_clip part;
    hm_clip_measure share;
    (void)query;
    if (!find_share(search, &piece->convex, &part, &share)) {
        return;
    }
    search->all_shares += share.area;
    search->any_straight |= !convex_is_round(&piece->convex);
    list_circle(search, &piece->convex);
    bool covers_all = share.area >= search->clip_area * (1 - 1e-9);
    if (share.area > search->best_share.area) {
        search->best = piece->convex;
        search->best_share = share;
    }
    search->candidates += !convex_is_round(&piece->convex) ||
                          share.area > search->splitter->flatness * diagonal_of(share.bounds);
    /* Among small pieces one is as good as another, but a round one may yet be alone. */
    int enough_if_small = convex_is_round(&search->best) ? 2 : 1;
    if (covers_all || search->candidates == UNION_CANDIDATES ||
        (search->candidates == enough_if_small && is_small_for_clip(&search->best, search->clip))) {
        search->stopped = true;
        traversal_stop(traversal);
    }
}

/* A box round a clip polygon, along its longest edge. */
static void box_round_clip(const hm_clip *clip, hm_convex *box) {
    hm_vec longest = {0, 0};
    for (int32_t i = 0; i < clip->count; i++) {
        hm_vec edge = vec_sub(clip->corners[ring_next(i, clip->count)], clip->corners[i]);
        longest = vec_dot(edge, edge) > vec_dot(longest, longest) ? edge : longest;
    }
    hm_vec axis = vec_unit(longest);
    hm_vec anchor = clip->corners[0];
    hm_vec extents[4];
    *box = (hm_convex){.count = 4};
    for (int i = 0; i < 4; i++, axis = vec_turn_left(axis)) {
        hm_vec furthest = furthest_corner(clip->corners, clip->count, axis);
        extents[i] = vec_scale(axis, vec_dot(vec_sub(furthest, anchor), axis));
        box->normals[i] = vec_turn_left(axis);
    }
    for (int i = 0; i < 4; i++) {
        box->corners[i] = vec_add(anchor, vec_add(extents[i], extents[(i + 1) % 4]));
    }
}

static HM_NOINLINE bool clip_is_near(const hm_clip *clip, hm_placed shape) {
    hm_convex query;
    hm_witness witness;
    box_round_clip(clip, &query);
    return hm_find_near(&query, shape, 0, &witness);
}

/* Reports all that is in a clip polygon if that needs no further cut. Otherwise returns false, with
 * the piece to cut out and the flatness for its arcs. */
static HM_NOINLINE bool finish_clip(const hm_union_splitter *splitter, const hm_clip *clip,
                                    bool last_chance, hm_convex *piece, double *flatness) {
    hm_aabb box = hm_clip_bounds(clip);
    share_search search = {
        .traversal = {score_from_middle,
                      splitter->shape.shape->self_overlaps ? keep_largest_share : take_every_share,
                      HM_FAR},
        .splitter = splitter,
        .clip = clip,
        .clip_area = hm_clip_area(clip),
        .noise = 1e-10 + 1e-15 * (vec_length(box.min) + vec_length(box.max))};
    if (search.clip_area <= search.noise * diagonal_of(box)) {
        return true;
    }
    hm_convex query;
    box_round_clip(clip, &query);
    hm_traverse_with_piece(&search.traversal, &query, splitter->shape);
    double area = search.best_share.area;
    if (area == 0) {
        return true;
    }
    if (!search.stopped && search.circle_count > 0) {
        take_circle_shares(&search);
        return true;
    }
    double length = diagonal_of(search.best_share.bounds);
    /* Many slivers of arcs that run together are mostly the same sliver. */
    double of_others = min_of(search.all_shares - area, 16 * area);
    double may_lose = search.any_straight ? 0 : splitter->flatness * length;
    bool alone = !search.stopped && of_others <= may_lose;
    if (alone || last_chance || area >= search.clip_area * (1 - 1e-12)) {
        take_share(&search, &search.best);
        return true;
    }
    *piece = search.best;
    *flatness = area / length / 4;
    return false;
}

typedef struct {
    const hm_union_splitter *splitter;
    int depth;
} union_descent;

static bool take_covered_clip(void *context, const hm_clip *clip) {
    const hm_union_splitter *splitter = ((const union_descent *)context)->splitter;
    splitter->take(splitter->context, clip, NULL);
    return true;
}

static bool split_union_clip(void *context, const hm_clip *clip);

static HM_NOINLINE bool halve_union_clip(union_descent *descent, const hm_clip *clip) {
    const hm_placed *only_near = descent->splitter->only_near;
    if (only_near && descent->depth % 4 == 0 && !clip_is_near(clip, *only_near)) {
        return true;
    }
    hm_aabb box = hm_clip_bounds(clip);
    hm_vec size = aabb_size(box);
    hm_clip halves[2] = {*clip, {0}};
    hm_clip_cut(&halves[0], aabb_centre(box), size.x > size.y ? vec(1, 0) : vec(0, 1), &halves[1]);
    return split_union_clip(descent, &halves[0]) && split_union_clip(descent, &halves[1]);
}

static bool split_union_clip(void *context, const hm_clip *clip) {
    union_descent deeper = *(const union_descent *)context;
    hm_convex piece;
    hm_splitter cutter = {
        .inside = take_covered_clip, .outside = split_union_clip, .context = &deeper};
    if (clip->count < 3 || finish_clip(deeper.splitter, clip, ++deeper.depth == UNION_DEPTH, &piece,
                                       &cutter.flatness)) {
        return true;
    }
    /* Halving now and then keeps the recursion shallow, however the pieces lie. And cutting
     * out a small round piece would shatter the clip polygon. */
    return deeper.depth % 4 == 0 || (convex_is_round(&piece) && is_small_for_clip(&piece, clip))
               ? halve_union_clip(&deeper, clip)
               : hm_clip_split(clip, &piece, &cutter);
}

void hm_take_union_parts(const hm_union_splitter *splitter, const hm_clip *clip) {
    union_descent start = {splitter, 0};
    split_union_clip(&start, clip);
}
