/* The area and bounds that a clip polygon shares with round pieces: exact, but for an ellipse
 * against another round piece. */
#include "base/trig.h"
#include "convex/clip.h"

/* A clip polygon's edge as it is followed through a disc, in the space where that is the unit
 * circle. */
typedef struct {
    hm_pose to_world;
    hm_clip_measure *sum;
    bool entered;
    hm_vec first, last; /* the first and the latest point inside */
    double lead_in;     /* the angle swept outside before the first */
    double swept;       /* the angle swept outside since the latest */
} disc_tour;

static void bound_disc_point(disc_tour *tour, hm_vec point) {
    tour->sum->bounds = aabb_with(tour->sum->bounds, pose_point(&tour->to_world, point));
}

static double angle_between(hm_vec from, hm_vec to) {
    return hm_angle_of(vec(vec_dot(from, to), vec_cross(from, vec_sub(to, from))));
}

/* Adds the sliver between an arc and its chord. */
static void add_disc_arc(disc_tour *tour, hm_vec from, double angle) {
    const hm_pose *axes = &tour->to_world;
    if (angle < 1e-12) {
        return;
    }
    tour->sum->area += (angle - hm_direction(angle).y) / 2 * pose_determinant(axes);
    const hm_vec extremes[4] = {
        {axes->a, axes->c}, {-axes->a, -axes->c}, {axes->b, axes->d}, {-axes->b, -axes->d}};
    for (int i = 0; i < 4; i++) {
        hm_vec extreme = vec_unit(extremes[i]);
        double turn = angle_between(from, extreme);
        if ((turn < 0 ? turn + 2 * HM_PI : turn) <= angle) {
            bound_disc_point(tour, extreme);
        }
    }
}

static void visit_disc_point(disc_tour *tour, hm_vec point) {
    if (tour->entered) {
        add_disc_arc(tour, tour->last, tour->swept);
        double twice = vec_cross(vec_sub(tour->last, tour->first), vec_sub(point, tour->first));
        tour->sum->area += twice / 2 * pose_determinant(&tour->to_world);
    } else {
        tour->entered = true;
        tour->first = point;
        tour->lead_in = tour->swept;
    }
    tour->last = point;
    tour->swept = 0;
    bound_disc_point(tour, point);
}

static void follow_edge_through_disc(disc_tour *tour, hm_vec from, hm_vec to) {
    hm_vec direction = vec_unit(vec_sub(to, from));
    double length = vec_length(vec_sub(to, from));
    double aside = vec_cross(from, direction);
    double half_chord = sqrt(max_of((1 - aside) * (1 + aside), 0));
    double nearest = -vec_dot(from, direction);
    double enters = max_of(nearest - half_chord, 0);
    double leaves = min_of(nearest + half_chord, length);
    if (enters >= leaves) {
        tour->swept += angle_between(from, to);
        return;
    }
    hm_vec entry = vec_along(from, direction, enters);
    hm_vec exit = vec_along(from, direction, leaves);
    tour->swept += enters > 0 ? angle_between(from, entry) : 0;
    visit_disc_point(tour, entry);
    visit_disc_point(tour, exit);
    tour->swept = leaves < length ? angle_between(exit, to) : 0;
}

static void measure_in_disc(hm_clip_measure *sum, const hm_clip *clip, const hm_convex *disc) {
    hm_vec centre = disc->corners[0];
    hm_vec across = disc->stretched ? disc->axes[0] : vec(disc->radius, 0);
    hm_vec down = disc->stretched ? disc->axes[1] : vec(0, disc->radius);
    disc_tour tour = {.to_world = {across.x, across.y, down.x, down.y, centre.x, centre.y},
                      .sum = sum};
    hm_pose to_disc;
    if (!hm_pose_invert(&tour.to_world, &to_disc)) {
        return;
    }
    for (int32_t i = 0; i < clip->count; i++) {
        hm_vec from = vec_sub(clip->corners[i], centre);
        hm_vec to = vec_sub(clip->corners[ring_next(i, clip->count)], centre);
        follow_edge_through_disc(&tour, pose_vector(&to_disc, from), pose_vector(&to_disc, to));
    }
    if (tour.entered) {
        add_disc_arc(&tour, tour.last, tour.swept + tour.lead_in);
    } else if (tour.swept > HM_PI) {
        add_disc_arc(&tour, vec(1, 0), 2 * HM_PI);
    }
}

