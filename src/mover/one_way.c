/* A character that gets into a one-way platform falls through it. So besides a plain landing, it
 * must be stopped by everything that it can meet while walking on one. */
#include "mover/one_way.h"

#include "narrowphase/dispatch.h"
#include "narrowphase/traversal.h"

/* Where a corner of the foot meets the very end of a platform, as at a joint, the normal may be the
 * foot's or the end's. A path a hair to one side then meets the top. */
static bool meets_top_beside(const hm_character *character, hm_placed self, hm_vec move,
                             hm_placed platform, hm_vec *normal) {
    const double aside = 20 * HM_TOUCH;
    const double run_up = 200 * aside;
    /* Long enough to close that hair at the shallowest angle at which `move` is blocked. */
    double length = run_up + 32 * vec_length(move);
    hm_vec direction = vec_unit(move);
    for (int side = -1; side <= 1; side += 2) {
        hm_vec beside = vec_scale(vec_turn_left(direction), side * aside);
        hm_pose pose;
        hm_hit hit;
        if (hm_pair_sweep(placed_moved(self, vec_along(beside, direction, -run_up), &pose),
                          vec_scale(direction, length), platform, &hit) &&
            character_stands_on(character, hit.normal)) {
            *normal = hit.normal;
            return true;
        }
    }
    return false;
}

/* Whether a side that it hits is only a step in the ground under it: a stair of pixel terrain, or a
 * crest that meets the side of a sprite's foot. */
static bool meets_a_step(const hm_character *character, hm_placed self, hm_placed platform,
                         const hm_hit *hit) {
    double height = character->options.step_height;
    if (character->passes_steps || character_rise(character, hit->normal) < -FLOOR_REACH) {
        return false;
    }
    hm_vec ahead = vec_unit(vec_negate(character_level(character, hit->normal)));
    hm_pose pose;
    hm_placed raised =
        placed_moved(self, vec_scale(character->options.up, height + FLOOR_REACH), &pose);
    hm_hit higher;
    hm_body_hit ground;
    if (hm_pair_sweep(raised, vec_scale(ahead, FLOOR_REACH), platform, &higher) ||
        !hm_character_plumb(character, hit->point, ahead, &ground)) {
        return false;
    }
    const hm_body_core *body = &character->world->state.cores[slot_of_id(ground.id)];
    return !hm_pair_overlaps(self, placed(body->shape, &body->pose));
}

bool hm_one_way_stops(const hm_character *character, const hm_pose *pose, hm_vec move,
                      hm_placed platform, hm_hit *hit) {
    hm_placed self = placed(character->shape, pose);
    if (!hm_pair_sweep(self, move, platform, hit) || hit->starts_overlapping) {
        return false;
    }
    hm_pose contact;
    hm_placed arrived = placed_moved(self, vec_scale(move, hit->time), &contact);
    return character_stands_on(character, hit->normal) ||
           meets_top_beside(character, arrived, move, platform, &hit->normal) ||
           meets_a_step(character, arrived, platform, hit);
}
