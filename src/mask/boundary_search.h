/* Searching two boundaries together for pairs of pixels that come near each other. */
#ifndef HM_MASK_BOUNDARY_SEARCH_H
#define HM_MASK_BOUNDARY_SEARCH_H

#include "mask/pixel_pair.h"

/* The pairs wanted are those that come within `gap` while a moves by up to `travel`.
 * `visit` gets at least all of those, the nearer ones mostly first, and may lower either limit. */
typedef struct boundary_search {
    hm_vec direction; /* of length 1 */
    double travel, gap;
    void (*visit)(struct boundary_search *search, pixel_pair pair);
} boundary_search;

/* Both masks have boundaries, and their poses are tame. */
void hm_boundary_search(posed_mask a, posed_mask b, boundary_search *search);

#endif
