#include "mover/ride.h"

#include "mover/surroundings.h"

/* A ride that would gather more pieces than this is taken for a teleport. */
#define RIDE_MOST_PIECES 65536
/* The most pushes or lifts that end a small overlap. */
#define MOST_SMALL_PUSHES 8
/* Surfaces whose normals have a smaller cross product leave no crease to push along. */
#define CREASE_SINE 1e-3

/* How a remembered body has moved under the foot. */
typedef struct {
    uint32_t slot;
    bool bears, moved;
    hm_vec shift;
    double tilt; /* how much more than the shift it may have risen under a side of the foot */
} foothold_motion;

typedef struct {
    foothold_motion of[HM_MOST_FOOTHOLDS];
    int32_t count;
    hm_aabb shifts; /* holds them all, with their tilts */
} foothold_motions;

static hm_vec middle_of_foot(const hm_character *character) {
    hm_vec up = character->options.up;
    hm_vec middle = vec_add(pose_origin(&character->start), aabb_centre(character->bounds));
    return vec_along(middle, up, -character_breadth(character, up) / 2);
}

static bool foothold_remains(const hm_character *character, const hm_foothold *foothold) {
    const hm_world_state *state = &character->world->state;
    return id_is_live(state, foothold->id) &&
           state->links[slot_of_id(foothold->id)].teleports == foothold->teleports &&
           hm_character_is_blocked_by(character, slot_of_id(foothold->id));
}

static foothold_motion motion_of_foothold(const hm_character *character,
                                          const hm_foothold *foothold) {
    foothold_motion motion = {.slot = slot_of_id(foothold->id), .bears = foothold->bears};
    const hm_body_core *body = &character->world->state.cores[motion.slot];
    const hm_pose *then = &foothold->pose;
    const hm_pose *now = &body->pose;
    hm_pose undo;
    motion.moved = !pose_equal(then, now);
    if (!motion.moved) {
        return motion;
    }
    if (then->a == now->a && then->b == now->b && then->c == now->c && then->d == now->d) {
        motion.shift = vec_sub(pose_origin(now), pose_origin(then));
    } else if (pose_determinant(then) * pose_determinant(now) < 0) {
        /* A sprite that turns to face the other way must not fling its rider across. */
        hm_vec middle = aabb_centre(body->shape->box);
        motion.shift = vec_sub(pose_point(now, middle), pose_point(then, middle));
        motion.tilt = character->small_overlap;
    } else if (hm_pose_invert(then, &undo)) {
        hm_vec foot = middle_of_foot(character);
        hm_vec across = vec_turn_left(character->options.up);
        motion.shift = vec_sub(pose_point(now, pose_point(&undo, foot)), foot);
        double turn = vec_length(vec_sub(pose_vector(now, pose_vector(&undo, across)), across));
        motion.tilt = character->size * min_of(turn * (1 + character->grade), 1);
    }
    return motion;
}

static void cover_around(hm_character *character, hm_vec at, double reach) {
    surroundings_cover(character, aabb_grown((hm_aabb){at, at}, reach), ANY_AMOUNT);
}

/* ---- Small overlaps ---- */

static bool is_bearer(const foothold_motions *motions, uint32_t slot) {
    for (int32_t i = 0; i < motions->count; i++) {
        if (motions->of[i].slot == slot) {
            return motions->of[i].bears;
        }
    }
    return false;
}

static bool is_inside(const hm_character *character, int32_t obstacle, hm_vec at) {
    hm_vec normal;
    return hm_obstacle_depth(character, obstacle, at, &normal) > 0;
}

