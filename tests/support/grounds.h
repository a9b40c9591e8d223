/* Random masks and tile grids, about 100 units wide, for holding fast paths to the general ones. */
#ifndef TESTS_SUPPORT_GROUNDS_H
#define TESTS_SUPPORT_GROUNDS_H

#include "support/check.h"

typedef enum {
    GROUND_SPRITE,
    GROUND_TERRAIN,     /* an editable mask */
    GROUND_WHOLE_TILES, /* some one-way; the cells may have any size */
    GROUND_ART_TILES,   /* masks and whole cells: flipped, oversize, offset and one-way too */
    GROUND_MIXED_TILES, /* those, with slopes, half blocks, circles and segments */
    GROUND_KINDS
} ground_kind;

hm_shape *roll_ground(dice *d, ground_kind kind);

#endif
