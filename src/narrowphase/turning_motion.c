#include "narrowphase/turning_motion.h"

#define WINDOW_CLEARANCE (2 * HM_TOUCH)
#define MOST_ADVANCES 32
/* A window is tight enough once its error is within this part of the smaller OBB's radius. */
#define WINDOW_PRECISION 0.25

/* From the centre to the furthest corner, without its rounding. */
static inline double obb_radius(const hm_obb *obb) {
    return sqrt(vec_dot(obb->halves[0], obb->halves[0]) + vec_dot(obb->halves[1], obb->halves[1]) +
                2 * fabs(vec_dot(obb->halves[0], obb->halves[1])));
}

double hm_arm_length(const hm_turning_body *body, const hm_obb *obb) {
    return vec_length(vec_sub(obb->centre, body->pivot)) + obb_radius(obb);
}

double hm_fastest_speed(const hm_turning_body bodies[2], double arm_a, double arm_b) {
    return vec_length(vec_sub(bodies[0].move, bodies[1].move)) + fabs(bodies[0].turn) * arm_a +
           fabs(bodies[1].turn) * arm_b;
}

hm_motion_bounds hm_bounds_seen_from(const hm_turning_body *viewer, const hm_turning_body *other,
                                     double arm) {
    double travel = vec_length(vec_sub(viewer->move, other->move));
    double apart = vec_length(vec_sub(viewer->pivot, other->pivot)) + travel;
    double own = fabs(viewer->turn);
    double relative = fabs(viewer->turn - other->turn);
    return (hm_motion_bounds){travel + own * apart + relative * arm,
                              own * (own * apart + 2 * travel) + relative * relative * arm};
}

/* A gap is the same from every point of view, so the slowest of them bounds it. */
double hm_closing_speed(const hm_turning_body bodies[2], double arm_a, double arm_b) {
    return min_of(hm_fastest_speed(bodies, arm_a, arm_b),
                  min_of(hm_bounds_seen_from(&bodies[0], &bodies[1], arm_b).speed,
                         hm_bounds_seen_from(&bodies[1], &bodies[0], arm_a).speed));
}

static hm_obb obb_at(const hm_turning_body *body, const hm_obb *obb, double time) {
    hm_pose turn = turn_at(body, time);
    return (hm_obb){pose_point(&turn, obb->centre),
                    {pose_vector(&turn, obb->halves[0]), pose_vector(&turn, obb->halves[1])},
                    {pose_vector(&turn, obb->normals[0]), pose_vector(&turn, obb->normals[1])},
                    obb->radius};
}

/* Two OBBs from some moment on, as if they kept their orientations and velocities. They grow at a
 * rate that covers the error of that. */
typedef struct {
    const hm_obb *a, *b;
    hm_vec velocity; /* of a against b */
    double growth;
    hm_time_window window; /* measured from that moment */
    double gap;            /* a lower bound, at that moment */
} linear_motion;

HM_ALWAYS_INLINE void add_motion(linear_motion *linear, const hm_turning_body *body,
                                 const hm_obb *obb, double radius, hm_time_window times,
                                 double sign) {
    hm_vec arm = vec_sub(obb->centre, vec_along(body->pivot, body->move, times.enter));
    double turn = fabs(body->turn);
    /* The centre leaves its tangent by at most half the square of the angle, times the arm. */
    double curving = min_of(turn * (times.exit - times.enter) / 2, 2) * (fabs(arm.x) + fabs(arm.y));
    linear->velocity =
        vec_along(linear->velocity, vec_along(body->move, vec_turn_left(arm), body->turn), sign);
    linear->growth += turn * (radius + curving);
}

/* Narrows the window to when the OBBs are not separated along a unit axis. */
HM_ALWAYS_INLINE void clip_to_axis(linear_motion *linear, hm_vec axis) {
    const double least_rate = 1e-200;
    double ahead = vec_dot(vec_sub(linear->b->centre, linear->a->centre), axis);
    double speed = ahead < 0 ? -vec_dot(linear->velocity, axis) : vec_dot(linear->velocity, axis);
    double width =
        obb_half_width(linear->a, axis) + obb_half_width(linear->b, axis) + WINDOW_CLEARANCE;
    double gap = fabs(ahead) - width;
    double enter = gap / max_of(speed + linear->growth, least_rate);
    /* Either they move apart, or a passes right through b, if that is faster than they grow. */
    double to_go = speed < 0 ? -gap : fabs(ahead) + width;
    double exit = fabs(speed) > linear->growth ? to_go / (fabs(speed) - linear->growth) : HM_FAR;
    linear->gap = max_of(linear->gap, gap);
    linear->window.enter = max_of(linear->window.enter, enter);
    linear->window.exit = min_of(linear->window.exit, exit);
}

HM_ALWAYS_INLINE linear_motion linearise(const hm_turning_body bodies[2], const hm_obb *a,
                                         const hm_obb *b, const double radii[2],
                                         hm_time_window times) {
    linear_motion linear = {.a = a, .b = b, .window = {0, times.exit - times.enter}};
    add_motion(&linear, &bodies[0], a, radii[0], times, 1);
    add_motion(&linear, &bodies[1], b, radii[1], times, -1);
    for (int i = 0; i < 2; i++) {
        clip_to_axis(&linear, a->normals[i]);
        clip_to_axis(&linear, b->normals[i]);
    }
    /* The sides' normals do not separate rounded corners. */
    if (a->radius > 0 || b->radius > 0) {
        clip_to_axis(&linear, vec_unit(vec_sub(b->centre, a->centre)));
        clip_to_axis(&linear, vec_turn_left(vec_unit(linear.velocity)));
    }
    return linear;
}

/* Conservative advancement, by a swept separating-axis test. For a small turn the first test is
 * tight enough, and it needs no trigonometry. */
hm_time_window hm_turning_window(const hm_turning_body bodies[2], const hm_obb *a, const hm_obb *b,
                                 double limit) {
    const double radii[2] = {obb_radius(a), obb_radius(b)};
    double precision = WINDOW_PRECISION * min_of(radii[0] + a->radius, radii[1] + b->radius);
    hm_time_window window = {0, limit};
    hm_obb moved[2];
    const hm_obb *now_a = a;
    const hm_obb *now_b = b;
    for (int advances = 0;; advances++) {
        linear_motion linear = linearise(bodies, now_a, now_b, radii, window);
        double now = window.enter;
        window.enter = now + linear.window.enter;
        window.exit = min_of(window.exit, now + linear.window.exit);
        if (linear.window.enter > linear.window.exit) {
            return (hm_time_window){HM_FAR, 0};
        }
        if (linear.growth * linear.window.enter <= precision || advances == MOST_ADVANCES) {
            return window;
        }
        /* Bodies that turn together close far more slowly than the growth allows for. */
        double closing =
            hm_closing_speed(bodies, hm_arm_length(&bodies[0], a), hm_arm_length(&bodies[1], b));
        window.enter = max_of(window.enter, now + linear.gap / (closing + 1e-200));
        if (window.enter > window.exit) {
            return (hm_time_window){HM_FAR, 0};
        }
        moved[0] = obb_at(&bodies[0], a, window.enter);
        moved[1] = obb_at(&bodies[1], b, window.enter);
        now_a = &moved[0];
        now_b = &moved[1];
    }
}
