/* The inside of the broad phase. Proxies are divided into partitions, each with its own index.
 *
 * Proxies that cannot pair with each other (static ones, or bullets that ignore bullets) have
 * partitions of their own, so that no time goes on pairs within them. The static partition's index
 * is kept from frame to frame, and a rebuild makes all the others afresh. */
#ifndef HM_BROADPHASE_PARTITIONS_H
#define HM_BROADPHASE_PARTITIONS_H

#include "base/buffer.h"
#include "base/thread_pool.h"
#include "broadphase/strips.h"

enum {
    PARTITION_STATIC,
    PARTITION_PENDING_STATIC, /* static proxies that are not yet in the static index */
    PARTITION_DYNAMIC,
    /* Each of the rest holds proxies with the same layers, all of which they ignore. */
    PARTITION_FIRST_NON_SELF_COLLIDING,
    PARTITION_COUNT = 15,
    PARTITION_NONE = PARTITION_COUNT
};

typedef struct {
    hm_strips index;
    uint32_t member_count;
    /* Unions and intersections over all that have joined since it was last empty. */
    uint32_t any_layers, all_layers;
    uint32_t any_ignores, all_ignores;
    bool locations_known; /* `locations` is filled in for this index */
} hm_partition;

enum {
    PROXY_FILLS_BOX = 1 << 0,
    PROXY_EMPTY = 1 << 1,          /* its box is fbox_none */
    PROXY_DIRTY = 1 << 2,          /* is listed in `dirty` */
    PROXY_IN_STATIC_INDEX = 1 << 3 /* the static index may have an entry for it */
};

typedef struct {
    uint16_t flags;
    uint16_t partition;
} hm_proxy_status;

/* A bit for each of 64 proxies, in each partition. */
typedef struct {
    uint64_t in_partition[PARTITION_COUNT];
} hm_member_bits;

#define HM_LAYER_COUNT 32

/* See rare_layers.h. */
typedef struct {
    uint32_t counts[HM_LAYER_COUNT]; /* of the proxies on each layer */
    uint32_t used;                   /* the layers that have any */
    uint32_t indexed;                /* the layers whose indexes are up to date */
    hm_strips indexes[HM_LAYER_COUNT];
} hm_rare_layers;

struct hm_broadphase {
    /* By proxy. */
    hm_fbox *boxes;
    uint32_t *layers, *ignores;
    hm_proxy_status *statuses;
    uint32_t *locations; /* where its primary entry was last seen: see refit.c */
    hm_member_bits *members;
    uint32_t capacity; /* a multiple of 64 */

    uint32_t *dirty; /* the proxies that changed since the last sync or rebuild */
    uint32_t dirty_count;
    uint32_t dirty_scanned; /* the first this many of them */
    uint32_t dirty_layers;  /* are on no layers but these */
    bool must_rebuild;

    hm_partition partitions[PARTITION_COUNT];
    uint32_t partition_count; /* none past these has ever had a member */
    uint64_t pending_cost;    /* spent on the pending static index since the static one was built */
    hm_strips overflow; /* proxies that are new, or far from their entries, since the rebuild */
    hm_rare_layers rare;

    hm_thread_pool *pool;
    hm_scratch *scratch;
    hm_proxy_prefetcher prefetcher;
};

typedef struct hm_broadphase hm_broadphase;

static inline uint32_t entry_of_proxy(uint32_t proxy, uint32_t flags) {
    return proxy | (flags & PROXY_FILLS_BOX ? HM_ENTRY_FILLS_BOX : 0);
}

/* The partition that suits a proxy with this filter. */
uint32_t hm_choose_partition(hm_broadphase *broadphase, uint32_t proxy, hm_proxy_filter filter);
/* Takes a proxy out of its partition, and puts it in another or in PARTITION_NONE. */
void hm_join_partition(hm_broadphase *broadphase, uint32_t proxy, uint32_t number);
/* Builds every index that is due. The dirty list must be empty, as its memory is used. */
bool hm_build_partitions(hm_broadphase *broadphase, hm_error *error);

#endif
