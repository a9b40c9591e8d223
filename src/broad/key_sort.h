/* Sorting whole numbers in time proportional to their count. */
#ifndef HM_BROAD_KEY_SORT_H
#define HM_BROAD_KEY_SORT_H

#include <stdint.h>

/* Sorts keys below 2^bits, with `spare` as room for as many again. Returns whichever of the two
 * arrays holds the result. */
uint64_t *hm_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count, uint32_t bits);

#endif
