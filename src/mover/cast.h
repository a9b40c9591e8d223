/* Questions about a character among its gathered obstacles. */
#ifndef HM_MOVER_CAST_H
#define HM_MOVER_CAST_H

#include "mover/character.h"

typedef struct {
    int32_t obstacle;
    hm_obstacle_hit hit;
    hm_vec at; /* the character's offset */
    /* Set by hm_touch_describe. */
    bool described;
    hm_vec ends[2]; /* of the stretch where the pieces touch */
    hm_vec slope;   /* the normal, or on pixel stairs that of the slope they draw */
} hm_touch;

typedef enum {
    CAST_SOLIDS, /* passes all that is one-way */
    CAST_FLOORS, /* is also stopped by one-way floors */
    CAST_STEPS   /* and by one-way sides, which may be steps */
} cast_rule;

static inline hm_vec touch_point(const hm_touch *touch) {
    return vec_between(touch->ends[0], touch->ends[1], 0.5);
}

/* Whether a quick test of its bounds lets a path within this box enter the obstacle. */
static inline bool path_may_enter(const hm_obstacle *obstacle, hm_aabb path) {
    return (path.max.y > obstacle->bounds.min.y) & (path.min.y < obstacle->bounds.max.y) &
           (path.max.x > obstacle->bounds.min.x) & (path.min.x < obstacle->bounds.max.x);
}

static inline hm_aabb path_bounds(const hm_character *character, hm_vec from, hm_vec to) {
    return aabb_grown(aabb_with((hm_aabb){from, from}, to), -character->touch);
}

/* An obstacle's shape, which may be written into `storage`. */
const hm_obstacle_shape *hm_shape_of_obstacle(const hm_character *character, int32_t obstacle,
                                              hm_obstacle_shape *storage);
/* How far an obstacle reaches past a point along a unit direction. */
double hm_obstacle_extent(const hm_character *character, int32_t obstacle, hm_vec from,
                          hm_vec direction);
/* How deep a point is in an obstacle, and the shortest way out; 0 if it at most touches. */
double hm_obstacle_depth(const hm_character *character, int32_t obstacle, hm_vec at,
                         hm_vec *normal);
/* How far a point must go along a unit direction to leave an obstacle that it is in. */
double hm_obstacle_exit(const hm_character *character, int32_t obstacle, hm_vec from,
                        hm_vec direction);
/* The first sets only its ends. */
void hm_touch_find_ends(const hm_character *character, hm_touch *touch);
void hm_touch_describe(hm_character *character, hm_touch *touch);

/* Whether one obstacle stops a move along a unit direction. */
bool hm_cast_at_obstacle(hm_character *character, int32_t obstacle, hm_vec from, hm_vec direction,
                         double length, cast_rule rule, hm_touch *touch);
/* The first obstacle that does. Those that it starts inside do not. */
bool hm_cast(hm_character *character, hm_vec from, hm_vec direction, double length, cast_rule rule,
             hm_touch *first);
/* Whether anything is within the slop below it. */
bool hm_touches_below(hm_character *character, hm_vec at);
/* Moves `at` as far as it can, slipping past corners that it clips by the slop. Returns how far it
 * went. If nothing stopped it, the obstacle of `stop` is NO_ITEM. */
double hm_advance(hm_character *character, hm_vec *at, hm_vec direction, double length,
                  cast_rule rule, hm_touch *stop);
/* The solid obstacle that a point is deepest in, or NO_ITEM. */
int32_t hm_deepest_overlap(const hm_character *character, hm_vec at, double *depth, hm_vec *normal);

/* A piece of the ground alone, as an obstacle to a point. */
void hm_shape_of_piece(const hm_character *character, const hm_part_piece *piece,
                       hm_obstacle_shape *shape);
/* These cast a point, not the character: at one piece, and at all of the ground's. */
bool hm_cast_point_at_piece(const hm_character *character, int32_t piece, hm_vec from,
                            hm_vec direction, double length, hm_obstacle_hit *hit);
bool hm_cast_point(const hm_character *character, hm_vec from, hm_vec direction, double length,
                   hm_obstacle_hit *first);

#endif
