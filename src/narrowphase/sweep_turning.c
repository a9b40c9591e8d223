/* The first impact of two shapes that turn as they move. A stretch of time is free for two pieces
 * if an axis that turns with either parts them at both its ends, by more than their paths can bend
 * in between. A stretch that cannot be shown free is halved. */
#include "base/error.h"
#include "convex/facing.h"
#include "convex/minkowski.h"
#include "narrowphase/checks.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/sweep.h"
#include "narrowphase/traversal.h"

/* Enormous pieces that graze all the way could need more. They stop where these run out, which is
 * early but never late. */
#define MOST_HALVINGS 65536
/* How far a path may be from the straight one that stands in for it. */
#define MOST_STRAY (HM_TOUCH / 20)

/* A motion in local coordinates, with its pivot placed. */
typedef struct {
    hm_vec pivot, move;
    double turn;
} turning_body;

typedef struct {
    hm_traversal traversal;
    hm_placed shapes[2];
    turning_body bodies[2];
    double tolerance;
    bool found;
    hm_hit hit;
} turning_search;

/* The most that one body's points can do, as seen from the other. */
typedef struct {
    double speed;
    double bend; /* as an acceleration */
} turning_bounds;

typedef struct {
    turning_search *search;
    const hm_piece *pieces[2];
    turning_bounds seen_from[2];
    double closing;   /* how fast the gap can shrink */
    double speed;     /* of the fastest point, which the tolerance is measured by */
    double least_gap; /* that counts as free */
    double tolerance;
    int32_t halvings_left;
    double stop; /* the time that the search found */
} turning_pair;

/* The two pieces at one time. */
typedef struct {
    double time;
    hm_pose turns[2];
    double gap;
    hm_vec normal;
} turning_moment;

static hm_pose turn_at(const turning_body *body, double time) {
    hm_vec at = vec_along(body->pivot, body->move, time);
    return hm_pose_make(at.x, at.y, body->turn * time, 1, 1, body->pivot.x, body->pivot.y);
}

/* The inverse of a pose that only turns, for directions. */
static hm_vec unturned(const hm_pose *turn, hm_vec v) {
    return vec(turn->a * v.x + turn->b * v.y, turn->c * v.x + turn->d * v.y);
}

/* Without its rounding, which turning does not move. */
static double obb_radius(const hm_obb *obb) {
    return max_of(vec_length(vec_add(obb->halves[0], obb->halves[1])),
                  vec_length(vec_sub(obb->halves[0], obb->halves[1])));
}

static double arm_length(const turning_body *body, const hm_obb *obb) {
    return vec_length(vec_sub(obb->centre, body->pivot)) + obb_radius(obb);
}

static double fastest_speed(const turning_body bodies[2], double arm_a, double arm_b) {
    return vec_length(vec_sub(bodies[0].move, bodies[1].move)) + fabs(bodies[0].turn) * arm_a +
           fabs(bodies[1].turn) * arm_b;
}

static turning_bounds bounds_seen_from(const turning_body *viewer, const turning_body *other,
                                       double arm) {
    double travel = vec_length(vec_sub(viewer->move, other->move));
    double apart = vec_length(vec_sub(viewer->pivot, other->pivot)) + travel;
    double own = fabs(viewer->turn);
    double relative = fabs(viewer->turn - other->turn);
    return (turning_bounds){travel + own * apart + relative * arm,
                            own * (own * apart + 2 * travel) + relative * relative * arm};
}

/* A gap is the same from every point of view, so the slowest of them bounds it. */
static double closing_speed(const turning_body bodies[2], double arm_a, double arm_b) {
    return min_of(fastest_speed(bodies, arm_a, arm_b),
                  min_of(bounds_seen_from(&bodies[0], &bodies[1], arm_b).speed,
                         bounds_seen_from(&bodies[1], &bodies[0], arm_a).speed));
}

static hm_obb obb_at(const turning_body *body, const hm_obb *obb, double time) {
    hm_pose turn = turn_at(body, time);
    return (hm_obb){pose_point(&turn, obb->centre),
                    {pose_vector(&turn, obb->halves[0]), pose_vector(&turn, obb->halves[1])},
                    {pose_vector(&turn, obb->normals[0]), pose_vector(&turn, obb->normals[1])},
                    obb->radius};
}

