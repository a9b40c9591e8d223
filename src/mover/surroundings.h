/* Gathering what is near a character into its lists. */
#ifndef HM_MOVER_SURROUNDINGS_H
#define HM_MOVER_SURROUNDINGS_H

#include "mover/character.h"

/* Makes the obstacles complete for the offsets from `low` to `high`. Indexes into the lists lapse.
 * False if there are more than `most` pieces or obstacles, or memory ran out; the lists are then
 * empty. */
bool hm_surroundings_gather(hm_character *character, hm_vec low, hm_vec high, int32_t most);

static inline bool surroundings_are_complete(const hm_character *character, hm_aabb region) {
    const hm_aabb *had = &character->region;
    return had->min.x <= region.min.x && had->min.y <= region.min.y && region.max.x <= had->max.x &&
           region.max.y <= had->max.y;
}

/* Gathers for a region, unless the obstacles are complete there already. */
static inline bool surroundings_cover(hm_character *character, hm_aabb region, int32_t most) {
    return surroundings_are_complete(character, region) ||
           hm_surroundings_gather(character, region.min, region.max, most);
}

#define ANY_AMOUNT (INT32_MAX / 2)

/* Makes room for `count` items in a list, and keeps those that it has. */
bool hm_surroundings_reserve(hm_character *character, int list, size_t count, size_t item_size);

#endif
