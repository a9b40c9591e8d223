/* Freeing a character from solids. Rays in many directions look for the nearest free offset that
 * it can reach without crossing anything, and it then slides back toward where it was. */
#include "base/error.h"
#include "mover/ride.h"
#include "mover/surroundings.h"
#include "world/moves.h"
#include "world/proxies.h"
#include "world/records.h"

#define RAYS_IN_AN_OCTANT 4
#define RETURN_SLIDES 4
#define MOST_WALKS_OUT 4
/* A wall whose normal has more than this along `up` presses rather than pushes. */
#define UPRIGHT_WALL_SINE 0.25
/* The search first looks this fraction of the size away, and then twice as far each time. */
#define FIRST_REACH_FRACTION (1.0 / 4)
/* A squeezed character goes this fraction of its breadth further than its overlap is deep. */
#define SQUEEZE_FRACTION (1.0 / 2)

typedef struct {
    hm_character *character;
    hm_vec from;
    bool buried; /* its centre is inside a solid */
    double best; /* the distance of the nearest way out so far, or the reach */
    hm_vec way_out;
    bool found;
    bool went_far; /* a ray was still inside at the reach */
    bool barred;   /* a ray met a body that it does not overlap */
    hm_push_out_result *result;
} escape_search;

static double depth_in_body(const escape_search *search, uint32_t slot) {
    const hm_character *character = search->character;
    double deepest = 0;
    for (int32_t i = 0; i < character->counts[LIST_OBSTACLES]; i++) {
        hm_vec normal;
        if (!obstacle_at(character, i)->one_way && ground_part_of(character, i)->slot == slot) {
            deepest = max_of(deepest, hm_obstacle_depth(character, i, search->from, &normal));
        }
    }
    return deepest;
}

static hm_vec centre_of_search(const escape_search *search) {
    return vec_add(search->from, aabb_centre(search->character->bounds));
}

static bool centre_is_buried(const escape_search *search) {
    const hm_character *character = search->character;
    hm_vec centre = centre_of_search(search);
    for (int32_t i = character->own_pieces; i < character->counts[LIST_PIECES]; i++) {
        const hm_part_piece *piece = piece_at(character, i);
        hm_obstacle_shape shape;
        hm_vec normal;
        hm_shape_of_piece(character, piece, &shape);
        if (!part_at(character, piece->part)->one_way &&
            hm_obstacle_separation(&shape, centre, &normal) <= character->slop) {
            return true;
        }
    }
    return false;
}

/* How far a ray goes before it is out of every solid, or past the best so far. */
static double distance_to_free(const escape_search *search, hm_vec direction) {
    const hm_character *character = search->character;
    double distance = 0;
    while (distance <= search->best) {
        hm_vec at = vec_along(search->from, direction, distance);
        double depth;
        hm_vec normal;
        int32_t inside = hm_deepest_overlap(character, at, &depth, &normal);
        if (inside == NO_ITEM) {
            break;
        }
        distance += max_of(hm_obstacle_exit(character, inside, at, direction), depth);
    }
    return distance;
}

/* Whether the way enters a one-way floor, or a body that it does not overlap. */
static bool way_enters_new_body(escape_search *search, hm_vec direction, double distance) {
    hm_character *character = search->character;
    uint32_t overlapped = HM_NO_INDEX;
    for (int32_t i = 0; i < character->counts[LIST_OBSTACLES]; i++) {
        uint32_t slot = ground_part_of(character, i)->slot;
        bool one_way = obstacle_at(character, i)->one_way;
        hm_touch touch;
        if ((slot == overlapped && !one_way) ||
            !hm_cast_at_obstacle(character, i, search->from, direction, distance, CAST_FLOORS,
                                 &touch)) {
            continue;
        }
        if (one_way || depth_in_body(search, slot) == 0) {
            search->barred = true;
            return true;
        }
        overlapped = slot;
    }
    return false;
}

/* It leaves a solid on the side that its centre is on. Only from inside one may its centre go on
 * through others, and then only those that it is deep in. */
static bool way_crosses_solid(const escape_search *search, hm_vec direction, double distance) {
    const hm_character *character = search->character;
    hm_vec centre = centre_of_search(search);
    uint32_t deep = HM_NO_INDEX;
    for (int32_t i = character->own_pieces; i < character->counts[LIST_PIECES]; i++) {
        const hm_part *part = part_at(character, piece_at(character, i)->part);
        hm_obstacle_hit hit;
        if (part->one_way || part->slot == deep ||
            !hm_cast_point_at_piece(character, i, centre, direction, distance, &hit)) {
            continue;
        }
        if (!search->buried || depth_in_body(search, part->slot) <= character->small_overlap) {
            return true;
        }
        deep = part->slot;
    }
    return false;
}

