/* Sorting that gives the same order on every platform, which qsort does not for equal items. */
#ifndef HM_BASE_SORT_H
#define HM_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>

typedef bool (*hm_comes_before)(const void *a, const void *b, const void *context);

/* In place, O(n log n) and not stable. */
void hm_sort(void *items, size_t count, size_t item_size, hm_comes_before before,
             const void *context);

#endif
