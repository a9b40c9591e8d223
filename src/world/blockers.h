/* What stands in a character's way. */
#ifndef HM_WORLD_BLOCKERS_H
#define HM_WORLD_BLOCKERS_H

#include "query/query.h"
#include "world/world.h"

/* A body and its options, with the defaults filled in. */
typedef struct {
    const hm_world *world;
    uint32_t slot;
    hm_slide_options options;
    double least_floor_rise; /* of a floor's normal along `up` */
    hm_id ignored;           /* a body to pass through, or 0 */
} hm_character;

bool hm_character_init(hm_character *character, const hm_world *world, hm_id id,
                       const hm_slide_options *options, hm_error *error);

static inline bool character_stands_on(const hm_character *character, hm_vec normal) {
    return !character->options.top_down &&
           vec_dot(normal, character->options.up) >= character->least_floor_rise;
}

/* Whether it overlaps anything solid. What is one-way is not. */
bool hm_character_is_stuck(const hm_character *character, const hm_pose *pose);
/* The first thing that stops a move. */
bool hm_character_sweep(const hm_character *character, const hm_pose *pose, hm_vec move,
                        hm_body_hit *first);
/* The solid bodies that come near a box, as one group. */
hm_shape *hm_character_surroundings(const hm_character *character, hm_aabb box, hm_error *error);

#endif