/* How far up it is to the top of the obstacles of one part, or of all solids for NO_ITEM. */
static double height_out_of(const hm_character *character, int32_t part, hm_vec at, double most) {
    double height = 0;
    /* Rounding can hide the way out of a very thin ellipse. This doubles, so as not to creep. */
    double least_step = character->touch;
    for (bool inside = true; inside && height <= most;) {
        inside = false;
        for (int32_t i = 0; i < character->counts[LIST_OBSTACLES] && height <= most; i++) {
            hm_vec here = vec_add(at, character_upward(character, height));
            if ((part == NO_ITEM ? !obstacle_at(character, i)->one_way
                                 : ground_piece_of(character, i)->part == part) &&
                is_inside(character, i, here)) {
                double step = hm_obstacle_exit(character, i, here, character->options.up);
                height += max_of(step, least_step);
                least_step *= step < least_step ? 2 : 1;
                inside = true;
            }
        }
    }
    return height;
}

static void lift_by(hm_character *character, hm_vec *at, double height) {
    hm_touch ceiling;
    if (!hm_cast(character, *at, character->options.up, height, CAST_SOLIDS, &ceiling)) {
        *at = vec_add(*at, character_upward(character, height));
    }
}

/* The lift onto the highest one-way platform whose top is within `most`; 0 if it is in none. */
static double height_onto_one_way(const hm_character *character, hm_vec at, double most) {
    double lift = 0;
    int32_t tried = NO_ITEM;
    for (int32_t i = 0; i < character->counts[LIST_OBSTACLES]; i++) {
        if (obstacle_at(character, i)->one_way && ground_piece_of(character, i)->part != tried &&
            is_inside(character, i, at)) {
            tried = ground_piece_of(character, i)->part;
            double height = height_out_of(character, tried, at, most);
            lift = height <= most ? max_of(lift, height) : lift;
        }
    }
    return lift;
}

/* Pushes it out of solids that it is in by no more than the skin. False if some remain. */
static bool leave_skin_overlaps(hm_character *character, hm_vec *at) {
    hm_vec pushed = *at;
    hm_vec last = {0, 0};
    for (int i = 0; i < MOST_SMALL_PUSHES; i++) {
        double depth;
        hm_vec normal;
        if (hm_deepest_overlap(character, pushed, &depth, &normal) == NO_ITEM) {
            *at = pushed;
            return true;
        }
        /* In a crease, it goes along the last surface so as not to enter that again. */
        double sine = vec_cross(last, normal);
        bool in_crease = vec_dot(last, normal) < 0 && fabs(sine) > CREASE_SINE;
        hm_vec way = in_crease ? vec_scale(vec_turn_left(last), sine < 0 ? -1 : 1) : normal;
        double length = in_crease ? depth / fabs(sine) : depth;
        /* Even so short a push could take a point or segment right through a thin floor. */
        hm_touch stop;
        bool stopped = hm_cast(character, pushed, way, length, CAST_SOLIDS, &stop);
        pushed = stopped ? stop.at : vec_along(pushed, way, length);
        last = stopped ? stop.hit.normal : normal;
        if (vec_length(vec_sub(pushed, *at)) > character->skin) {
            break;
        }
    }
    return false;
}

/* It leaves a floor straight up, since it later comes straight down. Otherwise a rocking floor
 * would walk it along. `allowance` is how far it may be lifted. */
static bool leave_small_overlaps(hm_character *character, const foothold_motions *motions,
                                 bool on_floor, double allowance, hm_vec *at) {
    double depth;
    hm_vec normal;
    int32_t deepest = hm_deepest_overlap(character, *at, &depth, &normal);
    if (deepest == NO_ITEM && !character->has_one_way) {
        return true;
    }
    cover_around(character, *at, allowance);
    deepest = hm_deepest_overlap(character, *at, &depth, &normal);
    bool is_free =
        deepest == NO_ITEM || (depth <= character->slop && leave_skin_overlaps(character, at));
    if (!is_free && (character_stands_on(character, normal) ||
                     is_bearer(motions, ground_part_of(character, deepest)->slot))) {
        double height = height_out_of(character, NO_ITEM, *at, allowance);
        if (height <= allowance) {
            lift_by(character, at, height);
        }
    }
    if (!is_free && !leave_skin_overlaps(character, at)) {
        return false;
    }
    hm_touch below;
    double height =
        character->has_one_way && !character_is_dropping(character)
            ? height_onto_one_way(character, *at, on_floor ? allowance : character->slop)
            : 0;
    if (height > 0 && !hm_cast(character, *at, vec_negate(character->options.up), character->slop,
                               CAST_FLOORS, &below)) {
        lift_by(character, at, height);
    }
    return true;
}

