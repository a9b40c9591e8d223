#include "narrowphase/area.h"

#include "base/error.h"
#include "convex/minkowski.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/union_parts.h"

/* Pieces that overlap by less add nothing. It is below HM_TOUCH because a deep overlap of two
 * shapes may include a long, shallow one of two pieces. */
#define AREA_LEAST_DEPTH (0.12 * HM_TOUCH)

/* How closely arcs are followed, for the thickness of the area that they bound. */
#define AREA_FLATNESS 1e-4

typedef struct {
    hm_traversal traversal;
    bool repeats;        /* two pairs of pieces may share area, so their sum is not the answer */
    double area, length; /* summed over pairs, the length being a diagonal */
    hm_aabb bounds;
} area_search;

static bool pair_is_within(const hm_convex *a, const hm_convex *b, hm_aabb box) {
    hm_aabb of_a = hm_convex_bounds(a);
    hm_aabb of_b = hm_convex_bounds(b);
    return max_of(of_a.min.x, of_b.min.x) >= box.min.x &&
           max_of(of_a.min.y, of_b.min.y) >= box.min.y &&
           min_of(of_a.max.x, of_b.max.x) <= box.max.x &&
           min_of(of_a.max.y, of_b.max.y) <= box.max.y;
}

static void add_shared_area(hm_traversal *traversal, const hm_piece *piece_a,
                            const hm_piece *piece_b) {
    area_search *search = (area_search *)traversal;
    const hm_convex *a = &piece_a->convex;
    const hm_convex *b = &piece_b->convex;
    hm_vec normal;
    if (convex_is_thin(a) || convex_is_thin(b) ||
        (search->repeats && pair_is_within(a, b, search->bounds))) {
        return;
    }
    double depth = -hm_convex_gap(a, b, &normal);
    if (depth <= AREA_LEAST_DEPTH) {
        return;
    }
    bool a_is_round = convex_is_round(a);
    bool b_is_round = convex_is_round(b);
    hm_clip clip;
    hm_clip_around(&clip, a_is_round ? b : a, 0);
    if (!a_is_round && !b_is_round) {
        hm_clip_to_convex(&clip, b);
    } else if (a_is_round && b_is_round && (a->stretched || b->stretched)) {
        /* Arcs are followed wherever they cross the clip polygon, so narrow it to the overlap. */
        hm_clip_cut(&clip, hm_convex_support(b, normal), normal, NULL);
        normal = vec_negate(normal);
        hm_clip_cut(&clip, hm_convex_support(a, normal), normal, NULL);
    }
    hm_clip_measure shared = empty_clip_measure(AREA_FLATNESS * depth);
    hm_clip_add_measure(&shared, &clip, a_is_round ? a : NULL, b_is_round ? b : NULL);
    search->area += shared.area;
    if (depth > HM_TOUCH && !aabb_is_none(shared.bounds)) {
        search->bounds = aabb_union(search->bounds, shared.bounds);
        search->length += vec_length(aabb_size(shared.bounds));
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

static double area_shared_by_unions(hm_placed a, hm_placed b, const area_search *pairs) {
    double flatness = AREA_FLATNESS * pairs->area / pairs->length;
    hm_placed other = a.shape->self_overlaps ? b : a;
    union_measuring measuring = {{other, flatness, measure_part_of_both, &measuring, NULL},
                                 NULL,
                                 empty_clip_measure(flatness)};
    hm_union_splitter first = {a.shape->self_overlaps ? a : b, flatness, split_by_second_union,
                               &measuring, &other};
    hm_convex window;
    hm_clip clip;
    hm_convex_from_box(&window, aabb_grown(pairs->bounds, flatness));
    hm_clip_around(&clip, &window, 0);
    hm_take_union_parts(&first, &clip);
    return measuring.sum.area;
}

static area_search measure_shared(hm_placed a, hm_placed b) {
    area_search search = {.traversal = {hm_score_gap, add_shared_area, -AREA_LEAST_DEPTH},
                          .repeats = a.shape->self_overlaps || b.shape->self_overlaps,
                          .bounds = aabb_none()};
    hm_traverse_pair(&search.traversal, a, b);
    if (search.repeats && search.length > 0 && search.area > 0) {
        search.area = area_shared_by_unions(a, b, &search);
    }
    return search;
}

bool hm_general_shared(hm_placed a, hm_placed b, hm_shared_result *result) {
    hm_local_pair pair;
    hm_pair_order(&pair, a, b);
    area_search shared = measure_shared(pair.a, pair.b);
    if (aabb_is_none(shared.bounds) || shared.area <= 0) {
        return false;
    }
    *result = (hm_shared_result){shared.area, box_of_aabb(shared.bounds, pair.origin)};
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
    return measure_shared(placed(shape, NULL), placed(&window, NULL)).area;
}

bool hm_shape_area(const hm_shape *shape, const hm_pose *pose, double *area, hm_error *error) {
    if (!hm_check_given(shape, "shape", error) || !hm_check_pose(pose, "pose", error) ||
        !hm_check_given(area, "area", error)) {
        return false;
    }
    *area = unplaced_area(shape) * fabs(pose_determinant(pose_or_identity(pose)));
    return true;
}
