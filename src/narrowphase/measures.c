/* The public measures, rays and sweeps. */
#include "convex/rigid.h"
#include "narrowphase/aligned_masks.h"
#include "narrowphase/checks.h"
#include "narrowphase/convex_pair.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/grid_ray.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/shared_point.h"

/* Two small, aligned sprites cost less than the dispatcher would. */
HM_ALWAYS_INLINE fast_answer aligned_pair_shared(const hm_placed pair[2],
                                                 hm_shared_result *result) {
    fast_answer fast = moved_masks_shared(placed_mask(&pair[0]), placed_mask(&pair[1]), result);
    if (fast != FAST_DECLINED) {
        return fast;
    }
    bool reversed = pair_is_reversed(&pair[0], &pair[1]);
    posed_mask a = placed_mask(&pair[reversed]);
    posed_mask b = placed_mask(&pair[!reversed]);
    pixel_offset offset;
    return poses_are_aligned(a.pose, b.pose, &offset)
               ? (fast_answer)hm_aligned_shared(a, b, &offset, result)
               : FAST_DECLINED;
}

bool hm_shared(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
               hm_shared_result *result, hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error) || !hm_check_given(result, "result", error)) {
        return false;
    }
    clear_error(error);
    *result = (hm_shared_result){0};
    const hm_placed pair[2] = {placed(a, at_a), placed(b, at_b)};
    fast_answer fast =
        both_are(FORM_MASK, a, b) ? aligned_pair_shared(pair, result) : FAST_DECLINED;
    return fast == FAST_DECLINED ? hm_pair_shared(pair[0], pair[1], result) : fast == FAST_YES;
}

HM_NOINLINE static bool checked_distance(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                         const hm_pose *at_b, double limit,
                                         hm_distance_result *result, hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error) || !hm_check_given(result, "result", error)) {
        return false;
    }
    if (!(limit >= 0)) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "limit is %g, and must be 0 or more", limit);
    }
    clear_error(error);
    *result = (hm_distance_result){0};
    return hm_pair_distance(placed(a, at_a), placed(b, at_b), min_of(limit, HM_FAR), result);
}

/* Two convex shapes under rigid poses cost little more than the usual checks and the dispatcher
 * would, so they go straight to their fast path. */
HM_ALWAYS_INLINE bool is_rigid_convex_pair(const hm_shape *a, const hm_pose *at_a,
                                           const hm_shape *b, const hm_pose *at_b) {
    return a && b && both_are(FORM_CONVEX, a, b) && poses_are_rigid(at_a, at_b);
}

HM_ALWAYS_INLINE fast_answer convex_pair_distance(const hm_shape *a, const hm_pose *at_a,
                                                  const hm_shape *b, const hm_pose *at_b,
                                                  double limit, hm_distance_result *result) {
    if (both_circles(a, b)) {
        fast_answer fast =
            rigid_circles_distance(&a->as.convex, at_a, &b->as.convex, at_b, limit, result);
        if (fast != FAST_DECLINED) {
            return fast;
        }
    }
    const hm_placed pair[2] = {{a, at_a, false}, {b, at_b, false}};
    bool reversed = pair_is_reversed(&pair[0], &pair[1]);
    fast_answer fast = hm_convexes_distance(&pair[reversed], &pair[!reversed], limit, result);
    if (fast == FAST_YES) {
        const hm_vec points[2] = {result->on_a, result->on_b};
        result->on_a = points[reversed];
        result->on_b = points[!reversed];
    }
    return fast;
}

bool hm_shared_point(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
                     hm_vec *point, hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error) || !hm_check_given(point, "point", error)) {
        return false;
    }
    clear_error(error);
    *point = vec(0, 0);
    return hm_pair_shared_point(placed(a, at_a), placed(b, at_b), point);
}

bool hm_distance(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
                 double limit, hm_distance_result *result, hm_error *error) {
    at_a = pose_or_identity(at_a);
    at_b = pose_or_identity(at_b);
    fast_answer fast = result && limit >= 0 && is_rigid_convex_pair(a, at_a, b, at_b)
                           ? convex_pair_distance(a, at_a, b, at_b, limit, result)
                           : FAST_DECLINED;
    if (fast == FAST_DECLINED) {
        return checked_distance(a, at_a, b, at_b, limit, result, error);
    }
    clear_error(error);
    if (fast == FAST_NO) {
        *result = (hm_distance_result){0};
    }
    return fast == FAST_YES;
}

HM_ALWAYS_INLINE bool finish_push(bool found, hm_push_result *result, hm_error *error) {
    static const hm_push_result none = {0};
    clear_error(error);
    if (!found) {
        *result = none;
    }
    return found;
}

HM_NOINLINE static bool checked_push(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                     const hm_pose *at_b, hm_push_result *result, hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error) || !hm_check_given(result, "result", error)) {
        return false;
    }
    push_outcome outcome = hm_pair_push(placed(a, at_a), placed(b, at_b), result);
    return hm_check_push(outcome, error) && finish_push(outcome == PUSH_FOUND, result, error);
}

