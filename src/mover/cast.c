#include "mover/cast.h"

#include "mover/pixel_slope.h"

#define MOST_SLIPS 8
/* A face that a unit direction closes on more slowly than this is only glanced. */
#define GLANCING_SINE 0.02
/* A corner between normals that agree this well is as good as a face. */
#define FLAT_CORNER_COSINE 0.99

const hm_obstacle_shape *hm_shape_of_obstacle(const hm_character *character, int32_t obstacle,
                                              hm_obstacle_shape *storage) {
    const hm_obstacle *it = obstacle_at(character, obstacle);
    if (it->shape != NO_ITEM) {
        return (const hm_obstacle_shape *)character_list(character, LIST_OBSTACLE_SHAPES) +
               it->shape;
    }
    hm_obstacle_from_box(storage, aabb_grown(it->bounds, -it->radius), it->radius);
    return storage;
}

double hm_obstacle_extent(const hm_character *character, int32_t obstacle, hm_vec from,
                          hm_vec direction) {
    hm_obstacle_shape storage;
    const hm_obstacle_shape *shape = hm_shape_of_obstacle(character, obstacle, &storage);
    return vec_dot(vec_sub(hm_obstacle_support(shape, direction), from), direction);
}

double hm_obstacle_depth(const hm_character *character, int32_t obstacle, hm_vec at,
                         hm_vec *normal) {
    double least = 2 * character->touch;
    const hm_obstacle *it = obstacle_at(character, obstacle);
    if (!path_may_enter(it, aabb_grown((hm_aabb){at, at}, -least))) {
        return 0;
    }
    hm_aabb core = aabb_grown(it->bounds, -it->radius);
    hm_vec nearest = {clamp_to(at.x, core.min.x, core.max.x),
                      clamp_to(at.y, core.min.y, core.max.y)};
    if (it->shape == NO_ITEM && it->radius > 0 &&
        vec_length(vec_sub(at, nearest)) >= it->radius - least) {
        return 0;
    }
    hm_obstacle_shape storage;
    double depth =
        -hm_obstacle_separation(hm_shape_of_obstacle(character, obstacle, &storage), at, normal);
    return depth > least ? depth : 0;
}

double hm_obstacle_exit(const hm_character *character, int32_t obstacle, hm_vec from,
                        hm_vec direction) {
    hm_obstacle_shape storage;
    const hm_obstacle_shape *shape = hm_shape_of_obstacle(character, obstacle, &storage);
    double beyond = hm_obstacle_extent(character, obstacle, from, direction) + character->skin;
    hm_obstacle_hit hit;
    return hm_obstacle_ray(shape, vec_along(from, direction, beyond), vec_negate(direction), beyond,
                           0, &hit)
               ? beyond - hit.distance
               : 0;
}

/* The stretch of a piece that lies furthest along a normal. */
typedef struct {
    double low, high; /* along the normal turned left */
    double height;    /* along the normal */
} piece_face;

static inline piece_face face_of_piece(const hm_character *character, const hm_part_piece *piece,
                                       hm_vec normal) {
    hm_vec along = vec_turn_left(normal);
    hm_vec ends[2];
    hm_vec rounding = vec_scale(normal, piece->radius);
    if (piece->convex == NO_ITEM) {
        hm_aabb core = piece->core;
        ends[0] = vec(normal.x > NO_CLOSING_SINE ? core.max.x : core.min.x,
                      normal.y > NO_CLOSING_SINE ? core.max.y : core.min.y);
        ends[1] = vec(normal.x < -NO_CLOSING_SINE ? core.min.x : core.max.x,
                      normal.y < -NO_CLOSING_SINE ? core.min.y : core.max.y);
    } else {
        const hm_convex *convex = convex_at(character, piece->convex);
        for (int side = 0; side < 2; side++) {
            hm_vec leaning = vec_along(normal, along, side ? NO_CLOSING_SINE : -NO_CLOSING_SINE);
            ends[side] = furthest_corner(convex->corners, convex->count, leaning);
        }
        rounding = hm_convex_rounding(convex, normal);
    }
    double one = vec_dot(vec_add(ends[0], rounding), along);
    double other = vec_dot(vec_add(ends[1], rounding), along);
    return (piece_face){min_of(one, other), max_of(one, other),
                        vec_dot(vec_add(ends[0], rounding), normal)};
}

