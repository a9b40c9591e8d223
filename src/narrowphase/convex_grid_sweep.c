/* The first impact of a moving convex shape on a mask or tile grid. A long move is searched a
 * stretch at a time, so that it costs its path and not the path's bounds. */
#include "narrowphase/convex_grid.h"
#include "narrowphase/grid_ray.h"
#include "narrowphase/grid_walk.h"
#include "narrowphase/rect_sweep.h"

/* The least length of a stretch. */
#define STRETCH_PIXELS 48
#define STRETCH_CELLS 6
/* Impacts within this distance of each other are simultaneous, and a point this near is at a
 * corner. */
#define TIE_DISTANCE (8 * HM_TOUCH)
#define MOST_TIES 8
/* A segment that moves more nearly along itself than this can enter a seam. */
#define NEEDLE_SINE 2e-3

typedef struct {
    hm_aabb rect;
    double time;
    int32_t member, part;
} rect_impact;

typedef struct {
    moving_convex moving;
    const hm_leaf_questions *ask;
    const hm_placed *a, *b;
    hm_vec world_move;
    double tie;    /* TIE_DISTANCE as a time */
    double latest; /* of an impact that could still be among the first */
    int32_t impact_count;
    rect_impact impacts[MOST_TIES];
    hm_hit on_tile; /* its time is NEVER_STOPPED if there is none */
    bool tile_at_corners;
} grid_sweep;

HM_ALWAYS_INLINE bool sweep_wants(void *context, hm_aabb box) {
    const grid_sweep *sweep = context;
    time_span span = box_overlap_times(&sweep->moving, sweep->moving.convex.box, box);
    return max_of(span.enter, 0) <= min_of(span.leave, sweep->latest);
}

/* Forgets the impacts that this one comes clearly before. */
static void note_impact_time(grid_sweep *sweep, double time) {
    sweep->impact_count = time + 2 * sweep->tie < sweep->latest ? 0 : sweep->impact_count;
    sweep->latest = min_of(sweep->latest, time + sweep->tie);
}

HM_ALWAYS_INLINE bool sweep_visit_rect(void *context, hm_aabb rect, int32_t member) {
    grid_sweep *sweep = context;
    if (!sweep_wants(context, rect)) {
        return true;
    }
    int32_t part;
    double time = hm_time_stopped_by_rect(&sweep->moving, &rect, sweep->latest, &part);
    if (time == NEVER_STOPPED) {
        return true;
    }
    note_impact_time(sweep, time);
    int32_t index = min_int(sweep->impact_count, MOST_TIES - 1);
    sweep->impact_count = index + 1;
    sweep->impacts[index] = (rect_impact){rect, time, member, part};
    /* The earliest stays first. */
    if (time < sweep->impacts[0].time) {
        sweep->impacts[index] = sweep->impacts[0];
        sweep->impacts[0] = (rect_impact){rect, time, member, part};
    }
    return time != STARTS_INSIDE;
}

static bool is_near_a_corner(const hm_convex *convex, const hm_pose *pose, hm_vec point) {
    bool near = false;
    for (int32_t i = 0; !convex_is_round(convex) && i < convex->count; i++) {
        hm_vec offset = vec_sub(pose_point(pose, convex->corners[i]), point);
        near |= vec_dot(offset, offset) < TIE_DISTANCE * TIE_DISTANCE;
    }
    return near;
}

/* Any point on the bounds of a tile that is not convex may be a corner of it. */
static bool is_near_tile_corner(hm_placed tile, hm_vec point) {
    if (tile.shape->form == FORM_CONVEX) {
        return is_near_a_corner(&tile.shape->as.convex, tile.pose, point);
    }
    hm_pose within = pose_relative(&(hm_pose){1, 0, 0, 1, point.x, point.y}, tile.pose);
    hm_aabb dot = {pose_origin(&within), pose_origin(&within)};
    return box_separation(tile.shape->box, dot) >
           -TIE_DISTANCE * sqrt(pose_stretch_squared(&within));
}

