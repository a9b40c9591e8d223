#include "mover/footing.h"

#include "mover/pixel_slope.h"

/* The most obstacles that one step may be made of. */
#define MOST_STEP_OBSTACLES 16
/* The most touches that are weighed to choose a floor. */
#define MOST_FLOOR_TOUCHES 32
/* A surface whose normal has less than this along `up` holds nothing up. */
#define LEAST_BEARING_RISE 0.02
/* A drop is judged over this fraction of the size, which sees pixel stairs as a slope. */
#define CLIFF_RUN_FRACTION (1.0 / 12)

static hm_vec character_down(const hm_character *character) {
    return vec_negate(character->options.up);
}

/* The normal of the steepest floor that rises along `ahead`. The point of an obstacle that is
 * furthest along it is where the obstacle stops being too steep. */
static hm_vec steepest_floor_normal(const hm_character *character, hm_vec ahead) {
    double cosine = character->floor_cosine;
    return vec_along(character_upward(character, cosine), ahead, -sqrt(1 - cosine * cosine));
}

/* How far a ledge is above the floor that lies `back` before it, carried on to the ledge. */
static double height_above_floor(const hm_character *character, hm_vec ledge, hm_vec ahead,
                                 double back) {
    double above = back * character->grade + character->slop;
    hm_vec from = vec_add(vec_along(ledge, ahead, -back), character_upward(character, above));
    hm_obstacle_hit hit;
    if (!hm_cast_point(character, from, character_down(character),
                       2 * above + character->options.step_height + character->slop, &hit) ||
        !character_stands_on(character, hit.normal)) {
        return HM_FAR;
    }
    return hit.distance - above +
           back * vec_dot(hit.normal, ahead) / character_rise(character, hit.normal);
}

/* The point of an obstacle's ground where it stops being too steep to walk up. */
static hm_vec ledge_of(const hm_character *character, int32_t obstacle, hm_vec ahead) {
    hm_obstacle_shape shape;
    hm_shape_of_piece(character, ground_piece_of(character, obstacle), &shape);
    return hm_obstacle_support(&shape, steepest_floor_normal(character, ahead));
}

static double foot_height(const hm_character *character, hm_vec at) {
    double lowest = HM_FAR;
    for (int32_t i = 0; i < character->own_pieces; i++) {
        hm_obstacle_shape shape;
        hm_shape_of_piece(character, piece_at(character, i), &shape);
        hm_vec foot = hm_obstacle_support(&shape, character_down(character));
        lowest = min_of(lowest, character_rise(character, foot));
    }
    return lowest + character_rise(character, at);
}

/* Whether the top of the steep side is at most a step above the foot, or above the floor before it.
 * A round foot on a slope touches well above its lowest point. */
static bool ledge_is_low(hm_character *character, int32_t obstacle, hm_vec at, hm_vec ahead) {
    double step = character->options.step_height;
    hm_vec ledge = ledge_of(character, obstacle, ahead);
    double most = step + character->slop;
    const hm_part_piece *piece = ground_piece_of(character, obstacle);
    if (part_at(character, piece->part)->pixel_size > 0 &&
        !character_stands_on(character,
                             hm_pixel_slope(character, piece, ledge, character->options.up))) {
        return false;
    }
    /* With no floor before the ledge, only a foot that is on other ground can step. */
    return (character->grounded &&
            character_rise(character, ledge) - foot_height(character, at) <= most) ||
           height_above_floor(character, ledge, ahead, character->slop) <= most ||
           height_above_floor(character, ledge, ahead, step_lookahead(character, step)) <= most;
}

/* Whether a level run meets another steep side. `next` starts as the touch that was stepped over,
 * whose own curve is looked past. */
