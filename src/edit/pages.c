#include "edit/pages.h"

#include "mask/edit.h"

#include <string.h>

#define PAGE_CELLS_ACROSS 16

static int32_t pages_along(int32_t length, int32_t shift) {
    return (length + (1 << shift) - 1) >> shift;
}

hm_dirty_pages hm_page_layout(const hm_shape *shape) {
    bool is_mask = shape->form == FORM_MASK;
    hm_dirty_pages layout = {.shift_x = is_mask ? 6 : 4, .shift_y = is_mask ? 6 : 3};
    layout.rows = pages_along(edited_bitmap(shape)->height, layout.shift_y);
    return layout;
}

uint32_t hm_page_count(const hm_shape *shape) {
    hm_dirty_pages layout = hm_page_layout(shape);
    return (uint32_t)(pages_along(edited_bitmap(shape)->width, layout.shift_x) * layout.rows);
}

static hm_region region_of_page(const hm_shape *shape, uint32_t page) {
    const hm_bitmap *bitmap = edited_bitmap(shape);
    hm_dirty_pages layout = hm_page_layout(shape);
    int32_t x = (int32_t)page / layout.rows << layout.shift_x;
    int32_t y = (int32_t)page % layout.rows << layout.shift_y;
    return (hm_region){x, y, min_int(bitmap->width - x, 1 << layout.shift_x),
                       min_int(bitmap->height - y, 1 << layout.shift_y)};
}

static uint32_t cell_in_region(const hm_tile_grid *grid, hm_region region, int32_t x, int32_t y) {
    return grid->cells[(region.y + y) * grid->occupied.width + region.x + x];
}

void hm_read_page(const hm_shape *shape, uint32_t page, uint64_t words[HM_PAGE_WORDS]) {
    hm_region region = region_of_page(shape, page);
    memset(words, 0, HM_PAGE_WORDS * sizeof *words);
    if (shape->form == FORM_MASK) {
        memcpy(words, bitmap_strip(&shape->as.mask.bitmap, region.x >> 6) + region.y,
               (size_t)region.height * sizeof *words);
        return;
    }
    for (int32_t y = 0; y < region.height; y++) {
        for (int32_t x = 0; x < region.width; x++) {
            words[(y * PAGE_CELLS_ACROSS + x) / 2] |=
                (uint64_t)cell_in_region(&shape->as.tiles, region, x, y) << 32 * (x % 2);
        }
    }
}

static hm_region write_mask_page(hm_bitmap *bitmap, hm_region region, const uint64_t *words) {
    hm_edit edit = edit_begin(bitmap);
    for (int32_t y = 0; y < region.height; y++) {
        edit_bits(&edit, region.x >> 6, region.y + y, words[y], true);
        edit_bits(&edit, region.x >> 6, region.y + y, ~words[y], false);
    }
    hm_region changed;
    hm_edit_finish(&edit, &changed);
    return changed;
}

static hm_region write_tile_page(hm_tile_grid *grid, hm_region region, const uint64_t *words) {
    hm_aabb changed = aabb_none();
    for (int32_t y = 0; y < region.height; y++) {
        for (int32_t x = 0; x < region.width; x++) {
            uint32_t cell = (uint32_t)(words[(y * PAGE_CELLS_ACROSS + x) / 2] >> 32 * (x % 2));
            if (cell != cell_in_region(grid, region, x, y)) {
                hm_tile_grid_write(grid, region.x + x, region.y + y, cell);
                changed = aabb_with(changed, vec(region.x + x, region.y + y));
            }
        }
    }
    if (aabb_is_none(changed)) {
        return (hm_region){0, 0, 0, 0};
    }
    hm_vec size = aabb_size(changed);
    return (hm_region){(int32_t)changed.min.x, (int32_t)changed.min.y, (int32_t)size.x + 1,
                       (int32_t)size.y + 1};
}

hm_region hm_write_page(hm_shape *shape, uint32_t page, const uint64_t words[HM_PAGE_WORDS]) {
    hm_region region = region_of_page(shape, page);
    return shape->form == FORM_MASK ? write_mask_page(&shape->as.mask.bitmap, region, words)
                                    : write_tile_page(&shape->as.tiles, region, words);
}
