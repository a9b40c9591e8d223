/* The nearest bodies to a shape. */
#include "base/top_k.h"
#include "world/query.h"

typedef struct {
    hm_world_query query;
    double limit; /* the caller's */
    hm_top_k list;
} nearest_query;

static bool body_is_nearer(const void *first, const void *second, const void *context) {
    (void)context;
    const hm_body_distance *a = first;
    const hm_body_distance *b = second;
    return a->result.distance != b->result.distance ? a->result.distance < b->result.distance
                                                    : a->id < b->id;
}

static bool consider_distance(hm_world_query *query, const hm_filtered_body *body) {
    nearest_query *nearest = (nearest_query *)query;
    /* The slack keeps rounding from hiding a tie. */
    double limit = min_of(query->search.limit + HM_TOUCH, nearest->limit);
    hm_body_distance found = {.id = body->id};
    if (!hm_filtered_distance(query->shape, body, limit, &found.result)) {
        return true;
    }
    /* The limit steers the choice among equally near pieces, and comes from the broad phase's
     * order. So a body that may be kept is measured again with the caller's. */
    bool has_choice =
        query->shape.shape->form != FORM_CONVEX || body->placed.shape->form != FORM_CONVEX;
    if (has_choice && limit < nearest->limit) {
        hm_filtered_distance(query->shape, body, nearest->limit, &found.result);
    }
    hm_top_k_offer(&nearest->list, &found);
    const hm_body_distance *last = top_k_cutoff(&nearest->list);
    query->search.limit = last ? last->result.distance : query->search.limit;
    return true;
}

static bool find_nearest_bodies(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                                double limit, const hm_filter *given, hm_top_k *list,
                                hm_error *error) {
    hm_filter filter;
    if (!(limit >= 0)) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "limit is %g, and must be 0 or more", limit);
    }
    if (!hm_check_placed(shape, pose, error) || !hm_prepare_queries(world, &filter, given, error)) {
        return false;
    }
    nearest_query nearest = {
        {.world = world,
         .filter = &filter,
         .search = {.kind = QUERY_NEAREST, .limit = min_of(limit, HM_NO_LIMIT)},
         .consider = consider_distance},
        min_of(limit, HM_FAR),
        *list};
    set_query_shape(&nearest.query, shape, pose);
    if (list->capacity > 0) {
        hm_run_query(&nearest.query);
    }
    *list = nearest.list;
    return true;
}

hm_id hm_world_nearest(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                       double limit, const hm_filter *filter, hm_distance_result *result,
                       hm_error *error) {
    hm_body_distance best = {0};
    hm_top_k list = {&best, 1, sizeof best, body_is_nearer, 0};
    if (find_nearest_bodies(world, shape, pose, limit, filter, &list, error) && result) {
        *result = best.result;
    }
    return best.id;
}

size_t hm_world_nearest_k(const hm_world *world, const hm_shape *shape, const hm_pose *pose,
                          double limit, const hm_filter *filter, hm_body_distance *results,
                          size_t k, hm_error *error) {
    hm_top_k list = {results, k, sizeof *results, body_is_nearer, 0};
    if ((k && !hm_check_given(results, "results", error)) ||
        !find_nearest_bodies(world, shape, pose, limit, filter, &list, error)) {
        return 0;
    }
    size_t offered = hm_top_k_finish(&list);
    return offered < k ? offered : k;
}
