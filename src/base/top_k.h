/* Keeping the first few of any number of results, in order, in the caller's array. */
#ifndef HM_BASE_TOP_K_H
#define HM_BASE_TOP_K_H

#include "base/sort.h"

typedef struct {
    void *items;
    size_t capacity, item_size;
    hm_comes_before before;
    size_t offered;
} hm_top_k;

void hm_top_k_offer(hm_top_k *list, const void *item);
/* The item that another must come before to be kept; NULL while there is room. */
static inline const void *top_k_cutoff(const hm_top_k *list) {
    return list->capacity > 0 && list->offered >= list->capacity ? list->items : NULL;
}

/* Sorts the items that were kept, and returns how many were offered. */
size_t hm_top_k_finish(hm_top_k *list);

#endif
