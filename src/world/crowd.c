/* hm_world_separate. Each contact is measured once and kept as a plane, so the solver is the same
 * for every shape. It only proposes pushes: a body always gets to its place by a sweep, or within a
 * distance that is known to be clear of walls. */
#include "base/alloc.h"
#include "base/error.h"
#include "world/crowd_contacts.h"
#include "world/crowd_walls.h"
#include "world/filter.h"
#include "world/records.h"

#include <string.h>

#define DEFAULT_CROWD_PASSES 4
#define MOST_CROWD_PASSES 1000
#define LEAST_CROWD_WEIGHT 1e-9
/* Overshooting carries a push through a deep crowd in fewer passes. */
#define CROWD_OVER_RELAXATION 1.6
/* Walls are looked for within a body's move, and this part of its half size more. */
#define USUAL_CROWD_PUSH 0.5

typedef struct {
    hm_world *world;
    hm_crowd_buffers *crowd;
    const hm_id *ids;
    const hm_vec *moves;
    const double *weights;
    uint32_t count;
    uint32_t marked; /* the entries that have TAG_IN_BATCH */
    uint32_t fast_count;
    int32_t passes;
    hm_crowd_walls walls;
} separation;

/* ---- The caller's entries ---- */

static bool check_crowd_entry(const separation *job, size_t entry, hm_error *error) {
    const hm_world_state *state = &job->world->state;
    hm_id id = job->ids[entry];
    if (!id_is_live(state, id)) {
        return hm_fail(error, HM_ERROR_STALE_ID,
                       "ids[%zu] is %llu, which is no body in this world, or was removed", entry,
                       (unsigned long long)id);
    }
    if (state->tags[slot_of_id(id)].flags & TAG_IN_BATCH) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "ids[%zu] repeats an earlier id", entry);
    }
    if (job->weights && !(job->weights[entry] >= LEAST_CROWD_WEIGHT)) {
        return hm_fail(error, HM_ERROR_ARGUMENT,
                       "weights[%zu] is %g, and must be from %g to infinity", entry,
                       job->weights[entry], LEAST_CROWD_WEIGHT);
    }
    if (job->moves && !(fabs(job->moves[entry].x) <= HM_MAX_COORDINATE &&
                        fabs(job->moves[entry].y) <= HM_MAX_COORDINATE)) {
        hm_error name;
        hm_report(&name, HM_OK, "moves[%zu]", entry);
        return hm_check_point(job->moves[entry], name.message, error);
    }
    return true;
}

static bool pose_keeps_circles(const hm_pose *pose) {
    return (pose->a == pose->d && pose->b == -pose->c) ||
           (pose->a == -pose->d && pose->b == pose->c);
}

static void read_crowd_entry(const separation *job, uint32_t entry) {
    uint32_t slot = slot_of_id(job->ids[entry]);
    const hm_body_core *core = &job->world->state.cores[slot];
    const hm_shape *shape = core->shape;
    uint32_t flags = job->world->state.tags[slot].flags;
    hm_crowd_body *body = &job->crowd->bodies[entry];
    hm_pose linear = {core->pose.a, core->pose.b, core->pose.c, core->pose.d, 0, 0};
    job->crowd->poses[entry] = core->pose;
    body->layers = core->layers;
    body->ignores = core->ignores;
    body->ignores_some = flags & TAG_IGNORES_SOME;
    body->met_wall = false;
    body->slot = slot;
    body->inverse_weight = job->weights ? 1 / job->weights[entry] : 1;
    body->is_absent = body_is_empty(core) || flags & HM_BODY_DISABLED;
    body->is_circle =
        shape->kind == HM_KIND_CIRCLE && !shape->has_thin && pose_keeps_circles(&linear);
    if (body->is_circle) {
        double scale = linear.b == 0 ? fabs(linear.a) : vec_length(vec(linear.a, linear.b));
        double radius = shape->as.convex.radius * scale;
        body->centre = pose_point(&linear, shape->as.convex.corners[0]);
        body->half_size = vec(radius, radius);
    } else {
        hm_aabb box = body->is_absent ? (hm_aabb){{0, 0}, {0, 0}} : pose_box(&linear, shape->box);
        body->centre = aabb_centre(box);
        body->half_size = vec_scale(aabb_size(box), 0.5);
    }
}

static bool read_crowd(separation *job, hm_error *error) {
    for (; job->marked < job->count; job->marked++) {
        if (!check_crowd_entry(job, job->marked, error)) {
            return false;
        }
        hm_body_tag *tag = &job->world->state.tags[slot_of_id(job->ids[job->marked])];
        tag->flags |= TAG_IN_BATCH;
        job->fast_count += (tag->flags & HM_BODY_FAST) != 0;
        read_crowd_entry(job, job->marked);
    }
    return true;
}

