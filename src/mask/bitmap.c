#include "mask/bitmap.h"

#include "base/alloc.h"
#include "base/compiler.h"

#include <string.h>

/* How many blocks of a level it takes to span `pixels`; at least one. */
static int32_t blocks_across(int32_t pixels, int32_t level) {
    return (max_int(pixels - 1, 0) >> (3 * level + 3)) + 1;
}

static size_t blocks_in_level(const hm_bitmap *bitmap, int32_t level) {
    return (size_t)blocks_across(bitmap->width, level) *
           (size_t)blocks_across(bitmap->height, level);
}

static hm_block *stored_block(const hm_bitmap *bitmap, int32_t level, int32_t column, int32_t row) {
    return bitmap->blocks[level - 1] + (row * blocks_across(bitmap->width, level) + column);
}

/* The words and the pyramid share one allocation. */
static size_t bitmap_word_total(const hm_bitmap *bitmap) {
    size_t total = (size_t)bitmap->strip_count * (size_t)bitmap->strip_rows;
    for (int32_t level = 1; level <= bitmap->top_level; level++) {
        total += blocks_in_level(bitmap, level) * (sizeof(hm_block) / sizeof(uint64_t));
    }
    return total;
}

bool hm_bitmap_init(hm_bitmap *bitmap, int32_t width, int32_t height, hm_error *error) {
    *bitmap = (hm_bitmap){.width = width,
                          .height = height,
                          .strip_count = (width + 63) / 64,
                          .strip_rows = (height + 7) / 8 * 8,
                          .top_level = 1};
    while (blocks_in_level(bitmap, bitmap->top_level) > 1) {
        bitmap->top_level++;
    }
    bitmap->words = hm_alloc_zeroed(bitmap_word_total(bitmap), sizeof(uint64_t), error);
    if (!bitmap->words) {
        return false;
    }
    hm_block *next = (hm_block *)bitmap_strip(bitmap, bitmap->strip_count);
    for (int32_t level = 1; level <= bitmap->top_level; level++) {
        bitmap->blocks[level - 1] = next;
        next += blocks_in_level(bitmap, level);
    }
    return true;
}

bool hm_bitmap_init_copy(hm_bitmap *bitmap, const hm_bitmap *source, hm_error *error) {
    if (!hm_bitmap_init(bitmap, source->width, source->height, error)) {
        return false;
    }
    memcpy(bitmap->words, source->words, bitmap_word_total(source) * sizeof(uint64_t));
    return true;
}

void hm_bitmap_free(hm_bitmap *bitmap) {
    hm_free(bitmap->words);
    bitmap->words = NULL;
}

/* Bit n of the result says whether byte n is not zero. */
static uint64_t nonzero_bytes(uint64_t word) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7FU;
    uint64_t high_bits = (((word & low_bits) + low_bits) | word) & ~low_bits;
    return high_bits * 0x0002040810204081U >> 56;
}

/* Level 1, for the eight rows from 8 × band. */
static void summarise_band(hm_bitmap *bitmap, int32_t strip, int32_t band) {
    const uint64_t *rows = bitmap_strip(bitmap, strip) + (size_t)band * 8;
    uint64_t any = 0;
    uint64_t all = UINT64_MAX;
    for (int row = 0; row < 8; row++) {
        any |= rows[row];
        all &= rows[row];
    }
    hm_block *block = stored_block(bitmap, 1, strip, band >> 3);
    int shift = 8 * (band & 7);
    uint64_t others = ~((uint64_t)0xFF << shift);
    block->any = (block->any & others) | nonzero_bytes(any) << shift;
    block->full = (block->full & others) | (nonzero_bytes(~all) ^ 0xFF) << shift;
}

static void summarise_in_parent(hm_bitmap *bitmap, int32_t level, int32_t column, int32_t row) {
    const hm_block *child = stored_block(bitmap, level, column, row);
    hm_block *parent = stored_block(bitmap, level + 1, column >> 3, row >> 3);
    uint64_t bit = (uint64_t)1 << (8 * (row & 7) + (column & 7));
    parent->any = child->any ? parent->any | bit : parent->any & ~bit;
    parent->full = child->full == UINT64_MAX ? parent->full | bit : parent->full & ~bit;
}

void hm_bitmap_summarise(hm_bitmap *bitmap, hm_region changed) {
    if (changed.width <= 0 || changed.height <= 0) {
        return;
    }
    if (bitmap->dirty) {
        mark_pages_dirty(bitmap->dirty, changed);
    }
    int32_t right = changed.x + changed.width - 1;
    int32_t bottom = changed.y + changed.height - 1;
    for (int32_t strip = changed.x >> 6; strip <= right >> 6; strip++) {
        for (int32_t band = changed.y >> 3; band <= bottom >> 3; band++) {
            summarise_band(bitmap, strip, band);
        }
    }
    for (int32_t level = 1; level < bitmap->top_level; level++) {
        int32_t shift = 3 * level + 3;
        for (int32_t row = changed.y >> shift; row <= bottom >> shift; row++) {
            for (int32_t column = changed.x >> shift; column <= right >> shift; column++) {
                summarise_in_parent(bitmap, level, column, row);
            }
        }
    }
}

hm_block hm_bitmap_block(const hm_bitmap *bitmap, int32_t level, int32_t column, int32_t row) {
    if (level > 0) {
        return *stored_block(bitmap, level, column, row);
    }
    const uint64_t *rows = bitmap_strip(bitmap, column >> 3) + (size_t)row * 8;
    int shift = 8 * (column & 7);
    uint64_t pixels = 0;
    for (int y = 0; y < 8; y++) {
        pixels |= (rows[y] >> shift & 0xFF) << (8 * y);
    }
    return (hm_block){pixels, pixels};
}

int64_t hm_bitmap_count(const hm_bitmap *bitmap) {
    int64_t count = 0;
    const uint64_t *end = bitmap_strip(bitmap, bitmap->strip_count);
    for (const uint64_t *word = bitmap->words; word < end; word++) {
        count += bit_count(*word);
    }
    return count;
}

hm_region hm_bitmap_solid_region(const hm_bitmap *bitmap) {
    int32_t left = bitmap->width;
    int32_t top = bitmap->height;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t strip = 0; strip < bitmap->strip_count; strip++) {
        const uint64_t *rows = bitmap_strip(bitmap, strip);
        uint64_t columns = 0;
        for (int32_t y = 0; y < bitmap->height; y++) {
            columns |= rows[y];
            top = rows[y] ? min_int(top, y) : top;
            bottom = rows[y] ? max_int(bottom, y + 1) : bottom;
        }
        if (columns) {
            left = min_int(left, 64 * strip + lowest_bit(columns));
            right = 64 * strip + highest_bit(columns) + 1;
        }
    }
    return right ? (hm_region){left, top, right - left, bottom - top} : (hm_region){0, 0, 0, 0};
}
