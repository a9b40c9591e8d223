#include "broadphase/broadphase.h"

#include "base/alloc.h"
#include "broadphase/partition_pairs.h"
#include "broadphase/rare_layers.h"
#include "broadphase/refit.h"
#include "broadphase/strip_query.h"

#include <string.h>

/* A thread gathers up to this many dirty proxies before it takes the lock. */
#define DIRTY_BATCH 256U
#define PROXY_PREFETCH 16U

hm_broadphase *hm_broadphase_new(hm_thread_pool *pool, hm_scratch *scratch,
                                 hm_proxy_prefetcher prefetcher, hm_error *error) {
    hm_broadphase *broadphase = hm_alloc_zeroed(1, sizeof *broadphase, error);
    if (broadphase) {
        broadphase->pool = pool;
        broadphase->scratch = scratch;
        broadphase->prefetcher = prefetcher;
        broadphase->partition_count = PARTITION_FIRST_NON_SELF_COLLIDING;
    }
    return broadphase;
}

void hm_broadphase_free(hm_broadphase *broadphase) {
    if (!broadphase) {
        return;
    }
    for (uint32_t number = 0; number < PARTITION_COUNT; number++) {
        hm_strips_free(&broadphase->partitions[number].index);
    }
    for (uint32_t layer = 0; layer < HM_LAYER_COUNT; layer++) {
        hm_strips_free(&broadphase->rare.indexes[layer]);
    }
    hm_strips_free(&broadphase->overflow);
    hm_free(broadphase->boxes);
    hm_free(broadphase->layers);
    hm_free(broadphase->ignores);
    hm_free(broadphase->statuses);
    hm_free(broadphase->locations);
    hm_free(broadphase->members);
    hm_free(broadphase->dirty);
    hm_free(broadphase);
}

bool hm_broadphase_reserve(hm_broadphase *broadphase, uint32_t count, hm_error *error) {
    uint32_t old = broadphase->capacity;
    uint32_t capacity = (count + 63) / 64 * 64;
    if (capacity <= old) {
        return true;
    }
    if (!hm_resize(&broadphase->boxes, old, capacity, sizeof *broadphase->boxes, error) ||
        !hm_resize(&broadphase->layers, old, capacity, sizeof *broadphase->layers, error) ||
        !hm_resize(&broadphase->ignores, old, capacity, sizeof *broadphase->ignores, error) ||
        !hm_resize(&broadphase->statuses, old, capacity, sizeof *broadphase->statuses, error) ||
        !hm_resize(&broadphase->locations, old, capacity, sizeof *broadphase->locations, error) ||
        !hm_resize(&broadphase->members, old / 64, capacity / 64, sizeof *broadphase->members,
                   error) ||
        !hm_resize(&broadphase->dirty, broadphase->dirty_count, capacity, sizeof *broadphase->dirty,
                   error) ||
        !hm_reserve_overflow(broadphase, capacity, error)) {
        return false;
    }
    memset(broadphase->members + old / 64, 0, (capacity - old) / 64 * sizeof *broadphase->members);
    for (uint32_t proxy = old; proxy < capacity; proxy++) {
        broadphase->boxes[proxy] = fbox_none();
        broadphase->layers[proxy] = broadphase->locations[proxy] = 0;
        broadphase->statuses[proxy] = (hm_proxy_status){PROXY_EMPTY, PARTITION_NONE};
    }
    broadphase->capacity = capacity;
    return true;
}

static void mark_dirty(hm_broadphase *broadphase, uint32_t proxy) {
    broadphase->dirty_layers = UINT32_MAX; /* it may have left some */
    if (!(broadphase->statuses[proxy].flags & PROXY_DIRTY)) {
        broadphase->statuses[proxy].flags |= PROXY_DIRTY;
        broadphase->dirty[broadphase->dirty_count++] = proxy;
    }
}

void hm_broadphase_add(hm_broadphase *broadphase, uint32_t proxy, hm_proxy_filter filter) {
    set_proxy_layers(broadphase, proxy, filter.layers);
    broadphase->ignores[proxy] = filter.ignores;
    hm_join_partition(broadphase, proxy, hm_choose_partition(broadphase, proxy, filter));
    mark_dirty(broadphase, proxy);
}

void hm_broadphase_remove(hm_broadphase *broadphase, uint32_t proxy) {
    set_proxy_layers(broadphase, proxy, 0);
    hm_join_partition(broadphase, proxy, PARTITION_NONE);
    mark_dirty(broadphase, proxy);
}

