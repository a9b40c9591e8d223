/* Finding the pieces that prove an answer. The shapes are already in local coordinates. */
#ifndef HM_NARROWPHASE_WITNESS_H
#define HM_NARROWPHASE_WITNESS_H

#include "narrowphase/traversal.h"

typedef struct {
    hm_piece a, b;
    double gap;
    hm_vec normal; /* out of b */
} hm_witness;

/* Two pieces that overlap by more than `depth`; or a point or segment that lies in a seam, with a
 * piece on one side of that seam. */
bool hm_find_overlap(hm_placed a, hm_placed b, double depth, hm_witness *witness);
/* A piece, as b, that is at most `gap` from the query piece. */
bool hm_find_near(const hm_convex *query, hm_placed shape, double gap, hm_witness *witness);
/* The nearest two pieces, or any two that intersect. */
bool hm_find_nearest(hm_placed a, hm_placed b, double limit, hm_witness *witness);

/* A point in both pieces, or the one midway between them. */
hm_vec hm_common_point(const hm_witness *witness);
/* For a point or segment that touches `piece` of `shape` without entering it. */
bool hm_lies_in_seam(const hm_convex *thin, const hm_piece *piece, hm_placed shape);

/* A sweep is stopped by an overlap a little shallower than one that counts, so that rounding
 * cannot leave it in one. */
#define HM_SWEEP_DEPTH (0.9 * HM_TOUCH)
/* The sweep of shapes that do not start overlapping. */
bool hm_sweep_apart(hm_placed a, hm_vec move, hm_placed b, hm_hit *hit);
/* The hit of shapes that do. This one takes and gives the caller's coordinates. */
bool hm_hit_at_start(hm_placed a, hm_placed b, hm_hit *hit);

/* What sticks out of a shape by less than this is covered by it. */
#define HM_COVER_MARGIN (0.65 * HM_TOUCH)
/* Whether a shape covers the piece grown by `padding`. */
bool hm_covers_piece(hm_placed shape, const hm_convex *convex, double padding);
/* The padding that tells "clear of the edge" from "on it". */
#define HM_CLEARANCE (8 * HM_TOUCH)

/* The point of a shape that is furthest along a unit direction. False for an empty one. */
bool hm_furthest_point(hm_placed shape, hm_vec direction, hm_vec *point);
/* aabb_none for an empty shape. */
hm_aabb hm_tight_bounds(hm_placed shape);

#endif
