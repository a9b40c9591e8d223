/* The first impact of two shapes that turn as they move. A stretch of time is free for two pieces
 * if an axis that turns with either parts them at both its ends, by more than their paths can bend
 * in between. A stretch that cannot be shown free is split: at first just before the impact that
 * the secant method predicts, and then in half. */
#include "base/error.h"
#include "convex/facing.h"
#include "convex/minkowski.h"
#include "narrowphase/checks.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/sweep.h"
#include "narrowphase/traversal.h"
#include "narrowphase/turning_masks.h"

/* Enormous pieces that graze all the way could need more. They stop where these run out, which is
 * early but never late. */
#define MOST_HALVINGS 65536
/* The depth of the search: so many splits by the secant method, and then halvings. */
#define SECANT_DEPTH 8
#define HALVING_DEPTH 64
/* How far a path may be from the straight one that stands in for it. */
#define MOST_DEVIATION (HM_TOUCH / 20)

typedef struct {
    hm_traversal traversal;
    hm_placed shapes[2];
    hm_turning_body bodies[2];
    double tolerance;
    bool found;
    hm_hit hit;
} turning_search;

/* The two pieces at one time. The gap is costly, so it is measured only when it is needed. */
typedef struct {
    double time;
    hm_pose turns[2];
    bool measured;
    double gap;
    hm_vec normal;
} turning_moment;

typedef struct {
    turning_search *search;
    const hm_piece *pieces[2];
    hm_motion_bounds seen_from[2];
    double closing;   /* how fast the gap can shrink */
    double speed;     /* of the fastest point, which the tolerance is measured by */
    double least_gap; /* that counts as free */
    double tolerance;
    int32_t halvings_left;
    turning_moment stop; /* where the search found the impact */
} turning_pair;

/* The inverse of a pose that only turns, for directions. */
static hm_vec unturned(const hm_pose *turn, hm_vec v) {
    return vec(turn->a * v.x + turn->b * v.y, turn->c * v.x + turn->d * v.y);
}

static double score_turning(hm_traversal *traversal, const hm_obb *a, const hm_obb *b) {
    return hm_turning_window(((const turning_search *)traversal)->bodies, a, b, traversal->limit)
        .enter;
}

static turning_moment moment_at(const turning_pair *pair, double time) {
    const hm_turning_body *bodies = pair->search->bodies;
    return (turning_moment){.time = time,
                            .turns = {turn_at(&bodies[0], time), turn_at(&bodies[1], time)}};
}

static void place_pieces(const turning_pair *pair, const turning_moment *moment,
                         hm_convex convexes[2]) {
    for (int i = 0; i < 2; i++) {
        hm_convex_place(&pair->pieces[i]->convex, &moment->turns[i], &convexes[i]);
    }
}

