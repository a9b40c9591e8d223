/* Sorting whole numbers in time proportional to their count. */
#ifndef HM_BASE_RADIX_SORT_H
#define HM_BASE_RADIX_SORT_H

#include <stdint.h>

/* The middle step of a counting sort: turns the size of each bucket into its starting offset.
 * `buckets` is a multiple of 4. Returns the OR of the sizes. */
static inline uint32_t counts_to_starts(uint32_t *counts, uint32_t buckets, uint32_t start) {
    uint32_t sizes = 0;
    for (uint32_t *four = counts; four < counts + buckets; four += 4) {
        for (int i = 0; i < 4; i++) {
            uint32_t size = four[i];
            four[i] = start;
            start += size;
            sizes |= size;
        }
    }
    return sizes;
}

/* `spare` has space for as many keys. Returns whichever of the two arrays holds the result. */
uint64_t *hm_radix_sort(uint64_t *keys, uint64_t *spare, uint32_t count);

#endif
