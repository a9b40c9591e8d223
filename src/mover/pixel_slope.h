/* Reading the slope that a run of pixel stairs draws. */
#ifndef HM_MOVER_PIXEL_SLOPE_H
#define HM_MOVER_PIXEL_SLOPE_H

#include "mover/character.h"

/* The normal of the drawn slope at a point of a piece, where the pixels' own normal is `normal`.
 * That one is given back on a long face, at a true corner, and on a bump lower than a step. */
hm_vec hm_pixel_slope(hm_character *character, const hm_part_piece *piece, hm_vec point,
                      hm_vec normal);

#endif
