#include "convex/pair.h"

#include "convex/clip.h"
#include "convex/closest.h"
#include "convex/ellipse_gap.h"
#include "convex/facing.h"

/* A point this near a piece serves as a point of it. */
#define POINT_SLACK (HM_TOUCH / 10)
#define COMMON_POINT_CUTS 200

HM_ALWAYS_INLINE convex_ring ring_of_difference(const hm_minkowski *difference) {
    return (convex_ring){difference->corners, difference->normals, difference->count};
}

double hm_convex_gap_near(const hm_convex *a, const hm_convex *b, double band) {
    hm_vec normal;
    if (!a->stretched && !b->stretched) {
        return hm_convex_gap(a, b, &normal);
    }
    /* The circles in the ellipses, and their tangents across the cores' normal, settle most pairs.
     */
    hm_minkowski difference;
    hm_minkowski_between(&difference, a, b);
    hm_feature nearest = nearest_feature(ring_of_difference(&difference), vec(0, 0));
    double least = nearest.gap - difference.radius;
    double most = least;
    for (int32_t i = 0; i < difference.ellipse_count; i++) {
        least -= ellipse_extent(difference.ellipses[i], nearest.normal);
        most -= ellipse_radii(difference.ellipses[i]).x;
    }
    return least > band || most < -band
               ? least
               : hm_minkowski_gap_above(&difference, vec(0, 0), -band, &normal);
}

double hm_convex_contact(const hm_convex *a, const hm_convex *b, hm_manifold *contact) {
    hm_vec normal;
    double gap = hm_convex_gap(a, b, &normal);
    contact->normal = normal;
    if (gap < -HM_TOUCH) {
        hm_facing facing = hm_convex_facing(a, b, normal);
        hm_vec stretch = vec_sub(facing.on_b[1], facing.on_b[0]);
        int32_t both = (facing.gaps[1] < 0) & (vec_length(stretch) > 10 * HM_TOUCH);
        *contact = (hm_manifold){normal, -gap, {facing.on_b[0], facing.on_b[both]}, 1 + both};
    }
    return gap;
}

/* The points of a and b, before rounding, that make the point of a feature that is nearest to
 * `point`. Parallel edges give the middle of the stretch over which they face each other. False if
 * the point is not beside the face. */
HM_ALWAYS_INLINE bool split_feature(const hm_minkowski *difference, int32_t index, bool is_corner,
                                    hm_vec point, const hm_convex *a, const hm_convex *b,
                                    hm_vec *on_a, hm_vec *on_b) {
    *on_a = a->corners[difference->of_a[index]];
    *on_b = b->corners[difference->of_b[index]];
    if (is_corner) {
        return true;
    }
    int32_t next = wrap_index(index + 1, difference->count);
    hm_vec tangent = vec_turn_left(difference->normals[index]);
    double length_a = vec_dot(tangent, vec_sub(*on_a, a->corners[difference->of_a[next]]));
    double length_b = vec_dot(tangent, vec_sub(b->corners[difference->of_b[next]], *on_b));
    double wanted = vec_dot(tangent, vec_sub(point, difference->corners[index]));
    double along = clamp_to(wanted, 0, length_a + length_b);
    double along_b = (max_of(along - length_a, 0) + min_of(along, length_b)) / 2;
    *on_a = vec_along(*on_a, tangent, along_b - along);
    *on_b = vec_along(*on_b, tangent, along_b);
    return fabs(wanted - along) < POINT_SLACK;
}

/* Cuts a polygon round a by the tangent of whichever piece its centre is outside, until that is in
 * both. */
hm_vec hm_convex_common_point(const hm_convex *a, const hm_convex *b) {
    hm_clip clip;
    hm_clip_around(&clip, a, 0);
    hm_vec centre = clip.corners[0];
    for (int cuts = 0; cuts < COMMON_POINT_CUTS && clip.count; cuts++) {
        hm_vec normal;
        centre = hm_clip_centre(&clip);
        double gap = hm_convex_point_gap(b, centre, &normal);
        gap = gap > POINT_SLACK ? gap : hm_convex_point_gap(a, centre, &normal);
        if (gap <= POINT_SLACK) {
            break;
        }
        hm_clip_cut(&clip, vec_along(centre, normal, POINT_SLACK / 2 - gap), normal, NULL);
    }
    return centre;
}

/* The origin is a blend of three corners of the difference, and the same blend of theirs in a and
 * in b is one point. False if the triangle is too thin to tell. */