/* ---- Riding ---- */

/* Where a body's shift leaves it, once it is out of that body. */
static hm_vec lifted_out_of_body(const hm_character *character, const foothold_motion *motion) {
    hm_vec at = motion->shift;
    for (int32_t i = 0; motion->tilt > 0 && i < character->counts[LIST_PARTS]; i++) {
        double height = part_at(character, i)->slot == motion->slot
                            ? height_out_of(character, i, at, motion->tilt)
                            : 0;
        at = vec_add(at, character_upward(character, height <= motion->tilt ? height : 0));
    }
    return at;
}

/* Plays the frame as a body saw it, so that one which rose through the foot picks it up. */
static bool is_picked_up(hm_character *character, const foothold_motion *motion, hm_vec *target) {
    hm_vec from = lifted_out_of_body(character, motion);
    hm_vec fall = vec_sub(*target, from);
    double length = vec_length(fall);
    hm_touch touch;
    character->only_slot = motion->slot;
    bool lands = length > character->touch &&
                 hm_cast(character, from, vec_unit(fall), length, CAST_FLOORS, &touch);
    character->only_slot = HM_NO_INDEX;
    if (!lands || !hm_touch_bears(character, &touch) || vec_dot(fall, touch.slope) >= 0) {
        return false;
    }
    *target = touch.at;
    return true;
}

/* Up, across and then down, since a platform's other bodies may lie across the straight way. */
static void carry_to(hm_character *character, hm_vec target, hm_walker *walker) {
    double rise = character_rise(character, target);
    hm_vec turn = rise > 0 ? character_upward(character, rise) : character_level(character, target);
    hm_aabb way = aabb_with(aabb_with((hm_aabb){turn, turn}, vec(0, 0)), target);
    surroundings_cover(character, aabb_grown(way, character->skin), ANY_AMOUNT);
    hm_walker carried;
    carried.at = vec(0, 0);
    carried.result = NULL;
    carried.path = NULL;
    hm_walk_freely(character, &carried, character_upward(character, max_of(rise, 0)));
    hm_walk_freely(character, &carried, character_level(character, target));
    hm_walk_freely(character, &carried, character_upward(character, min_of(rise, 0)));
    walker->at = carried.at;
    hm_report_corner(walker->path, walker->at);
}

/* Of the bodies that bear it equally, one that stayed still wins. */
static const foothold_motion *carrier_among(const foothold_motions *motions) {
    const foothold_motion *carrier = NULL;
    for (int32_t i = 0; i < motions->count; i++) {
        const foothold_motion *motion = &motions->of[i];
        if (motion->bears && (!carrier || (carrier->moved && !motion->moved))) {
            carrier = motion;
        }
    }
    return carrier;
}

/* Whether a character that the game has moved is still on its floor. */
static bool is_still_on(hm_character *character, const foothold_motion *floor) {
    double allowance = character->small_overlap + floor->tilt;
    hm_touch touch;
    cover_around(character, floor->shift, allowance);
    character->only_slot = floor->slot;
    bool found = hm_cast(character, vec_add(floor->shift, character_upward(character, allowance)),
                         vec_negate(character->options.up), 2 * allowance, CAST_STEPS, &touch);
    character->only_slot = HM_NO_INDEX;
    return found;
}

