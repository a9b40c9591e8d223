#include "broad/key_sort.h"

#include <string.h>

#define KEY_DIGIT_BITS 11U
#define FEW_KEYS 32U

static void insert_keys(uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
    }
}

uint64_t *hm_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count, uint32_t bits) {
    if (count <= FEW_KEYS) {
        insert_keys(keys, count);
        return keys;
    }
    uint32_t widest = count < 512 ? 8 : KEY_DIGIT_BITS;
    uint32_t passes = (bits + widest - 1) / widest;
    uint32_t width = (bits + passes - 1) / passes;
    uint32_t last_digit = (1U << width) - 1;
    uint32_t sizes[1U << KEY_DIGIT_BITS];
    uint32_t next[1U << KEY_DIGIT_BITS];
    memset(sizes, 0, sizeof *sizes << width);
    for (uint32_t i = 0; i < count; i++) {
        sizes[keys[i] & last_digit]++;
    }
    for (uint32_t shift = 0; shift < bits; shift += width) {
        for (uint32_t digit = 0, start = 0; digit <= last_digit; digit++) {
            next[digit] = start;
            start += sizes[digit];
            sizes[digit] = 0;
        }
        /* Each pass counts the digits for the one after. */
        for (uint32_t i = 0; i < count; i++) {
            uint64_t rest = keys[i] >> shift;
            spare[next[rest & last_digit]++] = keys[i];
            sizes[rest >> width & last_digit]++;
        }
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}
