/* Move and slide. A character rests exactly on what it touches, with no skin, because a sweep
 * may slide along or leave a touch. */
#include "base/error.h"
#include "query/witness.h"
#include "world/blockers.h"

#define SLIDE_TURNS 32   /* the most times that one move changes direction */
#define FLOOR_REACH 1e-3 /* a floor this near is stood on */
#define LEAST_SLIDE 1e-9

typedef struct {
    hm_character character;
    const hm_shape *shape;
    hm_vec up;
    bool may_step;
    hm_slide_result result; /* its pose is where the character has got to */
} slide_state;

static double rise_of(const slide_state *slide, hm_vec v) {
    return slide->character.options.top_down ? 0 : vec_dot(v, slide->up);
}

static hm_vec level_part(const slide_state *slide, hm_vec v) {
    return vec_along(v, slide->up, -rise_of(slide, v));
}

/* How far the steepest floor rises over one unit. */
static double steepest_grade(const slide_state *slide) {
    double cosine = slide->character.least_floor_rise;
    return sqrt(1 - cosine * cosine) / cosine;
}

/* Moves `pose` until something stops it, and says whether anything did. */
static bool advance_pose(const slide_state *slide, hm_pose *pose, hm_vec move, hm_body_hit *stop) {
    bool stopped = hm_character_sweep(&slide->character, pose, move, stop);
    *pose = pose_moved(pose, vec_scale(move, stopped ? stop->hit.time : 1));
    return stopped;
}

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

/* Pixel stairs have level treads however steep they are, and steep corners however gentle, so
 * judge them by their smoothed normal. */
static bool ground_is_gentle(const slide_state *slide, const hm_body_hit *landing, double rise) {
    const double smoothing_error = 0.04;
    const hm_body_core *body = &slide->character.world->cores[slot_of_id(landing->id)];
    hm_vec normal;
    bool may_have_stairs = body->shape->form == FORM_MASK || body->shape->nesting;
    return (character_stands_on(&slide->character, landing->hit.normal) ||
            (may_have_stairs && rise_of(slide, landing->hit.normal) > 0.25)) &&
           hm_smooth_normal(body->shape, &body->pose, landing->hit.point, max_of(4, 1.5 * rise),
                            &normal, NULL) &&
           rise_of(slide, normal) >= slide->character.least_floor_rise - smoothing_error;
}

/* Whether the ground ahead of a raised character stays under the steepest floor. */
static bool has_room_ahead(const slide_state *slide, hm_pose raised, double lift, hm_vec ahead) {
    hm_body_hit stop;
    hm_vec run = vec_scale(vec_unit(ahead), lift / steepest_grade(slide));
    return !advance_pose(slide, &raised, run, &stop);
}

/* Goes up, ahead and down again. Returns the fraction of `ahead` that it got; 0 if it cannot. */
static double step_up(slide_state *slide, hm_vec ahead) {
    double height = slide->character.options.step_height;
    const hm_pose *start = &slide->result.pose;
    hm_body_hit stop;
    hm_body_hit landing;
    hm_pose raised = *start;
    bool bumped = advance_pose(slide, &raised, vec_scale(slide->up, height), &stop);
    double lift = bumped ? height * stop.hit.time : height;
    hm_pose pose = raised;
    double got = advance_pose(slide, &pose, ahead, &stop) ? stop.hit.time : 1;
    hm_vec foot;
    if (got * vec_length(ahead) < 10 * HM_TOUCH ||
        !hm_furthest_point(placed(slide->shape, start), vec_negate(slide->up), &foot)) {
        return 0;
    }
    if (!advance_pose(slide, &pose, vec_scale(slide->up, -lift - FLOOR_REACH), &landing)) {
        /* It stepped over something narrow, with a drop behind. */
        slide->result.pose = pose;
        return got;
    }
    /* A round foot can rest on a corner that is higher than it rose. */
    bool on_floor = character_stands_on(&slide->character, landing.hit.normal);
    double ledge = rise_of(slide, vec_sub(landing.hit.point, foot));
    double rise = lift - landing.hit.time * (lift + FLOOR_REACH);
    if ((!on_floor && ledge > height + FLOOR_REACH) ||
        !(has_room_ahead(slide, raised, lift, ahead) || ground_is_gentle(slide, &landing, rise))) {
        return 0;
    }
    slide->result.pose = pose;
    note_contact(slide, &landing, true);
    return got;
}

