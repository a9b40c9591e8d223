/* Move and slide. A character rests exactly on what it touches, with no skin, because a sweep
 * may slide along or leave a touch. */
#include "base/error.h"
#include "mover/footing.h"
#include "narrowphase/checks.h"
#include "narrowphase/dispatch.h"

#define SLIDE_TURNS 128 /* the most times that one move changes direction */
#define LEAST_SLIDE 1e-9

typedef struct {
    hm_character character;
    bool may_step;
    hm_slide_result result; /* its pose is where the character has got to */
} slide_state;

static void note_contact(slide_state *slide, const hm_body_hit *contact, bool as_floor) {
    hm_slide_result *result = &slide->result;
    hm_vec normal = contact->hit.normal;
    if (as_floor) {
        result->on_floor = true;
        result->floor = contact->id;
        result->floor_normal = normal;
    } else if (character_stands_on(&slide->character, vec_negate(normal))) {
        result->on_ceiling = true;
    } else {
        result->on_wall = true;
    }
    for (int32_t i = 0; i < result->contact_count; i++) {
        if (result->contacts[i].id == contact->id &&
            vec_dot(result->contacts[i].hit.normal, normal) > 0.9999) {
            return;
        }
    }
    result->contact_count = min_int(result->contact_count + 1, HM_SLIDE_CONTACTS);
    result->contacts[result->contact_count - 1] = *contact;
}

/* What is left of a move after a surface has turned it. */
static hm_vec turned_by_surface(const hm_character *character, hm_vec wish, hm_vec normal) {
    hm_vec along = vec_along(wish, normal, -min_of(vec_dot(wish, normal), 0));
    hm_vec level = character_level(character, wish);
    double facing_up = character_rise(character, normal);
    /* A floor keeps the pace, so nothing creeps down a slope. */
    if (character_stands_on(character, normal)) {
        return vec_along(level, character->options.up, -vec_dot(level, normal) / facing_up);
    }
    /* What is too steep gives no lift, so pressing on it does not slow a fall either. */
    if (facing_up > 0 && character_rise(character, along) > character_rise(character, wish) &&
        vec_dot(level, normal) < 0) {
        hm_vec upright = vec_sub(wish, level);
        return vec_along(upright, normal, -min_of(vec_dot(upright, normal), 0));
    }
    return along;
}

/* Takes a step over what stopped it, if it may, and leaves in `wish` what remains to be done. */
static bool steps_over(slide_state *slide, hm_vec normal, hm_vec *wish) {
    const hm_character *character = &slide->character;
    hm_vec level = character_level(character, *wish);
    hm_body_hit landing;
    if (!(slide->may_step || slide->result.on_floor) || character->options.step_height == 0 ||
        character_stands_on(character, normal) || vec_dot(level, normal) >= -LEAST_SLIDE) {
        return false;
    }
    double got = hm_character_step_up(character, &slide->result.pose, level, &landing);
    if (got == 0) {
        return false;
    }
    if (landing.id) {
        note_contact(slide, &landing, true);
    }
    *wish = vec_scale(level, 1 - got);
    return true;
}

/* Shifts it past a corner that it only clips by a hair: the joint of two surfaces that are nearly
 * in line, or whose places were rounded to floats. Ground that already bears it is never left. */
static bool slips_past(slide_state *slide, hm_vec direction, hm_vec normal) {
    const hm_character *character = &slide->character;
    const double hair = FLOOR_REACH / 2;
    double closing = -vec_dot(direction, normal);
    if (closing < 0.1 || (slide->may_step && character_stands_on(character, normal))) {
        return false;
    }
    double run = 3 * hair / closing; /* a real face would be met again well within this */
    for (int side = -1; side <= 1; side += 2) {
        hm_vec aside = vec_scale(vec_turn_left(direction), side * hair);
        hm_pose shifted = pose_moved(&slide->result.pose, aside);
        hm_body_hit stop;
        if (!hm_character_probe(character, &shifted, vec_scale(direction, run), &stop) &&
            !hm_character_sweep(character, &slide->result.pose, aside, &stop)) {
            slide->result.pose = shifted;
            return true;
        }
    }
    return false;
}

