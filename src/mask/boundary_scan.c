#include "mask/boundary_scan.h"

#include "base/compiler.h"

#define SCAN_FIRST_COLUMN 0x0101010101010101U
#define SCAN_LAST_COLUMN 0x8080808080808080U
/* A cell's circle is centred on this pixel of it, both ways. */
#define SCAN_CENTRE 4
/* 4.5 √2 pixels, in stored units and rounded up. */
#define SCAN_RADIUS 51

/* The solid cells of a block of the pyramid; none outside the bitmap. */
static inline uint64_t scan_full(const hm_bitmap *bitmap, int32_t level, int32_t x, int32_t y) {
    int32_t shift = 3 * level + 3;
    bool inside =
        x >= 0 && y >= 0 && x <= (bitmap->width - 1) >> shift && y <= (bitmap->height - 1) >> shift;
    return inside ? hm_bitmap_block(bitmap, level, x, y).full : 0;
}

/* The cells of a block that hold anything, but for solid ones between four solid neighbours. */
static uint64_t scan_exposed(const hm_bitmap *bitmap, int32_t level, int32_t x, int32_t y) {
    hm_block block = hm_bitmap_block(bitmap, level, x, y);
    uint64_t full = block.full;
    /* A neighbouring block is read only if it can decide anything. */
    uint64_t left = full & SCAN_FIRST_COLUMN ? scan_full(bitmap, level, x - 1, y) : 0;
    uint64_t right = full & SCAN_LAST_COLUMN ? scan_full(bitmap, level, x + 1, y) : 0;
    uint64_t above = full & 0xFF ? scan_full(bitmap, level, x, y - 1) : 0;
    uint64_t below = full >> 56 ? scan_full(bitmap, level, x, y + 1) : 0;
    uint64_t hidden = full & (full << 8 | above >> 56) & (full >> 8 | below << 56) &
                      ((full & ~SCAN_LAST_COLUMN) << 1 | (left & SCAN_LAST_COLUMN) >> 7) &
                      ((full & ~SCAN_FIRST_COLUMN) >> 1 | (right & SCAN_FIRST_COLUMN) << 7);
    return block.any & ~hidden;
}

/* False when there are no more. */
static bool scan_next_block(hm_boundary_scan *scan) {
    const hm_mask *mask = scan->mask;
    int32_t rows = (mask->bitmap.height + 63) >> 6;
    while (!scan->cells && scan->next_block < rows * mask->bitmap.strip_count) {
        int32_t x = scan->next_block / rows;
        int32_t y = scan->next_block++ % rows;
        scan->corner = (hm_pixel){64 * x - mask->solid.x, 64 * y - mask->solid.y};
        scan->cells = scan_exposed(&mask->bitmap, 1, x, y);
    }
    return scan->cells != 0;
}

int32_t hm_boundary_scan_circles(hm_boundary_scan *scan, hm_circles *circles, int32_t capacity) {
    int32_t count = 0;
    for (; count < capacity && (scan->cells || scan_next_block(scan)); count++) {
        int32_t bit = lowest_bit(scan->cells);
        hm_circles *group = circles + (count >> 3);
        scan->cells &= scan->cells - 1;
        group->x[count & 7] = (int16_t)(scan->corner.x + 8 * (bit & 7) + SCAN_CENTRE);
        group->y[count & 7] = (int16_t)(scan->corner.y + (bit & ~7) + SCAN_CENTRE);
        group->radius[count & 7] = SCAN_RADIUS;
    }
    for (int32_t spare = count; spare & 7; spare++) {
        hm_circles *group = circles + (spare >> 3);
        group->x[spare & 7] = group->x[0];
        group->y[spare & 7] = group->y[0];
        group->radius[spare & 7] = SCAN_RADIUS;
    }
    return count;
}

int32_t hm_boundary_scan_chains(const hm_mask *mask, hm_pixel centre, hm_chain chains[8]) {
    uint64_t pixels = scan_exposed(&mask->bitmap, 0, (centre.x + mask->solid.x) >> 3,
                                   (centre.y + mask->solid.y) >> 3);
    int32_t count = 0;
    for (; pixels; count++) {
        int32_t bit = 0;
        for (int32_t i = 0; i < 8; i++, pixels &= pixels - 1) {
            bit = pixels ? lowest_bit(pixels) : bit;
            int32_t x = (bit & 7) + 8 - SCAN_CENTRE;
            int32_t y = (bit >> 3) + 8 - SCAN_CENTRE;
            chains[count].offsets[i] = (uint8_t)(x | y << 4);
        }
    }
    return count;
}
