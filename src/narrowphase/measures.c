/* The public measures: their checks, and the choice between a fast path and the general routine. */
#include "base/error.h"
#include "convex/rigid.h"
#include "mask/measure.h"
#include "narrowphase/aligned_masks.h"
#include "narrowphase/polygon_ray.h"
#include "narrowphase/traversal.h"

static inline bool both_masks(hm_placed a, hm_placed b) {
    return both_are(FORM_MASK, a.shape, b.shape);
}

static inline bool placed_is_point(hm_placed it) {
    return it.shape->form == FORM_CONVEX && it.shape->has_thin && it.shape->as.convex.count == 1 &&
           pose_has_area(it.pose);
}

/* Working in one order makes a swapped pair's answer an exact mirror, even among ties. */
static bool pair_is_reversed(hm_placed a, hm_placed b) {
    hm_local_pair pair;
    hm_pair_order(&pair, a, b);
    return pair.swapped;
}

static fast_answer ordered_masks_distance(hm_placed a, hm_placed b, double limit,
                                          hm_distance_result *result) {
    if (!pair_is_reversed(a, b)) {
        return hm_masks_distance(placed_mask(a), placed_mask(b), limit, result);
    }
    fast_answer fast = hm_masks_distance(placed_mask(b), placed_mask(a), limit, result);
    if (fast == FAST_YES) {
        *result = (hm_distance_result){result->distance, result->on_b, result->on_a, HM_NO_MEMBER,
                                       HM_NO_MEMBER};
    }
    return fast;
}

static fast_answer ordered_masks_sweep(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit) {
    if (!pair_is_reversed(a, b)) {
        return hm_masks_sweep(placed_mask(a), move, placed_mask(b), hit);
    }
    fast_answer fast = hm_masks_sweep(placed_mask(b), vec_negate(move), placed_mask(a), hit);
    if (fast == FAST_YES) {
        *hit = hit_mirrored(hit, move);
    }
    return fast;
}

HM_ALWAYS_INLINE bool quick_shared(hm_placed a, hm_placed b, hm_shared_result *result) {
    pixel_offset offset;
    if (!both_masks(a, b) || !poses_are_aligned(a.pose, b.pose, &offset)) {
        return hm_general_shared(a, b, result);
    }
    bool reversed = offset.at.x < 0 || (offset.at.x == 0 && offset.at.y < 0);
    offset.at = vec_scale(offset.at, reversed ? -1 : 1);
    return hm_aligned_shared(placed_mask(reversed ? b : a), placed_mask(reversed ? a : b), offset,
                             result);
}

bool hm_quick_distance(hm_placed a, hm_placed b, double limit, hm_distance_result *result) {
    fast_answer fast =
        both_masks(a, b) ? ordered_masks_distance(a, b, limit, result) : FAST_DECLINED;
    return fast == FAST_DECLINED ? hm_general_distance(a, b, limit, result) : fast == FAST_YES;
}

bool hm_quick_push(hm_placed a, hm_placed b, hm_push_result *result, hm_error *error) {
    fast_answer fast =
        both_masks(a, b) ? hm_masks_push(placed_mask(a), placed_mask(b), result) : FAST_DECLINED;
    return fast == FAST_DECLINED ? hm_general_push(a, b, result, error) : fast == FAST_YES;
}

static inline fast_answer point_sweep(hm_placed point, hm_vec move, hm_placed target, hm_hit *hit) {
    hm_vec from = pose_point(point.pose, point.shape->as.convex.corners[0]);
    return target.shape->form == FORM_MASK ? hm_mask_ray(from, move, placed_mask(target), hit)
                                           : hm_polygon_ray(from, move, target, hit);
}

bool hm_quick_sweep(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit) {
    fast_answer fast = FAST_DECLINED;
    if (both_masks(a, b)) {
        fast = ordered_masks_sweep(a, move, b, hit);
    } else if (placed_is_point(a)) {
        fast = point_sweep(a, move, b, hit);
    } else if (placed_is_point(b) &&
               (fast = point_sweep(b, vec_negate(move), a, hit)) == FAST_YES) {
        *hit = hit_mirrored(hit, move);
    }
    return fast == FAST_DECLINED ? hm_general_sweep(a, move, b, hit) : fast == FAST_YES;
}

