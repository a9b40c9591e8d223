/* A ray is stopped where two others, a hair to its left and right, are inside the shape at once.
 * That one rule lets it slide along a side and graze a corner, and stops it at a seam and where two
 * squares share only a corner. Nearly always the left one settles it alone, by missing or by
 * entering a side well away from the side's ends. */
#include "narrowphase/grid_ray.h"

#include "narrowphase/grid_space.h"
#include "narrowphase/ray_entry.h"

/* How far to each side the two run, as |x| + |y|. It is no round number, to keep off grid lines. */
#define RAY_HAIR (0.813 * HM_TOUCH)
/* These are in hairs. How far behind its start a ray looks for the side that it rests on; how far
 * from a side's ends is well away; and how far apart the two may pass through corners that touch,
 * which they do at different times if those lean. */
#define RAY_LOOK_BACK 8
#define RAY_WELL_AWAY 32
#define RAY_SIMULTANEOUS 12
#define RAY_MOST_TURNS 64

typedef struct {
    const hm_placed *ground;
    hm_vec from, move, aside; /* in the ground's own space */
    double hair;              /* the time that it takes to travel one */
} paired_ray;

/* `side` is 1 or -1. The last hair of the move is free, since ending in a touch is. */
HM_ALWAYS_INLINE fast_answer side_ray_entry(const paired_ray *ray, double side, double start,
                                            hm_ray_entry *entry) {
    hm_ray_span span = {vec_along(ray->from, ray->aside, side), ray->move, start, 1 - ray->hair};
    fast_answer answer =
        hm_ray_entry_into(ray->ground->shape, ray->ground->skip_one_way, &span, entry);
    /* A side at the very start may be a seam, with only rounding to say that the ray came in. */
    if (answer == FAST_YES && entry->time < start + ray->hair / 8) {
        entry->crossed = false;
    }
    return answer;
}

/* Whether the other side's ray is sure to cross the same side. */
HM_ALWAYS_INLINE bool entry_is_clear_cut(const paired_ray *ray, const hm_ray_entry *entry) {
    if (!entry->crossed) {
        return false;
    }
    double first = vec_cross(ray->move, vec_sub(entry->side[0], ray->from));
    double second = vec_cross(ray->move, vec_sub(entry->side[1], ray->from));
    double margin = RAY_WELL_AWAY * fabs(vec_cross(ray->move, ray->aside));
    return first * second < 0 && min_of(fabs(first), fabs(second)) > margin &&
           (entry->time + ray->hair - 1) * vec_dot(entry->normal, ray->move) >
               2 * fabs(vec_dot(entry->normal, ray->aside));
}

/* For a ray with both sides inside at about its start. Unless they stay inside, it may be leaving a
 * place where corners touch, which is free. Gives the side that it rests on. */
static fast_answer confirm_entry_at_start(const paired_ray *ray, hm_ray_entry *entry) {
    for (int side = -1; side <= 1 && !entry->crossed; side += 2) {
        if (side_ray_entry(ray, side, -RAY_LOOK_BACK * ray->hair, entry) != FAST_YES) {
            return FAST_DECLINED;
        }
    }
    hm_ray_entry ahead;
    for (int side = -1; side <= 1 && entry->crossed; side += 2) {
        if (side_ray_entry(ray, side, RAY_WELL_AWAY * ray->hair, &ahead) != FAST_YES ||
            ahead.crossed) {
            return FAST_DECLINED;
        }
    }
    return entry->crossed ? FAST_YES : FAST_DECLINED;
}

/* Whether the ray itself goes through the side that one of the two crossed. */
static bool ray_crosses_side(const paired_ray *ray, const hm_ray_entry *entry) {
    return entry->crossed && vec_cross(ray->move, vec_sub(entry->side[0], ray->from)) *
                                     vec_cross(ray->move, vec_sub(entry->side[1], ray->from)) <=
                                 0;
}