/* Advances while the OBBs are sure to stay apart. */
static double score_turning(hm_traversal *traversal, const hm_obb *a, const hm_obb *b) {
    const turning_search *search = (const turning_search *)traversal;
    hm_traversal unlimited = {.limit = HM_FAR};
    double speed = closing_speed(search->bodies, arm_length(&search->bodies[0], a),
                                 arm_length(&search->bodies[1], b)) +
                   1e-200;
    double close_enough = min_of(obb_radius(a), obb_radius(b)) / 8;
    double time = 0;
    for (int step = 0; step < 32 && time <= traversal->limit; step++) {
        hm_obb at_a = obb_at(&search->bodies[0], a, time);
        hm_obb at_b = obb_at(&search->bodies[1], b, time);
        double gap = hm_score_gap(&unlimited, &at_a, &at_b) - 2 * HM_TOUCH;
        time += max_of(gap, 0) / speed;
        if (gap <= close_enough) {
            break;
        }
    }
    return time;
}

static turning_moment moment_at(const turning_pair *pair, double time, hm_convex convexes[2]) {
    turning_moment moment = {.time = time};
    for (int i = 0; i < 2; i++) {
        moment.turns[i] = turn_at(&pair->search->bodies[i], time);
        hm_convex_place(&pair->pieces[i]->convex, &moment.turns[i], &convexes[i]);
    }
    moment.gap = hm_convex_gap(&convexes[0], &convexes[1], &moment.normal);
    return moment;
}

static HM_NOINLINE turning_moment measure_moment(const turning_pair *pair, double time) {
    hm_convex convexes[2];
    return moment_at(pair, time, convexes);
}

static double gap_along_axis(const turning_pair *pair, const turning_moment *moment, hm_vec axis) {
    hm_vec on[2];
    for (int i = 0; i < 2; i++) {
        hm_vec direction = unturned(&moment->turns[i], i ? axis : vec_negate(axis));
        on[i] =
            pose_point(&moment->turns[i], hm_convex_support(&pair->pieces[i]->convex, direction));
    }
    return vec_dot(vec_sub(on[0], on[1]), axis);
}

static bool stretch_is_free(const turning_pair *pair, const turning_moment *from,
                            const turning_moment *to) {
    double span = to->time - from->time;
    if (from->gap + to->gap - pair->closing * span >= 2 * max_of(pair->least_gap, HM_TOUCH)) {
        return true;
    }
    for (int i = 0; i < 4; i++) {
        double needed = pair->least_gap + pair->seen_from[i % 2].bend * span * span / 8;
        const turning_moment *source = i < 2 ? from : to;
        const turning_moment *other = i < 2 ? to : from;
        hm_vec held = unturned(&source->turns[i % 2], source->normal);
        if (source->gap >= needed &&
            gap_along_axis(pair, other, pose_vector(&other->turns[i % 2], held)) >= needed) {
            return true;
        }
    }
    return false;
}

static HM_NOINLINE void record_turning_hit(const turning_pair *pair, double time) {
    turning_search *search = pair->search;
    hm_convex convexes[2];
    hm_vec on_a;
    turning_moment moment = moment_at(pair, time, convexes);
    search->found = true;
    search->traversal.limit = time;
    search->hit = (hm_hit){.time = time,
                           .normal = moment.normal,
                           .member_a = pair->pieces[0]->origin.member,
                           .member_b = pair->pieces[1]->origin.member};
    hm_convex_nearest(&convexes[0], &convexes[1], moment.normal, &on_a, &search->hit.point);
}

