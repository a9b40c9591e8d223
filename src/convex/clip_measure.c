/* The area and bounds that a clip polygon shares with round pieces. */
#include "base/trig.h"
#include "convex/clip.h"
#include "convex/ellipse_crossings.h"
#include "convex/ellipse_gap.h"

/* A shorter arc adds nothing. */
#define LEAST_ARC 1e-12
/* Nor does an edge with a smaller square, in radii. */
#define LEAST_EDGE_SQUARE 1e-200
/* On a flatter ellipse, rounding cannot tell the crossings of its two sides apart. */
#define LEAST_CROSSED_ASPECT 1e-7

/* A clip polygon's edge as it is followed through a disc, in the space where that is the unit
 * circle. */
typedef struct {
    hm_pose to_world;
    hm_clip_measure *sum;
    bool entered;
    bool began_outside, went_outside; /* before the first point inside, and since the latest */
    hm_vec first, last;               /* the first and the latest point inside */
    double lead_in;                   /* roughly the angle swept outside before the first */
    double swept;                     /* roughly the angle swept outside since the latest */
} disc_tour;

static void bound_disc_point(disc_tour *tour, hm_vec point) {
    tour->sum->bounds = aabb_with(tour->sum->bounds, pose_point(&tour->to_world, point));
}

/* Within 0.08 of the angle, which is enough to count whole turns. */
static double rough_angle_between(hm_vec from, hm_vec to) {
    double along = vec_dot(from, to);
    double across = vec_cross(from, vec_sub(to, from));
    return copysign(HM_PI / 2 * (1 - along / (fabs(along) + fabs(across) + 1 / HM_FAR)), across);
}

/* Adds the sliver between an arc of about `rough_angle` and its chord. */
static void add_disc_arc(disc_tour *tour, hm_vec from, hm_vec to, double rough_angle) {
    const hm_pose *axes = &tour->to_world;
    double sine = vec_cross(from, vec_sub(to, from));
    double angle = hm_angle_of(vec(vec_dot(from, to), sine));
    angle += rough_angle - angle > HM_PI ? 2 * HM_PI : 0;
    if (angle < LEAST_ARC) {
        return;
    }
    tour->sum->area += (angle - sine) / 2 * pose_determinant(axes);
    const hm_vec extremes[4] = {
        {axes->a, axes->c}, {-axes->a, -axes->c}, {axes->b, axes->d}, {-axes->b, -axes->d}};
    /* An extreme is on a short arc if it is past its start and before its end. */
    int needed = angle <= HM_PI ? 2 : angle < 2 * HM_PI - LEAST_ARC;
    for (int i = 0; i < 4; i++) {
        if ((vec_cross(from, extremes[i]) >= 0) + (vec_cross(extremes[i], to) >= 0) >= needed) {
            bound_disc_point(tour, vec_unit(extremes[i]));
        }
    }
}

static void visit_disc_point(disc_tour *tour, hm_vec point) {
    if (tour->entered) {
        if (tour->went_outside) {
            add_disc_arc(tour, tour->last, point, tour->swept);
        }
        double twice = vec_cross(vec_sub(tour->last, tour->first), vec_sub(point, tour->first));
        tour->sum->area += twice / 2 * pose_determinant(&tour->to_world);
    } else {
        tour->entered = true;
        tour->first = point;
        tour->lead_in = tour->swept;
        tour->began_outside = tour->went_outside;
    }
    tour->last = point;
    tour->swept = 0;
    tour->went_outside = false;
    bound_disc_point(tour, point);
}

static void pass_outside_disc(disc_tour *tour, hm_vec from, hm_vec to) {
    tour->swept += rough_angle_between(from, to);
    tour->went_outside = true;
}

static void follow_edge_through_disc(disc_tour *tour, hm_vec from, hm_vec to) {
    hm_vec edge = vec_sub(to, from);
    double square = vec_dot(edge, edge);
    double aside = vec_cross(from, edge);
    if (square <= LEAST_EDGE_SQUARE) {
        return;
    }
    if (aside * aside >= square) {
        pass_outside_disc(tour, from, to);
        return;
    }
    /* Along the edge, which runs from 0 to `square`. */
    double half_chord = sqrt(square - aside * aside);
    double nearest = -vec_dot(from, edge);
    double enters = max_of(nearest - half_chord, 0);
    double leaves = min_of(nearest + half_chord, square);
    if (enters >= leaves) {
        pass_outside_disc(tour, from, to);
        return;
    }
    hm_vec entry = vec_along(from, edge, enters / square);
    hm_vec exit = vec_along(from, edge, leaves / square);
    if (enters > 0) {
        pass_outside_disc(tour, from, entry);
    }
    visit_disc_point(tour, entry);
    visit_disc_point(tour, exit);
    if (leaves < square) {
        pass_outside_disc(tour, exit, to);
    }
}

/* The map from the unit circle to a circle or ellipse. */
static hm_pose pose_of_disc(const hm_convex *disc) {
    hm_vec across = disc->stretched ? disc->axes[0] : vec(disc->radius, 0);
    hm_vec down = disc->stretched ? disc->axes[1] : vec(0, disc->radius);
    return (hm_pose){across.x, across.y, down.x, down.y, disc->corners[0].x, disc->corners[0].y};
}

