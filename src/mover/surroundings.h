/* Gathering what is near a character into its lists. */
#ifndef HM_MOVER_SURROUNDINGS_H
#define HM_MOVER_SURROUNDINGS_H

#include "mover/character.h"

/* Makes the obstacles complete for a region of offsets. It gathers only if they are not already,
 * and indexes into the lists then lapse. False if there are more than `most` pieces or obstacles,
 * or memory ran out; the lists are then empty. */
bool hm_surroundings_cover(hm_character *character, hm_aabb region, int32_t most);

#define ANY_AMOUNT (INT32_MAX / 2)

/* Makes room for `count` items in a list, and keeps those that it has. */
bool hm_surroundings_reserve(hm_character *character, int list, size_t count, size_t item_size);

#endif