void hm_broadphase_move(hm_broadphase *broadphase, const hm_proxy_move *moves, size_t count) {
    hm_fbox *boxes = broadphase->boxes;
    hm_proxy_status *statuses = broadphase->statuses;
    for (size_t i = 0; i < count;) {
        uint32_t dirty[DIRTY_BATCH];
        uint32_t dirty_count = 0;
        for (size_t end = count - i < DIRTY_BATCH ? count : i + DIRTY_BATCH; i < end; i++) {
            if (i + PROXY_PREFETCH < count) {
                HM_PREFETCH(&boxes[moves[i + PROXY_PREFETCH].proxy]);
            }
            uint32_t proxy = moves[i].proxy;
            uint32_t flags = statuses[proxy].flags;
            dirty[dirty_count] = proxy;
            dirty_count += !(flags & PROXY_DIRTY);
            boxes[proxy] = moves[i].box;
            statuses[proxy].flags = (uint16_t)((flags & PROXY_IN_STATIC_INDEX) | PROXY_DIRTY |
                                               (moves[i].fills_box ? PROXY_FILLS_BOX : 0) |
                                               (fbox_is_none(moves[i].box) ? PROXY_EMPTY : 0));
        }
        hm_pool_lock(broadphase->pool);
        memcpy(broadphase->dirty + broadphase->dirty_count, dirty, dirty_count * sizeof *dirty);
        broadphase->dirty_count += dirty_count;
        hm_pool_unlock(broadphase->pool);
    }
}

bool hm_broadphase_rebuild(hm_broadphase *broadphase, hm_error *error) {
    uint32_t changes = broadphase->dirty_count;
    broadphase->dirty_scanned = broadphase->dirty_layers = 0;
    hm_drop_changed_layer_indexes(broadphase);
    hm_refit_static_index(broadphase);
    broadphase->must_rebuild = !hm_build_partitions(broadphase, error) ||
                               !hm_index_rare_layers(broadphase, changes, error);
    return !broadphase->must_rebuild;
}

bool hm_broadphase_sync(hm_broadphase *broadphase, hm_error *error) {
    if (!broadphase->must_rebuild && broadphase->dirty_count == 0) {
        return true;
    }
    broadphase->dirty_scanned = broadphase->dirty_layers = 0;
    hm_drop_changed_layer_indexes(broadphase);
    return (!broadphase->must_rebuild && hm_refit_all_indexes(broadphase)) ||
           hm_broadphase_rebuild(broadphase, error);
}

bool hm_broadphase_sync_layers(hm_broadphase *broadphase, uint32_t layers, hm_error *error) {
    while (broadphase->dirty_scanned < broadphase->dirty_count &&
           !(broadphase->dirty_layers & layers)) {
        uint32_t proxy = broadphase->dirty[broadphase->dirty_scanned++];
        broadphase->dirty_layers |= broadphase->layers[proxy];
    }
    return !(broadphase->must_rebuild || broadphase->dirty_layers & layers) ||
           hm_broadphase_sync(broadphase, error);
}

void hm_broadphase_find_pairs(const hm_broadphase *broadphase, hm_pair_callback callback,
                              void *context) {
    hm_find_partition_pairs(broadphase, callback, context);
}

void hm_broadphase_query(const hm_broadphase *broadphase, const hm_box_query *query,
                         uint32_t layers, hm_proxy_visitor visit, void *context) {
    if (layers_are_indexed(&broadphase->rare, layers)) {
        hm_query_layer_indexes(broadphase, query, layers, visit, context);
        return;
    }
    for (uint32_t number = 0; number <= broadphase->partition_count; number++) {
        const hm_strips *index = number < broadphase->partition_count
                                     ? &broadphase->partitions[number].index
                                     : &broadphase->overflow;
        if (index->layers & layers && !hm_strips_query(index, query, layers, broadphase->layers,
                                                       &broadphase->prefetcher, visit, context)) {
            return;
        }
    }
}

double hm_broadphase_typical_size(const hm_broadphase *broadphase, uint32_t layers) {
    double size = HM_FAR;
    for (uint32_t number = 0; number < broadphase->partition_count; number++) {
        const hm_strips *index = &broadphase->partitions[number].index;
        if (index->layers & layers && index->typical_height > 0) {
            size = min_of(size, index->typical_height);
        }
    }
    return size;
}