/* Returns the tilt of what carried it. */
static double ride_moved_bodies(hm_character *character, const foothold_motions *motions,
                                hm_walker *walker) {
    const foothold_motion *carrier = carrier_among(motions);
    const foothold_motion *floor = carrier;
    surroundings_cover(character, aabb_grown(motions->shifts, character->skin), ANY_AMOUNT);
    hm_vec target = carrier ? lifted_out_of_body(character, carrier) : vec(0, 0);
    for (int32_t i = 0; i < motions->count; i++) {
        const foothold_motion *motion = &motions->of[i];
        if (motion != floor && motion->moved && is_picked_up(character, motion, &target)) {
            carrier = motion;
        }
    }
    if (!carrier || !carrier->moved) {
        return 0;
    }
    for (int32_t i = 0; i < motions->count; i++) {
        if (motions->of[i].moved &&
            vec_length(vec_sub(motions->of[i].shift, carrier->shift)) <= character->skin) {
            character->carriers[character->carrier_count++] = motions->of[i].slot;
        }
    }
    carry_to(character, target, walker);
    character->carrier_count = 0;
    walker->on_floor = true;
    return carrier->tilt;
}

/* A drop lasts until it is a small overlap below the surface that it stood on. */
static void resume_drop(hm_character *character, const hm_mover_state *memory, hm_vec floor_shift,
                        hm_vec at) {
    character->drop_normal = memory->floor_normal;
    character->drop_point =
        memory->dropping
            ? vec_add(vec_sub(memory->drop_point, pose_origin(&character->start)), floor_shift)
            : vec_add(at, character_upward(character, -character->small_overlap));
    /* It must be below the line both before and after the floor's move. */
    double height = vec_dot(vec_sub(at, character->drop_point), character->drop_normal);
    if (height + max_of(vec_dot(floor_shift, character->drop_normal), 0) <= 0) {
        character->drop_normal = vec(0, 0);
    }
}

static bool was_moved_by_game(const hm_character *character, const hm_mover_state *memory,
                              double least) {
    hm_vec by = vec_sub(pose_origin(&character->start), memory->position);
    return vec_dot(by, by) > least * least;
}

/* Whether it touches something below, once it has been lowered across a gap of up to `most`. */
static bool comes_to_rest(hm_character *character, double most, hm_vec *at) {
    if (hm_touches_below(character, *at)) {
        return true;
    }
    hm_touch below;
    cover_around(character, *at, most);
    if (character->options.drop_through ||
        !hm_cast(character, *at, vec_negate(character->options.up), most, CAST_STEPS, &below)) {
        return false;
    }
    *at = below.at;
    return true;
}