static bool blend_common_point(const hm_minkowski *difference, const hm_convex *a, hm_vec *point) {
    const hm_vec *corners = difference->corners;
    int32_t second = 1;
    for (int32_t i = 2; i + 1 < difference->count; i++) {
        second += vec_cross(corners[0], corners[i]) > 0;
    }
    hm_vec sides[2] = {vec_sub(corners[second], corners[0]),
                       vec_sub(corners[second + 1], corners[0])};
    double area = vec_cross(sides[0], sides[1]);
    if (area <= 0) {
        return false;
    }
    double weights[2] = {clamp_to(vec_cross(sides[1], corners[0]) / area, 0, 1), 0};
    weights[1] = clamp_to(vec_cross(corners[0], sides[0]) / area, 0, 1 - weights[0]);
    hm_vec first = a->corners[difference->of_a[0]];
    hm_vec left_over = corners[0];
    *point = first;
    for (int32_t i = 0; i < 2; i++) {
        hm_vec corner = a->corners[difference->of_a[second + i]];
        *point = vec_along(*point, vec_sub(corner, first), weights[i]);
        left_over = vec_along(left_over, sides[i], weights[i]);
    }
    return fabs(left_over.x) + fabs(left_over.y) < POINT_SLACK;
}

/* The middle of what both roundings cover of the way from b's core to a's. */
HM_ALWAYS_INLINE hm_vec point_between_cores(hm_vec on_b, hm_vec normal, double gap,
                                            const hm_convex *a, const hm_convex *b) {
    return vec_along(on_b, normal, (max_of(gap - a->radius, 0) + min_of(gap, b->radius)) / 2);
}

/* For pieces that overlap. */
static hm_vec point_of_overlap(const hm_minkowski *difference, const hm_convex *a,
                               const hm_convex *b) {
    if (a->count == 1 && !convex_is_round(a)) {
        return a->corners[0];
    }
    if (b->count == 1 && !convex_is_round(b)) {
        return b->corners[0];
    }
    hm_vec point;
    if (difference->ellipse_count) {
        return hm_convex_common_point(a, b);
    }
    hm_feature near = nearest_feature(ring_of_difference(difference), vec(0, 0));
    hm_vec on_a;
    if (near.gap >= 0 &&
        split_feature(difference, near.index, near.is_corner, vec(0, 0), a, b, &on_a, &point)) {
        return point_between_cores(point, near.normal, near.gap, a, b);
    }
    return difference->count > 2 && blend_common_point(difference, a, &point)
               ? point
               : hm_convex_common_point(a, b);
}

HM_NOINLINE static double distance_by_difference(const hm_convex *a, const hm_convex *b,
                                                 double limit, hm_vec *on_a, hm_vec *on_b) {
    hm_minkowski difference;
    hm_minkowski_between(&difference, a, b);
    hm_feature near;
    if (difference.ellipse_count) {
        near = (hm_feature){.index = -1};
        near.gap = hm_minkowski_gap_above(&difference, vec(0, 0), -2 * HM_TOUCH, &near.normal);
    } else {
        near = nearest_feature(ring_of_difference(&difference), vec(0, 0));
        near.gap -= difference.radius;
    }
    if (near.gap > limit) {
        return near.gap;
    }
    if (near.gap < -HM_TOUCH) {
        *on_a = *on_b = point_of_overlap(&difference, a, b);
        return near.gap;
    }
    if (near.index >= 0 &&
        split_feature(&difference, near.index, near.is_corner, vec(0, 0), a, b, on_a, on_b)) {
        *on_a = vec_along(*on_a, near.normal, -a->radius);
        *on_b = vec_along(*on_b, near.normal, b->radius);
    } else {
        hm_convex_nearest(a, b, near.normal, on_a, on_b);
    }
    if (near.gap <= HM_TOUCH) {
        *on_a = *on_b = vec_between(*on_a, *on_b, 0.5);
    }
    return near.gap;
}

double hm_convex_distance(const hm_convex *a, const hm_convex *b, double limit, hm_vec *on_a,
                          hm_vec *on_b) {
    hm_closest closest;
    if (!a->stretched && !b->stretched && hm_closest_cores(a, b, &closest)) {
        double gap = closest.gap - (a->radius + b->radius);
        if (gap > HM_TOUCH) {
            *on_a = vec_along(closest.on_a, closest.normal, -a->radius);
            *on_b = vec_along(closest.on_b, closest.normal, b->radius);
            return gap;
        }
        if (closest.gap >= -HM_TOUCH) {
            *on_a = *on_b = point_between_cores(closest.on_b, closest.normal, closest.gap, a, b);
            return gap;
        }
    }
    return distance_by_difference(a, b, limit, on_a, on_b);
}