void hm_touch_find_ends(const hm_character *character, hm_touch *touch) {
    const hm_obstacle *obstacle = obstacle_at(character, touch->obstacle);
    hm_vec normal = touch->hit.normal;
    hm_vec along = vec_turn_left(normal);
    piece_face ground = face_of_piece(character, piece_at(character, obstacle->ground), normal);
    piece_face own =
        face_of_piece(character, piece_at(character, obstacle->own), vec_negate(normal));
    double shift = vec_dot(touch->at, along);
    hm_vec base = vec_scale(normal, ground.height);
    touch->ends[0] = vec_along(base, along, clamp_to(shift - own.high, ground.low, ground.high));
    touch->ends[1] = vec_along(base, along, clamp_to(shift - own.low, ground.low, ground.high));
}

void hm_touch_describe(hm_character *character, hm_touch *touch) {
    if (touch->described) {
        return;
    }
    touch->described = true;
    hm_touch_find_ends(character, touch);
    const hm_part_piece *piece = ground_piece_of(character, touch->obstacle);
    touch->slope = part_at(character, piece->part)->pixel_size > 0
                       ? hm_pixel_slope(character, piece, touch_point(touch), touch->hit.normal)
                       : touch->hit.normal;
}

/* Whether the touch is on a face of the ground, and not on one of its corners. */
static bool touches_ground_face(const hm_character *character, const hm_touch *touch) {
    const hm_part_piece *piece = ground_piece_of(character, touch->obstacle);
    piece_face face = face_of_piece(character, piece, touch->hit.normal);
    return face.high - face.low > character->slop;
}

/* A platform is open while the character is in any of it. So is the seam where it joins another
 * that the character is in, or one that is sinking through flush tiles would land on the next. */
static bool platform_is_open(const hm_character *character, const hm_touch *touch) {
    int32_t part = ground_piece_of(character, touch->obstacle)->part;
    bool on_top =
        character_stands_on(character, touch->hit.normal) && touches_ground_face(character, touch);
    hm_aabb touched = aabb_with((hm_aabb){touch->ends[0], touch->ends[0]}, touch->ends[1]);
    for (int32_t i = 0; i < character->counts[LIST_OBSTACLES]; i++) {
        hm_vec normal;
        if (!obstacle_at(character, i)->one_way) {
            continue;
        }
        const hm_part_piece *piece = ground_piece_of(character, i);
        bool joins = !on_top &&
                     aabb_meets(aabb_grown(piece->core, piece->radius + character->slop), touched);
        if ((piece->part == part || joins) && hm_obstacle_depth(character, i, touch->at, &normal) >
                                                  (piece->part == part ? 0 : character->slop)) {
            return true;
        }
    }
    return false;
}

static bool one_way_stops(hm_character *character, cast_rule rule, hm_touch *touch) {
    if (rule == CAST_SOLIDS || character_rise(character, touch->hit.normal) < -NO_CLOSING_SINE ||
        (character_is_dropping(character) &&
         vec_dot(vec_sub(touch->at, character->drop_point), character->drop_normal) >= 0)) {
        return false;
    }
    hm_touch_describe(character, touch);
    return (rule == CAST_STEPS || character_stands_on(character, touch->slope)) &&
           !platform_is_open(character, touch);
}

static bool passes_body(const hm_character *character, int32_t obstacle) {
    uint32_t slot = ground_part_of(character, obstacle)->slot;
    bool passes = character->only_slot != HM_NO_INDEX && slot != character->only_slot;
    for (int32_t i = 0; i < character->carrier_count; i++) {
        passes |= character->carriers[i] == slot;
    }
    return passes;
}

/* Of two faces that are met at once: the one that turns the move less, but a floor before a wall
 * unless the move only glances one of them. */
static bool face_is_preferred(const hm_character *character, hm_vec direction, hm_vec normal,
                              hm_vec other) {
    bool floor = character_stands_on(character, normal);
    bool glances = max_of(vec_dot(normal, direction), vec_dot(other, direction)) > -GLANCING_SINE;
    return !glances && floor != character_stands_on(character, other)
               ? floor
               : vec_dot(normal, direction) > vec_dot(other, direction);
}

static inline bool ray_enters(const hm_character *character, const hm_obstacle *obstacle,
                              hm_vec from, hm_vec direction, double length, hm_obstacle_hit *hit) {
    double touch = character->touch;
    if (obstacle->shape != NO_ITEM) {
        const hm_obstacle_shape *shapes = character_list(character, LIST_OBSTACLE_SHAPES);
        return hm_obstacle_ray(&shapes[obstacle->shape], from, direction, length, touch, hit);
    }
    return obstacle->radius == 0
               ? hm_obstacle_box_ray(obstacle->bounds, from, direction, length, touch, hit)
               : hm_obstacle_rounded_box_ray(aabb_grown(obstacle->bounds, -obstacle->radius),
                                             obstacle->radius, from, direction, length, touch, hit);
}

