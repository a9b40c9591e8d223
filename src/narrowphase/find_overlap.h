/* The general routine for whether two shapes overlap. */
#ifndef HM_NARROWPHASE_FIND_OVERLAP_H
#define HM_NARROWPHASE_FIND_OVERLAP_H

#include "narrowphase/witness.h"

bool hm_general_overlaps(hm_placed a, hm_placed b);

/* The rest take shapes that are already in local coordinates. */

/* Two pieces that overlap by more than `depth`; or a point or segment that lies in a seam, with a
 * piece on one side of that seam. */
bool hm_find_overlap(hm_placed a, hm_placed b, double depth, hm_witness *witness);
/* For a point or segment that touches `piece` of `shape` without entering it. */
bool hm_lies_in_seam(const hm_convex *thin, const hm_piece *piece, hm_placed shape);

#endif
