/* Searching two rims together for pairs of pixels that come near each other. */
#ifndef HM_MASK_RIM_SEARCH_H
#define HM_MASK_RIM_SEARCH_H

#include "mask/pixel_pair.h"

/* The pairs wanted are those that come within `gap` while a moves by up to `travel`.
 * `visit` gets at least all of those, the nearer ones mostly first, and may lower either limit. */
typedef struct rim_search {
    hm_vec direction; /* of length 1 */
    double travel, gap;
    void (*visit)(struct rim_search *search, pixel_pair pair);
} rim_search;

/* Both masks have rims, and their poses are tame. */
void hm_rim_search(posed_mask a, posed_mask b, rim_search *search);

#endif