/* What is left of a move after a surface has turned it. */
static hm_vec turned_by_surface(const slide_state *slide, hm_vec rest, hm_vec normal) {
    hm_vec along = vec_along(rest, normal, -vec_dot(rest, normal));
    hm_vec level = level_part(slide, rest);
    double facing_up = rise_of(slide, normal);
    /* A floor takes the fall and keeps the pace, so nothing creeps down a slope. */
    if (character_stands_on(&slide->character, normal)) {
        return vec_along(level, slide->up, -vec_dot(level, normal) / facing_up);
    }
    /* What is too steep gives no lift. */
    if (facing_up > 0 && rise_of(slide, along) > max_of(rise_of(slide, rest), 0)) {
        hm_vec upright = vec_sub(rest, level);
        return vec_along(upright, normal, -min_of(vec_dot(upright, normal), 0));
    }
    return along;
}

static void slide_along(slide_state *slide, hm_vec move) {
    hm_vec rest = move;
    hm_vec last_normal = {0, 0};
    for (int turn = 0; turn < SLIDE_TURNS && vec_length(rest) > LEAST_SLIDE; turn++) {
        hm_body_hit stop;
        if (!advance_pose(slide, &slide->result.pose, rest, &stop) || stop.hit.starts_overlapping) {
            return;
        }
        hm_vec normal = stop.hit.normal;
        bool moved_on = stop.hit.time * vec_length(rest) > HM_TOUCH;
        bool is_floor = character_stands_on(&slide->character, normal);
        rest = vec_scale(rest, 1 - stop.hit.time);
        hm_vec level = level_part(slide, rest);
        if (!is_floor && (slide->may_step || slide->result.on_floor) && rise_of(slide, move) <= 0 &&
            slide->character.options.step_height > 0 && vec_dot(level, normal) < 0) {
            double got = step_up(slide, level);
            if (got > 0) {
                rest = vec_scale(level, 1 - got);
                last_normal = vec(0, 0);
                continue;
            }
        }
        note_contact(slide, &stop, is_floor);
        bool falling = rise_of(slide, rest) < 0;
        rest = turned_by_surface(slide, rest, normal);
        if (!moved_on && vec_dot(normal, last_normal) > 1 - 1e-8) {
            /* A round edge's normal is not exact, so lean away from one that stopped it twice. */
            rest = vec_along(rest, normal, 1e-4 * vec_length(rest));
        } else if (!moved_on && vec_dot(rest, last_normal) < -LEAST_SLIDE) {
            /* Wedged in a corner. Two steep sides that hold it up are a floor between them. */
            if (falling && !slide->result.on_floor &&
                rise_of(slide, vec_add(normal, last_normal)) > 0 &&
                vec_dot(level_part(slide, normal), level_part(slide, last_normal)) < 0) {
                note_contact(slide, &stop, true);
                slide->result.floor_normal = slide->up;
            }
            return;
        }
        last_normal = normal;
    }
}

/* Comes down onto a floor within `distance`, if there is one. */
static bool settle_on_floor(slide_state *slide, double distance) {
    hm_pose pose = slide->result.pose;
    hm_body_hit floor;
    bool found = advance_pose(slide, &pose, vec_scale(slide->up, -distance), &floor) &&
                 (character_stands_on(&slide->character, floor.hit.normal) ||
                  ground_is_gentle(slide, &floor, 0));
    if (found) {
        slide->result.pose = pose;
        note_contact(slide, &floor, true);
    }
    return found;
}

