#include "base/alloc.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static hm_allocator current_allocator;

bool hm_set_allocator(const hm_allocator *allocator, hm_error *error) {
    hm_allocator chosen;
    if (!hm_read_options(&chosen, sizeof chosen, HM_FIRST_ALLOCATOR_SIZE, allocator, "allocator",
                         error)) {
        return false;
    }
    if (!chosen.allocate != !chosen.release) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "allocator needs both allocate and release");
    }
    current_allocator = chosen;
    return true;
}

void *hm_alloc(size_t bytes, hm_error *error) {
    size_t asked = bytes ? bytes : 1;
    void *block = current_allocator.allocate
                      ? current_allocator.allocate(current_allocator.user, asked)
                      : malloc(asked);
    if (!block) {
        hm_report(error, HM_ERROR_MEMORY, "out of memory: could not allocate %zu bytes", bytes);
    }
    return block;
}

void hm_free(void *block) {
    if (!current_allocator.release) {
        free(block);
    } else if (block) {
        current_allocator.release(current_allocator.user, block);
    }
}

void *hm_alloc_array(size_t count, size_t item_size, hm_error *error) {
    if (item_size && count > SIZE_MAX / 2 / item_size) {
        hm_report(error, HM_ERROR_MEMORY, "out of memory: %zu items of %zu bytes cannot fit", count,
                  item_size);
        return NULL;
    }
    return hm_alloc(count * item_size, error);
}

void *hm_alloc_zeroed(size_t count, size_t item_size, hm_error *error) {
    void *block = hm_alloc_array(count, item_size, error);
    return block ? memset(block, 0, count * item_size) : NULL;
}

bool hm_reserve(void *items_address, size_t *capacity, size_t needed, size_t item_size,
                hm_error *error) {
    if (needed <= *capacity) {
        return true;
    }
    size_t grown = *capacity + *capacity / 2 + 8;
    size_t count = needed > grown ? needed : grown;
    void *larger = hm_alloc_array(count, item_size, error);
    if (!larger) {
        return false;
    }
    void *items;
    memcpy(&items, items_address, sizeof items);
    if (items) {
        memcpy(larger, items, *capacity * item_size);
    }
    hm_free(items);
    memcpy(items_address, &larger, sizeof larger);
    *capacity = count;
    return true;
}
