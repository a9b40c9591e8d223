/* Building and refitting the BVH over a strip index's entries. */
#ifndef HM_BROADPHASE_STRIP_TREE_H
#define HM_BROADPHASE_STRIP_TREE_H

#include "broadphase/strips.h"

/* Without `layers_by_proxy`, every entry is on all of `layers`. */
void hm_strips_build_tree(hm_strips *strips, uint32_t layers, const uint32_t *layers_by_proxy);

/* After any of the changes below, the index can be queried but not swept for its own pairs. */

/* Replaces a primary entry, and enlarges the nodes above it to hold it. */
void hm_strips_refit(hm_strips *strips, uint32_t at, uint32_t entry, hm_fbox box, uint32_t layers);
void hm_strips_erase(hm_strips *strips, uint32_t at);
/* Adds to an index that has no tree, and so is scanned from end to end. It must have capacity. */
void hm_strips_append(hm_strips *strips, uint32_t entry, hm_fbox box, uint32_t layers);

#endif
