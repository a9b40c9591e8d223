/* The intersection of several convex pieces, and its area. */
#ifndef HM_CONVEX_INTERSECTION_H
#define HM_CONVEX_INTERSECTION_H

#include "convex/clip.h"

#define HM_INTERSECTION_ROUNDS 8

/* The part of a clip polygon that is in each of some round pieces, which it points to. */
typedef struct {
    hm_clip clip;
    const hm_convex *rounds[HM_INTERSECTION_ROUNDS];
    int32_t round_count;
} hm_intersection;

void hm_intersection_from_box(hm_intersection *intersection, hm_aabb box);
/* Both are false if no area is left, but may be true even so. There must be room for a round piece,
 * and the piece must not be a point or segment. */
bool hm_intersection_cut_to_box(hm_intersection *intersection, hm_aabb box);
bool hm_intersection_add(hm_intersection *intersection, const hm_convex *piece);
/* False for three or more round pieces of which any is stretched. */
bool hm_intersection_area(const hm_intersection *intersection, double *area);

#endif
