#include "narrowphase/area.h"

#include "convex/minkowski.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/union_parts.h"

/* How closely arcs are followed, for the thickness of the area that they bound. */
#define AREA_FLATNESS 1e-4

typedef struct {
    hm_traversal traversal;
    bool repeats; /* two pairs of pieces may share area, so their sum is not the answer */
    hm_area_sum sum;
} area_search;

static bool pair_is_within(const hm_convex *a, const hm_convex *b, hm_aabb box) {
    hm_aabb of_a = hm_convex_bounds(a);
    hm_aabb of_b = hm_convex_bounds(b);
    return max_of(of_a.min.x, of_b.min.x) >= box.min.x &&
           max_of(of_a.min.y, of_b.min.y) >= box.min.y &&
           min_of(of_a.max.x, of_b.max.x) <= box.max.x &&
           min_of(of_a.max.y, of_b.max.y) <= box.max.y;
}

void hm_add_piece_area(hm_area_sum *sum, const hm_convex *a, const hm_convex *b) {
    hm_clip_measure shared = hm_convex_shared(a, b);
    if (shared.area <= 0 || aabb_is_none(shared.bounds)) {
        return;
    }
    hm_vec normal;
    double depth =
        overlap_is_surely_deep(shared.area, shared.bounds) ? HM_FAR : -hm_convex_gap(a, b, &normal);
    if (depth > HM_TOUCH) {
        area_sum_add(sum, shared.area, shared.bounds);
    } else if (depth > HM_AREA_LEAST_DEPTH) {
        sum->area += shared.area;
    }
}

static void add_shared_area(hm_traversal *traversal, const hm_piece *piece_a,
                            const hm_piece *piece_b) {
    area_search *search = (area_search *)traversal;
    const hm_convex *a = &piece_a->convex;
    const hm_convex *b = &piece_b->convex;
    if (!convex_is_thin(a) && !convex_is_thin(b) &&
        !(search->repeats && pair_is_within(a, b, search->sum.bounds))) {
        hm_add_piece_area(&search->sum, a, b);
    }
}

/* Each part of one union is split by the other in turn. */
typedef struct {
    hm_union_splitter second;
    const hm_convex *first_round;
    hm_clip_measure sum;
} union_measuring;

static void measure_part_of_both(void *context, const hm_clip *clip, const hm_convex *round) {
    union_measuring *measuring = context;
    hm_clip_add_measure(&measuring->sum, clip, measuring->first_round, round);
}

static void split_by_second_union(void *context, const hm_clip *clip, const hm_convex *round) {
    union_measuring *measuring = context;
    hm_clip part = *clip;
    if (round) {
        hm_convex window;
        hm_convex_from_box(&window, aabb_grown(hm_convex_bounds(round), HM_TOUCH));
        hm_clip_to_convex(&part, &window);
    }
    measuring->first_round = round;
    hm_take_union_parts(&measuring->second, &part);
}

void hm_count_area_once(hm_area_sum *sum, hm_placed a, hm_placed b) {
    if (sum->length <= 0) {
        return;
    }
    double flatness = AREA_FLATNESS * sum->area / sum->length;
    hm_placed other = a.shape->self_overlaps ? b : a;
    union_measuring measuring = {{other, flatness, measure_part_of_both, &measuring, NULL},
                                 NULL,
                                 empty_clip_measure(flatness)};
    hm_union_splitter first = {a.shape->self_overlaps ? a : b, flatness, split_by_second_union,
                               &measuring, &other};
    hm_convex window;
    hm_clip clip;
    hm_convex_from_box(&window, aabb_grown(sum->bounds, flatness));
    hm_clip_around(&clip, &window, 0);
    hm_take_union_parts(&first, &clip);
    sum->area = measuring.sum.area;
}

/* A concave polygon's parts meet along diagonals, and cutting those rounds even where the outline
 * is all at whole places. */
static double without_rounding(double value) {
    const double rounding = 1e-10;
    double whole = floor(value + 0.5);
    return fabs(value - whole) < rounding ? whole : value;
}

bool hm_area_sum_result(const hm_area_sum *sum, hm_vec origin, hm_shared_result *result) {
    hm_aabb box = sum->bounds;
    if (aabb_is_none(box) || sum->area <= 0) {
        return false;
    }
    box = (hm_aabb){{without_rounding(box.min.x), without_rounding(box.min.y)},
                    {without_rounding(box.max.x), without_rounding(box.max.y)}};
    *result = (hm_shared_result){sum->area < 0.5 ? sum->area : without_rounding(sum->area),
                                 box_of_aabb(box, origin)};
    return true;
}

bool hm_general_shared(hm_placed a, hm_placed b, hm_shared_result *result) {
    hm_local_pair pair;
    area_search search = {{hm_score_gap, add_shared_area, -HM_AREA_LEAST_DEPTH},
                          a.shape->self_overlaps || b.shape->self_overlaps,
                          area_sum_empty()};
    hm_pair_order(&pair, a, b);
    hm_traverse_pair(&search.traversal, pair.a, pair.b);
    if (search.repeats) {
        hm_count_area_once(&search.sum, pair.a, pair.b);
    }
    return hm_area_sum_result(&search.sum, pair.origin, result);
}
