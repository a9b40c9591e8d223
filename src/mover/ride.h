/* What happened since a character's last slide: floors moved, and overlaps crept in. */
#ifndef HM_MOVER_RIDE_H
#define HM_MOVER_RIDE_H

#include "mover/walk.h"

/* Carries it with its floor, lets rising bodies pick it up, and ends small overlaps. It gathers
 * for `move` too. `memory` may be NULL. False if it is still inside something solid. */
bool hm_ride(hm_character *character, const hm_mover_state *memory, hm_vec move, hm_walker *walker);
/* What it is to remember, once the walker has come to rest. `before` may be NULL, or `after`. */
void hm_ride_remember(const hm_character *character, const hm_mover_state *before,
                      const hm_walker *walker, hm_mover_state *after);
/* Brings a memory up to date after a ride that no walk followed. */
void hm_ride_refresh(const hm_character *character, hm_vec at, hm_mover_state *memory);

#endif
