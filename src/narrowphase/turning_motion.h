/* Bounds on the motion of two shapes that turn as they move, over times from 0 to 1. */
#ifndef HM_NARROWPHASE_TURNING_MOTION_H
#define HM_NARROWPHASE_TURNING_MOTION_H

#include "narrowphase/node.h"

/* A motion in local coordinates, with its pivot placed. */
typedef struct {
    hm_vec pivot, move;
    double turn;
} hm_turning_body;

/* The most that one body's points can do, as seen from the other. */
typedef struct {
    double speed;
    double acceleration;
} hm_motion_bounds;

/* Empty if `enter` is after `exit`. */
typedef struct {
    double enter, exit;
} hm_time_window;

/* The rigid transform that the body has undergone by `time`. */
static inline hm_pose turn_at(const hm_turning_body *body, double time) {
    hm_vec at = vec_along(body->pivot, body->move, time);
    if (body->turn == 0 || time == 0) {
        return pose_moved(&identity_pose, vec_sub(at, body->pivot));
    }
    return hm_pose_make(at.x, at.y, body->turn * time, 1, 1, body->pivot.x, body->pivot.y);
}

/* The greatest distance from the pivot to the OBB, without its rounding, which a turn leaves alone.
 */
double hm_arm_length(const hm_turning_body *body, const hm_obb *obb);
/* Each takes the arm lengths of the points in question. The first bounds the speed of one body's
 * points against the other's, and the second the rate at which the gap between them shrinks. */
double hm_fastest_speed(const hm_turning_body bodies[2], double arm_a, double arm_b);
double hm_closing_speed(const hm_turning_body bodies[2], double arm_a, double arm_b);
hm_motion_bounds hm_bounds_seen_from(const hm_turning_body *viewer, const hm_turning_body *other,
                                     double arm);

/* A window that holds every time up to `limit` at which two OBBs come within 2 HM_TOUCH. */
hm_time_window hm_turning_window(const hm_turning_body bodies[2], const hm_obb *a, const hm_obb *b,
                                 double limit);

#endif