/* Carries it as far as the floor has moved under its feet since it last stood there. */
static void ride_floor(slide_state *slide, const hm_trail *trail) {
    const hm_world *world = slide->character.world;
    const hm_body_core *floor = &world->cores[slot_of_id(trail->floor)];
    const hm_trail *floor_trail = trail_in_slot(world, slot_of_id(trail->floor));
    hm_pose *pose = &slide->result.pose;
    hm_pose undo;
    hm_vec foot;
    if (!floor_trail || floor_trail->teleports != trail->floor_teleports ||
        pose_equal(&floor->pose, &trail->floor_pose) ||
        !hm_pose_invert(&trail->floor_pose, &undo) ||
        !hm_furthest_point(placed(slide->shape, pose), vec_negate(slide->up), &foot)) {
        return;
    }
    hm_vec carry = vec_sub(pose_point(&floor->pose, pose_point(&undo, foot)), foot);
    hm_pose carried = pose_moved(pose, carry);
    hm_push_result push;
    /* A floor that tilts may have risen into one side of the foot. */
    if (hm_general_push(placed(slide->shape, &carried),
                        (hm_placed){floor->shape, &floor->pose, true}, &push)) {
        carry = vec_add(carry, push.push);
    }
    slide->character.ignored = trail->floor;
    slide_along(slide, carry);
    slide->character.ignored = 0;
}

static void walk_character(slide_state *slide, hm_vec move, bool was_on_floor) {
    const hm_slide_options *options = &slide->character.options;
    bool keeps_to_ground = !options->top_down && rise_of(slide, move) <= 0;
    if (keeps_to_ground && !was_on_floor) {
        slide_state trial = *slide;
        was_on_floor = settle_on_floor(&trial, FLOOR_REACH);
    }
    slide->may_step = keeps_to_ground && was_on_floor;
    slide_along(slide, move);
    if (!keeps_to_ground) {
        return;
    }
    bool snaps = (was_on_floor || slide->result.on_floor) && !options->drop_through;
    double snap =
        options->snap_distance + vec_length(level_part(slide, move)) * steepest_grade(slide);
    hm_pose below = slide->result.pose;
    hm_body_hit support;
    /* A floor that it met on the way counts only if something still holds it up. */
    if (!settle_on_floor(slide, FLOOR_REACH + (snaps ? snap : 0)) &&
        !advance_pose(slide, &below, vec_scale(slide->up, -FLOOR_REACH), &support)) {
        slide->result.on_floor = false;
        slide->result.floor = 0;
        slide->result.floor_normal = vec(0, 0);
    }
}

static void remember_floor(hm_world *world, uint32_t slot, hm_id floor) {
    hm_trail *trail = hm_need_trail(world, slot);
    trail->floor = floor;
    if (floor) {
        trail->floor_pose = world->cores[slot_of_id(floor)].pose;
        trail->floor_teleports = hm_need_trail(world, slot_of_id(floor))->teleports;
    }
}

bool hm_world_slide(hm_world *world, hm_id id, hm_vec move, const hm_slide_options *options,
                    hm_slide_result *result, hm_error *error) {
    slide_state slide = {0};
    if (!hm_character_init(&slide.character, world, id, options, error) ||
        !hm_check_point(move, "move", error) || !hm_reserve_trails(world, 2, error)) {
        return false;
    }
    uint32_t slot = slide.character.slot;
    const hm_pose start = world->cores[slot].pose;
    const hm_trail *trail = trail_in_slot(world, slot);
    bool was_on_floor = trail && id_is_live(world, trail->floor) &&
                        !(world->tags[slot_of_id(trail->floor)].flags & HM_BODY_DISABLED);
    slide.shape = world->cores[slot].shape;
    slide.up = slide.character.options.up;
    slide.result.pose = start;
    if (was_on_floor) {
        ride_floor(&slide, trail);
    }
    slide.result = (hm_slide_result){.pose = slide.result.pose};
    if (hm_character_is_stuck(&slide.character, &slide.result.pose)) {
        slide.result = (hm_slide_result){.pose = start, .stuck = true};
    } else {
        hm_pose free_pose = slide.result.pose;
        walk_character(&slide, move, was_on_floor);
        /* Far from the origin, rounding can deepen a touch until it counts. */
        if (hm_character_is_stuck(&slide.character, &slide.result.pose)) {
            slide.result.pose = free_pose;
        }
    }
    if (!hm_check_pose(&slide.result.pose, "the new pose", error)) {
        return false;
    }
    slide.result.moved = vec_sub(pose_origin(&slide.result.pose), pose_origin(&start));
    hm_place_body(world, slot, &slide.result.pose);
    remember_floor(world, slot, slide.result.floor);
    if (result) {
        *result = slide.result;
    }
    return true;
}