static bool meets_riser(hm_character *character, hm_vec from, hm_vec ahead, double run,
                        hm_touch *next) {
    int32_t stepped = next->obstacle;
    bool met = hm_cast(character, from, ahead, run, CAST_FLOORS, next);
    if (met && next->obstacle == stepped) {
        double passed = next->hit.distance + character->slop;
        met = passed < run && hm_cast(character, vec_along(from, ahead, passed), ahead,
                                      run - passed, CAST_FLOORS, next);
    }
    return met && !character_stands_on(character, next->hit.normal) &&
           character_rise(character, next->hit.normal) >= -LEAST_BEARING_RISE;
}

hm_vec hm_top_of_steep_side(const hm_character *character, int32_t obstacle, hm_vec ahead) {
    hm_obstacle_shape storage;
    const hm_obstacle_shape *shape = hm_shape_of_obstacle(character, obstacle, &storage);
    return hm_obstacle_support(shape, steepest_floor_normal(character, ahead));
}

/* The least lift from which the way ahead is no steeper than a floor; HM_FAR if over a step. */
static double lift_over_step(hm_character *character, const hm_touch *touch, hm_vec ahead) {
    bool is_stair = character_stands_on(character, touch->slope);
    double lift = 0;
    hm_touch next = *touch;
    for (int i = 0; i < MOST_STEP_OBSTACLES; i++) {
        hm_vec to_top = vec_sub(hm_top_of_steep_side(character, next.obstacle, ahead), touch->at);
        double needed = character_rise(character, to_top);
        if (needed < lift || needed > character->options.step_height + character->slop ||
            !(is_stair || ledge_is_low(character, next.obstacle, touch->at, ahead))) {
            break;
        }
        /* On a curve, the extra makes sure that what it meets next is a floor. */
        lift = needed + (next.hit.corner_distance == HM_FAR ? character->slop : 0);
        double run = is_stair ? 0
                              : vec_dot(to_top, ahead) + step_lookahead(character, needed) -
                                    2 * character->slop;
        hm_vec lifted = vec_add(touch->at, character_upward(character, lift));
        if (!meets_riser(character, lifted, ahead, max_of(run, character->slop), &next)) {
            return lift;
        }
    }
    return HM_FAR;
}

bool hm_touch_bears(hm_character *character, hm_touch *touch) {
    double rise = character_rise(character, touch->hit.normal);
    if (rise < min_of(LEAST_BEARING_RISE, character->floor_cosine)) {
        return false;
    }
    hm_touch_describe(character, touch);
    if (character_stands_on(character, touch->slope)) {
        return true;
    }
    return character->options.step_height > 0 && !touch_is_pixel_wall(character, touch) &&
           lift_over_step(character, touch,
                          vec_unit(vec_negate(character_level(character, touch->hit.normal)))) <
               HM_FAR;
}

bool hm_touch_is_on_crest(hm_character *character, const hm_touch *touch) {
    hm_vec ahead = vec_unit(vec_negate(character_level(character, touch->hit.normal)));
    hm_vec ledge = ledge_of(character, touch->obstacle, ahead);
    return character_rise(character, vec_sub(ledge, touch_point(touch))) <= character->slop &&
           fabs(height_above_floor(character, touch_point(touch), ahead, character->slop)) <=
               character->slop;
}

bool hm_step_up(hm_character *character, const hm_touch *touch, hm_vec ahead, hm_vec *at) {
    double lift = lift_over_step(character, touch, ahead);
    hm_vec lifted = touch->at;
    hm_touch stop;
    if (lift == HM_FAR ||
        (!character_stands_on(character, touch->slope) &&
         !hm_cast(character, lifted, character_down(character),
                  character->options.step_height + character->skin, CAST_STEPS, &stop))) {
        return false;
    }
    hm_advance(character, &lifted, character->options.up, lift, CAST_SOLIDS, &stop);
    if (stop.obstacle != NO_ITEM &&
        hm_cast(character, lifted, ahead, character->slop, CAST_STEPS, &stop)) {
        return false;
    }
    *at = lifted;
    return true;
}

/* ---- Choosing the floor ---- */