/* A capsule is a strip between two half discs. */
static void measure_in_capsule(hm_clip_measure *sum, const hm_clip *clip, const hm_convex *capsule,
                               const hm_convex *other) {
    hm_vec side = hm_convex_rounding(capsule, capsule->normals[0]);
    hm_vec outward = vec_unit(vec_turn_right(side));
    hm_clip strip = *clip;
    for (int end = 0; end < 2; end++, outward = vec_negate(outward), side = vec_negate(side)) {
        hm_clip cap;
        hm_convex disc = *capsule;
        disc.count = 1;
        disc.corners[0] = capsule->corners[end];
        hm_clip_cut(&strip, vec_add(disc.corners[0], side), capsule->normals[end], NULL);
        hm_clip_cut(&strip, disc.corners[0], outward, NULL);
        hm_clip whole = *clip;
        hm_clip_cut(&whole, disc.corners[0], outward, &cap);
        hm_clip_add_measure(sum, &cap, &disc, other);
    }
    hm_clip_add_measure(sum, &strip, other, NULL);
}

/* On each side of the line through two circles' crossings, one of them alone is the limit. */
static void measure_in_two_circles(hm_clip_measure *sum, const hm_clip *clip,
                                   const hm_convex *small, const hm_convex *large) {
    hm_vec between = vec_sub(large->corners[0], small->corners[0]);
    double apart = vec_length(between);
    if (apart <= large->radius - small->radius + 1e-12) {
        measure_in_disc(sum, clip, small);
        return;
    }
    double squares = (small->radius - large->radius) * (small->radius + large->radius);
    hm_vec axis = vec_unit(between);
    hm_clip near_small = *clip;
    hm_clip near_large;
    hm_clip_cut(&near_small, vec_along(small->corners[0], axis, (apart + squares / apart) / 2),
                axis, &near_large);
    measure_in_disc(sum, &near_small, large);
    measure_in_disc(sum, &near_large, small);
}

typedef struct {
    hm_clip_measure *sum;
    const hm_convex *disc;
} disc_measuring;

static bool measure_part_in_disc(void *context, const hm_clip *clip) {
    const disc_measuring *measuring = context;
    measure_in_disc(measuring->sum, clip, measuring->disc);
    return true;
}

static void measure_in_ellipse_and_disc(hm_clip_measure *sum, const hm_clip *clip,
                                        const hm_convex *ellipse, const hm_convex *disc) {
    disc_measuring measuring = {sum, disc};
    double narrow = vec_cross(ellipse->axes[0], ellipse->axes[1]) /
                    (vec_length(ellipse->axes[0]) + vec_length(ellipse->axes[1]));
    hm_splitter splitter = {.inside = measure_part_in_disc,
                            .context = &measuring,
                            .flatness = min_of(narrow * 1e-5, sum->flatness)};
    hm_clip_split(clip, ellipse, &splitter);
}

void hm_clip_add_measure(hm_clip_measure *sum, const hm_clip *clip, const hm_convex *round,
                         const hm_convex *other_round) {
    const hm_convex *first = round ? round : other_round;
    const hm_convex *second = round ? other_round : NULL;
    if (clip->count < 3) {
        return;
    }
    if (!first) {
        sum->area += hm_clip_area(clip);
        sum->bounds = aabb_union(sum->bounds, hm_clip_bounds(clip));
    } else if (first->count == 2) {
        measure_in_capsule(sum, clip, first, second);
    } else if (!second) {
        measure_in_disc(sum, clip, first);
    } else if (second->count == 2) {
        measure_in_capsule(sum, clip, second, first);
    } else if (first->stretched || second->stretched) {
        measure_in_ellipse_and_disc(sum, clip, first->stretched ? first : second,
                                    first->stretched ? second : first);
    } else {
        bool first_smaller = first->radius <= second->radius;
        measure_in_two_circles(sum, clip, first_smaller ? first : second,
                               first_smaller ? second : first);
    }
}
