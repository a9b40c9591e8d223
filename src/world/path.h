/* The path that a body took since the last update: a chain of steady motions. */
#ifndef HM_WORLD_PATH_H
#define HM_WORLD_PATH_H

#include "world/state.h"

typedef struct {
    hm_pose start;
    hm_motion motion;
    double end_time; /* as a fraction of the frame */
} hm_path_leg;

typedef struct {
    hm_path_leg legs[HM_MOST_WAYPOINTS + 1];
    uint32_t count; /* at least 1 */
    bool moves;
} hm_path;

static inline bool same_linear_part(const hm_pose *a, const hm_pose *b) {
    return a->a == b->a && a->b == b->b && a->c == b->c && a->d == b->d;
}

/* The usual case, which needs no hm_path: a body came to its pose in one line, with no turn. */
static inline bool path_is_straight(const hm_ccd_state *ccd, const hm_pose *pose) {
    return ccd->waypoints_index == HM_NO_INDEX && same_linear_part(&ccd->start, pose);
}

/* Where a body's path starts, or NULL unless it is straight. */
static inline const hm_pose *straight_path_start(const hm_world_state *state, uint32_t slot) {
    const hm_pose *pose = &state->cores[slot].pose;
    if (!(state->tags[slot].flags & HM_BODY_FAST)) {
        return pose;
    }
    const hm_ccd_state *ccd = &state->ccd_states[state->links[slot].ccd_index];
    return path_is_straight(ccd, pose) ? &ccd->start : NULL;
}

/* A quick test, before paths with turns are worked out. False if two bodies certainly stay apart.
 */
bool hm_paths_may_meet(const hm_world_state *state, uint32_t a, uint32_t b);

/* A body that is not fast stands at its current pose all the way. */
void hm_path_of_body(const hm_world_state *state, uint32_t slot, hm_path *path);
/* The part of one leg between two times within it. */
hm_path_leg hm_path_between(const hm_path *path, uint32_t leg, double from, double to);
/* A box that holds the shape all through the leg's rotation, before its translation. */
hm_aabb hm_leg_start_box(const hm_path_leg *leg, const hm_shape *shape);
/* A box that holds the shape all along the path. */
hm_aabb hm_path_box(const hm_path *path, const hm_shape *shape);

#endif
