/* Freeing a body by one push from everything round it, since pushes from each would fight. */
#include "base/error.h"
#include "mover/blockers.h"
#include "narrowphase/checks.h"
#include "narrowphase/dispatch.h"

bool hm_world_unstick(hm_world *world, hm_id id, const hm_slide_options *options, hm_vec *moved,
                      hm_error *error) {
    hm_character character;
    if (!hm_character_init(&character, world, id, options, error)) {
        return false;
    }
    const hm_body_core *body = &world->state.cores[character.slot];
    hm_push_result push = {0};
    hm_pose freed = body->pose;
    /* A push may land in a body that was not yet gathered. Each round looks twice as far. */
    double reach = 0;
    for (int round = 0; hm_character_is_stuck(&character, &freed); round++) {
        if (round == 64) {
            return hm_fail(error, HM_ERROR_RANGE, "no free place was found for the body");
        }
        reach = 2 * max_of(reach, push.depth) + HM_TOUCH;
        hm_aabb box = aabb_grown(pose_box(&body->pose, body->shape->box), reach);
        hm_shape *surroundings = hm_character_surroundings(&character, box, error);
        if (!surroundings) {
            return false;
        }
        push_outcome outcome = hm_pair_push(placed(body->shape, &body->pose),
                                            (hm_placed){surroundings, &identity_pose, true}, &push);
        hm_shape_release(surroundings);
        if (!hm_check_push(outcome, error)) {
            return false;
        }
        freed = pose_moved(&body->pose, push.push);
    }
    if (!hm_check_pose(&freed, "the freed pose", error)) {
        return false;
    }
    hm_place_body(world, character.slot, &freed);
    if (moved) {
        *moved = push.push;
    }
    return true;
}
