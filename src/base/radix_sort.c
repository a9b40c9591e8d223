/* Counting passes sort by just enough of the top bits to tell most keys apart, and insertion does
 * the rest. */
#include "base/radix_sort.h"

#include "base/compiler.h"

#include <string.h>

#define KEY_DIGIT_BITS 11U
#define FEW_KEYS 24U

/* Sorts by one digit, keeping the order of equals. */
static HM_NOINLINE void sort_by_digit(const uint64_t *keys, uint64_t *sorted, uint32_t count,
                                      uint32_t shift, uint32_t width) {
    uint32_t next[1U << KEY_DIGIT_BITS];
    uint64_t last_digit = (1U << width) - 1;
    memset(next, 0, sizeof *next << width);
    for (uint32_t i = 0; i < count; i++) {
        next[keys[i] >> shift & last_digit]++;
    }
    counts_to_starts(next, 1U << width, 0);
    /* Reading two places before writing either key lets the processor overlap the work. */
    uint32_t i = 0;
    for (; i + 1 < count; i += 2) {
        uint64_t first = keys[i];
        uint64_t second = keys[i + 1];
        uint32_t first_at = next[first >> shift & last_digit]++;
        uint32_t second_at = next[second >> shift & last_digit]++;
        sorted[first_at] = first;
        sorted[second_at] = second;
    }
    if (i < count) {
        sorted[next[keys[i] >> shift & last_digit]] = keys[i];
    }
}

/* Sorts the long run of keys that agree with keys[at] above `shift`, and returns its end. */
static uint32_t sort_run(uint64_t *keys, uint64_t *spare, uint32_t count, uint32_t at,
                         uint32_t shift) {
    uint64_t top = keys[at] >> shift;
    uint32_t start = at;
    while (start > 0 && keys[start - 1] >> shift == top) {
        start--;
    }
    while (at < count && keys[at] >> shift == top) {
        at++;
    }
    if (hm_radix_sort(keys + start, spare, at - start) == spare) {
        memcpy(keys + start, spare, (at - start) * sizeof *keys);
    }
    return at;
}

/* The keys are in order but for their bits below `shift`. */
static void finish_keys(uint64_t *keys, uint64_t *spare, uint32_t count, uint32_t shift) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        if (key >= keys[i - 1]) {
            continue;
        }
        if (i >= FEW_KEYS && key < keys[i - FEW_KEYS]) {
            i = sort_run(keys, spare, count, i, shift) - 1;
            continue;
        }
        uint32_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
    }
}

uint64_t *hm_radix_sort(uint64_t *keys, uint64_t *spare, uint32_t count) {
    if (count <= FEW_KEYS) {
        finish_keys(keys, spare, count, 0);
        return keys;
    }
    uint64_t varying = 1;
    for (uint32_t i = 1; i < count; i++) {
        varying |= keys[i] ^ keys[0];
    }
    uint32_t bits = (uint32_t)highest_bit(varying) + 1;
    uint32_t count_bits = (uint32_t)highest_bit(count) + 1;
    uint32_t passes = count_bits <= 8 ? 1 : count_bits <= 2 * KEY_DIGIT_BITS - 2 ? 2 : 3;
    uint32_t width = passes == 1 ? count_bits + 1 : (count_bits + 6) / passes;
    width = width < KEY_DIGIT_BITS ? width : KEY_DIGIT_BITS;
    uint32_t lowest = bits > passes * width ? bits - passes * width : 0;
    for (uint32_t shift = lowest; shift < bits; shift += width) {
        sort_by_digit(keys, spare, count, shift, width);
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    finish_keys(keys, spare, count, lowest);
    return keys;
}
