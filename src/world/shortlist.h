/* Keeping the first few of any number of results, in order, in the caller's array. */
#ifndef HM_WORLD_SHORTLIST_H
#define HM_WORLD_SHORTLIST_H

#include "base/sort.h"

typedef struct {
    void *items;
    size_t capacity, item_size;
    hm_comes_before before;
    size_t offered;
} hm_shortlist;

void hm_shortlist_offer(hm_shortlist *list, const void *item);
/* Sorts the items that were kept, and returns how many were offered. */
size_t hm_shortlist_finish(hm_shortlist *list);

#endif
