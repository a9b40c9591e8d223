#include "world/ccd.h"

#include "narrowphase/dispatch.h"
#include "world/long_paths.h"
#include "world/proxies.h"

/* How early, in units of travel, the impact of a rotating body may be found. */
#define CCD_ROTATION_TOLERANCE 1e-3
/* How far a body that ends on a line is followed past it, as a part of its move. */
#define LINE_OVERRUN 0x1p-10
#define FAST_PROXY_BATCH 256U
#define FAST_BODY_PREFETCH 16U

/* The box round a path that is not straight, and its move if it has just one leg. */
static HM_NOINLINE hm_aabb box_of_bent_path(const hm_world_state *state, uint32_t slot,
                                            hm_vec *move) {
    hm_path path;
    hm_path_of_body(state, slot, &path);
    *move = path.count == 1 ? path.legs[0].motion.move : vec(0, 0);
    return hm_path_box(&path, state->cores[slot].shape);
}

/* Writes a fast body's proxy, and returns false if its path is long and could not be listed. */
static inline bool enlarge_proxy(hm_world *world, const hm_ccd_state *ccd, hm_proxy_move *proxy,
                                 hm_error *error) {
    const hm_body_core *core = &world->state.cores[ccd->slot];
    bool straight = path_is_straight(ccd, &core->pose);
    hm_vec move = vec_sub(pose_origin(&core->pose), pose_origin(&ccd->start));
    if (body_is_empty(core) || (straight && vec_equal(move, vec(0, 0)))) {
        *proxy = proxy_of_body(&world->state, ccd->slot);
        return true;
    }
    hm_aabb end = pose_box(&core->pose, core->shape->box);
    hm_aabb rest = straight ? (hm_aabb){vec_sub(end.min, move), vec_sub(end.max, move)}
                            : box_of_bent_path(&world->state, ccd->slot, &move);
    hm_fbox box = fbox_around(aabb_union(end, rest));
    if (path_is_long(world, ccd->slot, aabb_size(end), move)) {
        *proxy = proxy_of_body(&world->state, ccd->slot);
        return hm_add_long_path(world, ccd->slot, box, error);
    }
    *proxy = (hm_proxy_move){.box = box, .proxy = ccd->slot};
    return true;
}

bool hm_enlarge_fast_proxies(hm_world *world, hm_error *error) {
    const hm_world_state *state = &world->state;
    for (size_t i = 0; i < state->ccd_count;) {
        hm_proxy_move moves[FAST_PROXY_BATCH];
        size_t count = 0;
        for (; i < state->ccd_count && count < FAST_PROXY_BATCH; i++) {
            if (i + FAST_BODY_PREFETCH < state->ccd_count) {
                prefetch_body(state->cores, state->tags,
                              state->ccd_states[i + FAST_BODY_PREFETCH].slot);
            }
            if (!enlarge_proxy(world, &state->ccd_states[i], &moves[count++], error)) {
                return false;
            }
        }
        hm_broadphase_move(world->broadphase, moves, count);
    }
    return true;
}

/* A point that stops on a segment only touches it, and so it does as it goes on: it would cross in
 * two frames without a hit in either. So the arrival counts if a longer move would have hit, and
 * going on from there would not. */
static bool arrives_on_a_line(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit) {
    hm_vec overrun = vec_scale(move, LINE_OVERRUN);
    hm_pose end = pose_moved(a.pose, move);
    hm_placed arrived = placed(a.shape, &end);
    if (!hm_pair_intersects(arrived, b) || hm_pair_sweep(arrived, overrun, b, hit) ||
        !hm_pair_sweep(a, vec_add(move, overrun), b, hit)) {
        return false;
    }
    hit->time = 1;
    return true;
}

static inline bool sweep_straight(hm_placed a, hm_vec move_a, hm_placed b, hm_vec move_b,
                                  hm_hit *hit) {
    hm_vec move = vec_sub(move_a, move_b);
    if (!hm_pair_sweep(a, move, b, hit) &&
        !(a.shape->has_thin && b.shape->has_thin && arrives_on_a_line(a, move, b, hit))) {
        return false;
    }
    hit->point = vec_along(hit->point, move_b, hit->time);
    return true;
}