static HM_NOINLINE double measure_gap(const turning_pair *pair, turning_moment *moment) {
    if (!moment->measured) {
        hm_convex convexes[2];
        place_pieces(pair, moment, convexes);
        moment->gap = hm_convex_gap(&convexes[0], &convexes[1], &moment->normal);
        moment->measured = true;
    }
    return moment->gap;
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

/* Whether the normal at a measured moment, turning with either body, parts the pieces all the way
 * to another. If not, `gaps` has the gap along it there, for each body that it may turn with. */
static bool normal_parts_stretch(const turning_pair *pair, const turning_moment *source,
                                 const turning_moment *other, double gaps[2]) {
    double span = other->time - source->time;
    for (int i = 0; i < 2; i++) {
        double needed = pair->least_gap + pair->seen_from[i].acceleration * span * span / 8;
        hm_vec held = unturned(&source->turns[i], source->normal);
        gaps[i] = gap_along_axis(pair, other, pose_vector(&other->turns[i], held));
        if (source->gap >= needed && gaps[i] >= needed) {
            return true;
        }
    }
    return false;
}

/* How far into a stretch to split it: just before the gap along the first normal runs out, so that
 * the first part is free, or else after a part that is short enough to be the answer. */
static double secant_split(const turning_pair *pair, double start_gap, const double end_gaps[2],
                           double span) {
    double shortest = min_of(0.499 * pair->tolerance / pair->speed, span / 2);
    double split = 0;
    for (int i = 0; i < 2; i++) {
        double rate = (start_gap - end_gaps[i]) / span;
        double root = (start_gap - pair->least_gap) / rate;
        double early = pair->seen_from[i].acceleration * root * root / 4 / rate + shortest / 4;
        split = max_of(split, root < shortest ? shortest : max_of(root - early, root / 2));
    }
    return split;
}

/* True once it has found the pair's first impact. */
static bool search_stretch(turning_pair *pair, turning_moment *from, turning_moment *to,
                           int depth) {
    double span = to->time - from->time;
    double travel = pair->speed * span;
    /* Half the tolerance, as the overlap begins a little before it is deep enough to count. */
    bool is_short = travel <= pair->tolerance / 2;
    double gap = measure_gap(pair, from);
    double end_gaps[2];
    if (normal_parts_stretch(pair, from, to, end_gaps)) {
        return false;
    }
    double split = span / 2;
    if (depth > HALVING_DEPTH && !is_short && gap > pair->least_gap &&
        max_of(end_gaps[0], end_gaps[1]) < pair->least_gap) {
        split = secant_split(pair, gap, end_gaps, span);
    } else if (gap + measure_gap(pair, to) - pair->closing * span >=
                   2 * max_of(pair->least_gap, HM_TOUCH) ||
               (to->gap >= pair->least_gap && normal_parts_stretch(pair, to, from, end_gaps))) {
        return false;
    } else if ((is_short && to->gap < pair->least_gap) || travel <= HM_TOUCH / 10 || depth == 0 ||
               --pair->halvings_left < 0) {
        pair->stop = *from;
        return true;
    }
    turning_moment middle = moment_at(pair, from->time + split);
    return search_stretch(pair, from, &middle, depth - 1) ||
           search_stretch(pair, &middle, to, depth - 1);
}

static HM_NOINLINE void record_turning_hit(const turning_pair *pair) {
    turning_search *search = pair->search;
    const turning_moment *moment = &pair->stop;
    hm_convex convexes[2];
    hm_vec on_a;
    place_pieces(pair, moment, convexes);
    search->found = true;
    search->traversal.limit = moment->time;
    search->hit = (hm_hit){.time = moment->time,
                           .normal = moment->normal,
                           .member_a = pair->pieces[0]->origin.member,
                           .member_b = pair->pieces[1]->origin.member};
    hm_convex_nearest(&convexes[0], &convexes[1], moment->normal, &on_a, &search->hit.point);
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
    pair.stop.time = 0;
    turning_moment start = moment_at(&pair, 0);
    turning_moment end = moment_at(&pair, search->traversal.limit);
    if (measure_gap(&pair, &start) > pair.least_gap &&
        !search_stretch(&pair, &start, &end, SECANT_DEPTH + HALVING_DEPTH)) {
        return;
    }
    hm_vec corner = piece->convex.corners[0];
    double span = min_of(sqrt(8 * MOST_DEVIATION / (pair.seen_from[!thin].acceleration + 1e-200)),
                         1 - pair.stop.time);
    hm_pose from = turn_seen_from_other(search, thin, pair.stop.time);
    hm_pose to = turn_seen_from_other(search, thin, pair.stop.time + span);
    hm_vec move = vec_sub(pose_point(&to, corner), pose_point(&from, corner));
    hm_shape needle;
    hm_hit hit;
    hm_shape_init_convex(&needle, &piece->convex, HM_KIND_SEGMENT);
    if (!hm_sweep_apart(placed(&needle, &from), move, search->shapes[!thin], &hit)) {
        return;
    }
    double time = pair.stop.time + hit.time * span;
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
    const hm_turning_body *bodies = pair->search->bodies;
    const hm_piece *piece = pair->pieces[thin];
    const hm_vec *ends = piece->convex.corners;
    double length = vec_length(vec_sub(ends[piece->convex.count - 1], ends[0]));
    if (fabs(bodies[0].turn - bodies[1].turn) * length <= MOST_DEVIATION) {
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
    const hm_turning_body *bodies = search->bodies;
    hm_obb obb_a = hm_obb_of_convex(&a->convex);
    hm_obb obb_b = hm_obb_of_convex(&b->convex);
    hm_time_window window = hm_turning_window(bodies, &obb_a, &obb_b, traversal->limit);
    if (window.enter > window.exit) {
        return;
    }
    double arm_a = hm_arm_length(&bodies[0], &obb_a);
    double arm_b = hm_arm_length(&bodies[1], &obb_b);
    turning_pair pair = {.search = search,
                         .pieces = {a, b},
                         .seen_from = {hm_bounds_seen_from(&bodies[0], &bodies[1], arm_b),
                                       hm_bounds_seen_from(&bodies[1], &bodies[0], arm_a)},
                         .closing = hm_closing_speed(bodies, arm_a, arm_b),
                         .speed =
                             hm_fastest_speed(bodies, arm_a + obb_a.radius, arm_b + obb_b.radius),
                         .tolerance = search->tolerance,
                         .halvings_left = MOST_HALVINGS};
    turning_moment start = moment_at(&pair, window.enter);
    turning_moment end = moment_at(&pair, window.exit);
    measure_gap(&pair, &start);
    /* A point can cross a segment without ever being inside it, so for those a touch must stop. */
    bool both_thin = convex_is_thin(&a->convex) && convex_is_thin(&b->convex);
    pair.least_gap = both_thin && start.gap > HM_TOUCH ? HM_TOUCH / 2
                                                       : min_of(-HM_SWEEP_DEPTH, start.gap - 1e-9);
    if (search_stretch(&pair, &start, &end, SECANT_DEPTH + HALVING_DEPTH)) {
        record_turning_hit(&pair);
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

static void search_turning_shapes(turning_search *search) {
    const hm_placed *shapes = search->shapes;
    if (both_are(FORM_CONVEX, shapes[0].shape, shapes[1].shape) && pose_has_area(shapes[0].pose) &&
        pose_has_area(shapes[1].pose)) {
        hm_piece pieces[2];
        for (int i = 0; i < 2; i++) {
            hm_convex_place(&shapes[i].shape->as.convex, shapes[i].pose, &pieces[i].convex);
            pieces[i].origin = (hm_origin){.member = HM_NO_MEMBER};
        }
        sweep_turning_pieces(&search->traversal, &pieces[0], &pieces[1]);
    } else if (!hm_traverse_turning_masks(&search->traversal, shapes, search->bodies)) {
        hm_traverse_pair(&search->traversal, shapes[0], shapes[1]);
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
    if (hm_pair_overlaps(placed(a, at_a), placed(b, at_b)) &&
        hm_hit_at_start(placed(a, at_a), placed(b, at_b), hit)) {
        return true;
    }
    hm_local_pair pair;
    hm_pair_localise(&pair, placed(a, at_a), placed(b, at_b));
    turning_search search = {.traversal = {score_turning, sweep_turning_pieces, 1},
                             .shapes = {pair.a, pair.b},
                             .tolerance = tolerance};
    for (int i = 0; i < 2; i++) {
        search.bodies[i] = (hm_turning_body){pose_point(&pair.poses[i], motions[i].pivot),
                                             motions[i].move, motions[i].turn};
    }
    /* Any pivot suits a body that does not turn, and the other's gives the tightest bounds. */
    for (int i = 0; i < 2; i++) {
        if (motions[i].turn == 0) {
            search.bodies[i].pivot = search.bodies[!i].pivot;
        }
    }
    search_turning_shapes(&search);
    *hit = search.hit;
    hit->point = search.found ? vec_add(hit->point, pair.origin) : hit->point;
    return search.found;
}