/* A one-way step that it cannot take is no wall. True if that is all that stops the move. */
static bool gives_up_step(slide_state *slide, const hm_body_hit *stop, hm_vec wish) {
    hm_character passing = slide->character;
    const hm_world *world = passing.world;
    uint32_t slot = slot_of_id(stop->id);
    hm_vec level = character_level(&passing, wish);
    if (!(world->state.tags[slot].flags & HM_BODY_ONE_WAY ||
          world->state.cores[slot].shape->has_one_way) ||
        !slide->may_step || passing.passes_steps ||
        vec_dot(level, stop->hit.normal) >= -LEAST_SLIDE) {
        return false;
    }
    passing.passes_steps = true;
    passing.only = stop->id;
    hm_body_hit solid;
    hm_vec press = vec_scale(stop->hit.normal, -FLOOR_REACH);
    if (hm_character_sweep(&passing, &slide->result.pose, press, &solid) &&
        !character_stands_on(&passing, solid.hit.normal)) {
        return false;
    }
    slide->character.passes_steps = true;
    return true;
}

/* Two steep sides that hold it up are a floor between them. */
static void note_wedge(slide_state *slide, const hm_body_hit *stop, hm_vec other_normal) {
    const hm_character *character = &slide->character;
    hm_vec normal = stop->hit.normal;
    if (!slide->result.on_floor && character_rise(character, vec_add(normal, other_normal)) > 0 &&
        vec_dot(character_level(character, normal), character_level(character, other_normal)) < 0) {
        note_contact(slide, stop, true);
        slide->result.floor_normal = character->options.up;
    }
}

/* Each surface turns what was asked for, not what the last one made of it: or else a steep side
 * and a floor would between them turn a fall into a walk. */
static void slide_along(slide_state *slide, hm_vec move) {
    const hm_character *character = &slide->character;
    hm_pose *pose = &slide->result.pose;
    bool jumps = character_rise(character, move) > LEAST_SLIDE;
    hm_vec wish = move;
    hm_vec rest = move;
    hm_vec last_normal = {0, 0};
    bool wedged = false;
    for (int turn = 0; turn < SLIDE_TURNS && vec_length(rest) > LEAST_SLIDE; turn++) {
        hm_body_hit stop;
        double got = character_advance(character, pose, rest, &stop);
        if (!stop.id || stop.hit.starts_overlapping) {
            return;
        }
        if (!character_stands_on(character, stop.hit.normal)) {
            stop.hit.normal =
                hm_character_exposed_normal(character, pose, vec_unit(rest), stop.hit.normal);
        }
        hm_vec normal = stop.hit.normal;
        bool moved_on = got * vec_length(rest) > HM_TOUCH;
        wish = vec_scale(wish, 1 - got);
        if (!jumps && steps_over(slide, normal, &wish)) {
            rest = wish;
            last_normal = vec(0, 0);
            continue;
        }
        if (slips_past(slide, vec_unit(rest), normal)) {
            rest = vec_scale(rest, 1 - got);
            continue;
        }
        bool falls = character_rise(character, wish) < -LEAST_SLIDE;
        bool borne = falls ? hm_character_is_borne(character, pose, &stop)
                           : character_stands_on(character, normal);
        if (!borne && gives_up_step(slide, &stop, wish)) {
            rest = wish;
            continue;
        }
        note_contact(slide, &stop, borne);
        wish = borne && falls ? character_level(character, wish) : wish;
        rest = turned_by_surface(character, wish, normal);
        if (borne && !character_stands_on(character, normal)) {
            /* The corner of a step has taken the fall. Now meet it with what is left. */
            rest = wish;
            normal = vec(0, 0);
        } else if (!moved_on && vec_dot(normal, last_normal) > 1 - 1e-8) {
            /* A round edge's normal is not exact, so lean away from one that stopped it twice. */
            rest = vec_along(rest, normal, 1e-4 * vec_length(rest));
        } else if (!moved_on && vec_dot(rest, last_normal) < -LEAST_SLIDE) {
            /* Try once more: the last surface may be only a corner, which it can slide past. */
            if (wedged) {
                if (falls) {
                    note_wedge(slide, &stop, last_normal);
                }
                return;
            }
            wedged = true;
        }
        wedged &= !moved_on;
        last_normal = normal;
    }
}

/* Whether a fall has ended just as it reached a floor. */
static bool lands_at_last(slide_state *slide, hm_body_hit *floor) {
    const hm_character *character = &slide->character;
    return hm_character_settle(character, &slide->result.pose, FLOOR_REACH, floor) &&
           !slips_past(slide, vec_negate(character->options.up), floor->hit.normal);
}

