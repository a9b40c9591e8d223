/* With the first ellipse's points written as ((1 - t²), 2t) / (1 + t²), the crossings are the roots
 * of a quartic in t. Each root lies between two neighbouring roots of its derivative. */
#include "convex/ellipse_crossings.h"

#include "convex/ellipse_gap.h"

/* The most that the first ellipse may measure in radii of the second. */
#define CROSSING_MOST_SCALE 1e5
/* Edges that are everywhere nearer than this share of a radius are the same. */
#define CROSSING_LEAST_LEVEL 1e-13
#define ROOT_TOLERANCE 1e-13
#define ROOT_STEPS 100

/* The value as x and the derivative as y. Terms start with the highest power. */
static hm_vec polynomial_at(const double *terms, int degree, double t) {
    hm_vec at = {terms[0], 0};
    for (int i = 1; i <= degree; i++) {
        at = vec(at.x * t + terms[i], at.y * t + at.x);
    }
    return at;
}

/* Newton's method, which halves the bracket when a step would leave it. */
static double root_between(const double *terms, int degree, double low, double high, bool rises) {
    double t = (low + high) / 2;
    for (int step = 0; step < ROOT_STEPS && high - low > ROOT_TOLERANCE; step++) {
        hm_vec at = polynomial_at(terms, degree, t);
        if (fabs(at.x) <= fabs(at.y) * ROOT_TOLERANCE) {
            break;
        }
        *((at.x > 0) == rises ? &high : &low) = t;
        double next = at.y != 0 ? t - at.x / at.y : low;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

/* Replaces the roots of the derivative with the places where a polynomial changes sign, in order.
 * Its first term is positive, and every root is within `bound` of 0. */
static int roots_from_turns(const double *terms, int degree, double bound, double *roots,
                            int turn_count) {
    double from = -bound;
    bool positive = degree % 2 == 0;
    int count = 0;
    for (int i = 0; i <= turn_count; i++) {
        double to = i < turn_count ? roots[i] : bound;
        if ((i == turn_count || polynomial_at(terms, degree, to).x > 0) != positive) {
            positive = !positive;
            roots[count++] = root_between(terms, degree, from, to, positive);
        }
        from = to;
    }
    return count;
}

/* The first term is 1. */
static int quartic_roots(const double terms[5], double roots[4]) {
    /* Fujiwara's bound, with a larger number in place of the cube root. */
    double bound = 2 * max_of(max_of(fabs(terms[1]), sqrt(fabs(terms[2]))),
                              max_of(sqrt(fabs(terms[3]) + 1), sqrt(sqrt(fabs(terms[4])))));
    const double slope[4] = {4, 3 * terms[1], 2 * terms[2], terms[3]};
    double middle = -terms[1] / 4;
    double square = middle * middle - terms[2] / 6;
    int count = 0;
    if (square > 0) {
        roots[count++] = middle - sqrt(square);
        roots[count++] = middle + sqrt(square);
    }
    count = roots_from_turns(slope, 3, bound, roots, count);
    return roots_from_turns(terms, 4, bound, roots, count);
}

/* The direction, of eight, in which the ellipse is furthest from the unit circle. Putting t = ∞
 * there keeps the roots small. */
static hm_vec direction_off_circle(const hm_pose *ellipse) {
    const double diagonal = 0.70710678118654752;
    hm_vec directions[2] = {{1, 0}, {diagonal, diagonal}};
    hm_vec best = directions[0];
    double furthest = 0;
    for (int i = 0; i < 8; i++) {
        hm_vec point = pose_point(ellipse, directions[i % 2]);
        double level = fabs(vec_dot(point, point) - 1);
        best = level > furthest ? directions[i % 2] : best;
        furthest = max_of(level, furthest);
        directions[i % 2] = vec_turn_left(directions[i % 2]);
    }
    return best;
}

bool hm_ellipse_crossings(const hm_pose *first, const hm_pose *second, hm_crossings *crossings) {
    if (!pose_has_area(first) || !pose_has_area(second)) {
        return false;
    }
    hm_pose to_circle =
        ellipse_to_circle((hm_vec[]){{second->a, second->b}, {second->c, second->d}});
    hm_pose centred = pose_moved(first, vec_negate(pose_origin(second)));
    hm_pose seen = pose_compose(&to_circle, &centred);
    if (fabs(seen.a) + fabs(seen.b) + fabs(seen.c) + fabs(seen.d) > CROSSING_MOST_SCALE) {
        return false;
    }
    hm_vec far = direction_off_circle(&seen);
    /* (1 + t²) times the point at t is at_end t² + sideways t + at_zero. */
    hm_vec at_end = pose_point(&seen, far);
    hm_vec at_zero = pose_point(&seen, vec_negate(far));
    hm_vec sideways = vec_scale(pose_vector(&seen, vec_turn_right(far)), 2);
    double level = vec_dot(at_end, at_end) - 1;
    crossings->count = 0;
    crossings->starts_inside = level < CROSSING_LEAST_LEVEL;
    if (fabs(level) < CROSSING_LEAST_LEVEL) {
        return true;
    }
    const double terms[5] = {
        1, 2 * vec_dot(at_end, sideways) / level,
        (vec_dot(sideways, sideways) + 2 * (vec_dot(at_end, at_zero) - 1)) / level,
        2 * vec_dot(at_zero, sideways) / level, (vec_dot(at_zero, at_zero) - 1) / level};
    double roots[4];
    int32_t count = crossings->count = quartic_roots(terms, roots);
    hm_vec across = pose_vector(first, vec_negate(far));
    hm_vec down = pose_vector(first, vec_turn_right(far));
    /* The first arc is the one through t = ∞. */
    for (int32_t i = 0; i < count; i++) {
        double from = roots[ring_previous(i, count)];
        double to = roots[i];
        hm_vec point = {(1 - to * to) / (1 + to * to), 2 * to / (1 + to * to)};
        hm_vec along = vec_along(vec_scale(across, -(from + to)), down, 1 - from * to);
        crossings->chords[i].through =
            vec_add(pose_origin(first), vec_along(vec_scale(across, point.x), down, point.y));
        crossings->chords[i].normal = i == 0 ? vec_turn_left(along) : vec_turn_right(along);
    }
    return true;
}
