/* The general routines for whether, and how nearly, two shapes share a point. */
#ifndef HM_NARROWPHASE_DISTANCE_H
#define HM_NARROWPHASE_DISTANCE_H

#include "narrowphase/witness.h"

bool hm_general_intersects(hm_placed a, hm_placed b);
bool hm_general_distance(hm_placed a, hm_placed b, double limit, hm_distance_result *result);

/* The rest take shapes that are already in local coordinates. */

/* A piece, as b, that is at most `gap` from the query piece. */
bool hm_find_near(const hm_convex *query, hm_placed shape, double gap, hm_witness *witness);
/* The nearest two pieces, or any two that intersect. */
bool hm_find_nearest(hm_placed a, hm_placed b, double limit, hm_witness *witness);
/* A point in both pieces, or the one midway between them. */
hm_vec hm_common_point(const hm_witness *witness);

#endif