static void try_way_out(escape_search *search, hm_vec direction) {
    double distance = distance_to_free(search, direction);
    double length = min_of(distance, search->best);
    if ((search->found && distance >= search->best - search->character->touch) ||
        way_enters_new_body(search, direction, length) ||
        way_crosses_solid(search, direction, length)) {
        return;
    }
    if (distance > search->best) {
        search->went_far = true;
        return;
    }
    search->found = true;
    search->best = distance;
    search->way_out = vec_along(search->from, direction, distance);
}

static void try_ways_out(escape_search *search) {
    double depth;
    hm_vec normal;
    hm_deepest_overlap(search->character, search->from, &depth, &normal);
    search->buried = centre_is_buried(search);
    search->went_far = false;
    for (int quarter = 0; quarter < 4; quarter++, normal = vec_turn_left(normal)) {
        try_way_out(search, normal);
    }
    for (int i = 0; i < 2 * RAYS_IN_AN_OCTANT; i++) {
        hm_vec direction =
            vec_unit(vec(i <= RAYS_IN_AN_OCTANT ? i : RAYS_IN_AN_OCTANT - i, -RAYS_IN_AN_OCTANT));
        for (int quarter = 0; quarter < 4; quarter++, direction = vec_turn_left(direction)) {
            try_way_out(search, direction);
        }
    }
}

static void slide_back(escape_search *search) {
    hm_character *character = search->character;
    hm_vec normal = {0, 0};
    for (int i = 0; i < RETURN_SLIDES; i++) {
        hm_vec back = vec_sub(search->from, search->way_out);
        back = vec_along(back, normal, -min_of(vec_dot(back, normal), 0));
        hm_touch stop;
        if (vec_length(back) <= character->slop) {
            return;
        }
        hm_advance(character, &search->way_out, vec_unit(back), vec_length(back), CAST_FLOORS,
                   &stop);
        normal = stop.obstacle == NO_ITEM ? vec(0, 0) : stop.hit.normal;
    }
}

/* A character in play that is squeezed against something is not thrown far to get out. One that
 * was put inside a solid goes as far as it takes. `breadth` is its extent along the way. */
static double longest_way_out(const escape_search *search, bool in_play, double breadth) {
    const hm_character *character = search->character;
    double depth;
    hm_vec normal;
    hm_deepest_overlap(character, search->from, &depth, &normal);
    return in_play && search->barred ? depth + breadth * SQUEEZE_FRACTION
           : search->buried          ? HM_FAR
                                     : character->size;
}

static bool way_out_is_short(const escape_search *search, bool in_play) {
    hm_vec way = vec_sub(search->way_out, search->from);
    double breadth =
        min_of(character_breadth(search->character, vec_unit(way)), search->character->size);
    return vec_length(way) <= longest_way_out(search, in_play, breadth);
}

static void search_for_way_out(escape_search *search, bool in_play) {
    hm_character *character = search->character;
    for (double reach = character->size * FIRST_REACH_FRACTION;;) {
        hm_aabb region = aabb_grown((hm_aabb){search->from, search->from}, reach);
        if (!surroundings_cover(character, region, ANY_AMOUNT)) {
            return;
        }
        search->best = reach;
        try_ways_out(search);
        if (search->found) {
            slide_back(search);
            search->found = way_out_is_short(search, in_play);
            return;
        }
        if (!search->went_far || reach >= longest_way_out(search, in_play, character->size)) {
            return;
        }
        reach *= 2;
    }
}

/* No straight way leads over a step or pixel stairs, so one that a wall is pushing walks out. */
static void walk_out(escape_search *search) {
    hm_character *character = search->character;
    hm_walker walker = {.at = search->from};
    double depth;
    hm_vec normal;
    for (int i = 0; i < MOST_WALKS_OUT; i++) {
        int32_t wall = hm_deepest_overlap(character, walker.at, &depth, &normal);
        if (wall == NO_ITEM) {
            hm_vec way = vec_sub(walker.at, search->from);
            surroundings_cover(
                character, aabb_with((hm_aabb){search->from, search->from}, walker.at), ANY_AMOUNT);
            search->way_out = walker.at;
            search->found = i > 0 && !way_crosses_solid(search, vec_unit(way), vec_length(way));
            return;
        }
        if (fabs(character_rise(character, normal)) > UPRIGHT_WALL_SINE) {
            return;
        }
        hm_vec away = vec_unit(character_level(character, normal));
        hm_walk(character, &walker,
                vec_scale(away, hm_obstacle_exit(character, wall, walker.at, away)));
    }
}

