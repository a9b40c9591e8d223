#include "world/query.h"

bool hm_prepare_queries(const hm_world *world, hm_filter *filter, const hm_filter *given,
                        hm_error *error) {
    if (!hm_check_given(world, "world", error) || !hm_read_filter(filter, given, error) ||
        !hm_world_sync(world, error)) {
        return false;
    }
    clear_error(error);
    return true;
}

static bool consider_slot(void *context, uint32_t slot) {
    hm_world_query *query = context;
    const hm_world_state *state = &query->world->state;
    prefetch_body_and_shape(state, slot);
    if (!hm_filter_takes_body(query->filter, state, slot)) {
        return true;
    }
    hm_filtered_body body = filtered_body(query->filter, state, slot);
    return query->consider(query, &body);
}

void hm_run_query(hm_world_query *query) {
    if (!aabb_is_none(query->search.box)) {
        hm_world_search(query->world, &query->search, query->filter->layers, consider_slot, query);
    }
}

void hm_set_query_point(hm_world_query *query, hm_vec point) {
    static const hm_shape origin = {.form = FORM_CONVEX,
                                    .kind = HM_KIND_POINT,
                                    .is_convex = true,
                                    .has_thin = true,
                                    .as.convex.count = 1};
    query->point_pose = (hm_pose){1, 0, 0, 1, point.x, point.y};
    query->shape = placed(&origin, &query->point_pose);
    query->search.box = (hm_aabb){point, point};
}