/* Where a steep slope is made of pieces, the top of each reaches the surface at its corner. */
static bool is_buried_top(const hm_character *character, hm_vec corner, hm_vec top, hm_vec side) {
    if (!character_stands_on(character, top) || character_stands_on(character, side)) {
        return false;
    }
    hm_vec inward = vec_turn_left(top);
    double along = vec_dot(inward, side) < 0 ? character->slop : -character->slop;
    double depth;
    hm_vec normal;
    return hm_deepest_overlap(character, vec_along(corner, inward, along), &depth, &normal) !=
               NO_ITEM &&
           !character_stands_on(character, normal);
}

/* A hit on a sharp corner takes the normal of the better of its two faces. */
static void choose_face_at_corner(const hm_character *character, hm_vec corner, hm_vec direction,
                                  hm_obstacle_hit *hit) {
    hm_vec first = hit->normal;
    hm_vec second = hit->next_normal;
    if (vec_dot(second, direction) < 0 && !is_buried_top(character, corner, second, first) &&
        (face_is_preferred(character, direction, second, first) ||
         is_buried_top(character, corner, first, second))) {
        hit->normal = second;
        hit->next_normal = first;
    }
}

bool hm_cast_at_obstacle(hm_character *character, int32_t obstacle, hm_vec from, hm_vec direction,
                         double length, cast_rule rule, hm_touch *touch) {
    const hm_obstacle *it = obstacle_at(character, obstacle);
    hm_obstacle_hit *hit = &touch->hit;
    if (!ray_enters(character, it, from, direction, length, hit) ||
        ((character->only_slot != HM_NO_INDEX || character->carrier_count > 0) &&
         passes_body(character, obstacle))) {
        return false;
    }
    touch->obstacle = obstacle;
    touch->at = vec_along(from, direction, hit->distance);
    touch->described = false;
    if (hit->corner_distance <= 2 * character->touch) {
        choose_face_at_corner(character, touch->at, direction, hit);
    }
    return !it->one_way || one_way_stops(character, rule, touch);
}

static bool hit_is_on_face(const hm_character *character, const hm_obstacle_hit *hit) {
    return hit->corner_distance > character->slop ||
           vec_dot(hit->normal, hit->next_normal) > FLAT_CORNER_COSINE;
}

/* At a tie, a face comes before a corner, whose normal may be that of a seam. */
static bool touch_comes_first(const hm_character *character, hm_vec direction,
                              const hm_obstacle_hit *hit, const hm_obstacle_hit *first) {
    if (fabs(hit->distance - first->distance) > character->touch / 2) {
        return hit->distance < first->distance;
    }
    bool on_face = hit_is_on_face(character, hit);
    return on_face != hit_is_on_face(character, first)
               ? on_face
               : face_is_preferred(character, direction, hit->normal, first->normal);
}

bool hm_cast(hm_character *character, hm_vec from, hm_vec direction, double length, cast_rule rule,
             hm_touch *first) {
    const hm_obstacle *obstacles = character_list(character, LIST_OBSTACLES);
    int32_t count = character->counts[LIST_OBSTACLES];
    hm_aabb path = path_bounds(character, from, vec_along(from, direction, length));
    first->obstacle = NO_ITEM;
    for (int32_t i = 0; i < count; i++) {
        hm_touch touch;
        if (path_may_enter(&obstacles[i], path) &&
            hm_cast_at_obstacle(character, i, from, direction, length, rule, &touch) &&
            (first->obstacle == NO_ITEM ||
             touch_comes_first(character, direction, &touch.hit, &first->hit))) {
            *first = touch;
        }
    }
    return first->obstacle != NO_ITEM;
}

bool hm_touches_below(hm_character *character, hm_vec at) {
    const hm_obstacle *obstacles = character_list(character, LIST_OBSTACLES);
    hm_vec down = vec_negate(character->options.up);
    hm_aabb path = path_bounds(character, at, vec_along(at, down, character->slop));
    for (int32_t i = 0; i < character->counts[LIST_OBSTACLES]; i++) {
        hm_touch touch;
        if (path_may_enter(&obstacles[i], path) &&
            hm_cast_at_obstacle(character, i, at, down, character->slop, CAST_STEPS, &touch)) {
            return true;
        }
    }
    return false;
}

