#include "base/buffer.h"

#include "base/alloc.h"

#include <string.h>

bool hm_resize(void *items_address, size_t kept, size_t count, size_t item_size, hm_error *error) {
    void *resized = hm_alloc_array(count, item_size, error);
    if (!resized) {
        return false;
    }
    void *items;
    memcpy(&items, items_address, sizeof items);
    if (kept) {
        memcpy(resized, items, kept * item_size);
    }
    hm_free(items);
    memcpy(items_address, &resized, sizeof resized);
    return true;
}

bool hm_scratch_reserve(hm_scratch *scratch, size_t count, size_t item_size, hm_error *error) {
    if (scratch->bytes && count <= scratch->size / item_size) {
        return true;
    }
    hm_free(scratch->bytes);
    scratch->bytes = hm_alloc_array(with_headroom(count), item_size, error);
    scratch->size = scratch->bytes ? with_headroom(count) * item_size : 0;
    return scratch->bytes != NULL;
}
