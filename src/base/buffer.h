/* Arrays that hold something for each body or pair, where hm_reserve's half again is too much. */
#ifndef HM_BASE_BUFFER_H
#define HM_BASE_BUFFER_H

#include <hitmask/hitmask.h>

/* A count with enough to spare that its wavering from frame to frame causes no allocation. */
static inline size_t with_headroom(size_t count) {
    return count + count / 16 + (count < 8192 ? count : 8192) / 2 + 64;
}

/* Replaces the array whose pointer is at `items_address` by one of `count` items that starts with
 * its first `kept`. On failure the array is as it was. */
bool hm_resize(void *items_address, size_t kept, size_t count, size_t item_size, hm_error *error);

/* Memory that one step after another works in. */
typedef struct {
    void *bytes;
    size_t size;
} hm_scratch;

/* Makes room for `count` items. The contents are lost. */
bool hm_scratch_reserve(hm_scratch *scratch, size_t count, size_t item_size, hm_error *error);

#endif
