/* The walk down the strips' tree to the entries that meet a box. */
#ifndef HM_BROAD_STRIP_WALK_H
#define HM_BROAD_STRIP_WALK_H

#include "broad/strips.h"

/* Eight boxes on one level of the tree, from its `first`. */
typedef struct {
    uint32_t level, first;
} hm_tree_block;

#define HM_WALK_DEPTH (HM_TREE_LEVELS * HM_LANES)

/* Given a home entry's place; returns false to stop the walk. */
typedef bool (*hm_place_visitor)(void *context, uint32_t at);

HM_ALWAYS_INLINE bool walk_strips(const hm_strips *strips, hm_fbox box, hm_lanes_test meeting,
                                  hm_place_visitor visit, void *context) {
    hm_tree_block waiting[HM_WALK_DEPTH];
    for (uint32_t top = 0; top < strips->top_count; top += HM_LANES) {
        waiting[0] = (hm_tree_block){strips->top_level, top};
        for (size_t count = 1; count > 0;) {
            hm_tree_block block = waiting[--count];
            uint32_t bits =
                meeting(&strips->lanes, strips->level_starts[block.level] + block.first, box);
            for (; bits; bits &= bits - 1) {
                uint32_t at = block.first + (uint32_t)lowest_bit(bits);
                if (block.level > 0) {
                    waiting[count++] = (hm_tree_block){block.level - 1, at * HM_LANES};
                } else if (strips->entries[at] & HM_ENTRY_HOME && !visit(context, at)) {
                    return false;
                }
            }
        }
    }
    return true;
}

#endif