typedef struct {
    hm_touch touch;
    uint32_t slot;
    double from_middle; /* the level distance from the middle of the foot */
    double length;
} floor_candidate;

static void measure_candidate(const hm_character *character, floor_candidate *candidate) {
    hm_touch *touch = &candidate->touch;
    hm_vec across = vec_turn_left(character->options.up);
    hm_touch_find_ends(character, touch);
    double middle = vec_dot(vec_add(aabb_centre(character->bounds), touch->at), across);
    double one = vec_dot(touch->ends[0], across) - middle;
    double other = vec_dot(touch->ends[1], across) - middle;
    candidate->from_middle = max_of(max_of(min_of(one, other), -max_of(one, other)), 0);
    candidate->length = fabs(one - other);
}

/* A fall would slip past one corner that it clips by the slop, but not between two. */
static int32_t without_lone_corner(const hm_character *character, floor_candidate *list,
                                   int32_t count) {
    int32_t corners = 0;
    int32_t last = 0;
    for (int32_t i = 0; i < count; i++) {
        const hm_obstacle_hit *hit = &list[i].touch.hit;
        if (hit->corner_distance <= character->slop &&
            character_stands_on(character, hit->normal) &&
            character_rise(character, hit->next_normal) < LEAST_BEARING_RISE) {
            corners++;
            last = i;
        }
    }
    if (corners == 1) {
        list[last] = list[--count];
    }
    return count;
}

/* Makes room in a full list, so that the floor does not depend on the order of the bodies. */
static void drop_outermost_candidate(const hm_character *character, floor_candidate *list) {
    int32_t outermost = 0;
    for (int32_t i = 0; i < MOST_FLOOR_TOUCHES; i++) {
        measure_candidate(character, &list[i]);
        outermost = list[i].from_middle > list[outermost].from_middle ? i : outermost;
    }
    list[outermost] = list[MOST_FLOOR_TOUCHES - 1];
}

/* The touches under it, with those nearer the middle of its foot first. */
static int32_t list_floor_candidates(hm_character *character, hm_vec at, floor_candidate *list) {
    const hm_obstacle *obstacles = character_list(character, LIST_OBSTACLES);
    hm_vec down = character_down(character);
    hm_aabb path = path_bounds(character, at, vec_along(at, down, character->slop));
    int32_t count = 0;
    for (int32_t i = 0; i < character->counts[LIST_OBSTACLES]; i++) {
        if (path_may_enter(&obstacles[i], path) &&
            hm_cast_at_obstacle(character, i, at, down, character->slop, CAST_STEPS,
                                &list[count].touch)) {
            list[count++].slot = ground_part_of(character, i)->slot;
            if (count == MOST_FLOOR_TOUCHES) {
                drop_outermost_candidate(character, list);
                count--;
            }
        }
    }
    count = without_lone_corner(character, list, count);
    for (int32_t i = 0; count > 1 && i < count; i++) {
        floor_candidate candidate = list[i];
        measure_candidate(character, &candidate);
        int32_t place = i;
        for (; place > 0; place--) {
            const floor_candidate *before = &list[place - 1];
            double nearer = before->from_middle - candidate.from_middle;
            if (fabs(nearer) > character->slop
                    ? nearer < 0
                    : character_rise(character, before->touch.hit.normal) >=
                          character_rise(character, candidate.touch.hit.normal)) {
                break;
            }
            list[place] = *before;
        }
        list[place] = candidate;
    }
    return count;
}

/* The body under the middle of the foot has the best claim, and else the one under most of it. */
static double claim_of_body(const hm_character *character, const floor_candidate *list,
                            int32_t count, uint32_t slot) {
    double length = 0;
    for (int32_t i = 0; i < count; i++) {
        if (list[i].slot == slot && list[i].from_middle <= character->slop) {
            return HM_FAR;
        }
        length += list[i].slot == slot ? list[i].length : 0;
    }
    return length;
}

