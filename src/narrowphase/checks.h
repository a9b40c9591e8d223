/* The argument checks that the public calls on a pair share. */
#ifndef HM_NARROWPHASE_CHECKS_H
#define HM_NARROWPHASE_CHECKS_H

#include "base/compiler.h"
#include "base/error.h"
#include "narrowphase/placed.h"

static inline bool move_in_range(hm_vec move) {
    return fabs(move.x) <= HM_MAX_MOVE && fabs(move.y) <= HM_MAX_MOVE;
}

static inline bool ray_is_in_range(hm_vec start, hm_vec move) {
    return fabs(start.x) <= HM_MAX_COORDINATE && fabs(start.y) <= HM_MAX_COORDINATE &&
           move_in_range(move);
}

/* Names a, at_a, b and at_b. */
static inline bool hm_check_pair(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                 const hm_pose *at_b, hm_error *error) {
    if (HM_LIKELY(a && b && pose_in_range(pose_or_identity(at_a)) &&
                  pose_in_range(pose_or_identity(at_b)))) {
        return true;
    }
    return hm_check_given(a, "a", error) && hm_check_pose(at_a, "at_a", error) &&
           hm_check_given(b, "b", error) && hm_check_pose(at_b, "at_b", error);
}

/* False, with the error that a public call gives, for a push that was refused memory. */
static inline bool hm_check_push(push_outcome outcome, hm_error *error) {
    return outcome != PUSH_OUT_OF_MEMORY ||
           hm_fail(error, HM_ERROR_MEMORY, "out of memory for a push among many pieces");
}

#endif
