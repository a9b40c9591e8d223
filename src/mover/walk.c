#include "mover/walk.h"

#include "mover/surroundings.h"

/* The most times that a move changes direction, in all and without getting further. */
#define MOST_TURNS 512
#define MOST_STALLS 4
/* It backs this many pixels off a pixel wall to pass its stairs. */
#define STAIR_CLEARANCE 1.75
/* An opening must be this fraction of the size deep. */
#define OPENING_DEPTH_FRACTION (1.0 / 8)
/* The most obstacles that are passed in looking for one. */
#define MOST_OPENING_OBSTACLES 32
/* A move over too much detail goes on in parts, of which the first is this many sizes long. */
#define FIRST_PART_SIZES 4
/* A direction or normal with less than this along an axis has none. */
#define NEGLIGIBLE_COSINE 1e-6

/* ---- One slide ---- */

/* Each surface turns the wish, not what the last surface made of it. Otherwise a steep side and a
 * floor would between them turn a fall into a walk. */
typedef struct {
    hm_character *character;
    hm_walker *walker;
    hm_vec move;
    hm_vec wish;  /* what is left of the move */
    hm_vec leg;   /* the next straight stretch, */
    double share; /* and the fraction of the wish that it uses up */
    double left;  /* the fraction of the move that is left */
    hm_vec inset; /* after a leg that it backed off a pixel wall for, the way back */
    bool rises;
    cast_rule rule;
    bool met_floor;
    bool met_steep; /* it leant on `steep`, which faces up but is no floor */
    hm_touch steep;
} slide_state;

static bool slide_falls(const slide_state *slide) {
    return character_rise(slide->character, slide->wish) < -slide->character->touch;
}

static void note_contact(slide_state *slide, const hm_touch *touch, bool as_floor) {
    hm_slide_result *result = slide->walker->result;
    slide->met_floor |= as_floor;
    if (!result) {
        return;
    }
    if (!as_floor) {
        bool ceiling = character_stands_on(slide->character, vec_negate(touch->slope));
        result->on_ceiling |= ceiling;
        result->on_wall |= !ceiling;
    }
    hm_report_contact(slide->character, result, touch,
                      slide->walker->part_start + slide->walker->part_share * (1 - slide->left));
}

/* A floor keeps the level pace, so nothing creeps down a slope. The leg ends at the top of the
 * obstacle, so that it does not fly off a crest. */
static void follow_floor(slide_state *slide, const hm_touch *touch) {
    const hm_character *character = slide->character;
    hm_vec level = character_level(character, slide->wish);
    double climb =
        -vec_dot(level, touch->hit.normal) / character_rise(character, touch->hit.normal);
    slide->leg = vec_add(level, character_upward(character, climb));
    if (climb > character->touch) {
        double top =
            hm_obstacle_extent(character, touch->obstacle, touch->at, character->options.up);
        slide->share = top > character->touch && top < climb ? top / climb : 1;
        slide->leg = vec_scale(slide->leg, slide->share);
    }
}

static hm_vec without_part_into(hm_vec move, hm_vec normal) {
    return vec_along(move, normal, -min_of(vec_dot(move, normal), 0));
}

/* What is too steep gives no lift, so pressing on it does not slow a fall either. */
static hm_vec turned_by_wall(const hm_character *character, hm_vec wish, hm_vec normal) {
    hm_vec level = character_level(character, wish);
    bool would_lift = character_rise(character, normal) > 0 && vec_dot(wish, normal) < 0 &&
                      vec_dot(level, normal) < 0;
    return without_part_into(would_lift ? vec_sub(wish, level) : wish, normal);
}

/* How far along `side` it must go before it can go along `inward`; HM_FAR if over `most`. */
static double distance_to_opening(hm_character *character, hm_vec at, hm_vec inward, hm_vec side,
                                  double most) {
    double depth = character->size * OPENING_DEPTH_FRACTION;
    double distance = 0;
    hm_touch stop;
    for (int i = 0; i < MOST_OPENING_OBSTACLES && distance <= most + character->slop; i++) {
        if (!hm_cast(character, vec_along(at, side, distance), inward, depth, CAST_SOLIDS, &stop)) {
            return hm_cast(character, at, side, distance, CAST_FLOORS, &stop) ? HM_FAR : distance;
        }
        distance = hm_obstacle_extent(character, stop.obstacle, at, side);
    }
    return HM_FAR;
}

