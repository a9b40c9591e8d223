/* The general routine for whether one shape covers another. */
#ifndef HM_NARROWPHASE_CONTAINMENT_H
#define HM_NARROWPHASE_CONTAINMENT_H

#include "narrowphase/placed.h"

/* What sticks out of a shape by less than this is covered by it. */
#define HM_COVER_MARGIN (0.65 * HM_TOUCH)
/* The padding that tells "clear of the edge" from "on it". */
#define HM_CLEARANCE (8 * HM_TOUCH)

/* Whether a covers b grown by `padding`: 0 asks if it contains b, HM_CLEARANCE if it encloses b. */
bool hm_general_covers(hm_placed a, hm_placed b, double padding);
/* The same for one piece, in local coordinates. */
bool hm_covers_piece(hm_placed shape, const hm_convex *convex, double padding);

/* As hm_covers_piece, but it may decline. */
typedef fast_answer (*hm_piece_cover_path)(const hm_placed *shape, const hm_convex *convex,
                                           double padding);
/* In local coordinates, and true for an empty b. It tries `path`, if any, on each piece first. */
bool hm_covers_every_piece(hm_placed a, hm_placed b, double padding, hm_piece_cover_path path);

#endif