/* The two take turns, each going on from where the other entered, until both are inside. */
HM_NOINLINE static fast_answer find_joint_entry(const paired_ray *ray, hm_ray_entry *entry) {
    /* Nothing is ever inside a tile that is a segment. */
    if (ray->ground->shape->has_thin) {
        return FAST_DECLINED;
    }
    double slack = RAY_SIMULTANEOUS * ray->hair;
    bool starts_over = entry->time <= ray->hair;
    hm_ray_entry other = starts_over ? (hm_ray_entry){.time = ray->hair} : *entry;
    for (int turn = 0; turn < RAY_MOST_TURNS; turn++) {
        fast_answer answer =
            side_ray_entry(ray, turn & 1 ? 1 : -1, max_of(other.time - slack, ray->hair), entry);
        if (answer != FAST_YES || entry_is_clear_cut(ray, entry)) {
            return answer;
        }
        if (entry->time <= other.time + slack && (turn > 0 || !starts_over)) {
            /* In a concave corner, the ray would be inside by the time it reached the other side.
             */
            if (!entry->crossed ||
                (ray_crosses_side(ray, &other) && !ray_crosses_side(ray, entry))) {
                *entry = other;
            }
            return entry->crossed && entry->time > slack ? FAST_YES
                                                         : confirm_entry_at_start(ray, entry);
        }
        other = *entry;
    }
    return FAST_DECLINED;
}

fast_answer hm_grid_ray_after(hm_vec from, hm_vec move, double clear_time, const hm_placed *ground,
                              hm_hit *hit) {
    const hm_pose *pose = ground->pose;
    double length = fabs(move.x) + fabs(move.y);
    if (length < 2 * RAY_WELL_AWAY * RAY_HAIR || aabb_is_none(ground->shape->box)) {
        return FAST_DECLINED;
    }
    double hair = RAY_HAIR / length;
    paired_ray ray = {ground, vec_sub(from, pose_origin(pose)), move,
                      vec_scale(vec_turn_left(move), hair), hair};
    hm_vec touch = {HM_TOUCH, HM_TOUCH};
    bool only_moved = pose_only_moves(pose);
    if (!only_moved) {
        if (!touch_in_grid(pose, &touch)) {
            return FAST_DECLINED;
        }
        ray.from = vector_into_grid(pose, ray.from);
        ray.move = vector_into_grid(pose, ray.move);
        ray.aside = vector_into_grid(pose, ray.aside);
    }
    if (!touch_is_resolved(ground->shape, touch, aabb_with(ground->shape->box, ray.from))) {
        return FAST_DECLINED;
    }
    hm_ray_entry entry;
    fast_answer answer =
        side_ray_entry(&ray, 1, clear_time > 0 ? clear_time : -RAY_LOOK_BACK * hair, &entry);
    if (answer == FAST_YES && !entry_is_clear_cut(&ray, &entry)) {
        answer = find_joint_entry(&ray, &entry);
    }
    if (answer != FAST_YES) {
        return answer;
    }
    double time =
        vec_dot(entry.normal, vec_sub(entry.side[0], ray.from)) / vec_dot(entry.normal, ray.move);
    hm_vec normal = only_moved ? entry.normal : normal_into_world(pose, entry.normal);
    double start_depth = time * vec_dot(normal, move);
    double end_depth = start_depth - vec_dot(normal, move);
    if (start_depth > (ground->shape->has_thin ? -HM_TOUCH : SURELY_TOUCHING * HM_TOUCH) ||
        end_depth < RAY_HAIR / 2) {
        return FAST_DECLINED;
    }
    /* Between two sides that close in, the seam begins before the ray itself crosses either. */
    bool in_seam = time > entry.time + RAY_LOOK_BACK * hair && !entry_is_clear_cut(&ray, &entry);
    time = max_of(in_seam ? entry.time : time, 0);
    *hit = (hm_hit){time, vec_along(from, move, time), normal, HM_NO_MEMBER, entry.member, false};
    return FAST_YES;
}