/* The way that a wall or ceiling keeps it from going. */
static hm_vec blocked_direction(const slide_state *slide, const hm_touch *touch) {
    const hm_character *character = slide->character;
    hm_vec normal = touch->hit.normal;
    if (character->options.top_down) {
        bool on_curve = touch->hit.corner_distance == HM_FAR && normal.x != 0 && normal.y != 0;
        return on_curve ? vec_unit(slide->wish) : vec_negate(normal);
    }
    return slide->rises && character_rise(character, normal) < -NEGLIGIBLE_COSINE
               ? character->options.up
               : vec_unit(vec_negate(character_level(character, normal)));
}

/* Shifts it along a wall or ceiling into an opening that is near, or that the move would pass. */
static bool nudges_into_opening(slide_state *slide, const hm_touch *touch) {
    hm_character *character = slide->character;
    hm_vec inward = blocked_direction(slide, touch);
    hm_vec side = vec_turn_left(inward);
    side = vec_dot(side, slide->wish) < 0 ? vec_negate(side) : side;
    double pressing = vec_dot(slide->wish, inward);
    double passing = vec_dot(slide->wish, side);
    double nudge = character->options.nudge_distance;
    if (pressing <= character->touch) {
        return false;
    }
    double ahead = distance_to_opening(character, touch->at, inward, side, max_of(nudge, passing));
    /* It is never pulled back to an opening that it is mainly moving away from. */
    double behind = passing < pressing
                        ? distance_to_opening(character, touch->at, inward, vec_negate(side), nudge)
                        : HM_FAR;
    double shift = behind < ahead && ahead > passing ? -behind : ahead;
    if (shift == HM_FAR || shift == 0) {
        return false;
    }
    slide->walker->at = vec_along(touch->at, side, shift);
    hm_report_corner(slide->walker->path, slide->walker->at);
    hm_touch stop;
    double entered =
        hm_advance(character, &slide->walker->at, inward, pressing, CAST_FLOORS, &stop);
    slide->wish = vec_along(vec_scale(side, shift < 0 ? 0 : max_of(passing - shift, 0)), inward,
                            pressing - entered);
    slide->leg = slide->wish;
    return true;
}

/* A round foot that falls past an opening meets its lower edge, and would slide off that. It is put
 * on the edge if it passed that height in this move, or is within the nudge distance of it. */
static bool nudges_onto_edge(slide_state *slide, const hm_touch *touch) {
    hm_character *character = slide->character;
    hm_vec normal = touch->hit.normal;
    hm_vec inward = vec_unit(vec_negate(character_level(character, normal)));
    if (!slide_falls(slide) || character_rise(character, normal) <= NEGLIGIBLE_COSINE ||
        vec_dot(slide->move, inward) <= character->touch || touch_is_pixel_wall(character, touch)) {
        return false;
    }
    hm_vec to_edge = vec_sub(hm_top_of_steep_side(character, touch->obstacle, inward), touch->at);
    double lift = character_rise(character, to_edge);
    double run = vec_dot(to_edge, inward);
    double fallen = -character_rise(character, slide->move) * (1 - slide->left);
    if (max_of(run, lift - fallen) > character->options.nudge_distance) {
        return false;
    }
    hm_vec at = touch->at;
    hm_touch stop;
    hm_floor floor;
    hm_advance(character, &at, character->options.up, lift + character->slop / 2, CAST_SOLIDS,
               &stop);
    hm_advance(character, &at, inward, run + 2 * character->slop, CAST_FLOORS, &stop);
    bool is_seam = stop.obstacle != NO_ITEM && !character_stands_on(character, stop.hit.normal);
    if (is_seam || !hm_find_floor(character, at, &floor)) {
        return false;
    }
    slide->walker->at = at;
    slide->wish = slide->leg = character_level(character, slide->wish);
    slide->met_floor = true;
    return true;
}

