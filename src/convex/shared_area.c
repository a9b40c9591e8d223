/* The area that two pieces share. */
#include "convex/clip.h"
#include "convex/closest.h"

/* A box round what is within `depth` of the front of a circle or capsule. Its x is along `tangent`,
 * and its y along `front`. */
static hm_aabb front_bounds(const hm_convex *round, hm_vec tangent, hm_vec front, double depth) {
    const hm_vec ends[2] = {round->corners[0], round->corners[round->count - 1]};
    double lead = vec_dot(vec_sub(ends[1], ends[0]), front);
    hm_vec first = ends[lead > 0];
    hm_vec last = vec_between(first, ends[lead <= 0], depth / max_of(fabs(lead), depth));
    double sunk = min_of(depth, round->radius);
    double half_width = sqrt(sunk * (2 * round->radius - sunk));
    double from = vec_dot(first, tangent);
    double to = vec_dot(last, tangent);
    double top = vec_dot(first, front) + round->radius;
    return (hm_aabb){{min_of(from, to) - half_width, top - depth},
                     {max_of(from, to) + half_width, top}};
}

/* Any polygon round the overlap will do, and a small one meets fewer parts of a capsule. */
static void clip_around_overlap(hm_clip *clip, const hm_convex *a, const hm_convex *b) {
    hm_closest closest;
    hm_pose axes = identity_pose;
    hm_aabb of_a;
    hm_aabb of_b;
    if (!a->stretched && !b->stretched && hm_closest_cores(a, b, &closest)) {
        hm_vec normal = closest.normal;
        hm_vec tangent = vec_turn_right(normal);
        double depth = max_of(a->radius + b->radius - closest.gap, 0) + HM_TOUCH;
        axes = (hm_pose){tangent.x, tangent.y, normal.x, normal.y, 0, 0};
        hm_aabb behind = front_bounds(a, vec_negate(tangent), vec_negate(normal), depth);
        of_a = (hm_aabb){vec_negate(behind.max), vec_negate(behind.min)};
        of_b = front_bounds(b, tangent, normal, depth);
    } else {
        of_a = hm_convex_bounds(a);
        of_b = hm_convex_bounds(b);
    }
    hm_aabb both = {{max_of(of_a.min.x, of_b.min.x), max_of(of_a.min.y, of_b.min.y)},
                    {min_of(of_a.max.x, of_b.max.x), min_of(of_a.max.y, of_b.max.y)}};
    both = aabb_grown(both, HM_TOUCH);
    clip->count = both.min.x < both.max.x && both.min.y < both.max.y ? 4 : 0;
    clip->corners[0] = pose_vector(&axes, both.min);
    clip->corners[1] = pose_vector(&axes, vec(both.max.x, both.min.y));
    clip->corners[2] = pose_vector(&axes, both.max);
    clip->corners[3] = pose_vector(&axes, vec(both.min.x, both.max.y));
}

hm_clip_measure hm_convex_shared(const hm_convex *a, const hm_convex *b) {
    bool a_is_round = convex_is_round(a);
    bool b_is_round = convex_is_round(b);
    hm_clip clip;
    if (a_is_round && b_is_round) {
        clip_around_overlap(&clip, a, b);
    } else {
        hm_clip_around(&clip, a_is_round ? b : a, 0);
    }
    if (!a_is_round && !b_is_round) {
        hm_clip_to_convex(&clip, b);
    }
    hm_clip_measure shared = empty_clip_measure(HM_FAR);
    hm_clip_add_measure(&shared, &clip, a_is_round ? a : NULL, b_is_round ? b : NULL);
    return shared;
}