/* True once it has found the pair's first impact. */
static bool search_stretch(turning_pair *pair, const turning_moment *from, const turning_moment *to,
                           int depth) {
    if (stretch_is_free(pair, from, to)) {
        return false;
    }
    double travel = pair->speed * (to->time - from->time);
    /* Half the tolerance, as the overlap begins a little before it is deep enough to count. */
    bool ends_inside = to->gap < pair->least_gap && travel <= pair->tolerance / 2;
    if (ends_inside || travel <= HM_TOUCH / 10 || depth == 0 || --pair->halvings_left < 0) {
        pair->stop = from->time;
        return true;
    }
    turning_moment middle = measure_moment(pair, (from->time + to->time) / 2);
    return search_stretch(pair, from, &middle, depth - 1) ||
           search_stretch(pair, &middle, to, depth - 1);
}

/* Where one body has turned to, as seen from the other's start. */
static hm_pose turn_seen_from_other(const turning_search *search, int body, double time) {
    hm_pose own = turn_at(&search->bodies[body], time);
    hm_pose other = turn_at(&search->bodies[!body], time);
    hm_pose back = {other.a, other.c, other.b, other.d, 0, 0};
    own = pose_moved(&own, vec_negate(pose_origin(&other)));
    return pose_compose(&back, &own);
}

/* A point or segment can get into a seam, or through a pinch, without entering any piece. So from
 * where it comes near one, it is swept straight for as long as that stays true to its path. */
static HM_NOINLINE void sweep_into_seam(turning_pair pair, int thin, const hm_piece *piece) {
    turning_search *search = pair.search;
    pair.pieces[thin] = piece;
    pair.least_gap = pair.tolerance = 4 * HM_TOUCH;
    pair.halvings_left = MOST_HALVINGS;
    pair.stop = 0;
    turning_moment start = measure_moment(&pair, 0);
    turning_moment end = measure_moment(&pair, search->traversal.limit);
    if (start.gap > pair.least_gap && !search_stretch(&pair, &start, &end, 64)) {
        return;
    }
    hm_vec corner = piece->convex.corners[0];
    double span =
        min_of(sqrt(8 * MOST_STRAY / (pair.seen_from[!thin].bend + 1e-200)), 1 - pair.stop);
    hm_pose from = turn_seen_from_other(search, thin, pair.stop);
    hm_pose to = turn_seen_from_other(search, thin, pair.stop + span);
    hm_vec move = vec_sub(pose_point(&to, corner), pose_point(&from, corner));
    hm_shape needle;
    hm_hit hit;
    hm_shape_init_convex(&needle, &piece->convex, HM_KIND_SEGMENT);
    if (!hm_sweep_apart(placed(&needle, &from), move, search->shapes[!thin], &hit)) {
        return;
    }
    double time = pair.stop + hit.time * span;
    if (!search->found || time < search->hit.time) {
        hm_pose turn = turn_at(&search->bodies[!thin], time);
        hit.time = search->traversal.limit = time;
        hit.point = pose_point(&turn, hit.point);
        hit.normal = pose_vector(&turn, hit.normal);
        hit.member_a = piece->origin.member;
        search->hit = thin ? hit_mirrored(&hit, vec(0, 0)) : hit;
        search->found = true;
    }
}

/* A segment that swings can get into a seam only with an end. */
static void sweep_thin_into_seams(const turning_pair *pair, int thin) {
    const turning_body *bodies = pair->search->bodies;
    const hm_piece *piece = pair->pieces[thin];
    const hm_vec *ends = piece->convex.corners;
    double length = vec_length(vec_sub(ends[piece->convex.count - 1], ends[0]));
    if (fabs(bodies[0].turn - bodies[1].turn) * length <= MOST_STRAY) {
        sweep_into_seam(*pair, thin, piece);
        return;
    }
    for (int i = 0; i < 2; i++) {
        hm_piece tip = {{.count = 1, .corners = {ends[i]}}, piece->origin};
        sweep_into_seam(*pair, thin, &tip);
    }
}