/* ---- Moving among the walls ---- */

static bool move_is_clear(const hm_crowd_body *body, hm_vec move) {
    return fabs(move.x) + fabs(move.y) <= body->clearance;
}

static bool add_wall_contacts(const separation *job, uint32_t entry, const hm_wall_slide *slide,
                              hm_error *error) {
    hm_crowd_buffers *crowd = job->crowd;
    if (slide->count == 0 || crowd->bodies[entry].inverse_weight == 0) {
        return true;
    }
    hm_crowd_contacts *list = &crowd->wall_contacts;
    if (!hm_reserve(&list->items, &list->capacity, list->count + HM_MOST_WALL_PLANES,
                    sizeof *list->items, error)) {
        return false;
    }
    for (int i = 0; i < slide->count; i++) {
        const hm_wall_plane *plane = &slide->planes[i];
        double gap =
            vec_dot(plane->normal, vec_sub(pose_origin(&crowd->poses[entry]), plane->point));
        /* A body that slid round a corner is behind that wall's plane. */
        if (gap > -HM_TOUCH) {
            list->items[list->count++] =
                (hm_crowd_contact){entry, job->count, plane->normal, max_of(gap, 0), 1, 0};
        }
    }
    return true;
}

static bool check_crowd_pose(const separation *job, uint32_t entry, hm_error *error) {
    const hm_pose *pose = &job->crowd->poses[entry];
    return max_of(fabs(pose->x), fabs(pose->y)) <= HM_MAX_COORDINATE ||
           hm_fail(error, HM_ERROR_RANGE, "ids[%zu] would move out of range: the limit is %g",
                   (size_t)entry, HM_MAX_COORDINATE);
}

static bool make_own_move(const separation *job, uint32_t entry, hm_error *error) {
    hm_crowd_body *body = &job->crowd->bodies[entry];
    hm_pose *pose = &job->crowd->poses[entry];
    hm_vec move = job->moves ? job->moves[entry] : vec(0, 0);
    double length = fabs(move.x) + fabs(move.y); /* no less than the true one */
    double limit = length + USUAL_CROWD_PUSH * min_of(body->half_size.x, body->half_size.y);
    body->clearance = body->is_absent ? HM_FAR : hm_wall_clearance(&job->walls, body, pose, limit);
    if (length < body->clearance) {
        pose->x += move.x;
        pose->y += move.y;
        body->clearance -= length;
        return check_crowd_pose(job, entry, error);
    }
    hm_wall_slide slide;
    hm_slide_along_walls(&job->walls, body, pose, move, &slide);
    body->clearance = 0;
    body->met_wall = slide.count > 0;
    body->inverse_weight = slide.stuck ? 0 : body->inverse_weight;
    return check_crowd_pose(job, entry, error) && add_wall_contacts(job, entry, &slide, error);
}

