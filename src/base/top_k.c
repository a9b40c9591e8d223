/* Until it is finished, the list is a binary heap with the item that comes last on top. */
#include "base/top_k.h"

#include <string.h>

static void *top_k_item(const hm_top_k *list, size_t at) {
    return (char *)list->items + at * list->item_size;
}

/* Each of these moves items into a gap until `item` belongs there, and returns where that is. */
static size_t raise_gap(const hm_top_k *list, size_t gap, const void *item) {
    for (; gap > 0 && list->before(top_k_item(list, (gap - 1) / 2), item, NULL);
         gap = (gap - 1) / 2) {
        memcpy(top_k_item(list, gap), top_k_item(list, (gap - 1) / 2), list->item_size);
    }
    return gap;
}

static size_t sink_gap(const hm_top_k *list, size_t gap, const void *item) {
    for (size_t child; (child = 2 * gap + 1) < list->capacity; gap = child) {
        child += child + 1 < list->capacity &&
                 list->before(top_k_item(list, child), top_k_item(list, child + 1), NULL);
        if (!list->before(item, top_k_item(list, child), NULL)) {
            break;
        }
        memcpy(top_k_item(list, gap), top_k_item(list, child), list->item_size);
    }
    return gap;
}

void hm_top_k_offer(hm_top_k *list, const void *item) {
    size_t count = list->offered++;
    if (count < list->capacity) {
        memcpy(top_k_item(list, raise_gap(list, count, item)), item, list->item_size);
    } else if (list->capacity > 0 && list->before(item, list->items, NULL)) {
        memcpy(top_k_item(list, sink_gap(list, 0, item)), item, list->item_size);
    }
}

size_t hm_top_k_finish(hm_top_k *list) {
    size_t kept = list->offered < list->capacity ? list->offered : list->capacity;
    if (kept > 1) {
        hm_sort(list->items, kept, list->item_size, list->before, NULL);
    }
    return list->offered;
}