static void follow_wall(slide_state *slide, hm_touch *touch) {
    hm_character *character = slide->character;
    if (character->options.nudge_distance > 0 && !character->grounded &&
        (nudges_into_opening(slide, touch) || nudges_onto_edge(slide, touch))) {
        return;
    }
    bool on_stairs = touch_is_pixel_wall(character, touch);
    if (!on_stairs) {
        touch->slope = touch->hit.normal;
    }
    if (!on_stairs || vec_dot(slide->wish, touch->slope) < 0) {
        note_contact(slide, touch, false);
    }
    if (character_rise(character, touch->slope) > NEGLIGIBLE_COSINE) {
        slide->met_steep = true;
        slide->steep = *touch;
    }
    slide->leg = turned_by_wall(character, slide->wish, touch->slope);
    if (on_stairs && vec_length(slide->leg) > character->touch) {
        double clearance = STAIR_CLEARANCE * ground_part_of(character, touch->obstacle)->pixel_size;
        /* A slow fall would come down on the same tread again. */
        double length = vec_length(slide->leg);
        if (slide_falls(slide) && character_stands_on(character, touch->hit.normal) &&
            length < clearance) {
            slide->leg = vec_scale(slide->leg, clearance / length);
        }
        hm_touch stop;
        slide->inset =
            vec_scale(touch->slope, -hm_advance(character, &slide->walker->at, touch->slope,
                                                clearance, CAST_FLOORS, &stop));
    }
}

static bool takes_step(slide_state *slide, const hm_touch *touch) {
    hm_character *character = slide->character;
    hm_vec level = character_level(character, slide->wish);
    bool may_step = character_stands_on(character, touch->slope) ||
                    (character->grounded && !touch_is_pixel_wall(character, touch));
    return may_step && character->options.step_height > 0 &&
           vec_dot(level, touch->hit.normal) < 0 &&
           hm_step_up(character, touch, vec_unit(level), &slide->walker->at);
}

/* Chooses the next leg. */
static void meet_surface(slide_state *slide, hm_touch *touch) {
    hm_character *character = slide->character;
    hm_touch_describe(character, touch);
    bool is_floor = character_stands_on(character, touch->slope);
    bool lands = slide_falls(slide) && hm_touch_bears(character, touch);
    if (lands || (is_floor && vec_dot(slide->wish, touch->slope) < 0)) {
        note_contact(slide, touch, true);
        character->grounded = !slide->rises;
    }
    slide->wish = lands ? character_level(character, slide->wish) : slide->wish;
    slide->leg = slide->wish;
    if (is_floor && character_stands_on(character, touch->hit.normal)) {
        follow_floor(slide, touch);
    } else if (lands || takes_step(slide, touch)) {
        return;
    } else if (obstacle_at(character, touch->obstacle)->one_way && !is_floor &&
               !hm_touch_is_on_crest(character, touch)) {
        /* A one-way step that it cannot take is no wall. */
        slide->rule = CAST_FLOORS;
    } else {
        follow_wall(slide, touch);
    }
}

/* Goes along the leg. False if nothing stopped it. */
static bool travel_leg(slide_state *slide, hm_touch *stop) {
    hm_character *character = slide->character;
    hm_vec *at = &slide->walker->at;
    double length = vec_length(slide->leg);
    hm_vec direction = {slide->leg.x / length, slide->leg.y / length};
    double gone = hm_advance(character, at, direction, length, slide->rule, stop);
    bool stopped = stop->obstacle != NO_ITEM;
    double kept = 1 - slide->share * (stopped ? gone / length : 1);
    slide->wish = vec_scale(slide->wish, kept);
    slide->left *= kept;
    if (!stopped && !vec_equal(slide->inset, vec(0, 0))) {
        hm_touch wall;
        hm_advance(character, at, vec_unit(slide->inset), vec_length(slide->inset), CAST_FLOORS,
                   &wall);
    }
    slide->leg = slide->wish;
    slide->share = 1;
    slide->inset = vec(0, 0);
    return stopped;
}

