/* Arrays with an item for each body or pair, for which hm_reserve's growth by half is wasteful. */
#ifndef HM_BASE_BUFFER_H
#define HM_BASE_BUFFER_H

#include <hitmask/hitmask.h>

/* A capacity with enough to spare that small changes from frame to frame cause no allocation. */
static inline size_t with_headroom(size_t count) {
    return count + count / 16 + (count < 8192 ? count : 8192) / 2 + 64;
}

/* Replaces the array whose pointer is at `items_address` by one of `count` items that starts with
 * its first `kept`. On failure the array is as it was. */
bool hm_resize(void *items_address, size_t kept, size_t count, size_t item_size, hm_error *error);

/* Temporary memory that the steps of an update use in turn. */
typedef struct {
    void *bytes;
    size_t size;
} hm_scratch;

/* Allocates for `count` items. The contents are lost. */
bool hm_scratch_reserve(hm_scratch *scratch, size_t count, size_t item_size, hm_error *error);

#endif
