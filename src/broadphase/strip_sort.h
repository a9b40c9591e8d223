/* Sorting each strip's entries by their left edges. */
#ifndef HM_BROADPHASE_STRIP_SORT_H
#define HM_BROADPHASE_STRIP_SORT_H

#include "broadphase/strips.h"

typedef struct {
    hm_fbox box;
    uint32_t entry;
} hm_binned_box;

/* Sorts into the index the strips that start at `from` or later, and before `to`. */
void hm_strips_sort(const hm_strips *strips, hm_binned_box *binned, uint32_t from, uint32_t to);

#endif
