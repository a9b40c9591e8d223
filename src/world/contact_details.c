/* The normal, point, depth and members of one contact, worked out when they are asked for. */
#include "narrowphase/checks.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/distance.h"
#include "narrowphase/local_pair.h"
#include "world/world.h"

/* Far enough to get past the touching band, and too short to reach anything else. */
#define TOUCH_SWEEP_LENGTH (100 * HM_TOUCH)

static hm_contact contact_of_hit(const hm_hit *hit, bool swept) {
    return (hm_contact){hit->normal, hit->point, 0, hit->member_a, hit->member_b, swept};
}

static bool find_impact(const hm_world_state *state, hm_id a, hm_id b, hm_hit *hit) {
    hm_pair pair = ordered_ids(a, b);
    size_t at = hm_search_pairs(state->impacts, state->impact_count, sizeof *state->impacts, pair);
    if (at == state->impact_count || !pairs_equal(state->impacts[at].pair, pair)) {
        return false;
    }
    *hit = a < b ? state->impacts[at].hit : hit_mirrored(&state->impacts[at].hit, vec(0, 0));
    return true;
}

/* Two pieces that touch may do so across a seam. A tiny sweep finds a face that is really there. */
static bool describe_touch(hm_placed a, hm_placed b, hm_contact *contact) {
    hm_local_pair pair;
    hm_witness nearest;
    hm_pair_localise(&pair, a, b);
    if (!hm_find_nearest(pair.a, pair.b, 0, &nearest)) {
        return false;
    }
    hm_vec across = vec_turn_left(nearest.normal);
    const hm_vec directions[3] = {vec_negate(nearest.normal), across, vec_negate(across)};
    hm_hit hit;
    for (int i = 0; i < 3; i++) {
        if (hm_pair_sweep(a, vec_scale(directions[i], TOUCH_SWEEP_LENGTH), b, &hit) &&
            !hit.starts_overlapping) {
            *contact = contact_of_hit(&hit, false);
            return true;
        }
    }
    *contact = (hm_contact){nearest.normal,
                            vec_add(hm_common_point(&nearest), pair.origin),
                            0,
                            nearest.a.origin.member,
                            nearest.b.origin.member,
                            false};
    return true;
}

static push_outcome describe_contact_now(const hm_world_state *state, hm_id a, hm_id b,
                                         hm_contact *contact) {
    const hm_body_core *first = &state->cores[slot_of_id(a)];
    const hm_body_core *second = &state->cores[slot_of_id(b)];
    hm_placed at_a = placed(first->shape, &first->pose);
    hm_placed at_b = placed(second->shape, &second->pose);
    hm_push_result push;
    push_outcome outcome = hm_pair_push(at_a, at_b, &push);
    if (outcome == PUSH_FOUND) {
        *contact = (hm_contact){push.normal,   vec_between(push.contacts[0], push.contacts[1], 0.5),
                                push.depth,    push.member_a,
                                push.member_b, false};
    }
    return outcome == PUSH_NONE && hm_pair_intersects(at_a, at_b) &&
                   describe_touch(at_a, at_b, contact)
               ? PUSH_FOUND
               : outcome;
}

bool hm_world_contact(const hm_world *world, hm_id a, hm_id b, hm_contact *contact,
                      hm_error *error) {
    if (!hm_check_given(world, "world", error) || !hm_check_given(contact, "contact", error)) {
        return false;
    }
    const hm_world_state *state = &world->state;
    hm_hit hit;
    bool swept = find_impact(state, a, b, &hit);
    if (!swept && !hm_check_two_bodies(world, a, b, error)) {
        return false;
    }
    hm_contact found = swept ? contact_of_hit(&hit, true) : (hm_contact){0};
    push_outcome outcome = PUSH_NONE;
    /* A path that began in an overlap has no normal, so the bodies' present overlap says more. */
    if (!swept || (hit.starts_overlapping && id_is_live(state, a) && id_is_live(state, b))) {
        outcome = describe_contact_now(state, a, b, &found);
    }
    if (!hm_check_push(outcome, error)) {
        return false;
    }
    clear_error(error);
    *contact = found;
    return swept || outcome == PUSH_FOUND;
}