static bool sweep_visit_tile(void *context, const hm_gathered_tile *tile) {
    grid_sweep *sweep = context;
    hm_pose pose;
    hm_hit hit;
    hm_placed other = placed_tile(sweep->b, tile, &pose);
    if (!sweep->ask->sweep(*sweep->a, sweep->world_move, other, &hit) || hit.time > sweep->latest) {
        return true;
    }
    hm_vec on_a = vec_along(hit.point, sweep->world_move, -hit.time);
    bool at_corners = is_near_a_corner(&sweep->a->shape->as.convex, sweep->a->pose, on_a) &&
                      is_near_tile_corner(other, hit.point);
    bool is_tie = fabs(hit.time - sweep->on_tile.time) <= sweep->tie;
    bool by_corners = is_tie && at_corners != sweep->tile_at_corners;
    double earliest = min_of(hit.time, sweep->on_tile.time);
    if (hit.starts_overlapping || (by_corners ? !at_corners : hit.time < sweep->on_tile.time)) {
        sweep->on_tile = hit;
        sweep->on_tile.member_b = tile->member;
        sweep->tile_at_corners = at_corners;
    }
    /* A tie may give the normal, but the shape must stop at the first. */
    sweep->on_tile.time = earliest;
    note_impact_time(sweep, hit.time);
    return !hit.starts_overlapping;
}

HM_ALWAYS_INLINE hm_aabb box_swept(hm_aabb box, hm_vec from, hm_vec to) {
    return (hm_aabb){{box.min.x + min_of(from.x, to.x), box.min.y + min_of(from.y, to.y)},
                     {box.max.x + max_of(from.x, to.x), box.max.y + max_of(from.y, to.y)}};
}

static walk_outcome walk_along_move(grid_sweep *sweep) {
    const grid_visitor visitor = {sweep_wants, sweep_visit_rect, sweep_visit_tile};
    const moving_convex *moving = &sweep->moving;
    const hm_shape *ground = sweep->b->shape;
    hm_aabb box = rect_grown(&moving->convex, moving->convex.box, 2);
    hm_vec stretch = ground->form == FORM_MASK
                         ? vec(STRETCH_PIXELS, STRETCH_PIXELS)
                         : vec_scale(ground->as.tiles.cell_size, STRETCH_CELLS);
    stretch = vec_add(stretch, aabb_size(box));
    double step =
        min_of(stretch.x * fabs(moving->per_unit.x), stretch.y * fabs(moving->per_unit.y));
    time_span span = box_overlap_times(moving, box, ground->box);
    walk_outcome outcome = WALK_FINISHED;
    double from = max_of(span.enter, 0);
    if (from > step * (1 << 30) || min_of(span.leave, 1) > step * (1 << 30)) {
        return WALK_TOO_LARGE;
    }
    while (outcome == WALK_FINISHED && from < min_of(span.leave, sweep->latest)) {
        double to = min_of(from + step, 1);
        hm_aabb swept = box_swept(box, vec_scale(moving->move, from), vec_scale(moving->move, to));
        outcome = walk_grid(sweep->b, swept, visitor, sweep);
        from = to;
    }
    return outcome;
}

/* Of the first impacts, takes one that is not corner to corner, since its normal is a true one. */
static fast_answer report_first_impact(const grid_sweep *sweep, hm_hit *hit) {
    for (int32_t i = 0; i < sweep->impact_count; i++) {
        const rect_impact *impact = &sweep->impacts[i];
        rect_contact contact =
            hm_contact_with_rect(&sweep->moving, impact->rect, impact->time, impact->part);
        if (!contact.at_corners && impact->time <= sweep->latest) {
            *hit = (hm_hit){
                min_of(sweep->impacts[0].time, sweep->on_tile.time),
                pose_point(sweep->b->pose, contact.point),
                normal_into_world(sweep->b->pose, contact.normal),
                HM_NO_MEMBER,
                member_in_rect(sweep->b->shape, impact->rect, impact->member, contact.point),
                false};
            return FAST_YES;
        }
    }
    bool hits_tile = sweep->on_tile.time <= sweep->latest;
    if (hits_tile && !sweep->tile_at_corners) {
        *hit = sweep->on_tile;
        hit->time = sweep->impact_count ? min_of(hit->time, sweep->impacts[0].time) : hit->time;
        return FAST_YES;
    }
    return hits_tile || sweep->impact_count ? FAST_DECLINED : FAST_NO;
}