/* True if a fall was brought to a halt, between surfaces that each turn it into another. */
static bool slide_along(slide_state *slide) {
    const hm_character *character = slide->character;
    hm_walker *walker = slide->walker;
    const double least = character->touch;
    hm_vec furthest = walker->at;
    int stalls = 0;
    bool backed_off = false;
    for (int turn = 0; vec_dot(slide->leg, slide->leg) > least * least; turn++) {
        bool falls = slide_falls(slide);
        hm_vec heading = falls ? vec_negate(character->options.up) : slide->wish;
        hm_vec inset = slide->inset;
        hm_vec leg = slide->leg;
        hm_touch stop;
        bool stopped = travel_leg(slide, &stop);
        if (!vec_equal(inset, vec(0, 0))) {
            /* On stairs, a whole leg may gain only across the wish. A fall onto them must drop. */
            backed_off = true;
            heading = stopped || (falls && character_rise(character, inset) < 0) ? heading : leg;
        }
        double gain = vec_dot(vec_sub(walker->at, furthest), heading);
        if (gain > 0 && gain * gain > least * least * vec_dot(heading, heading)) {
            furthest = walker->at;
            stalls = 0;
            backed_off = false;
        } else if (++stalls == MOST_STALLS || (backed_off && !stopped)) {
            walker->at = furthest;
            return falls;
        }
        if (turn == MOST_TURNS) {
            break;
        }
        hm_report_corner(walker->path, walker->at);
        if (stopped) {
            meet_surface(slide, &stop);
            hm_report_corner(walker->path, walker->at);
        }
    }
    walker->at = backed_off ? furthest : walker->at;
    return false;
}

static void start_slide(slide_state *slide, hm_character *character, hm_walker *walker,
                        hm_vec move) {
    slide->character = character;
    slide->walker = walker;
    slide->move = slide->wish = slide->leg = move;
    slide->share = slide->left = 1;
    slide->inset = vec(0, 0);
    slide->rises = character_rise(character, move) > character->touch;
    slide->rule = CAST_STEPS;
    slide->met_floor = slide->met_steep = false;
}

void hm_walk_freely(hm_character *character, hm_walker *walker, hm_vec move) {
    slide_state slide;
    start_slide(&slide, character, walker, move);
    slide_along(&slide);
    character->grounded = false;
}

/* ---- Keeping to the ground ---- */

/* Steep sides that hold it up between them are a floor. */
static void stand_in_wedge(const slide_state *slide) {
    hm_floor *floor = &slide->walker->floor;
    floor->touch = slide->steep;
    floor->touch.at = slide->walker->at;
    floor->touch.slope = slide->character->options.up;
    floor->bearers[0] = ground_part_of(slide->character, slide->steep.obstacle)->slot;
    floor->bearer_count = 1;
}

static bool settles(const slide_state *slide, hm_vec from, hm_vec move, bool was_on_floor) {
    hm_character *character = slide->character;
    hm_walker *walker = slide->walker;
    hm_vec moved = vec_sub(walker->at, from);
    hm_vec run = character_level(character, moved);
    double climbed = character_rise(character, moved);
    if (slide->rises) {
        /* A jump that a slope caught up with is on that slope. */
        double reach = max_of(climbed - character_rise(character, move), 0) + character->slop;
        return slide->met_floor &&
               hm_find_floor_below(character, walker->at, vec(0, 0), reach, &walker->floor);
    }
    if (hm_find_floor(character, walker->at, &walker->floor)) {
        return true;
    }
    double reach = character->skin + character->options.snap_distance +
                   vec_length(run) * character->grade + max_of(climbed, 0);
    return (was_on_floor || slide->met_floor) &&
           hm_find_floor_below(character, walker->at, run, reach, &walker->floor);
}