static void choose_bearers(hm_character *character, floor_candidate *list, int32_t count,
                           hm_floor *floor) {
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        if (i == 0 || hm_touch_bears(character, &list[i].touch)) {
            list[kept++] = list[i];
        }
    }
    double best = -HM_FAR;
    for (int32_t i = 0; i < kept; i++) {
        double claim = claim_of_body(character, list, kept, list[i].slot);
        if (claim > best + character->slop) {
            best = claim;
            floor->touch = list[i].touch;
            floor->bearer_count = 0;
        }
        bool wanted = claim >= best - character->slop && floor->bearer_count < HM_MOST_FOOTHOLDS;
        for (int32_t k = 0; k < floor->bearer_count; k++) {
            wanted &= floor->bearers[k] != list[i].slot;
        }
        if (wanted) {
            floor->bearers[floor->bearer_count++] = list[i].slot;
        }
    }
}

bool hm_find_floor(hm_character *character, hm_vec at, hm_floor *floor) {
    floor_candidate list[MOST_FLOOR_TOUCHES];
    int32_t count = list_floor_candidates(character, at, list);
    int32_t first = 0;
    while (first < count && !hm_touch_bears(character, &list[first].touch)) {
        first++;
    }
    if (first == count) {
        return false;
    }
    floor->touch = list[first].touch;
    floor->bearers[0] = list[first].slot;
    floor->bearer_count = 1;
    double gap = HM_FAR;
    bool one_body = true;
    for (int32_t i = 0; i < count; i++) {
        gap = min_of(gap, list[i].touch.hit.distance);
        one_body &= i <= first || list[i].slot == list[first].slot;
    }
    if (!one_body) {
        choose_bearers(character, list + first, count - first, floor);
    }
    floor->touch.at = vec_along(at, character_down(character), gap);
    return true;
}

/* ---- Following the ground down ---- */

static double depth_below(hm_character *character, hm_vec at, double most) {
    hm_touch ground;
    double overlap;
    hm_vec normal;
    if (hm_deepest_overlap(character, at, &overlap, &normal) != NO_ITEM) {
        return 0;
    }
    return hm_cast(character, at, character_down(character), most, CAST_FLOORS, &ground)
               ? ground.hit.distance
               : most;
}

/* Bisects toward the sharpest drop under a level run that ends `depth` above the ground. */
static bool passed_a_cliff(hm_character *character, hm_vec at, hm_vec run, double depth) {
    double short_run = character->size * CLIFF_RUN_FRACTION;
    double highest_drop =
        character->options.snap_distance + short_run * character->grade + character->slop;
    if (depth <= highest_drop) {
        return false;
    }
    hm_vec ends[2] = {vec_sub(at, run), at};
    double depths[2] = {depth_below(character, ends[0], depth), depth};
    for (double length = vec_length(run); depths[1] - depths[0] > highest_drop;) {
        if (length <= short_run) {
            return true;
        }
        hm_vec middle = vec_between(ends[0], ends[1], 0.5);
        double there = depth_below(character, middle, depth);
        int replaced = there - depths[0] > depths[1] - there;
        ends[replaced] = middle;
        depths[replaced] = there;
        length /= 2;
    }
    return false;
}

bool hm_find_floor_below(hm_character *character, hm_vec at, hm_vec run, double reach,
                         hm_floor *floor) {
    for (cast_rule rule = CAST_STEPS;; rule = CAST_FLOORS) {
        hm_vec landed = at;
        hm_touch stop;
        double depth =
            hm_advance(character, &landed, character_down(character), reach, rule, &stop);
        if (stop.obstacle == NO_ITEM) {
            return false;
        }
        if (hm_find_floor(character, landed, floor)) {
            return !passed_a_cliff(character, at, run, depth);
        }
        if (rule == CAST_FLOORS || !obstacle_at(character, stop.obstacle)->one_way) {
            return false;
        }
    }
}
