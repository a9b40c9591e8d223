/* An index of boxes that is cheap enough to rebuild every frame.
 *
 * The plane is cut into horizontal strips, a few boxes high. A box has an entry in each strip that
 * it crosses, and a strip's entries are sorted by their left edges for sweep and prune. Entries
 * that are close in this order are close in the plane, so bounding them in blocks of eight, and
 * those bounds in blocks of eight, gives a BVH for queries at almost no further cost. */
#ifndef HM_BROADPHASE_STRIPS_H
#define HM_BROADPHASE_STRIPS_H

#include "broadphase/lanes.h"
#include "broadphase/proxy.h"

/* An entry is the number of its proxy, and these flags. */
#define HM_ENTRY_PROXY ((1U << HM_PROXY_BITS) - 1)
#define HM_ENTRY_FILLS_BOX (1U << 30)
#define HM_ENTRY_PRIMARY (1U << 31) /* the proxy's topmost entry, and the only one in the tree */

#define HM_TREE_LEVELS 11

typedef struct {
    void *memory;        /* holds `lanes` and `entries` */
    hm_fbox_lanes lanes; /* the entries' boxes, then each level of the tree, all padded to eights */
    uint32_t *entries;   /* beside each box: an entry, or for a tree node the layers under it */
    uint32_t count, capacity;
    uint32_t layers;        /* no entry is on any other */
    float typical_height;   /* of a box; 0 if there were too few to sample */
    uint32_t *strip_starts; /* ends with `count`; a build keeps its counts after that */
    uint32_t strip_count, strip_capacity;
    uint32_t level_starts[HM_TREE_LEVELS]; /* level 0 is the entries */
    uint32_t top_level, top_count;
    bool sweepable;       /* else it has only primary entries, roughly sorted, and no own pairs */
    uint32_t degradation; /* how many refits and erasures have loosened the tree */
} hm_strips;

void hm_strips_free(hm_strips *strips);
void hm_strips_clear(hm_strips *strips);
/* Empties the index, and allocates for `count` entries. On failure it is as it was. */
bool hm_strips_reserve_entries(hm_strips *strips, uint32_t count, hm_error *error);
/* The strip that holds the entry at `at`. */
uint32_t hm_strip_holding(const hm_strips *strips, uint32_t at);

static inline bool strips_need_rebuild(const hm_strips *strips) {
    return strips->degradation > 64 + strips->count / 2;
}

#endif