static void walk_character(slide_state *slide, hm_vec move, bool was_on_floor) {
    const hm_character *character = &slide->character;
    hm_slide_result *result = &slide->result;
    const hm_pose start = result->pose;
    hm_body_hit floor;
    bool keeps_to_ground =
        !character->options.top_down && character_rise(character, move) <= LEAST_SLIDE;
    if (keeps_to_ground && !was_on_floor) {
        hm_pose trial = start;
        was_on_floor = hm_character_settle(character, &trial, FLOOR_REACH, &floor);
    }
    slide->may_step = keeps_to_ground && was_on_floor;
    slide_along(slide, move);
    if (!keeps_to_ground) {
        return;
    }
    bool snaps = (was_on_floor || result->on_floor) && !character->options.drop_through;
    if (snaps ? hm_character_follow_ground(character, &start, &result->pose, &floor)
              : lands_at_last(slide, &floor)) {
        note_contact(slide, &floor, true);
    } else if (!hm_character_sweep(character, &result->pose,
                                   vec_scale(character->options.up, -FLOOR_REACH), &floor)) {
        /* A floor that it met on the way counts only if something still holds it up. */
        result->on_floor = false;
        result->floor = 0;
        result->floor_normal = vec(0, 0);
    }
}

static bool foothold_remains(const hm_world *world, const hm_foothold *foothold) {
    return id_is_live(&world->state, foothold->id) &&
           !(world->state.tags[slot_of_id(foothold->id)].flags & HM_BODY_DISABLED) &&
           !body_is_empty(&world->state.cores[slot_of_id(foothold->id)]);
}

/* A floor that tilts may have risen into one side of the foot. The way out is straight up if it
 * can be, since it later comes straight down: or else a rocking floor would walk it along. */
static hm_pose out_of_floor(const hm_character *character, const hm_pose *pose, hm_placed floor) {
    hm_push_result push;
    push_outcome outcome = hm_pair_push(placed(character->shape, pose), floor, &push);
    if (!hm_check_push(outcome, character->refusal) || outcome == PUSH_NONE) {
        return *pose;
    }
    if (character_stands_on(character, push.normal)) {
        double lift = push.depth / character_rise(character, push.normal);
        hm_pose lifted = pose_moved(pose, vec_scale(character->options.up, lift));
        if (!hm_pair_overlaps(placed(character->shape, &lifted), floor)) {
            return lifted;
        }
    }
    return pose_moved(pose, push.push);
}

/* Takes `pose` as far as a body has moved under its foot. False if it has not, or teleported. */
static bool follow_foothold(const hm_character *character, const hm_foothold *foothold,
                            hm_pose *pose) {
    if (!foothold_remains(character->world, foothold)) {
        return false;
    }
    uint32_t slot = slot_of_id(foothold->id);
    const hm_body_core *body = &character->world->state.cores[slot];
    hm_pose undo;
    if (character->world->state.links[slot].teleports != foothold->teleports ||
        pose_equal(&body->pose, &foothold->pose) || !hm_pose_invert(&foothold->pose, &undo)) {
        return false;
    }
    /* A sprite that turns to face the other way must not fling its rider across. */
    bool flipped = pose_determinant(&body->pose) * pose_determinant(&foothold->pose) < 0;
    hm_vec held = flipped ? pose_point(&foothold->pose, aabb_centre(body->shape->box))
                          : hm_character_foot(character, pose);
    *pose = pose_moved(pose, vec_sub(pose_point(&body->pose, pose_point(&undo, held)), held));
    if (body->pose.b != foothold->pose.b || body->pose.c != foothold->pose.c) {
        *pose = out_of_floor(character, pose, (hm_placed){body->shape, &body->pose, true});
    }
    return true;
}

/* A platform may be several bodies, and those that have moved already lie across the way. So it
 * goes straight to a clear place too near to be behind a wall, and else passes out of them. */
static void carry_to(slide_state *slide, const hm_pose *target, hm_id carrier) {
    slide_state carried = *slide;
    carried.character.ignored = carrier;
    carried.character.leaves_overlaps = true;
    const hm_shape *shape = slide->character.shape;
    if (hm_pair_overlaps(placed(shape, &slide->result.pose), placed(shape, target)) &&
        hm_character_is_clear(&carried.character, target)) {
        slide->result.pose = *target;
        return;
    }
    slide_along(&carried, vec_sub(pose_origin(target), pose_origin(&slide->result.pose)));
    slide->result.pose = carried.result.pose;
}