typedef struct {
    double low, high;
} side_span;

/* How far a core lies to the left of a line through the origin, times the length of `move`. */
HM_ALWAYS_INLINE side_span span_across(const hm_convex *core, hm_vec move) {
    side_span span = {HM_FAR, -HM_FAR};
    for (int32_t i = 0; i < core->count; i++) {
        double aside = vec_cross(move, core->corners[i]);
        span = (side_span){min_of(span.low, aside), max_of(span.high, aside)};
    }
    return span;
}

/* Most misses pass to one side, which shows without the Minkowski difference. */
HM_ALWAYS_INLINE bool passes_beside(const hm_convex *a, hm_vec move, const hm_convex *b) {
    side_span of_a = span_across(a, move);
    side_span of_b = span_across(b, move);
    double clear = max_of(of_a.low - of_b.high, of_b.low - of_a.high);
    double radii = a->radius + b->radius;
    return !a->stretched && !b->stretched &&
           clear * fabs(clear) > radii * radii * vec_dot(move, move);
}

bool hm_convex_sweep(const hm_convex *a, hm_vec move, const hm_convex *b, double depth,
                     hm_hit *hit) {
    if (passes_beside(a, move, b)) {
        return false;
    }
    hm_minkowski difference;
    hm_impact impact;
    hm_minkowski_between(&difference, a, b);
    cast_outcome outcome = hm_minkowski_cast(&difference, move, depth, &impact);
    if (outcome == CAST_MISSES) {
        return false;
    }
    hit->starts_overlapping = outcome == CAST_STARTS_INSIDE;
    if (hit->starts_overlapping) {
        hit->time = 0;
        hit->normal = vec(0, 0);
        hit->point = point_of_overlap(&difference, a, b);
        return true;
    }
    hit->time = clamp_to(impact.time, 0, 1);
    hit->normal = impact.normal;
    hm_vec travel = vec_scale(move, hit->time);
    hm_vec on_a;
    /* An ellipse, unlike a circle, shifts a face along itself. */
    hm_vec on_core = difference.ellipse_count
                         ? vec_sub(travel, ellipse_support(difference.ellipses[0], impact.normal))
                         : travel;
    if (impact.feature >= 0 && split_feature(&difference, impact.feature, impact.is_corner, on_core,
                                             a, b, &on_a, &hit->point)) {
        hit->point = vec_add(hit->point, hm_convex_rounding(b, impact.normal));
    } else {
        hm_convex arrived = *a;
        hm_convex_move(&arrived, travel);
        hm_convex_nearest(&arrived, b, impact.normal, &on_a, &hit->point);
    }
    return true;
}

/* A convex piece holds another if it holds the circle about each of its corners. */
static double corners_overhang(const hm_convex *a, const hm_convex *b, double radius,
                               double enough) {
    double most = -HM_FAR;
    for (int32_t i = 0; i < b->count && most <= enough; i++) {
        hm_vec normal;
        most = max_of(most, hm_convex_point_gap(a, b->corners[i], &normal) + radius);
    }
    return most;
}

hm_overhang hm_convex_overhang(const hm_convex *a, const hm_convex *b, double enough) {
    hm_vec radii = b->stretched ? ellipse_radii(b->axes) : vec(b->radius, b->radius);
    double least = corners_overhang(a, b, radii.x, enough);
    if (least > enough) {
        return (hm_overhang){least, HM_FAR};
    }
    hm_overhang bounds = {least, least + (radii.y - radii.x)};
    if (!b->stretched || bounds.most < -enough) {
        return bounds;
    }
    hm_pose to_circle = ellipse_to_circle(b->axes);
    /* Where b's ellipse is the unit circle, lengths shrink by between its two radii. */
    hm_convex mapped[2] = {*a, *b};
    hm_convex seen[2];
    for (int i = 0; i < 2; i++) {
        hm_convex_move(&mapped[i], vec_negate(b->corners[0]));
        hm_convex_place(&mapped[i], &to_circle, &seen[i]);
    }
    double scaled = corners_overhang(&seen[0], &seen[1], 1, HM_FAR);
    return (hm_overhang){max_of(bounds.least, min_of(scaled * radii.x, scaled * radii.y)),
                         min_of(bounds.most, max_of(scaled * radii.x, scaled * radii.y))};
}