/* Nothing is known outside the region, so a move ends at its border. */
static double length_within_region(const hm_character *character, hm_vec from, hm_vec direction,
                                   double length) {
    hm_aabb region = character->region;
    hm_vec to = vec_along(from, direction, length);
    if (HM_LIKELY(aabb_meets(region, (hm_aabb){to, to}))) {
        return length;
    }
    if (direction.x != 0) {
        length = min_of(length,
                        ((direction.x > 0 ? region.max.x : region.min.x) - from.x) / direction.x);
    }
    if (direction.y != 0) {
        length = min_of(length,
                        ((direction.y > 0 ? region.max.y : region.min.y) - from.y) / direction.y);
    }
    return max_of(length, 0);
}

/* Shifts it to a corner that is within the slop, if the face beyond is a better one to meet. */
static bool slips_to_corner(hm_character *character, const hm_touch *stop, hm_vec direction,
                            hm_vec *at) {
    const hm_obstacle_hit *hit = &stop->hit;
    hm_touch side;
    if (hit->corner_distance > character->slop || hit->corner_distance <= character->touch / 2 ||
        (vec_dot(hit->next_normal, direction) < -NO_CLOSING_SINE &&
         ((character_stands_on(character, hit->normal) &&
           character_stands_on(character, hit->next_normal)) ||
          !face_is_preferred(character, direction, hit->next_normal, hit->normal))) ||
        hm_cast(character, *at, vec_unit(hit->to_corner), hit->corner_distance, CAST_SOLIDS,
                &side)) {
        return false;
    }
    *at = vec_add(*at, hit->to_corner);
    return true;
}

double hm_advance(hm_character *character, hm_vec *at, hm_vec direction, double length,
                  cast_rule rule, hm_touch *stop) {
    length = length_within_region(character, *at, direction, length);
    double gone = 0;
    for (int slips = 0; hm_cast(character, *at, direction, length - gone, rule, stop); slips++) {
        *at = stop->at;
        gone += stop->hit.distance;
        if (slips == MOST_SLIPS || !slips_to_corner(character, stop, direction, at)) {
            return gone;
        }
    }
    *at = vec_along(*at, direction, length - gone);
    return length;
}

int32_t hm_deepest_overlap(const hm_character *character, hm_vec at, double *depth,
                           hm_vec *normal) {
    const hm_obstacle *obstacles = character_list(character, LIST_OBSTACLES);
    hm_aabb point = path_bounds(character, at, at);
    int32_t deepest = NO_ITEM;
    *depth = 0;
    for (int32_t i = 0; i < character->counts[LIST_OBSTACLES]; i++) {
        if (!path_may_enter(&obstacles[i], point) || obstacles[i].one_way) {
            continue;
        }
        hm_vec way_out;
        double here = hm_obstacle_depth(character, i, at, &way_out);
        if (here > *depth) {
            *depth = here;
            *normal = way_out;
            deepest = i;
        }
    }
    return deepest;
}

void hm_shape_of_piece(const hm_character *character, const hm_part_piece *piece,
                       hm_obstacle_shape *shape) {
    static const hm_convex point = {.count = 1};
    if (piece->convex == NO_ITEM) {
        hm_obstacle_from_box(shape, piece->core, piece->radius);
    } else {
        hm_obstacle_from_pair(shape, convex_at(character, piece->convex), &point);
    }
}

bool hm_cast_point_at_piece(const hm_character *character, int32_t piece, hm_vec from,
                            hm_vec direction, double length, hm_obstacle_hit *hit) {
    const hm_part_piece *it = piece_at(character, piece);
    hm_aabb path = aabb_with((hm_aabb){from, from}, vec_along(from, direction, length));
    if (!aabb_meets(aabb_grown(it->core, it->radius), path)) {
        return false;
    }
    hm_obstacle_shape shape;
    hm_shape_of_piece(character, it, &shape);
    shape.radius += SEAM_CLOSING_TOUCHES * character->touch;
    return hm_obstacle_ray(&shape, from, direction, length, character->touch, hit);
}

bool hm_cast_point(const hm_character *character, hm_vec from, hm_vec direction, double length,
                   hm_obstacle_hit *first) {
    first->distance = HM_FAR;
    for (int32_t i = character->own_pieces; i < character->counts[LIST_PIECES]; i++) {
        hm_obstacle_hit hit;
        if (hm_cast_point_at_piece(character, i, from, direction, length, &hit) &&
            hit.distance < first->distance) {
            *first = hit;
        }
    }
    return first->distance < HM_FAR;
}