static fast_answer report_start_inside(const grid_sweep *sweep, hm_hit *hit) {
    if (sweep->on_tile.starts_overlapping) {
        *hit = sweep->on_tile;
        return FAST_YES;
    }
    const convex_in_grid *convex = &sweep->moving.convex;
    const rect_impact *impact = &sweep->impacts[0];
    if (!convex_meets_rect(convex, rect_grown(convex, impact->rect, -SURELY_NOT_TOUCHING)) &&
        hm_convex_grid_meet(sweep->ask, sweep->a, sweep->b, -HM_TOUCH) != FAST_YES) {
        return FAST_DECLINED;
    }
    hm_vec point = hm_point_shared_with_rect(convex, impact->rect);
    *hit =
        (hm_hit){.point = pose_point(sweep->b->pose, point),
                 .member_a = HM_NO_MEMBER,
                 .member_b = member_in_rect(sweep->b->shape, impact->rect, impact->member, point),
                 .starts_overlapping = true};
    return FAST_YES;
}

/* Whether a seam, which no single rectangle knows of, might hold or stop the shape. */
static bool seams_may_matter(const grid_sweep *sweep, fast_answer *overlaps) {
    const hm_convex *thin = &sweep->a->shape->as.convex;
    if (!convex_is_thin(thin) || sweep->b->shape->has_thin) {
        return true;
    }
    hm_vec along =
        pose_vector(sweep->a->pose, vec_sub(thin->corners[thin->count - 1], thin->corners[0]));
    double width = fabs(vec_cross(along, vec_unit(sweep->world_move)));
    *overlaps = hm_convex_grid_meet(sweep->ask, sweep->a, sweep->b, -HM_TOUCH);
    return *overlaps == FAST_DECLINED ||
           (*overlaps == FAST_NO && width < TIE_DISTANCE + NEEDLE_SINE * vec_length(along));
}

HM_NOINLINE static fast_answer sweep_near_grid(grid_sweep *sweep, hm_hit *hit) {
    moving_convex *moving = &sweep->moving;
    double length = vec_length(sweep->world_move);
    if (!hm_convex_into_grid(&moving->convex, &sweep->a->shape->as.convex, sweep->b->shape)) {
        return FAST_DECLINED;
    }
    if (length < HM_TOUCH / 1000) {
        return hm_convex_grid_meet(sweep->ask, sweep->a, sweep->b, -HM_TOUCH) == FAST_NO
                   ? FAST_NO
                   : FAST_DECLINED;
    }
    fast_answer thin_overlaps = FAST_NO;
    if (convex_may_lie_in_seam(&moving->convex) && seams_may_matter(sweep, &thin_overlaps)) {
        return FAST_DECLINED;
    }
    moving->per_unit = vec(time_per_unit(moving->move.x), time_per_unit(moving->move.y));
    hm_moving_convex_prepare(moving);
    sweep->tie = TIE_DISTANCE / length;
    sweep->latest = 1;
    sweep->impact_count = 0;
    sweep->on_tile.time = NEVER_STOPPED;
    sweep->on_tile.starts_overlapping = sweep->tile_at_corners = false;
    walk_outcome outcome = walk_along_move(sweep);
    if (outcome == WALK_STOPPED) {
        return report_start_inside(sweep, hit);
    }
    return outcome == WALK_TOO_LARGE || thin_overlaps == FAST_YES ? FAST_DECLINED
                                                                  : report_first_impact(sweep, hit);
}

fast_answer hm_convex_grid_sweep(const hm_leaf_questions *ask, const hm_placed *a, hm_vec move,
                                 const hm_placed *b, hm_hit *hit) {
    hm_vec from;
    fast_answer ray = placed_is_point(a, &from) ? hm_grid_ray(from, move, b, hit) : FAST_DECLINED;
    if (ray != FAST_DECLINED) {
        return ray;
    }
    grid_sweep sweep;
    convex_in_grid *convex = &sweep.moving.convex;
    if (!map_into_grid(convex, a->pose, b->pose)) {
        return FAST_DECLINED;
    }
    sweep.moving.move = vector_into_grid(b->pose, move);
    hm_aabb box = rough_box_in_grid(convex, a->shape);
    hm_aabb arrived = {vec_add(box.min, sweep.moving.move), vec_add(box.max, sweep.moving.move)};
    if (aabb_is_none(b->shape->box) || grid_is_clear_in(b->shape, aabb_union(box, arrived))) {
        return FAST_NO;
    }
    sweep.ask = ask;
    sweep.a = a;
    sweep.b = b;
    sweep.world_move = move;
    return sweep_near_grid(&sweep, hit);
}
