/* Ladders of one-way bodies or members. Those of tiles are thinned out as they are gathered. */
#ifndef HM_MOVER_LADDER_H
#define HM_MOVER_LADDER_H

#include "mover/character.h"

/* Removes the obstacles of each one-way piece that has another lying on it. */
void hm_remove_ladder_rungs(hm_character *character);

#endif