bool hm_ride(hm_character *character, const hm_mover_state *memory, hm_vec move,
             hm_walker *walker) {
    foothold_motions motions;
    motions.count = 0;
    bool remembers = memory && memory->has_slid && !character->options.top_down;
    bool stayed_near = remembers && !was_moved_by_game(character, memory, character->size);
    hm_aabb shifts = {{0, 0}, {0, 0}};
    bool any_moved = false;
    for (int32_t i = 0; stayed_near && i < HM_MOST_FOOTHOLDS && memory->footholds[i].id; i++) {
        const hm_foothold *foothold = &memory->footholds[i];
        if (foothold_remains(character, foothold)) {
            foothold_motion *motion = &motions.of[motions.count++];
            *motion = motion_of_foothold(character, foothold);
            if (motion->moved) {
                hm_aabb shift = {motion->shift, motion->shift};
                shifts = aabb_union(shifts, aabb_grown(shift, motion->tilt));
                any_moved = true;
            }
        }
    }
    motions.shifts = shifts;
    for (int32_t i = 0; any_moved && i < motions.count; i++) {
        const foothold_motion *motion = &motions.of[i];
        character->lifts_riders |= character_rise(character, motion->shift) + motion->tilt > 0;
    }
    if (character->lifts_riders) {
        character->region = aabb_none(); /* what was gathered may hold them */
    }
    hm_aabb walk = hm_walk_region(character, vec(0, 0), move);
    if (!surroundings_cover(character,
                            (hm_aabb){vec_add(walk.min, shifts.min), vec_add(walk.max, shifts.max)},
                            WALK_MOST_PIECES) &&
        !surroundings_cover(character, aabb_grown(shifts, character->small_overlap),
                            RIDE_MOST_PIECES)) {
        motions.count = 0;
        any_moved = false;
        cover_around(character, vec(0, 0), 0);
    }

    const foothold_motion *floor = carrier_among(&motions);
    if (floor && was_moved_by_game(character, memory, character->skin) &&
        !character->options.drop_through && !is_still_on(character, floor)) {
        motions.count = 0;
        any_moved = false;
        floor = NULL;
    }
    walker->on_floor = floor != NULL;
    if (remembers && memory->dropping && motions.count > 0 &&
        motions.of[0].slot == slot_of_id(memory->footholds[0].id)) {
        resume_drop(character, memory, motions.of[0].shift, walker->at);
    }
    double tilt = any_moved ? ride_moved_bodies(character, &motions, walker) : 0;
    if (floor && character->options.drop_through) {
        resume_drop(character, memory, vec(0, 0), walker->at);
    }
    double allowance = remembers ? character->small_overlap + tilt : character->skin;
    if (!leave_small_overlaps(character, &motions, walker->on_floor, allowance, &walker->at)) {
        return false;
    }
    /* A gap that the game did not make is from a tilt, or from a shorter animation frame. */
    bool rises = character_rise(character, move) > character->touch;
    double gap = floor && !rises && !was_moved_by_game(character, memory, character->skin)
                     ? character->small_overlap
                     : 0;
    walker->rests = walker->on_floor && (!rises || tilt > 0) &&
                    comes_to_rest(character, max_of(tilt, gap), &walker->at);
    walker->is_covered =
        vec_equal(walker->at, vec(0, 0)) && surroundings_are_complete(character, walk);
    return true;
}

/* ---- Remembering ---- */

static const hm_foothold *foothold_in(const hm_mover_state *memory, hm_id id) {
    for (int32_t i = 0; memory && i < HM_MOST_FOOTHOLDS; i++) {
        if (memory->footholds[i].id == id) {
            return &memory->footholds[i];
        }
    }
    return NULL;
}

typedef struct {
    uint32_t slots[HM_MOST_FOOTHOLDS];
    double ranks[HM_MOST_FOOTHOLDS];
    int32_t count;
} foothold_ranking;

static void rank_foothold(foothold_ranking *ranking, uint32_t slot, double rank) {
    for (int32_t i = 0; i < ranking->count; i++) {
        if (ranking->slots[i] == slot) {
            return;
        }
    }
    int32_t at = ranking->count;
    ranking->count = min_int(at + 1, HM_MOST_FOOTHOLDS);
    for (; at > 0 && ranking->ranks[at - 1] > rank; at--) {
        if (at < HM_MOST_FOOTHOLDS) {
            ranking->slots[at] = ranking->slots[at - 1];
            ranking->ranks[at] = ranking->ranks[at - 1];
        }
    }
    if (at < HM_MOST_FOOTHOLDS) {
        ranking->slots[at] = slot;
        ranking->ranks[at] = rank;
    }
}

/* 0 for a body seen to move, 1 for one that may, and 2 for one that the game says is still. */
static int stillness_of(const hm_character *character, const hm_mover_state *before,
                        uint32_t slot) {
    const hm_world_state *state = &character->world->state;
    const hm_foothold *seen = foothold_in(before, id_in_slot(state, slot));
    return seen && !pose_equal(&seen->pose, &state->cores[slot].pose) ? 0
           : state->tags[slot].flags & HM_BODY_STILL                  ? 2
                                                                      : 1;
}

/* The bodies most likely to rise to its foot come first: those that move, then one-way ones,
 * which could pass it unnoticed, and then the nearest. */