/* Tries the pushes so far, and gives the solver the walls of bodies that have none yet. */
static bool find_walls_in_the_way(const separation *job, hm_error *error) {
    const hm_crowd_buffers *crowd = job->crowd;
    for (uint32_t entry = 0; entry < job->count; entry++) {
        hm_vec push = crowd->pushes[entry];
        const hm_crowd_body *body = &crowd->bodies[entry];
        if (!body->met_wall && !move_is_clear(body, push)) {
            hm_pose trial = crowd->poses[entry];
            hm_wall_slide slide;
            hm_slide_along_walls(&job->walls, body, &trial, push, &slide);
            if (!add_wall_contacts(job, entry, &slide, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool make_push(const separation *job, uint32_t entry, hm_error *error) {
    const hm_crowd_body *body = &job->crowd->bodies[entry];
    hm_pose *pose = &job->crowd->poses[entry];
    hm_vec push = job->crowd->pushes[entry];
    if (move_is_clear(body, push)) {
        pose->x += push.x;
        pose->y += push.y;
    } else {
        hm_wall_slide slide;
        hm_slide_along_walls(&job->walls, body, pose, push, &slide);
    }
    return check_crowd_pose(job, entry, error);
}

/* ---- The paths of fast bodies ---- */

/* Makes a move again, and adds its corners and its end to the body's path. */
static void retrace_move(const separation *job, const hm_crowd_body *body, hm_pose *pose,
                         hm_vec move) {
    hm_wall_slide slide;
    hm_slide_along_walls(&job->walls, body, pose, move, &slide);
    for (int i = 0; i <= slide.count; i++) {
        hm_vec at = i < slide.count ? slide.planes[i].point : pose_origin(pose);
        hm_pose corner = {pose->a, pose->b, pose->c, pose->d, at.x, at.y};
        if (pose_in_range(&corner)) {
            hm_add_waypoint(&job->world->state, body->slot, &corner);
        }
    }
}

/* A straight sweep from start to end would cut through the walls that a body slid along. Few
 * crowds have fast bodies, so their moves are made twice rather than all corners kept. */
static bool record_fast_paths(const separation *job, hm_error *error) {
    hm_world_state *state = &job->world->state;
    if (!hm_reserve_waypoints(state, job->fast_count, error)) {
        return false;
    }
    for (uint32_t entry = 0; entry < job->count; entry++) {
        const hm_crowd_body *body = &job->crowd->bodies[entry];
        hm_pose pose = state->cores[body->slot].pose;
        if (state->tags[body->slot].flags & HM_BODY_FAST && !body->is_absent &&
            !pose_equal(&pose, &job->crowd->poses[entry])) {
            hm_add_waypoint(state, body->slot, &pose);
            retrace_move(job, body, &pose, job->moves ? job->moves[entry] : vec(0, 0));
            retrace_move(job, body, &pose, job->crowd->pushes[entry]);
        }
    }
    return true;
}

/* ---- The steps ---- */

static bool solve_crowd(const separation *job, hm_error *error) {
    const hm_crowd_buffers *crowd = job->crowd;
    memset(crowd->pushes, 0, ((size_t)job->count + 1) * sizeof *crowd->pushes);
    for (int32_t pass = 1; pass <= job->passes; pass++) {
        hm_relax_contacts(&crowd->contacts, crowd->pushes,
                          pass < job->passes ? CROWD_OVER_RELAXATION : 1);
        hm_relax_contacts(&crowd->wall_contacts, crowd->pushes, 1);
        if (pass == job->passes / 2 && !find_walls_in_the_way(job, error)) {
            return false;
        }
    }
    return true;
}

static bool find_crowd_poses(separation *job, hm_error *error) {
    bool good = hm_crowd_buffers_start(job->crowd, job->count, error) && read_crowd(job, error) &&
                hm_find_crowd_walls(&job->walls, job->count, error);
    for (uint32_t entry = 0; good && entry < job->count; entry++) {
        good = make_own_move(job, entry, error);
    }
    good = good && hm_find_crowd_contacts(job->world, job->count, error) && solve_crowd(job, error);
    for (uint32_t entry = 0; good && entry < job->count; entry++) {
        good = make_push(job, entry, error);
    }
    good = good && (job->fast_count == 0 || record_fast_paths(job, error));
    for (uint32_t entry = 0; entry < job->marked; entry++) {
        job->world->state.tags[slot_of_id(job->ids[entry])].flags &= (uint16_t)~TAG_IN_BATCH;
    }
    return good;
}

static bool read_separate_options(separation *job, const hm_separate_options *given,
                                  hm_error *error) {
    hm_separate_options options;
    if (!hm_read_options(&options, sizeof options, HM_FIRST_SEPARATE_OPTIONS_SIZE, given, "options",
                         error)) {
        return false;
    }
    if (options.passes < 0 || options.passes > MOST_CROWD_PASSES) {
        return hm_fail(error, options.passes < 0 ? HM_ERROR_ARGUMENT : HM_ERROR_LIMIT,
                       "options.passes is %d, and must be from 0 to %d", options.passes,
                       MOST_CROWD_PASSES);
    }
    job->passes = options.passes ? options.passes : DEFAULT_CROWD_PASSES;
    return hm_read_filter(&job->walls.filter, options.walls, error);
}

bool hm_world_separate(hm_world *world, const hm_id *ids, const hm_vec *moves,
                       const double *weights, size_t count, const hm_separate_options *options,
                       hm_pose *poses, hm_error *error) {
    if (!hm_check_given(world, "world", error) || (count && !hm_check_given(ids, "ids", error))) {
        return false;
    }
    if (count > HM_MOST_BODIES) {
        return hm_fail(error, HM_ERROR_LIMIT, "count is %zu, past the limit of %zu bodies", count,
                       (size_t)HM_MOST_BODIES);
    }
    separation job = {.world = world,
                      .crowd = &world->crowd,
                      .ids = ids,
                      .moves = moves,
                      .weights = weights,
                      .count = (uint32_t)count,
                      .walls.world = world};
    if (!read_separate_options(&job, options, error)) {
        return false;
    }
    if (count == 0) {
        return true;
    }
    if (!find_crowd_poses(&job, error) ||
        !hm_world_move(world, ids, world->crowd.poses, count, error)) {
        return false;
    }
    if (poses) {
        memcpy(poses, world->crowd.poses, count * sizeof *poses);
    }
    return true;
}
