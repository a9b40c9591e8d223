#include "broadphase/rare_layers.h"

#include "broadphase/strip_build.h"
#include "broadphase/strip_query.h"

/* A layer is rare if it has at most one in this many of the entries in the indexes that hold it. */
#define RARE_LAYER_RATIO 32U
/* Smaller indexes are quick enough to search for any layer. */
#define LEAST_CROWD_ENTRIES 4096U
/* A rebuild may index this many proxies, and one more for every RARE_LAYER_RATIO changes. */
#define LEAST_RARE_ALLOWANCE 128U

void hm_drop_changed_layer_indexes(hm_broadphase *broadphase) {
    uint32_t indexed = broadphase->rare.indexed;
    for (uint32_t i = 0; indexed && i < broadphase->dirty_count; i++) {
        indexed &= ~broadphase->layers[broadphase->dirty[i]];
    }
    broadphase->rare.indexed = indexed;
}

static bool layer_is_rare(const hm_broadphase *broadphase, uint32_t layer) {
    uint32_t entries = 0;
    for (uint32_t number = 0; number < broadphase->partition_count; number++) {
        const hm_strips *index = &broadphase->partitions[number].index;
        entries += index->layers >> layer & 1 ? index->count : 0;
    }
    return entries >= LEAST_CROWD_ENTRIES &&
           broadphase->rare.counts[layer] <= entries / RARE_LAYER_RATIO;
}

typedef struct {
    hm_broadphase *broadphase;
    hm_strips_input input;
} layer_listing;

static bool list_rare_proxy(void *context, uint32_t proxy) {
    layer_listing *listing = context;
    listing->broadphase->dirty[listing->input.count++] = proxy;
    listing->input.layers |= listing->broadphase->layers[proxy];
    return true;
}

/* The partitions' own trees lead to the layer's proxies. */
static bool index_layer(hm_broadphase *broadphase, uint32_t layer, hm_error *error) {
    const hm_box_query everywhere = {
        .kind = QUERY_OVERLAP,
        .box = {{-HM_FBOX_RANGE, -HM_FBOX_RANGE}, {HM_FBOX_RANGE, HM_FBOX_RANGE}}};
    layer_listing listing = {broadphase,
                             {.entries = broadphase->dirty, .boxes = broadphase->boxes}};
    for (uint32_t number = 0; number < broadphase->partition_count; number++) {
        hm_strips_query(&broadphase->partitions[number].index, &everywhere, 1U << layer,
                        broadphase->layers, &broadphase->prefetcher, list_rare_proxy, &listing);
    }
    return hm_strips_build(&broadphase->rare.indexes[layer], listing.input, broadphase->scratch,
                           broadphase->pool, error);
}

bool hm_index_rare_layers(hm_broadphase *broadphase, uint32_t changes, hm_error *error) {
    hm_rare_layers *rare = &broadphase->rare;
    uint32_t allowance = LEAST_RARE_ALLOWANCE + changes / RARE_LAYER_RATIO;
    for (uint32_t left = rare->used & ~rare->indexed; left; left &= left - 1) {
        uint32_t layer = (uint32_t)lowest_bit(left);
        if (rare->counts[layer] <= allowance && layer_is_rare(broadphase, layer)) {
            if (!index_layer(broadphase, layer, error)) {
                return false;
            }
            allowance -= rare->counts[layer];
            rare->indexed |= 1U << layer;
        }
    }
    return true;
}

void hm_query_layer_indexes(const hm_broadphase *broadphase, const hm_box_query *query,
                            uint32_t layers, hm_proxy_visitor visit, void *context) {
    const hm_rare_layers *rare = &broadphase->rare;
    for (uint32_t left = layers & rare->used; left; left &= left - 1) {
        if (!hm_strips_query(&rare->indexes[lowest_bit(left)], query, UINT32_MAX, NULL,
                             &broadphase->prefetcher, visit, context)) {
            return;
        }
    }
}
