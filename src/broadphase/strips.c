#include "broadphase/strips.h"

#include "base/alloc.h"
#include "base/buffer.h"

#define CACHE_LINE 64U
#define LINE_FLOATS (CACHE_LINE / sizeof(float))

uint32_t hm_strip_holding(const hm_strips *strips, uint32_t at) {
    uint32_t low = 0;
    for (uint32_t high = strips->strip_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (strips->strip_starts[middle] <= at) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

bool hm_strips_reserve_entries(hm_strips *strips, uint32_t count, hm_error *error) {
    if (count > strips->capacity) {
        size_t capacity = with_headroom(count);
        size_t padded = capacity + (size_t)3 * HM_FBOX_LANES;
        size_t lane =
            padded + padded / (HM_FBOX_LANES - 1) + (size_t)HM_TREE_LEVELS * HM_FBOX_LANES;
        lane = (lane + LINE_FLOATS - 1) / LINE_FLOATS * LINE_FLOATS;
        /* Four lanes of edges, then the entries. Aligned, a block of eight is in one cache line. */
        char *memory = hm_alloc_array(lane + LINE_FLOATS, 5 * sizeof(float), error);
        if (!memory) {
            return false;
        }
        hm_free(strips->memory);
        strips->memory = memory;
        void *aligned = memory + (0 - (uintptr_t)memory) % CACHE_LINE;
        float *edges = aligned;
        strips->lanes = (hm_fbox_lanes){edges, edges + lane, edges + 2 * lane, edges + 3 * lane};
        strips->entries = (uint32_t *)aligned + 4 * lane;
        strips->capacity = (uint32_t)capacity;
    }
    hm_strips_clear(strips);
    return true;
}

void hm_strips_clear(hm_strips *strips) {
    strips->count = strips->top_level = strips->top_count = strips->degradation = 0;
    strips->layers = 0;
}

void hm_strips_free(hm_strips *strips) {
    hm_free(strips->memory);
    hm_free(strips->strip_starts);
}