static void ride_floor(slide_state *slide, const hm_foothold *floor) {
    hm_pose carried = slide->result.pose;
    if (follow_foothold(&slide->character, floor, &carried)) {
        carry_to(slide, &carried, floor->id);
    }
}

static bool has_moved_into(const slide_state *slide, hm_id id) {
    const hm_body_core *body = &slide->character.world->state.cores[slot_of_id(id)];
    return hm_pair_overlaps(placed(slide->character.shape, &slide->result.pose),
                            placed(body->shape, &body->pose));
}

/* Plays the frame as the body below saw it, so that one which rose to the foot picks it up. So may
 * another body of the same platform, but nothing that has not come its way. */
static void meet_rising_body(slide_state *slide, const hm_foothold *below, hm_pose pose) {
    hm_character character = slide->character;
    if (!follow_foothold(&character, below, &pose)) {
        return;
    }
    hm_vec fall = vec_sub(pose_origin(&slide->result.pose), pose_origin(&pose));
    hm_body_hit stop;
    if (hm_character_sweep(&character, &pose, fall, &stop) &&
        (stop.hit.starts_overlapping || !has_moved_into(slide, stop.id))) {
        character.only = below->id;
        hm_character_sweep(&character, &pose, fall, &stop);
    }
    if (stop.id && !stop.hit.starts_overlapping) {
        pose = pose_moved(&pose, vec_scale(fall, stop.hit.time));
        carry_to(slide, &pose, stop.id);
    }
}

/* The nearest body under it but for its floor, within its own size and one more such move. */
static hm_id body_below(const slide_state *slide) {
    hm_character character = slide->character;
    const hm_slide_result *result = &slide->result;
    hm_body_hit below;
    if (character.options.top_down || aabb_is_none(character.shape->box)) {
        return 0;
    }
    double size = vec_length(aabb_size(pose_box(&result->pose, character.shape->box)));
    character.ignored = result->floor;
    hm_character_sweep(&character, &result->pose,
                       vec_scale(character.options.up, -size - vec_length(result->moved)), &below);
    return below.id;
}

static hm_foothold foothold_on(const hm_world *world, hm_id id) {
    uint32_t slot = slot_of_id(id);
    return id ? (hm_foothold){id, world->state.cores[slot].pose, world->state.links[slot].teleports}
              : (hm_foothold){0};
}

static void ride_and_walk(slide_state *slide, hm_vec move) {
    const hm_character *character = &slide->character;
    const hm_mover_state *mover = mover_state_of(&character->world->state, character->slot);
    const hm_pose start = slide->result.pose;
    if (mover) {
        ride_floor(slide, &mover->floor);
        meet_rising_body(slide, &mover->below, start);
    }
    const hm_pose carried = slide->result.pose;
    if (hm_character_is_stuck(character, &carried)) {
        slide->result = (hm_slide_result){.pose = start, .stuck = true};
        return;
    }
    slide->character.is_free = true;
    walk_character(slide, move, mover && foothold_remains(character->world, &mover->floor));
    /* Far from the origin, rounding can deepen a touch until it counts. */
    if (!pose_equal(&slide->result.pose, &carried) &&
        hm_character_is_stuck(character, &slide->result.pose)) {
        slide->result.pose = carried;
    }
    slide->result.moved = vec_sub(pose_origin(&slide->result.pose), pose_origin(&start));
}

bool hm_world_slide(hm_world *world, hm_id id, hm_vec move, const hm_slide_options *options,
                    hm_slide_result *result, hm_error *error) {
    slide_state slide = {0};
    if (!hm_character_init(&slide.character, world, id, options, error) ||
        !hm_check_point(move, "move", error) ||
        !hm_reserve_mover_states(&world->state,
                                 mover_state_of(&world->state, slot_of_id(id)) ? 0 : 1, error)) {
        return false;
    }
    uint32_t slot = slide.character.slot;
    slide.result.pose = world->state.cores[slot].pose;
    hm_error refusal = {0};
    slide.character.refusal = &refusal;
    ride_and_walk(&slide, move);
    if (refusal.code != HM_OK) {
        return hm_fail(error, refusal.code, "%s", refusal.message);
    }
    if (!hm_check_pose(&slide.result.pose, "the new pose", error)) {
        return false;
    }
    hm_mover_state *mover = hm_need_mover_state(&world->state, slot);
    mover->floor = foothold_on(world, slide.result.floor);
    mover->below = foothold_on(world, body_below(&slide));
    hm_place_body(world, slot, &slide.result.pose);
    if (result) {
        *result = slide.result;
    }
    return true;
}
