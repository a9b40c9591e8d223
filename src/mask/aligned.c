#include "mask/aligned.h"

#include "mask/lanes.h"

/* A strip of each mask, side by side: bit n of `shifted[i] >> shift` lies on bit n of `fixed[i]`.
 */
typedef struct {
    const uint64_t *shifted, *fixed;
    int32_t shift;
    int32_t first_column; /* in a, of bit 0 of `fixed` */
} strip_pair;

/* Goes from left to right over the part of a where both masks have solid pixels. */
typedef struct {
    const hm_bitmap *a, *b;
    int32_t x, y; /* b's offset */
    int32_t column, end_column;
    int32_t top, rows;
} strip_walk;

HM_ALWAYS_INLINE strip_walk strip_walk_start(const hm_mask *a, const hm_mask *b, int32_t x,
                                             int32_t y) {
    int32_t left = max_int(a->solid.x, b->solid.x + x);
    int32_t right = min_int(a->solid.x + a->solid.width, b->solid.x + b->solid.width + x);
    int32_t top = max_int(a->solid.y, b->solid.y + y);
    int32_t bottom = min_int(a->solid.y + a->solid.height, b->solid.y + b->solid.height + y);
    return (strip_walk){&a->bitmap, &b->bitmap,  x, y, left, top < bottom ? right : left,
                        top,        bottom - top};
}

HM_ALWAYS_INLINE bool strip_walk_next(strip_walk *walk, strip_pair *pair) {
    if (walk->column >= walk->end_column) {
        return false;
    }
    int32_t a_bit = walk->column & 63;
    int32_t b_bit = (walk->column - walk->x) & 63;
    const uint64_t *strips[2] = {bitmap_strip(walk->a, walk->column >> 6) + walk->top,
                                 bitmap_strip(walk->b, (walk->column - walk->x) >> 6) +
                                     (walk->top - walk->y)};
    int32_t high_bit = max_int(a_bit, b_bit);
    int32_t low_bit = min_int(a_bit, b_bit);
    *pair = (strip_pair){strips[a_bit < b_bit], strips[a_bit >= b_bit], high_bit - low_bit,
                         walk->column - low_bit};
    walk->column += 64 - high_bit;
    return true;
}

static inline uint64_t strip_pair_word(strip_pair pair, int32_t row) {
    return pair.shifted[row] >> pair.shift & pair.fixed[row];
}

static bool strip_words_meet(strip_pair pair, int32_t rows) {
    for (int32_t row = 0; row < rows; row++) {
        if (strip_pair_word(pair, row)) {
            return true;
        }
    }
    return false;
}

static bool pixels_meet_plain(const hm_mask *a, const hm_mask *b, int32_t x, int32_t y) {
    strip_walk walk = strip_walk_start(a, b, x, y);
    for (strip_pair pair; strip_walk_next(&walk, &pair);) {
        if (strip_words_meet(pair, walk.rows)) {
            return true;
        }
    }
    return false;
}

#ifdef HM_LANE_BYTES
enum {
    ROWS_IN_LANES = HM_LANE_BYTES / 8,
    ROWS_IN_LOT = 16
};

HM_LANES HM_ALWAYS_INLINE bool strip_lanes_meet(strip_pair pair, int32_t rows) {
    int32_t last = rows - ROWS_IN_LANES;
    for (int32_t lot = 0; lot < rows; lot += ROWS_IN_LOT) {
        hm_lanes shared = lanes_of(0, false);
        for (int32_t done = 0; done < ROWS_IN_LOT; done += ROWS_IN_LANES) {
            int32_t row = min_int(lot + done, last);
            hm_lanes shifted = lanes_shift_words(lanes_load(pair.shifted + row), pair.shift);
            shared = lanes_or(shared, lanes_and(shifted, lanes_load(pair.fixed + row)));
        }
        if (lanes_any(shared)) {
            return true;
        }
    }
    return false;
}

HM_LANES static bool pixels_meet_by_lanes(const hm_mask *a, const hm_mask *b, int32_t x,
                                          int32_t y) {
    strip_walk walk = strip_walk_start(a, b, x, y);
    for (strip_pair pair; strip_walk_next(&walk, &pair);) {
        if (walk.rows < ROWS_IN_LANES ? strip_words_meet(pair, walk.rows)
                                      : strip_lanes_meet(pair, walk.rows)) {
            return true;
        }
    }
    return false;
}
#endif

static bool pixels_meet_at(const hm_mask *a, const hm_mask *b, int32_t x, int32_t y) {
#ifdef HM_LANE_BYTES
    if (simd_on()) {
        return pixels_meet_by_lanes(a, b, x, y);
    }
#endif
    return pixels_meet_plain(a, b, x, y);
}

bool hm_aligned_pixels_meet(const hm_mask *a, const hm_mask *b, hm_offsets offsets) {
    for (int32_t y = offsets.top; y <= offsets.bottom; y++) {
        for (int32_t x = offsets.left; x <= offsets.right; x++) {
            if (pixels_meet_at(a, b, x, y)) {
                return true;
            }
        }
    }
    return false;
}

HM_ALWAYS_INLINE int64_t count_shared_pixels(strip_walk walk, hm_region *bounds) {
    int64_t count = 0;
    int32_t left = INT32_MAX;
    int32_t right = 0;
    int32_t first_row = walk.rows;
    int32_t last_row = 0;
    for (strip_pair pair; strip_walk_next(&walk, &pair);) {
        uint64_t columns = 0;
        for (int32_t row = 0; row < walk.rows; row++) {
            columns |= strip_pair_word(pair, row);
            count += bit_count(strip_pair_word(pair, row));
        }
        if (!columns) {
            continue;
        }
        left = min_int(left, pair.first_column + lowest_bit(columns));
        right = pair.first_column + highest_bit(columns);
        int32_t top = 0;
        int32_t bottom = walk.rows - 1;
        while (top < first_row && !strip_pair_word(pair, top)) {
            top++;
        }
        while (bottom > last_row && !strip_pair_word(pair, bottom)) {
            bottom--;
        }
        first_row = top;
        last_row = bottom;
    }
    if (count) {
        *bounds =
            (hm_region){left, walk.top + first_row, right - left + 1, last_row - first_row + 1};
    }
    return count;
}

#ifdef HM_HAS_AVX2
/* The same code, where counting bits is one instruction. */
HM_AVX2 static int64_t count_shared_by_popcnt(strip_walk walk, hm_region *bounds) {
    return count_shared_pixels(walk, bounds);
}
#endif

int64_t hm_aligned_pixels_shared(const hm_mask *a, const hm_mask *b, int32_t x, int32_t y,
                                 hm_region *bounds) {
    strip_walk walk = strip_walk_start(a, b, x, y);
#ifdef HM_HAS_AVX2
    if (simd_on()) {
        return count_shared_by_popcnt(walk, bounds);
    }
#endif
    return count_shared_pixels(walk, bounds);
}

bool hm_aligned_first_pixel(const hm_mask *a, const hm_mask *b, int32_t x, int32_t y,
                            hm_pixel *pixel) {
    strip_walk walk = strip_walk_start(a, b, x, y);
    for (strip_pair pair; strip_walk_next(&walk, &pair);) {
        for (int32_t row = 0; row < walk.rows; row++) {
            uint64_t word = strip_pair_word(pair, row);
            if (word) {
                *pixel = (hm_pixel){pair.first_column + lowest_bit(word), walk.top + row};
                return true;
            }
        }
    }
    return false;
}
