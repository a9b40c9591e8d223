/* The area that two shapes share, and a shape's own. */
#include "base/error.h"
#include "convex/obstacle.h"
#include "query/own_part.h"

/* Pieces that overlap by less add nothing. It is below HM_TOUCH because a deep overlap of two
 * shapes may include a long, shallow one of two pieces. */
#define AREA_LEAST_DEPTH (0.12 * HM_TOUCH)

typedef struct {
    hm_walk walk;
    hm_placed a, b;
    hm_cell_measure total;
} area_search;

typedef struct {
    hm_cell_measure sum;
    const hm_convex *rounds[2];
} pair_measuring;

static bool measure_pair_cell(void *context, const hm_cell *cell) {
    pair_measuring *measuring = context;
    hm_cell_add_measure(&measuring->sum, cell, measuring->rounds[0], measuring->rounds[1]);
    return true;
}

static void add_shared_area(hm_walk *walk, const hm_piece *a, const hm_piece *b) {
    area_search *search = (area_search *)walk;
    hm_vec normal;
    if (convex_is_thin(&a->convex) || convex_is_thin(&b->convex)) {
        return;
    }
    double depth = -hm_convex_gap(&a->convex, &b->convex, &normal);
    if (depth <= AREA_LEAST_DEPTH) {
        return;
    }
    bool a_is_round = convex_is_round(&a->convex);
    bool b_is_round = convex_is_round(&b->convex);
    pair_measuring measuring = {{0, aabb_none()},
                                {a_is_round ? &a->convex : NULL, b_is_round ? &b->convex : NULL}};
    hm_cell cell;
    hm_cell_round_piece(&cell, a_is_round ? &b->convex : &a->convex, 0);
    if (!a_is_round && !b_is_round) {
        hm_cell_clip(&cell, &b->convex);
    }
    measure_pair_cell(&measuring, &cell);
    hm_cell_measure whole = measuring.sum;
    if (depth > HM_TOUCH) {
        search->total.bounds = aabb_union(search->total.bounds, whole.bounds);
    }
    if ((search->a.shape->self_overlaps || search->b.shape->self_overlaps) && whole.area > 0) {
        double thickness = whole.area / (vec_length(aabb_size(whole.bounds)) + HM_TOUCH);
        double flatness = 3e-4 * thickness + HM_TOUCH;
        hm_ownership in_b = {search->b,  b->origin.key,
                             flatness,   measure_pair_cell,
                             &measuring, {measuring.rounds[0], measuring.rounds[1]},
                             0};
        hm_ownership in_a = {search->a, a->origin.key,
                             flatness,  hm_take_own_parts,
                             &in_b,     {measuring.rounds[0], measuring.rounds[1]},
                             0};
        hm_convex window;
        hm_convex_from_box(&window, aabb_grown(whole.bounds, flatness));
        hm_cell_clip(&cell, &window);
        measuring.sum.area = 0;
        hm_take_own_parts(&in_a, &cell);
    }
    search->total.area += measuring.sum.area;
}

static area_search start_area_search(hm_placed a, hm_placed b) {
    return (area_search){
        {hm_score_gap, add_shared_area, -AREA_LEAST_DEPTH}, a, b, {0, aabb_none()}};
}

bool hm_general_shared(hm_placed a, hm_placed b, hm_shared_result *result) {
    hm_local_pair pair;
    hm_pair_order(&pair, a, b);
    area_search search = start_area_search(pair.a, pair.b);
    hm_walk_pair(&search.walk, pair.a, pair.b);
    if (aabb_is_none(search.total.bounds) || search.total.area <= 0) {
        return false;
    }
    *result = (hm_shared_result){search.total.area, box_of_aabb(search.total.bounds, pair.origin)};
    return true;
}

/* Before any pose. */
static double unplaced_area(const hm_shape *shape) {
    if (aabb_is_none(shape->box)) {
        return 0;
    }
    if (shape->form == FORM_CONVEX) {
        return hm_convex_area(&shape->as.convex);
    }
    if (shape->form == FORM_MASK) {
        return (double)hm_bitmap_count(&shape->as.mask.bitmap);
    }
    hm_convex all_round;
    hm_shape window;
    hm_convex_from_box(&all_round, aabb_grown(shape->box, 1));
    hm_shape_init_convex(&window, &all_round, HM_KIND_RECT);
    area_search search = start_area_search(placed(shape, NULL), placed(&window, NULL));
    hm_walk_pair(&search.walk, search.a, search.b);
    return search.total.area;
}

bool hm_shape_area(const hm_shape *shape, const hm_pose *pose, double *area, hm_error *error) {
    if (!hm_check_given(shape, "shape", error) || !hm_check_pose(pose, "pose", error) ||
        !hm_check_given(area, "area", error)) {
        return false;
    }
    *area = unplaced_area(shape) * fabs(pose_determinant(pose_or_identity(pose)));
    return true;
}