bool hm_check_pair(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
                   hm_error *error) {
    if (HM_LIKELY(a && b && pose_in_range(pose_or_identity(at_a)) &&
                  pose_in_range(pose_or_identity(at_b)))) {
        return true;
    }
    return hm_check_given(a, "a", error) && hm_check_pose(at_a, "at_a", error) &&
           hm_check_given(b, "b", error) && hm_check_pose(at_b, "at_b", error);
}

bool hm_shared(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
               hm_shared_result *result, hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error) || !hm_check_given(result, "result", error)) {
        return false;
    }
    clear_error(error);
    *result = (hm_shared_result){0};
    return quick_shared(placed(a, at_a), placed(b, at_b), result);
}

bool hm_distance(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
                 double limit, hm_distance_result *result, hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error) || !hm_check_given(result, "result", error)) {
        return false;
    }
    if (!(limit >= 0)) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "limit is %g, and must be 0 or more", limit);
    }
    clear_error(error);
    *result = (hm_distance_result){0};
    return hm_quick_distance(placed(a, at_a), placed(b, at_b), min_of(limit, HM_FAR), result);
}

HM_NOINLINE static bool checked_push(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                     const hm_pose *at_b, hm_push_result *result, hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error) || !hm_check_given(result, "result", error)) {
        return false;
    }
    hm_error own;
    hm_error *outcome = error ? error : &own;
    hm_push_result push = {0};
    clear_error(outcome);
    bool found = hm_quick_push(placed(a, at_a), placed(b, at_b), &push, outcome);
    if (outcome->code == HM_OK) {
        *result = push;
    }
    return found;
}

HM_ALWAYS_INLINE bool finish_fast_push(fast_answer fast, hm_push_result *result, hm_error *error) {
    static const hm_push_result none = {0};
    clear_error(error);
    if (fast == FAST_NO) {
        *result = none;
    }
    return fast == FAST_YES;
}

HM_NOINLINE static bool convex_pair_push(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                         const hm_pose *at_b, hm_push_result *result,
                                         hm_error *error) {
    fast_answer fast = hm_convex_pair_push(&a->as.convex, at_a, &b->as.convex, at_b, result);
    return fast == FAST_DECLINED ? checked_push(a, at_a, b, at_b, result, error)
                                 : finish_fast_push(fast, result, error);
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

static bool sweep_checked(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit, hm_error *error) {
    clear_error(error);
    *hit = (hm_hit){0};
    return hm_quick_sweep(a, move, b, hit);
}

bool hm_sweep(const hm_shape *a, const hm_pose *at_a, hm_vec move_a, const hm_shape *b,
              const hm_pose *at_b, hm_vec move_b, hm_hit *hit, hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error) || !hm_check_move(move_a, "move_a", error) ||
        !hm_check_move(move_b, "move_b", error) || !hm_check_given(hit, "hit", error) ||
        !sweep_checked(placed(a, at_a), vec_sub(move_a, move_b), placed(b, at_b), hit, error)) {
        return false;
    }
    hit->point = vec_along(hit->point, move_b, hit->time);
    return true;
}

bool hm_ray(hm_vec from, hm_vec move, const hm_shape *shape, const hm_pose *pose, hm_hit *hit,
            hm_error *error) {
    static const hm_shape origin_point = {.form = FORM_CONVEX,
                                          .kind = HM_KIND_POINT,
                                          .is_convex = true,
                                          .has_thin = true,
                                          .as.convex.count = 1};
    hm_pose start = {1, 0, 0, 1, from.x, from.y};
    return hm_check_point(from, "from", error) && hm_check_move(move, "move", error) &&
           hm_check_given(shape, "shape", error) && hm_check_pose(pose, "pose", error) &&
           hm_check_given(hit, "hit", error) &&
           sweep_checked(placed(&origin_point, &start), move, placed(shape, pose), hit, error);
}
