/* Whether one convex piece lies in a shape, by a direct test for each form. */
#ifndef HM_NARROWPHASE_PIECE_WITHIN_H
#define HM_NARROWPHASE_PIECE_WITHIN_H

#include "narrowphase/placed.h"

/* As hm_covers_piece. It declines within the touching band, and for a piece that lies across
 * several members. The shape's pose must have area. */
fast_answer hm_piece_within(const hm_placed *shape, const hm_convex *piece, double padding);

#endif