HM_NOINLINE static bool convex_pair_push(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                         const hm_pose *at_b, hm_push_result *result,
                                         hm_error *error) {
    fast_answer fast = hm_convex_pair_push(&a->as.convex, at_a, &b->as.convex, at_b, result);
    return fast == FAST_DECLINED ? checked_push(a, at_a, b, at_b, result, error)
                                 : finish_push(fast == FAST_YES, result, error);
}

/* Convex pairs cost little more than the usual checks would, so they check poses as they go. */
bool hm_push(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
             hm_push_result *result, hm_error *error) {
    at_a = pose_or_identity(at_a);
    at_b = pose_or_identity(at_b);
    if (a && b && result && both_circles(a, b) && HM_LIKELY(poses_are_rigid(at_a, at_b))) {
        fast_answer fast = rigid_circles_push(&a->as.convex, at_a, &b->as.convex, at_b, result);
        if (HM_LIKELY(fast != FAST_DECLINED)) {
            clear_error(error);
            return fast == FAST_YES;
        }
    }
    return a && b && result && both_are(FORM_CONVEX, a, b)
               ? convex_pair_push(a, at_a, b, at_b, result, error)
               : checked_push(a, at_a, b, at_b, result, error);
}

/* This path never declines. */
HM_ALWAYS_INLINE bool convex_pair_sweep(const hm_placed pair[2], hm_vec move, hm_hit *hit) {
    bool reversed = pair_is_reversed(&pair[0], &pair[1]);
    if (hm_convexes_sweep(&pair[reversed], vec_scale(move, 1 - 2 * reversed), &pair[!reversed],
                          hit) != FAST_YES) {
        return false;
    }
    /* As hit_mirrored, without a branch that could not be predicted. */
    hit->point = vec_along(hit->point, move, hit->time * reversed);
    hit->normal = vec_along(vec(0, 0), hit->normal, 1 - 2 * reversed);
    return true;
}

HM_ALWAYS_INLINE bool sweep_checked(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit,
                                    hm_error *error) {
    clear_error(error);
    *hit = (hm_hit){0};
    return hm_pair_sweep(a, move, b, hit);
}

bool hm_sweep(const hm_shape *a, const hm_pose *at_a, hm_vec move_a, const hm_shape *b,
              const hm_pose *at_b, hm_vec move_b, hm_hit *hit, hm_error *error) {
    const hm_placed pair[2] = {placed(a, at_a), placed(b, at_b)};
    bool moves_are_good = move_in_range(move_a) && move_in_range(move_b);
    if (hit && moves_are_good && is_rigid_convex_pair(a, pair[0].pose, b, pair[1].pose)) {
        clear_error(error);
        *hit = (hm_hit){0};
        if (!convex_pair_sweep(pair, vec_sub(move_a, move_b), hit)) {
            return false;
        }
    } else if (!hm_check_pair(a, at_a, b, at_b, error) ||
               !(moves_are_good || (hm_check_move(move_a, "move_a", error) &&
                                    hm_check_move(move_b, "move_b", error))) ||
               !hm_check_given(hit, "hit", error) ||
               !sweep_checked(pair[0], vec_sub(move_a, move_b), pair[1], hit, error)) {
        return false;
    }
    hit->point = vec_along(hit->point, move_b, hit->time);
    return true;
}

HM_NOINLINE static bool checked_ray(hm_vec from, hm_vec move, const hm_shape *shape,
                                    const hm_pose *pose, hm_hit *hit, hm_error *error) {
    static const hm_shape origin_point = {.form = FORM_CONVEX,
                                          .kind = HM_KIND_POINT,
                                          .is_convex = true,
                                          .has_thin = true,
                                          .as.convex.count = 1};
    hm_pose start = {1, 0, 0, 1, from.x, from.y};
    bool good = shape && hit && ray_is_in_range(from, move) && (!pose || pose_in_range(pose));
    return (good || (hm_check_point(from, "from", error) && hm_check_move(move, "move", error) &&
                     hm_check_given(shape, "shape", error) && hm_check_pose(pose, "pose", error) &&
                     hm_check_given(hit, "hit", error))) &&
           sweep_checked(placed(&origin_point, &start), move, placed(shape, pose), hit, error);
}

/* The dispatcher would add a tenth to a ray in a tile level, so that goes straight to its path. */
bool hm_ray(hm_vec from, hm_vec move, const hm_shape *shape, const hm_pose *pose, hm_hit *hit,
            hm_error *error) {
    if (shape && shape->form == FORM_TILES && shape->nesting == 1 && hit &&
        ray_is_in_range(from, move) && (!pose || pose_in_range(pose))) {
        const hm_placed level = placed(shape, pose);
        *hit = (hm_hit){0};
        fast_answer fast = hm_grid_ray(from, move, &level, hit);
        if (fast != FAST_DECLINED) {
            clear_error(error);
            return fast == FAST_YES;
        }
    }
    return checked_ray(from, move, shape, pose, hit, error);
}