static void measure_in_disc(hm_clip_measure *sum, const hm_clip *clip, const hm_convex *disc) {
    hm_vec centre = disc->corners[0];
    disc_tour tour = {.to_world = pose_of_disc(disc), .sum = sum};
    const hm_pose *axes = &tour.to_world;
    if (clip->count < 3 || !pose_has_area(axes)) {
        return;
    }
    hm_pose to_disc = ellipse_to_circle((hm_vec[]){{axes->a, axes->b}, {axes->c, axes->d}});
    for (int32_t i = 0; i < clip->count; i++) {
        hm_vec from = vec_sub(clip->corners[i], centre);
        hm_vec to = vec_sub(clip->corners[ring_next(i, clip->count)], centre);
        follow_edge_through_disc(&tour, pose_vector(&to_disc, from), pose_vector(&to_disc, to));
    }
    if (tour.entered && (tour.began_outside || tour.went_outside)) {
        add_disc_arc(&tour, tour.last, tour.first, tour.swept + tour.lead_in);
    } else if (!tour.entered && tour.swept > HM_PI) {
        add_disc_arc(&tour, vec(1, 0), vec(1, 0), 2 * HM_PI);
    }
}

/* A capsule is a strip between two half discs. */
static void measure_in_capsule(hm_clip_measure *sum, const hm_clip *clip, const hm_convex *capsule,
                               const hm_convex *other) {
    hm_vec side = hm_convex_rounding(capsule, capsule->normals[0]);
    hm_vec outward =
        capsule->stretched ? vec_unit(vec_turn_right(side)) : vec_turn_right(capsule->normals[0]);
    hm_clip strip = *clip;
    hm_convex disc = *capsule;
    disc.count = 1;
    hm_clip_cut(&strip, vec_add(capsule->corners[0], side), capsule->normals[0], NULL);
    hm_clip_cut(&strip, vec_sub(capsule->corners[1], side), capsule->normals[1], NULL);
    for (int end = 0; end < 2; end++, outward = vec_negate(outward)) {
        hm_clip cap;
        disc.corners[0] = capsule->corners[end];
        if (hm_clip_cut(&strip, disc.corners[0], outward, &cap)) {
            hm_clip_add_measure(sum, &cap, &disc, other);
        }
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

/* Follows the ellipse by chords. */
static void measure_by_chords(hm_clip_measure *sum, const hm_clip *clip, const hm_convex *ellipse,
                              const hm_convex *disc) {
    disc_measuring measuring = {sum, disc};
    double narrow = vec_cross(ellipse->axes[0], ellipse->axes[1]) /
                    (vec_length(ellipse->axes[0]) + vec_length(ellipse->axes[1]));
    hm_splitter splitter = {.inside = measure_part_in_disc,
                            .context = &measuring,
                            .flatness = min_of(narrow * 1e-5, sum->flatness)};
    hm_clip_split(clip, ellipse, &splitter);
}

static double least_radius(const hm_convex *disc) {
    return disc->stretched ? ellipse_radii(disc->axes).x : disc->radius;
}

/* Past the chord between two neighbouring crossings, one of the discs alone is the limit. */
static void measure_in_two_discs(hm_clip_measure *sum, const hm_clip *clip, const hm_convex *a,
                                 const hm_convex *b) {
    bool a_is_thinner = least_radius(a) <= least_radius(b);
    const hm_convex *discs[2] = {a_is_thinner ? a : b, a_is_thinner ? b : a};
    const hm_pose poses[2] = {pose_of_disc(discs[0]), pose_of_disc(discs[1])};
    hm_vec radii = discs[0]->stretched ? ellipse_radii(discs[0]->axes) : vec(1, 1);
    if (radii.x < LEAST_CROSSED_ASPECT * radii.y) {
        measure_by_chords(sum, clip, discs[0], discs[1]);
        return;
    }
    hm_crossings crossings;
    if (!hm_ellipse_crossings(&poses[0], &poses[1], &crossings)) {
        measure_by_chords(sum, clip, a->stretched ? a : b, a->stretched ? b : a);
        return;
    }
    if (crossings.count == 0) {
        /* The thinner cannot hold the other, so it is inside that or apart from it. */
        if (crossings.starts_inside) {
            measure_in_disc(sum, clip, discs[0]);
        }
        return;
    }
    hm_clip rest = *clip;
    for (int32_t i = 0; i < crossings.count; i++) {
        const hm_convex *limit = discs[crossings.starts_inside == (i % 2 == 1)];
        if (crossings.count == 2 && i == 1) {
            measure_in_disc(sum, &rest, limit);
            return;
        }
        hm_clip cap;
        hm_clip_cut(&rest, crossings.chords[i].through, crossings.chords[i].normal, &cap);
        measure_in_disc(sum, &cap, limit);
    }
    hm_clip_add_measure(sum, &rest, NULL, NULL);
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
        measure_in_two_discs(sum, clip, first, second);
    } else {
        bool first_smaller = first->radius <= second->radius;
        measure_in_two_circles(sum, clip, first_smaller ? first : second,
                               first_smaller ? second : first);
    }
}
