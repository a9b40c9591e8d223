/* Containment, and every relation at once. */
#include "base/error.h"
#include "narrowphase/placed.h"

bool hm_contains(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
    return hm_intersects(a, at_a, b, at_b) && hm_general_contains(placed(a, at_a), placed(b, at_b));
}

bool hm_within(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
    return hm_contains(b, at_b, a, at_a);
}

bool hm_encloses(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
    return hm_intersects(a, at_a, b, at_b) && hm_general_encloses(placed(a, at_a), placed(b, at_b));
}

uint32_t hm_relate(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b,
                   hm_error *error) {
    if (!hm_check_pair(a, at_a, b, at_b, error)) {
        return HM_INVALID;
    }
    clear_error(error);
    if (!hm_intersects(a, at_a, b, at_b)) {
        return 0;
    }
    hm_placed first = placed(a, at_a);
    hm_placed second = placed(b, at_b);
    uint32_t relations = HM_INTERSECTS | (hm_overlaps(a, at_a, b, at_b) ? HM_OVERLAPS : 0U);
    if (hm_general_contains(first, second)) {
        relations |= HM_CONTAINS | (hm_general_encloses(first, second) ? HM_ENCLOSES : 0U);
    }
    if (hm_general_contains(second, first)) {
        relations |= HM_WITHIN | (hm_general_encloses(second, first) ? HM_ENCLOSED : 0U);
    }
    return relations;
}
