#include "world/crowd_walls.h"

#include "narrowphase/grid_view.h"
#include "world/filter.h"
#include "world/ignored_pairs.h"
#include "world/proxies.h"

/* A body stops this far from a wall, so that rounding cannot leave it inside. */
#define CROWD_WALL_SKIN (100 * HM_TOUCH)
/* With more slots than this for each body of the crowd, a scan for walls may not pay. */
#define SLOTS_WORTH_SCANNING 16
/* A box over more rows or columns of a grid than this goes straight to the exact test. */
#define MOST_SQUARES_SCANNED 64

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

/* ---- A quick test that spares most bodies the exact one ---- */

static inline bool wall_is_upright_grid(const hm_body_core *wall) {
    return (wall->shape->form == FORM_TILES || wall->shape->form == FORM_MASK) &&
           pose_only_moves(&wall->pose);
}

/* False only if no tile or pixel meets the box. */
HM_ALWAYS_INLINE bool grid_may_meet_box(const hm_body_core *wall, hm_aabb box) {
    const hm_shape *shape = wall->shape;
    hm_aabb own = {vec_sub(box.min, pose_origin(&wall->pose)),
                   vec_sub(box.max, pose_origin(&wall->pose))};
    bool is_mask = shape->form == FORM_MASK;
    const hm_bitmap *bitmap = is_mask ? &shape->as.mask.bitmap : &shape->as.tiles.occupied;
    hm_grid_range range = is_mask ? range_of_box(own, range_of_bitmap(bitmap))
                                  : cells_near_box(&shape->as.tiles, own);
    if (range_is_empty(range)) {
        return false;
    }
    if (max_int(range.right - range.left, range.bottom - range.top) > MOST_SQUARES_SCANNED) {
        return true;
    }
    uint64_t solid = 0;
    for (int32_t row = range.top; row < range.bottom; row++) {
        solid |= bitmap_bits_from(bitmap, range.left, row);
    }
    return solid << (64 - (range.right - range.left)) != 0;
}

/* ---- Searches ---- */

typedef struct {
    const hm_crowd_walls *walls;
    uint32_t slot;
    hm_placed shape;
    hm_aabb reach;       /* holds all that the search could meet */
    hm_box_query search; /* its limit is the least distance or time so far */
    hm_body_hit first;
} wall_query;

/* It measures to the whole wall, which is no further than what the filter leaves of it. */
static bool measure_to_wall(wall_query *query, const hm_body_core *wall) {
    hm_distance_result nearest;
    if (wall_is_upright_grid(wall)) {
        query->search.limit = 0;
    } else if (hm_pair_distance(query->shape, placed(wall->shape, &wall->pose), query->search.limit,
                                &nearest)) {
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

HM_ALWAYS_INLINE bool visit_wall(wall_query *query, uint32_t slot) {
    const hm_world_state *state = &query->walls->world->state;
    const hm_body_core *core = &state->cores[slot];
    bool may_meet = wall_is_upright_grid(core)
                        ? grid_may_meet_box(core, query->reach)
                        : aabb_meets(pose_box(&core->pose, core->shape->box), query->reach);
    if (!may_meet || !filters_allow_pair(state, query->slot, slot)) {
        return true;
    }
    if (query->search.kind == QUERY_NEAREST) {
        return measure_to_wall(query, core);
    }
    hm_filtered_body wall = filtered_body(&query->walls->filter, state, slot);
    return sweep_to_wall(query, &wall);
}

static bool visit_if_wall(void *context, uint32_t slot) {
    wall_query *query = context;
    return !slot_is_wall(query->walls, slot) || visit_wall(query, slot);
}

HM_ALWAYS_INLINE void search_walls(wall_query *query, const hm_crowd_walls *walls,
                                   const hm_crowd_body *body, const hm_pose *pose) {
    query->walls = walls;
    query->slot = body->slot;
    query->shape = placed(walls->world->state.cores[body->slot].shape, pose);
    query->first.id = 0;
    if (!walls->are_few) {
        query->search.box = crowd_body_box(body, pose);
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
    query.search.kind = QUERY_NEAREST;
    query.search.move = vec(0, 0);
    query.search.limit = limit;
    query.reach = aabb_grown(crowd_body_box(body, pose), limit);
    search_walls(&query, walls, body, pose);
    return query.search.limit - CROWD_WALL_SKIN;
}

/* The part of a move that stops a skin short of the wall that it would meet at `time`. */
static double time_short_of_wall(hm_vec move, double time, hm_vec normal) {
    double approach = max_of(-vec_dot(move, normal), CROWD_WALL_SKIN);
    return clamp_to(time - CROWD_WALL_SKIN / approach, 0, 1);
}

void hm_slide_along_walls(const hm_crowd_walls *walls, const hm_crowd_body *body, hm_pose *pose,
                          hm_vec move, hm_wall_slide *slide) {
    slide->count = 0;
    slide->stuck = false;
    /* A point that ends on a segment only touches it, and so it does as it goes on. So a thin body
     * looks further than it moves, and stops short. */
    double look_ahead = walls->world->state.cores[body->slot].shape->has_thin ? 2 : 1;
    while (slide->count < HM_MOST_WALL_PLANES) {
        wall_query query;
        hm_aabb box = crowd_body_box(body, pose);
        hm_vec ahead = vec_scale(move, look_ahead);
        query.search.kind = QUERY_SWEEP;
        query.search.move = ahead;
        query.search.limit = 1;
        query.reach = aabb_union(box, (hm_aabb){vec_add(box.min, ahead), vec_add(box.max, ahead)});
        search_walls(&query, walls, body, pose);
        const hm_hit *hit = query.first.id ? &query.first.hit : NULL;
        if (hit && hit->starts_overlapping) {
            slide->stuck = slide->count == 0;
            return;
        }
        double time = hit ? time_short_of_wall(move, hit->time * look_ahead, hit->normal) : 1;
        pose->x += move.x * time;
        pose->y += move.y * time;
        if (!hit || time == 1) {
            return;
        }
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
