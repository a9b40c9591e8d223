/* What stands in a character's way. */
#ifndef HM_MOVER_BLOCKERS_H
#define HM_MOVER_BLOCKERS_H

#include "narrowphase/placed.h"
#include "world/moves.h"
#include "world/proxies.h"
#include "world/records.h"

#define FLOOR_REACH 1e-3 /* a floor this near is stood on */

/* A body and its options, with the defaults filled in. */
typedef struct {
    const hm_world *world;
    uint32_t slot;
    const hm_shape *shape;
    hm_slide_options options;
    double least_floor_rise; /* of a floor's normal along `up` */
    hm_id ignored;           /* a body to pass through, or 0 */
    hm_id only;              /* the one body that blocks it; 0: all do */
    bool leaves_overlaps;    /* it passes through what it starts inside */
    bool passes_steps;       /* no side of anything one-way stops it, however low */
    bool is_free;            /* it starts inside nothing, so a sweep need not look */
    hm_error *refusal;       /* where a push says that it was refused memory */
} hm_character;

bool hm_character_init(hm_character *character, const hm_world *world, hm_id id,
                       const hm_slide_options *options, hm_error *error);

static inline double character_rise(const hm_character *character, hm_vec v) {
    return character->options.top_down ? 0 : vec_dot(v, character->options.up);
}

static inline hm_vec character_level(const hm_character *character, hm_vec v) {
    return vec_along(v, character->options.up, -character_rise(character, v));
}

static inline bool character_stands_on(const hm_character *character, hm_vec normal) {
    return character_rise(character, normal) >= character->least_floor_rise;
}

/* Its lowest point. */
hm_vec hm_character_foot(const hm_character *character, const hm_pose *pose);

/* Whether it overlaps anything solid. What is one-way is not. */
bool hm_character_is_stuck(const hm_character *character, const hm_pose *pose);
/* Whether it overlaps nothing that can block it, one-way or not. */
bool hm_character_is_clear(const hm_character *character, const hm_pose *pose);
/* The first thing that stops a move. Without one, the id is 0. */
bool hm_character_sweep(const hm_character *character, const hm_pose *pose, hm_vec move,
                        hm_body_hit *first);

/* The same from a place that may be inside something, even for a character that is free. */
bool hm_character_probe(const hm_character *character, const hm_pose *pose, hm_vec move,
                        hm_body_hit *first);
/* The normal of what it met at `pose`, given one that may be a seam's. `direction` is a unit. */
hm_vec hm_character_exposed_normal(const hm_character *character, const hm_pose *pose,
                                   hm_vec direction, hm_vec normal);
/* Drops a point by a step from just before a ledge. True if `ground` is a floor. */
bool hm_character_plumb(const hm_character *character, hm_vec ledge, hm_vec ahead,
                        hm_body_hit *ground);

/* Moves `pose` until something stops it, and returns the fraction that it got. */
static inline double character_advance(const hm_character *character, hm_pose *pose, hm_vec move,
                                       hm_body_hit *stop) {
    double got = hm_character_sweep(character, pose, move, stop) ? stop->hit.time : 1;
    *pose = pose_moved(pose, vec_scale(move, got));
    return got;
}

/* The solid bodies that come near a box, as one group. */
hm_shape *hm_character_surroundings(const hm_character *character, hm_aabb box, hm_error *error);

#endif
