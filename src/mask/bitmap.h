/* One bit a pixel, with a pyramid that says where anything is and where all is solid. */
#ifndef HM_MASK_BITMAP_H
#define HM_MASK_BITMAP_H

#include "mask/dirty_pages.h"

#define HM_BITMAP_LEVELS 4

/* An 8 × 8 block of cells: bit 8·y + x is cell (x, y). A cell of level n is 8^n pixels wide. */
typedef struct {
    uint64_t any;  /* cells with a solid pixel */
    uint64_t full; /* cells with no clear pixel */
} hm_block;

/* Pixels lie in strips 64 wide, each stored top to bottom, so that rows next to each other load
 * together. Bit 0 is a word's leftmost pixel. Bits past the width or height are 0. */
typedef struct {
    int32_t width, height;
    int32_t strip_count;
    int32_t strip_rows; /* words in a strip: the height, rounded up to a multiple of 8 */
    uint64_t *words;
    int32_t top_level;                  /* the level whose one block spans the bitmap */
    hm_block *blocks[HM_BITMAP_LEVELS]; /* levels 1 and up, each row by row */
    hm_dirty_pages *dirty;              /* NULL unless a snapshot holds the shape */
} hm_bitmap;

/* All clear. Sides are from 0 to HM_MAX_SIDE. */
bool hm_bitmap_init(hm_bitmap *bitmap, int32_t width, int32_t height, hm_error *error);
bool hm_bitmap_init_copy(hm_bitmap *bitmap, const hm_bitmap *source, hm_error *error);
void hm_bitmap_free(hm_bitmap *bitmap);
/* Brings the pyramid and the dirty pages up to date after words in `changed` were written. */
void hm_bitmap_summarise(hm_bitmap *bitmap, hm_region changed);
/* Level 0 is the pixels themselves. The block must begin inside the bitmap. */
hm_block hm_bitmap_block(const hm_bitmap *bitmap, int32_t level, int32_t column, int32_t row);
int64_t hm_bitmap_count(const hm_bitmap *bitmap);
/* The smallest region round the solid pixels; all 0 if there is none. */
hm_region hm_bitmap_solid_region(const hm_bitmap *bitmap);

static inline uint64_t *bitmap_strip(const hm_bitmap *bitmap, int32_t strip) {
    return bitmap->words + (size_t)strip * (size_t)bitmap->strip_rows;
}

/* The 64 pixels from (x, y) rightward. That pixel must be inside. */
static inline uint64_t bitmap_bits_from(const hm_bitmap *bitmap, int32_t x, int32_t y) {
    const uint64_t *word = bitmap_strip(bitmap, x >> 6) + y;
    uint64_t next = (x >> 6) + 1 < bitmap->strip_count ? word[bitmap->strip_rows] : 0;
    return *word >> (x & 63) | next << 1 << (63 - (x & 63));
}

/* A pixel outside is clear. */
static inline bool bitmap_get(const hm_bitmap *bitmap, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)bitmap->width && (uint32_t)y < (uint32_t)bitmap->height &&
           (bitmap_strip(bitmap, x >> 6)[y] >> (x & 63) & 1);
}

#endif
