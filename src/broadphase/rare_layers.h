/* A layer whose few proxies are scattered through a large index gets a small index too, which
 * answers the queries that are filtered to it. A change to any of its proxies drops that index,
 * and the large one answers until a rebuild makes it again. */
#ifndef HM_BROADPHASE_RARE_LAYERS_H
#define HM_BROADPHASE_RARE_LAYERS_H

#include "broadphase/partitions.h"

/* A proxy that is not there has no layers. */
static inline void set_proxy_layers(hm_broadphase *broadphase, uint32_t proxy, uint32_t layers) {
    hm_rare_layers *rare = &broadphase->rare;
    uint32_t changed = broadphase->layers[proxy] ^ layers;
    broadphase->layers[proxy] = layers;
    rare->indexed &= ~changed;
    for (; changed; changed &= changed - 1) {
        uint32_t layer = (uint32_t)lowest_bit(changed);
        rare->counts[layer] += layers >> layer & 1 ? 1 : UINT32_MAX;
        rare->used = (rare->used & ~(1U << layer)) | (uint32_t)(rare->counts[layer] > 0) << layer;
    }
}

/* Call it before the dirty list is emptied. */
void hm_drop_changed_layer_indexes(hm_broadphase *broadphase);
/* After the partitions are built. It does work in proportion to `changes`, which is how many
 * proxies were dirty, and leaves the layers that do not fit in that. */
bool hm_index_rare_layers(hm_broadphase *broadphase, uint32_t changes, hm_error *error);

/* Whether the small indexes hold every proxy on any of these layers, and none of them twice. */
static inline bool layers_are_indexed(const hm_rare_layers *rare, uint32_t layers) {
    for (uint32_t left = layers & rare->used; left; left &= left - 1) {
        uint32_t layer = (uint32_t)lowest_bit(left);
        if (!(rare->indexed >> layer & 1) || rare->indexes[layer].layers & left & (left - 1)) {
            return false;
        }
    }
    return true;
}

void hm_query_layer_indexes(const hm_broadphase *broadphase, const hm_box_query *query,
                            uint32_t layers, hm_proxy_visitor visit, void *context);

#endif