static bool sweep_legs(const hm_shape *shape_a, const hm_path_leg *a, const hm_shape *shape_b,
                       const hm_path_leg *b, hm_hit *hit) {
    if (a->motion.turn != 0 || b->motion.turn != 0) {
        return hm_sweep_turning(shape_a, &a->start, &a->motion, shape_b, &b->start, &b->motion,
                                CCD_ROTATION_TOLERANCE, hit, NULL);
    }
    return sweep_straight(placed(shape_a, &a->start), a->motion.move, placed(shape_b, &b->start),
                          b->motion.move, hit);
}

/* Sweeps each span of time in which both bodies stay on one leg. */
static bool sweep_leg_by_leg(const hm_shape *shape_a, const hm_path *a, const hm_shape *shape_b,
                             const hm_path *b, hm_hit *hit) {
    uint32_t i = 0;
    uint32_t j = 0;
    for (double from = 0; from < 1;) {
        while (a->legs[i].end_time <= from) {
            i++;
        }
        while (b->legs[j].end_time <= from) {
            j++;
        }
        double to = min_of(a->legs[i].end_time, b->legs[j].end_time);
        hm_path_leg part_a = hm_path_between(a, i, from, to);
        hm_path_leg part_b = hm_path_between(b, j, from, to);
        if (sweep_legs(shape_a, &part_a, shape_b, &part_b, hit)) {
            hit->time = min_of(from + (to - from) * hit->time, to);
            return true;
        }
        from = to;
    }
    return false;
}

static HM_NOINLINE bool sweep_bent_paths(const hm_world_state *state, uint32_t a, uint32_t b,
                                         hm_hit *hit) {
    hm_path path_a;
    hm_path path_b;
    hm_path_of_body(state, a, &path_a);
    hm_path_of_body(state, b, &path_b);
    if (!path_a.moves && !path_b.moves) {
        return false;
    }
    const hm_shape *shape_a = state->cores[a].shape;
    const hm_shape *shape_b = state->cores[b].shape;
    return path_a.count == 1 && path_b.count == 1
               ? sweep_legs(shape_a, path_a.legs, shape_b, path_b.legs, hit)
               : sweep_leg_by_leg(shape_a, &path_a, shape_b, &path_b, hit);
}

bool hm_sweep_bodies(const hm_world_state *state, uint32_t a, uint32_t b, hm_hit *hit) {
    const hm_shape *shape_a = state->cores[a].shape;
    const hm_shape *shape_b = state->cores[b].shape;
    const hm_pose *start_a = straight_path_start(state, a);
    const hm_pose *start_b = straight_path_start(state, b);
    if (!start_a || !start_b) {
        return hm_paths_may_meet(state, a, b) && sweep_bent_paths(state, a, b, hit);
    }
    hm_vec move_a = vec_sub(pose_origin(&state->cores[a].pose), pose_origin(start_a));
    hm_vec move_b = vec_sub(pose_origin(&state->cores[b].pose), pose_origin(start_b));
    return !(vec_equal(move_a, vec(0, 0)) && vec_equal(move_b, vec(0, 0))) &&
           sweep_straight(placed(shape_a, start_a), move_a, placed(shape_b, start_b), move_b, hit);
}

/* Returns the member. It turns about the same point as its body does. */
static const hm_shape *path_of_member(const hm_world_state *state, uint32_t slot, int32_t index,
                                      hm_path *path) {
    hm_path_of_body(state, slot, path);
    if (index == HM_NO_MEMBER) {
        return state->cores[slot].shape;
    }
    hm_pose within;
    hm_pose to_member = identity_pose;
    const hm_shape *member = hm_shape_member(state->cores[slot].shape, index, &within, NULL);
    hm_pose_invert(&within, &to_member);
    for (hm_path_leg *leg = path->legs; leg < path->legs + path->count; leg++) {
        leg->start = pose_compose(&leg->start, &within);
        leg->motion.pivot = pose_point(&to_member, leg->motion.pivot);
    }
    return member;
}

bool hm_sweep_members(const hm_world_state *state, uint32_t a, int32_t member_a, uint32_t b,
                      int32_t member_b, hm_hit *hit) {
    hm_path path_a;
    hm_path path_b;
    const hm_shape *shape_a = path_of_member(state, a, member_a, &path_a);
    const hm_shape *shape_b = path_of_member(state, b, member_b, &path_b);
    return (path_a.moves || path_b.moves) &&
           sweep_leg_by_leg(shape_a, &path_a, shape_b, &path_b, hit);
}
