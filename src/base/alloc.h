/* Arrays from the replaceable allocator. Free them with hm_free. */
#ifndef HM_BASE_ALLOC_H
#define HM_BASE_ALLOC_H

#include <hitmask/hitmask.h>

/* Both check the multiplication, and give a block even for a count of 0. */
void *hm_alloc_array(size_t count, size_t item_size, hm_error *error);
void *hm_alloc_zeroed(size_t count, size_t item_size, hm_error *error);

/* Makes room for `needed` items in the array whose pointer is at `items_address`, keeping its
 * contents. On failure the array is as it was. */
bool hm_reserve(void *items_address, size_t *capacity, size_t needed, size_t item_size,
                hm_error *error);

#endif