static void walk_once(hm_character *character, hm_walker *walker, hm_vec move) {
    if (character->counts[LIST_OBSTACLES] == 0) {
        walker->at = vec_add(walker->at, move);
        walker->on_floor = walker->rests = false;
        hm_report_corner(walker->path, walker->at);
        return;
    }
    slide_state slide;
    start_slide(&slide, character, walker, move);
    if (character->options.top_down) {
        slide_along(&slide);
        walker->on_floor = false;
        return;
    }
    const hm_vec from = walker->at;
    bool falls = slide_falls(&slide);
    bool stands = !slide.rises &&
                  (walker->on_floor ? walker->rests
                                    : !falls && hm_find_floor(character, from, &walker->floor));
    bool was_on_floor = stands || (walker->on_floor && !character_is_dropping(character));
    character->grounded = stands;
    slide.wish = slide.leg = stands ? character_level(character, move) : move;
    bool wedged = slide_along(&slide);
    character->grounded = false;
    walker->on_floor = settles(&slide, from, move, was_on_floor);
    if (!walker->on_floor && stands && falls && hm_touches_below(character, walker->at)) {
        /* What it stood on is no floor now, so it has its fall after all. */
        start_slide(&slide, character, walker, vec_sub(move, character_level(character, move)));
        wedged = slide_along(&slide);
        character->grounded = false;
        walker->on_floor = hm_find_floor(character, walker->at, &walker->floor);
    }
    if (walker->on_floor) {
        hm_report_descent(character, walker->path, walker->at, walker->floor.touch.at);
        walker->at = walker->floor.touch.at;
        note_contact(&slide, &walker->floor.touch, true);
    } else if (wedged && slide.met_steep) {
        stand_in_wedge(&slide);
        walker->on_floor = true;
    }
    walker->rests = walker->on_floor;
}

hm_aabb hm_walk_region(const hm_character *character, hm_vec at, hm_vec move) {
    const hm_slide_options *options = &character->options;
    double length = vec_length(move);
    double step = options->step_height;
    double nudge = options->nudge_distance;
    /* A pixel is no larger than a step. */
    double aside = length + step + character->skin +
                   (nudge > 0 ? nudge + character->size * OPENING_DEPTH_FRACTION : 0);
    if (options->top_down) {
        return aabb_grown((hm_aabb){at, at}, aside);
    }
    double rise = character_rise(character, move);
    double slope = vec_length(character_level(character, move)) * max_of(character->grade, 1);
    double extra = aside - length;
    double above = max_of(rise, 0) + slope + extra;
    double below = max_of(-rise, 0) + slope + extra + max_of(options->snap_distance - step, 0);
    aside += step > 0 ? max_of(step_lookahead(character, step) - step, 0) : 0;
    hm_vec up = options->up;
    hm_vec middle = vec_along(at, up, (above - below) / 2);
    double tall = (above + below) / 2;
    hm_vec half = {fabs(up.x) * tall + fabs(up.y) * aside, fabs(up.y) * tall + fabs(up.x) * aside};
    return (hm_aabb){vec_sub(middle, half), vec_add(middle, half)};
}

void hm_walk(hm_character *character, hm_walker *walker, hm_vec move) {
    if (walker->is_covered) {
        walker->part_start = 0;
        walker->part_share = 1;
        walk_once(character, walker, move);
        return;
    }
    double whole = vec_length(move);
    double share = 1;
    for (double left = 1; left > 0 && !character->out_of_memory;) {
        share = min_of(share, left);
        hm_vec part = vec_scale(move, share);
        bool is_short = share * whole <= character->size;
        if (!surroundings_cover(character, hm_walk_region(character, walker->at, part),
                                is_short ? ANY_AMOUNT : WALK_MOST_PIECES)) {
            /* Most such moves are stopped early, and every gather that fails is a slow one. */
            share = min_of(share / 2, FIRST_PART_SIZES * character->size / whole);
            continue;
        }
        hm_vec from = walker->at;
        walker->part_start = 1 - left;
        walker->part_share = share;
        walk_once(character, walker, part);
        left -= share;
        share *= 2;
        if (left > 0 && vec_length(vec_sub(walker->at, from)) <= character->slop) {
            return;
        }
    }
}