static void list_crushing_body(const escape_search *search, uint32_t slot) {
    hm_push_out_result *result = search->result;
    hm_id id = id_in_slot(&search->character->world->state, slot);
    for (int32_t i = 0; i < result->body_count; i++) {
        if (result->bodies[i] == id) {
            return;
        }
    }
    if (result->body_count < HM_SLIDE_CONTACTS) {
        result->bodies[result->body_count++] = id;
    }
}

/* The bodies that it is in, and then those that the shortest push out of these drives it into. */
static void list_crushing_bodies(const escape_search *search) {
    hm_character *character = search->character;
    surroundings_cover(
        character, aabb_grown((hm_aabb){search->from, search->from}, character->size), ANY_AMOUNT);
    int32_t count = character->counts[LIST_OBSTACLES];
    hm_vec normal;
    for (int32_t i = 0; i < count; i++) {
        if (!obstacle_at(character, i)->one_way &&
            hm_obstacle_depth(character, i, search->from, &normal) > 0) {
            list_crushing_body(search, ground_part_of(character, i)->slot);
        }
    }
    double depth;
    hm_deepest_overlap(character, search->from, &depth, &normal);
    for (int32_t i = 0; i < count; i++) {
        hm_touch touch;
        if (hm_cast_at_obstacle(character, i, search->from, normal, depth, CAST_FLOORS, &touch)) {
            list_crushing_body(search, ground_part_of(character, i)->slot);
        }
    }
}

bool hm_world_push_out(hm_world *world, hm_id id, const hm_slide_options *options,
                       hm_push_out_result *result, hm_error *error) {
    hm_character character;
    if (!hm_check_body(world, id, error) ||
        !hm_character_read_options(&character, options, error) || !hm_world_sync(world, error)) {
        return false;
    }
    uint32_t slot = slot_of_id(id);
    const hm_body_core *body = &world->state.cores[slot];
    hm_character_place(&character, world, slot, body->shape, &body->pose);
    hm_mover_state *memory = mover_state_of(&world->state, slot);
    hm_push_out_result outcome = {.pose = body->pose};
    hm_walker walker = {0};
    /* The ride comes first, so that it is neither lost nor taken twice. A character that overlaps
     * nothing is left as it is, and takes the ride at its next slide. */
    double depth;
    hm_vec normal;
    surroundings_cover(&character, (hm_aabb){{0, 0}, {0, 0}}, ANY_AMOUNT);
    bool stuck = (memory && memory->stuck) ||
                 hm_deepest_overlap(&character, walker.at, &depth, &normal) != NO_ITEM;
    if (stuck && !hm_ride(&character, memory, vec(0, 0), &walker)) {
        escape_search search = {.character = &character, .from = walker.at, .result = &outcome};
        search_for_way_out(&search, memory && memory->has_slid);
        if (!search.found && character.options.step_height > 0 && !character.options.top_down) {
            walk_out(&search);
        }
        outcome.crushed = !search.found;
        walker.at = search.found ? search.way_out : vec(0, 0);
        if (outcome.crushed && !character.out_of_memory) {
            list_crushing_bodies(&search);
        }
    }
    outcome.moved = walker.at;
    outcome.pose = pose_moved(&body->pose, walker.at);
    if (character.out_of_memory || !hm_check_pose(&outcome.pose, "the freed pose", error)) {
        return false;
    }
    if (stuck && memory) {
        hm_ride_refresh(&character, walker.at, memory);
    }
    if (stuck && !outcome.crushed) {
        hm_place_body(world, slot, &outcome.pose);
    }
    if (result) {
        *result = outcome;
    }
    return true;
}

bool hm_world_unstick(hm_world *world, hm_id id, const hm_slide_options *options, hm_vec *moved,
                      hm_error *error) {
    hm_push_out_result result;
    if (!hm_world_push_out(world, id, options, &result, error)) {
        return false;
    }
    if (moved) {
        *moved = result.moved;
    }
    return true;
}
