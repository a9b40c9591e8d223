#include "world/path.h"

#include "mask/posed.h"

/* How far a change of pose may be from a pure rotation. It allows for poses made in floats. */
#define ROTATION_TOLERANCE 1e-5

static bool differ_by_a_rotation(const hm_pose *from, const hm_pose *to) {
    hm_pose undo;
    if (!hm_pose_invert(from, &undo)) {
        return false;
    }
    hm_pose change = pose_compose(to, &undo);
    double stretch = pose_determinant(&change) - 1;
    return fabs(change.a - change.d) + fabs(change.b + change.c) + fabs(stretch) <
           ROTATION_TOLERANCE;
}

/* The centre of the shape travels in a straight line while the shape rotates about it. A body that
 * was also scaled or flipped has its new form all the way. */
static hm_path_leg leg_between(const hm_shape *shape, const hm_pose *from, const hm_pose *to) {
    if (same_linear_part(from, to)) {
        return (hm_path_leg){*from, {.move = vec_sub(pose_origin(to), pose_origin(from))}, 1};
    }
    hm_vec centre = aabb_centre(shape->box);
    if (differ_by_a_rotation(from, to)) {
        return (hm_path_leg){*from, hm_motion_between(from, to, centre), 1};
    }
    hm_vec move = vec_sub(pose_point(to, centre), pose_point(from, centre));
    return (hm_path_leg){pose_moved(to, vec_negate(move)), {.move = move}, 1};
}

static bool leg_moves(const hm_path_leg *leg) {
    return leg->motion.move.x != 0 || leg->motion.move.y != 0 || leg->motion.turn != 0;
}

/* Shares the frame between the legs by how far the shape's corners travel in each. */
static void follow_waypoints(const hm_body_core *core, const hm_pose *from,
                             const hm_waypoints *waypoints, hm_path *path) {
    double radius = vec_length(aabb_size(pose_box(&core->pose, core->shape->box))) / 2;
    double length = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i <= waypoints->count; i++) {
        const hm_pose *to = i < waypoints->count ? &waypoints->poses[i] : &core->pose;
        hm_path_leg leg = leg_between(core->shape, from, to);
        leg.end_time = length + vec_length(leg.motion.move) + radius * fabs(leg.motion.turn);
        if (leg.end_time > length && pose_has_area(to)) {
            length = leg.end_time;
            path->legs[count++] = leg;
        }
        from = to;
    }
    for (uint32_t i = 0; i < count; i++) {
        path->legs[i].end_time /= length;
    }
    path->moves = count > 0;
    path->count = path->moves ? count : 1;
}

void hm_path_of_body(const hm_world_state *state, uint32_t slot, hm_path *path) {
    const hm_body_core *core = &state->cores[slot];
    path->count = 1;
    path->moves = false;
    if (!(state->tags[slot].flags & HM_BODY_FAST) || body_is_empty(core)) {
        path->legs[0] = (hm_path_leg){.start = core->pose, .end_time = 1};
        return;
    }
    const hm_ccd_state *ccd = &state->ccd_states[state->links[slot].ccd_index];
    path->legs[0] = leg_between(core->shape, &ccd->start, &core->pose);
    path->moves = leg_moves(&path->legs[0]);
    if (ccd->waypoints_index != HM_NO_INDEX) {
        follow_waypoints(core, &ccd->start, &state->waypoints[ccd->waypoints_index], path);
    }
}

/* A circle that holds a body at any angle, and so all along a path of one leg. */
typedef struct {
    hm_vec start, move;
    double radius;
} swept_circle;

static bool circle_on_path(const hm_world_state *state, uint32_t slot, swept_circle *circle) {
    const hm_body_core *core = &state->cores[slot];
    hm_vec centre = aabb_centre(core->shape->box);
    hm_vec size = aabb_size(core->shape->box);
    hm_vec end = pose_point(&core->pose, centre);
    double radius = sqrt(vec_dot(size, size) * pose_stretch_squared(&core->pose)) / 2;
    *circle = (swept_circle){end, {0, 0}, radius * (1 + 2 * ROTATION_TOLERANCE)};
    if (!(state->tags[slot].flags & HM_BODY_FAST)) {
        return true;
    }
    const hm_ccd_state *ccd = &state->ccd_states[state->links[slot].ccd_index];
    circle->start = pose_point(&ccd->start, centre);
    circle->move = vec_sub(end, circle->start);
    return ccd->waypoints_index == HM_NO_INDEX;
}

bool hm_paths_may_meet(const hm_world_state *state, uint32_t a, uint32_t b) {
    swept_circle first;
    swept_circle second;
    if (!circle_on_path(state, a, &first) || !circle_on_path(state, b, &second)) {
        return true;
    }
    hm_vec between = vec_sub(second.start, first.start);
    hm_vec move = vec_sub(first.move, second.move);
    hm_vec nearest = vec_along(between, move, -nearest_fraction(between, move));
    double range = first.radius + second.radius + HM_FBOX_MARGIN;
    return vec_dot(nearest, nearest) <= range * range;
}

hm_path_leg hm_path_between(const hm_path *path, uint32_t leg, double from, double to) {
    hm_path_leg part = path->legs[leg];
    double start_time = leg > 0 ? path->legs[leg - 1].end_time : 0;
    double duration = part.end_time - start_time;
    if (from > start_time) {
        part.start = hm_pose_during(&part.start, &part.motion, (from - start_time) / duration);
    }
    part.motion.move = vec_scale(part.motion.move, (to - from) / duration);
    part.motion.turn *= (to - from) / duration;
    part.end_time = to;
    return part;
}

hm_aabb hm_leg_start_box(const hm_path_leg *leg, const hm_shape *shape) {
    hm_aabb box = pose_box(&leg->start, shape->box);
    if (leg->motion.turn == 0) {
        return box;
    }
    /* No point moves further than its arc is long, nor out of the circle round the box. */
    double radius = vec_length(aabb_size(box)) / 2;
    return aabb_grown(box, radius * min_of(fabs(leg->motion.turn), 1));
}

hm_aabb hm_path_box(const hm_path *path, const hm_shape *shape) {
    hm_aabb all = aabb_none();
    for (const hm_path_leg *leg = path->legs; leg < path->legs + path->count; leg++) {
        hm_aabb box = hm_leg_start_box(leg, shape);
        hm_aabb moved = {vec_add(box.min, leg->motion.move), vec_add(box.max, leg->motion.move)};
        all = aabb_union(all, aabb_union(box, moved));
    }
    return all;
}
