/* Growing lists of rings, and the public list of polygons that is made of one. */
#ifndef HM_SHAPE_RINGS_H
#define HM_SHAPE_RINGS_H

#include "base/vec.h"

/* All 0 is an empty list. Corners that are added join the ring that is next closed. */
typedef struct {
    hm_vec *corners;
    size_t *sizes;
    size_t corner_count, ring_count;
    size_t closed_corners;
    size_t corner_capacity, ring_capacity;
} hm_rings;

bool hm_rings_add(hm_rings *rings, hm_vec corner, hm_error *error);
bool hm_rings_close(hm_rings *rings, hm_error *error);
/* Leaves an empty list. */
void hm_rings_free(hm_rings *rings);

/* Positive when the ring runs from +x toward +y. */
double hm_ring_area(const hm_vec *corners, size_t count);
hm_aabb hm_ring_bounds(const hm_vec *corners, size_t count);

/* Takes over the rings, even on failure. `is_hole` marks those that belong to the polygon before
 * them, and is NULL if none does. */
hm_polygons *hm_polygons_from_rings(hm_rings *rings, const bool *is_hole, hm_error *error);

#endif
