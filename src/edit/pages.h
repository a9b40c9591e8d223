/* An editable mask or tile grid, read and written in pages of one size. */
#ifndef HM_EDIT_PAGES_H
#define HM_EDIT_PAGES_H

#include "shape/shape.h"

/* 64 × 64 pixels, a word a row; or 16 × 8 cells, two to a word. What lies outside the shape is 0.
 */
#define HM_PAGE_WORDS 64

/* The bitmap through whose summaries every edit of the shape passes. */
static inline hm_bitmap *edited_bitmap(const hm_shape *shape) {
    return (hm_bitmap *)(shape->form == FORM_MASK ? &shape->as.mask.bitmap
                                                  : &shape->as.tiles.occupied);
}

/* The shape's page size and rows, with nothing listed. */
hm_dirty_pages hm_page_layout(const hm_shape *shape);
uint32_t hm_page_count(const hm_shape *shape);
void hm_read_page(const hm_shape *shape, uint32_t page, uint64_t words[HM_PAGE_WORDS]);
/* Gives the smallest region round what changed: all 0 when nothing did. */
hm_region hm_write_page(hm_shape *shape, uint32_t page, const uint64_t words[HM_PAGE_WORDS]);

#endif
