#include "world/crowd_walls.h"

#include "world/filter.h"
#include "world/ignored_pairs.h"
#include "world/proxies.h"

/* A body stops this far from a wall, so that rounding cannot leave it inside. */
#define CROWD_WALL_SKIN (100 * HM_TOUCH)
/* With more slots than this for each body of the crowd, a scan for walls may not pay. */
#define SLOTS_WORTH_SCANNING 16

static bool slot_is_wall(const hm_crowd_walls *walls, uint32_t slot) {
    const hm_world_state *state = &walls->world->state;
    return (state->tags[slot].flags & (TAG_LIVE | HM_BODY_DISABLED | TAG_IN_BATCH)) == TAG_LIVE &&
           state->cores[slot].layers & walls->filter.layers &&
           !body_is_empty(&state->cores[slot]) && hm_filter_takes_body(&walls->filter, state, slot);
}

bool hm_find_crowd_walls(hm_crowd_walls *walls, uint32_t crowd_size, hm_error *error) {
    uint32_t slot_count = walls->world->state.slot_count;
    walls->are_few = slot_count / SLOTS_WORTH_SCANNING <= crowd_size;
    walls->few_count = 0;
    for (uint32_t slot = 0; walls->are_few && slot < slot_count; slot++) {
        if (slot_is_wall(walls, slot)) {
            walls->are_few = walls->few_count < HM_FEW_WALLS;
            walls->few[walls->few_count++ % HM_FEW_WALLS] = slot;
        }
    }
    return walls->are_few || hm_world_sync(walls->world, error);
}

typedef struct {
    const hm_crowd_walls *walls;
    uint32_t slot;
    hm_placed shape;
    hm_box_query search; /* its limit is the least distance or time so far */
    hm_body_hit first;
} wall_query;

static bool measure_to_wall(wall_query *query, const hm_filtered_body *wall) {
    /* The whole wall is no further than what the filter leaves of it. */
    hm_distance_result nearest;
    if (hm_pair_distance(query->shape, placed(wall->placed.shape, wall->placed.pose),
                         query->search.limit, &nearest)) {
        query->search.limit = min_of(query->search.limit, nearest.distance);
    }
    return query->search.limit > 0;
}

static bool sweep_to_wall(wall_query *query, const hm_filtered_body *wall) {
    hm_hit hit;
    if (!hm_filtered_sweep(&query->shape, query->search.move, wall, &hit)) {
        return true;
    }
    if (!query->first.id || hit.starts_overlapping || hit.time < query->search.limit ||
        (hit.time == query->search.limit && wall->id < query->first.id)) {
        query->first = (hm_body_hit){wall->id, hit};
        query->search.limit = hit.time;
    }
    return !hit.starts_overlapping;
}

static bool visit_wall(wall_query *query, uint32_t slot) {
    const hm_world_state *state = &query->walls->world->state;
    if (!filters_allow_pair(state, query->slot, slot)) {
        return true;
    }
    hm_filtered_body wall = filtered_body(&query->walls->filter, state, slot);
    return query->search.kind == QUERY_SWEEP ? sweep_to_wall(query, &wall)
                                             : measure_to_wall(query, &wall);
}

static bool visit_if_wall(void *context, uint32_t slot) {
    wall_query *query = context;
    return !slot_is_wall(query->walls, slot) || visit_wall(query, slot);
}

static void search_walls(wall_query *query, const hm_crowd_walls *walls, const hm_crowd_body *body,
                         const hm_pose *pose) {
    query->walls = walls;
    query->slot = body->slot;
    query->shape = placed(body->shape, pose);
    query->first.id = 0;
    if (!walls->are_few) {
        query->search.box = pose_box(pose, body->shape->box);
        hm_world_search(walls->world, &query->search, walls->filter.layers, visit_if_wall, query);
        return;
    }
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < walls->few_count; i++) {
        goes_on = visit_wall(query, walls->few[i]);
    }
}

double hm_wall_clearance(const hm_crowd_walls *walls, const hm_crowd_body *body,
                         const hm_pose *pose, double limit) {
    wall_query query;
    query.search = (hm_box_query){.kind = QUERY_NEAREST, .limit = limit};
    search_walls(&query, walls, body, pose);
    return query.search.limit - CROWD_WALL_SKIN;
}

void hm_slide_along_walls(const hm_crowd_walls *walls, const hm_crowd_body *body, hm_pose *pose,
                          hm_vec move, hm_wall_slide *slide) {
    slide->count = 0;
    slide->stuck = false;
    while (slide->count < HM_MOST_WALL_PLANES) {
        wall_query query;
        query.search = (hm_box_query){.kind = QUERY_SWEEP, .move = move, .limit = 1};
        search_walls(&query, walls, body, pose);
        if (!query.first.id) {
            *pose = pose_moved(pose, move);
            return;
        }
        const hm_hit *hit = &query.first.hit;
        if (hit->starts_overlapping) {
            slide->stuck = slide->count == 0;
            return;
        }
        double approach = max_of(-vec_dot(move, hit->normal), CROWD_WALL_SKIN);
        double time = max_of(hit->time - CROWD_WALL_SKIN / approach, 0);
        *pose = pose_moved(pose, vec_scale(move, time));
        slide->planes[slide->count++] = (hm_wall_plane){pose_origin(pose), hit->normal};
        move = vec_scale(move, 1 - time);
        move = vec_along(move, hit->normal, -vec_dot(move, hit->normal));
        bool in_corner =
            slide->count > 1 && vec_dot(move, slide->planes[slide->count - 2].normal) < 0;
        if (in_corner || vec_length(move) < HM_TOUCH || !pose_in_range(pose)) {
            return;
        }
    }
}