static void rank_bodies_below(const hm_character *character, const hm_mover_state *before,
                              hm_vec at, foothold_ranking *ranking) {
    const uint32_t *slots = character_list(character, LIST_BODIES);
    hm_vec foot = vec_add(middle_of_foot(character), at);
    hm_vec up = character->options.up;
    for (int32_t i = 0; i < character->counts[LIST_BODIES]; i++) {
        const hm_body_core *body = &character->world->state.cores[slots[i]];
        hm_aabb box = pose_box(&body->pose, body->shape->box);
        hm_vec lowest = {up.x > 0 ? box.min.x : box.max.x, up.y > 0 ? box.min.y : box.max.y};
        if (vec_dot(vec_sub(lowest, foot), up) > character->size / 2) {
            continue;
        }
        hm_vec nearest = {clamp_to(foot.x, box.min.x, box.max.x),
                          clamp_to(foot.y, box.min.y, box.max.y)};
        double distance = vec_length(vec_sub(nearest, foot));
        bool solid = !(character->world->state.tags[slots[i]].flags & HM_BODY_ONE_WAY) &&
                     !body->shape->has_one_way;
        rank_foothold(ranking, slots[i],
                      stillness_of(character, before, slots[i]) +
                          (solid + distance / (distance + character->size)) / 2);
    }
}

static hm_foothold foothold_on(const hm_world_state *state, uint32_t slot, bool bears) {
    return (hm_foothold){id_in_slot(state, slot), state->cores[slot].pose,
                         state->links[slot].teleports, bears};
}

void hm_ride_remember(const hm_character *character, const hm_mover_state *before,
                      const hm_walker *walker, hm_mover_state *after) {
    const hm_world_state *state = &character->world->state;
    hm_vec origin = pose_origin(&character->start);
    foothold_ranking ranking;
    ranking.count = 0;
    int32_t bearers = walker->on_floor ? walker->floor.bearer_count : 0;
    for (int32_t i = 0; i < bearers; i++) {
        /* The floor that is reported is the stillest, and then the one that it had. */
        uint32_t slot = walker->floor.bearers[i];
        bool had = before && before->footholds[0].id == id_in_slot(state, slot);
        rank_foothold(&ranking, slot,
                      bearers > 1 ? -1 - 2 * stillness_of(character, before, slot) - had : -1);
    }
    bool dropping = !walker->on_floor && character_is_dropping(character) && before &&
                    id_is_live(state, before->footholds[0].id);
    if (dropping) {
        rank_foothold(&ranking, slot_of_id(before->footholds[0].id), -1);
    }
    if (!character->options.top_down && character->counts[LIST_BODIES] > bearers) {
        rank_bodies_below(character, before, walker->at, &ranking);
    }
    for (int32_t i = 0; i < HM_MOST_FOOTHOLDS; i++) {
        if (i < ranking.count) {
            after->footholds[i] = foothold_on(state, ranking.slots[i], i < bearers);
        } else {
            after->footholds[i].id = 0;
        }
    }
    after->position = vec_add(origin, walker->at);
    after->floor_normal = walker->on_floor ? walker->floor.touch.slope
                          : dropping       ? character->drop_normal
                                           : vec(0, 0);
    after->drop_point = dropping ? vec_add(origin, character->drop_point) : vec(0, 0);
    after->has_slid = true;
    after->dropping = dropping;
    after->stuck = false;
}

void hm_ride_refresh(const hm_character *character, hm_vec at, hm_mover_state *memory) {
    for (int32_t i = 0; i < HM_MOST_FOOTHOLDS; i++) {
        hm_foothold *foothold = &memory->footholds[i];
        if (foothold_remains(character, foothold)) {
            foothold->pose = character->world->state.cores[slot_of_id(foothold->id)].pose;
        }
    }
    memory->position = vec_add(pose_origin(&character->start), at);
    memory->stuck = false;
}
