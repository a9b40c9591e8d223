#include "broadphase/partition_pairs.h"

#include "broadphase/strip_pairs.h"

/* The entries in one thread's job. */
#define PAIR_SEARCH_CHUNK 512

typedef struct {
    const hm_broadphase *broadphase;
    hm_pair_callback callback;
    void *context;
    const hm_strips *index, *other;
    bool filtered; /* a member of one index may ignore a member of the other */
    bool stopped;  /* guarded by the pool's lock */
} partition_search;

static size_t keep_pairs_on_layers(const hm_broadphase *broadphase, hm_entry_pair *pairs,
                                   size_t count) {
    const uint32_t *layers = broadphase->layers;
    const uint32_t *ignores = broadphase->ignores;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t a = pairs[i].a & HM_ENTRY_PROXY;
        uint32_t b = pairs[i].b & HM_ENTRY_PROXY;
        pairs[kept] = pairs[i];
        kept += ((layers[a] & ~ignores[b]) != 0) & ((layers[b] & ~ignores[a]) != 0);
    }
    return kept;
}

static bool report_entry_pairs(void *context, hm_entry_pair *pairs, size_t count) {
    partition_search *search = context;
    if (search->filtered) {
        count = keep_pairs_on_layers(search->broadphase, pairs, count);
    }
    hm_pair_batch batch;
    size_t certain_count = 0;
    /* Each pair is written to both lists and kept in one, to avoid a branch. */
    for (size_t i = 0; i < count; i++) {
        int32_t a = (int32_t)(pairs[i].a & HM_ENTRY_PROXY);
        int32_t b = (int32_t)(pairs[i].b & HM_ENTRY_PROXY);
        hm_proxy_pair pair = {(uint32_t)min_int(a, b), (uint32_t)max_int(a, b)};
        batch.certain[certain_count] = pair;
        batch.candidates[i - certain_count] = pair;
        certain_count += (pairs[i].a & pairs[i].b & HM_ENTRY_FILLS_BOX) != 0;
    }
    batch.certain_count = certain_count;
    batch.candidate_count = count - certain_count;
    if (search->callback(search->context, &batch)) {
        return true;
    }
    hm_pool_lock(search->broadphase->pool);
    search->stopped = true;
    hm_pool_unlock(search->broadphase->pool);
    return false;
}

static void pair_some_entries(void *context, uint32_t from, uint32_t to) {
    partition_search *search = context;
    hm_pool_lock(search->broadphase->pool);
    bool stopped = search->stopped;
    hm_pool_unlock(search->broadphase->pool);
    if (!stopped) {
        hm_strips_find_pairs(search->index, from, to, search->other, report_entry_pairs, search);
    }
}

static bool partitions_may_pair(const hm_partition *a, const hm_partition *b) {
    return a->index.count > 0 && b->index.count > 0 && a->any_layers & ~b->all_ignores &&
           b->any_layers & ~a->all_ignores;
}

void hm_find_partition_pairs(const hm_broadphase *broadphase, hm_pair_callback callback,
                             void *context) {
    partition_search search = {.broadphase = broadphase, .callback = callback, .context = context};
    const hm_partition *first = broadphase->partitions;
    for (const hm_partition *a = first + PARTITION_DYNAMIC; a < first + broadphase->partition_count;
         a++) {
        for (const hm_partition *b = first; b <= a; b++) {
            if (!partitions_may_pair(a, b)) {
                continue;
            }
            bool a_is_smaller = a->index.count < b->index.count;
            search.index = a_is_smaller ? &a->index : &b->index;
            search.other = a_is_smaller ? &b->index : &a->index;
            search.filtered = a->any_layers & b->any_ignores || b->any_layers & a->any_ignores;
            hm_pool_run(broadphase->pool, pair_some_entries, &search, search.index->count,
                        PAIR_SEARCH_CHUNK);
        }
    }
}
