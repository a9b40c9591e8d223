/* The solver for a sprite under any pose, which works from the chains of its boundary. */
#ifndef HM_NARROWPHASE_SPRITE_CHAINS_H
#define HM_NARROWPHASE_SPRITE_CHAINS_H

#include "narrowphase/sprite_query.h"

/* Answers any of the questions. No side of the sprite is over HM_FIELD_MAX_SIDE. */
void hm_sprite_solve_chains(sprite_query *query);

#endif