static void sweep_turning_pieces(hm_traversal *traversal, const hm_piece *a, const hm_piece *b) {
    turning_search *search = (turning_search *)traversal;
    const turning_body *bodies = search->bodies;
    hm_obb obb_a = hm_obb_of_convex(&a->convex);
    hm_obb obb_b = hm_obb_of_convex(&b->convex);
    double arm_a = arm_length(&bodies[0], &obb_a);
    double arm_b = arm_length(&bodies[1], &obb_b);
    turning_pair pair = {.search = search,
                         .pieces = {a, b},
                         .seen_from = {bounds_seen_from(&bodies[0], &bodies[1], arm_b),
                                       bounds_seen_from(&bodies[1], &bodies[0], arm_a)},
                         .closing = closing_speed(bodies, arm_a, arm_b),
                         .speed = fastest_speed(bodies, arm_a + obb_a.radius, arm_b + obb_b.radius),
                         .tolerance = search->tolerance,
                         .halvings_left = MOST_HALVINGS};
    turning_moment start = measure_moment(&pair, 0);
    turning_moment end = measure_moment(&pair, traversal->limit);
    /* A point can cross a segment without ever being inside it, so for those a touch must stop. */
    bool both_thin = convex_is_thin(&a->convex) && convex_is_thin(&b->convex);
    pair.least_gap = both_thin && start.gap > HM_TOUCH ? HM_TOUCH / 2
                                                       : min_of(-HM_SWEEP_DEPTH, start.gap - 1e-9);
    if (search_stretch(&pair, &start, &end, 64)) {
        record_turning_hit(&pair, pair.stop);
    }
    for (int i = 0; i < 2 && traversal->limit > 0; i++) {
        if (convex_is_thin(&pair.pieces[i]->convex) &&
            search->shapes[!i].shape->form != FORM_CONVEX) {
            sweep_thin_into_seams(&pair, i);
        }
    }
    if (search->found && search->hit.time == 0) {
        traversal_stop(traversal);
    }
}

static bool read_motion(const hm_motion *given, const char *name, hm_motion *motion,
                        hm_error *error) {
    hm_error cause;
    *motion = given ? *given : (hm_motion){{0, 0}, 0, {0, 0}};
    return (hm_check_point(motion->move, "move", &cause) &&
            hm_check_number(motion->turn, HM_MAX_TURN, "turn", &cause) &&
            hm_check_point(motion->pivot, "pivot", &cause)) ||
           hm_fail(error, cause.code, "%s.%s", name, cause.message);
}

bool hm_sweep_turning(const hm_shape *a, const hm_pose *at_a, const hm_motion *motion_a,
                      const hm_shape *b, const hm_pose *at_b, const hm_motion *motion_b,
                      double tolerance, hm_hit *hit, hm_error *error) {
    hm_motion motions[2];
    if (!hm_check_pair(a, at_a, b, at_b, error) ||
        !read_motion(motion_a, "motion_a", &motions[0], error) ||
        !read_motion(motion_b, "motion_b", &motions[1], error) ||
        !hm_check_length(tolerance, "tolerance", error) || !hm_check_given(hit, "hit", error)) {
        return false;
    }
    if (tolerance == 0) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "tolerance is 0, and must be above that");
    }
    if (motions[0].turn == 0 && motions[1].turn == 0) {
        return hm_sweep(a, at_a, motions[0].move, b, at_b, motions[1].move, hit, error);
    }
    clear_error(error);
    if (hm_hit_at_start(placed(a, at_a), placed(b, at_b), hit)) {
        return true;
    }
    hm_local_pair pair;
    hm_pair_localise(&pair, placed(a, at_a), placed(b, at_b));
    turning_search search = {.traversal = {score_turning, sweep_turning_pieces, 1},
                             .shapes = {pair.a, pair.b},
                             .tolerance = tolerance};
    for (int i = 0; i < 2; i++) {
        search.bodies[i] = (turning_body){pose_point(&pair.poses[i], motions[i].pivot),
                                          motions[i].move, motions[i].turn};
    }
    /* Any pivot will do for a body that does not turn, and the other's gives the tightest bounds.
     */
    for (int i = 0; i < 2; i++) {
        if (motions[i].turn == 0) {
            search.bodies[i].pivot = search.bodies[!i].pivot;
        }
    }
    hm_traverse_pair(&search.traversal, pair.a, pair.b);
    *hit = search.hit;
    hit->point = search.found ? vec_add(hit->point, pair.origin) : hit->point;
    return search.found;
}
