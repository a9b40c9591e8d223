/* The boundary of a mask that stores none, read from its bitmap in cells of 8 × 8 pixels. Each cell
 * is a circle, and its chains are made only when they are needed. */
#ifndef HM_MASK_BOUNDARY_SCAN_H
#define HM_MASK_BOUNDARY_SCAN_H

#include "mask/mask.h"

/* Start with the mask, and the rest 0. */
typedef struct {
    const hm_mask *mask;
    int32_t next_block;
    hm_pixel corner; /* of the last block, from the top left of the solid region */
    uint64_t cells;  /* of that block, which are yet to be given */
} hm_boundary_scan;

/* Writes the next circles, and returns how many: 0 when there are no more. `capacity` is a multiple
 * of 8. A circle's centre may be clear. */
int32_t hm_boundary_scan_circles(hm_boundary_scan *scan, hm_circles *circles, int32_t capacity);
/* Writes the chains of the circle with this centre, and returns how many. */
int32_t hm_boundary_scan_chains(const hm_mask *mask, hm_pixel centre, hm_chain chains[8]);

#endif
