/* Which pages of an editable mask or tile grid were written since it was last saved. */
#ifndef HM_MASK_DIRTY_PAGES_H
#define HM_MASK_DIRTY_PAGES_H

#include "base/vec.h"

/* Pages are numbered column by column. */
typedef struct {
    int32_t shift_x, shift_y; /* a page is 1 << shift pixels or cells along */
    int32_t rows;             /* of pages */
    uint32_t count;
    uint32_t *list;
    bool *is_listed;
} hm_dirty_pages;

static inline void mark_page_dirty(hm_dirty_pages *dirty, uint32_t page) {
    if (!dirty->is_listed[page]) {
        dirty->is_listed[page] = true;
        dirty->list[dirty->count++] = page;
    }
}

/* The region is not empty. */
static inline void mark_pages_dirty(hm_dirty_pages *dirty, hm_region region) {
    int32_t right = (region.x + region.width - 1) >> dirty->shift_x;
    int32_t bottom = (region.y + region.height - 1) >> dirty->shift_y;
    for (int32_t column = region.x >> dirty->shift_x; column <= right; column++) {
        for (int32_t row = region.y >> dirty->shift_y; row <= bottom; row++) {
            mark_page_dirty(dirty, (uint32_t)(column * dirty->rows + row));
        }
    }
}

#endif
