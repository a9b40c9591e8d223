/* What the world's queries share: a shape, a filter, and a search of the broad phase. Ties go to
 * the lower id, so no answer depends on the order of that search. */
#ifndef HM_WORLD_QUERY_H
#define HM_WORLD_QUERY_H

#include "base/error.h"
#include "world/filter.h"
#include "world/proxies.h"

typedef struct hm_world_query hm_world_query;

/* Each kind of query has this as its first field. It points into itself. */
struct hm_world_query {
    const hm_world *world;
    const hm_filter *filter;
    hm_placed shape;
    hm_pose point_pose; /* places the shape of a point or ray */
    hm_box_query search;
    bool (*consider)(hm_world_query *query, const hm_filtered_body *body); /* false stops */
};

/* Checks the world and the filter, and syncs the world. Call it after the other checks. */
bool hm_prepare_queries(const hm_world *world, hm_filter *filter, const hm_filter *given,
                        hm_error *error);
/* Offers `consider` each body that the search finds and the filter takes. It only reads. */
void hm_run_query(hm_world_query *query);

static inline bool hm_check_placed(const hm_shape *shape, const hm_pose *pose, hm_error *error) {
    return hm_check_given(shape, "shape", error) && hm_check_pose(pose, "pose", error);
}

static inline void set_query_shape(hm_world_query *query, const hm_shape *shape,
                                   const hm_pose *pose) {
    query->shape = placed(shape, pose);
    query->search.box =
        aabb_is_none(shape->box) ? aabb_none() : pose_box(query->shape.pose, shape->box);
}

void hm_set_query_point(hm_world_query *query, hm_vec point);

#endif
