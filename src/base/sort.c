#include "base/sort.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    size_t size;
    hm_comes_before before;
    const void *context;
} sort_order;

static void swap_items(char *a, char *b, size_t size) {
    for (; size >= sizeof(uint32_t); size -= sizeof(uint32_t)) {
        uint32_t from_a;
        uint32_t from_b;
        memcpy(&from_a, a, sizeof from_a);
        memcpy(&from_b, b, sizeof from_b);
        memcpy(a, &from_b, sizeof from_b);
        memcpy(b, &from_a, sizeof from_a);
        a += sizeof from_a;
        b += sizeof from_b;
    }
    for (; size; size--) {
        char kept = *a;
        *a++ = *b;
        *b++ = kept;
    }
}

static bool order_pair(const sort_order *order, char *first, char *second) {
    bool reversed = order->before(second, first, order->context);
    if (reversed) {
        swap_items(first, second, order->size);
    }
    return reversed;
}

static void sift_item_down(const sort_order *order, char *items, size_t parent, size_t count) {
    for (size_t child; (child = 2 * parent + 1) < count; parent = child) {
        char *left = items + child * order->size;
        child += child + 1 < count && order->before(left, left + order->size, order->context);
        if (!order_pair(order, items + child * order->size, items + parent * order->size)) {
            return;
        }
    }
}

static void heap_sort_items(const sort_order *order, char *items, size_t count) {
    for (size_t parent = count / 2; parent-- > 0;) {
        sift_item_down(order, items, parent, count);
    }
    while (--count > 0) {
        swap_items(items, items + count * order->size, order->size);
        sift_item_down(order, items, 0, count);
    }
}

/* Returns where the median of three ends up, with no later item before it. */
static size_t partition_items(const sort_order *order, char *items, size_t count) {
    size_t size = order->size;
    char *low = items;
    char *high = items + (count - 1) * size;
    char *middle = items + count / 2 * size;
    order_pair(order, low, middle);
    order_pair(order, middle, high);
    order_pair(order, low, middle);
    swap_items(items, middle, size);
    for (low += size;; low += size, high -= size) {
        while (low <= high && order->before(low, items, order->context)) {
            low += size;
        }
        while (low <= high && order->before(items, high, order->context)) {
            high -= size;
        }
        if (low >= high) {
            break;
        }
        swap_items(low, high, size);
    }
    swap_items(items, high, size);
    return (size_t)(high - items) / size;
}

static void quick_sort_items(const sort_order *order, char *items, size_t count, int tries) {
    size_t size = order->size;
    for (; count > 8; tries--) {
        if (tries == 0) {
            heap_sort_items(order, items, count);
            return;
        }
        size_t pivot = partition_items(order, items, count);
        quick_sort_items(order, items + (pivot + 1) * size, count - pivot - 1, tries - 1);
        count = pivot;
    }
    for (size_t i = 1; i < count; i++) {
        char *item = items + i * size;
        while (item > items && order_pair(order, item - size, item)) {
            item -= size;
        }
    }
}

void hm_sort(void *items, size_t count, size_t item_size, hm_comes_before before,
             const void *context) {
    sort_order order = {item_size, before, context};
    int tries = 0;
    for (size_t rest = count; rest; rest /= 2) {
        tries += 2;
    }
    quick_sort_items(&order, items, count, tries);
}
