/* The broad phase finds the proxies whose boxes overlap each other, or a query. It is a cache: the
 * order of its results depends on its history, so a caller's answers must not. */
#ifndef HM_BROADPHASE_BROADPHASE_H
#define HM_BROADPHASE_BROADPHASE_H

#include "base/buffer.h"
#include "base/thread_pool.h"
#include "broadphase/proxy.h"

typedef struct hm_broadphase hm_broadphase;

/* It borrows the pool and the scratch. Only a sync or a rebuild overwrites the scratch. One
 * that is never queried needs no prefetcher. */
hm_broadphase *hm_broadphase_new(hm_thread_pool *pool, hm_scratch *scratch,
                                 hm_proxy_prefetcher prefetcher, hm_error *error);
void hm_broadphase_free(hm_broadphase *broadphase);
/* Allows proxy numbers below `count`, so that adding, moving and removing cannot fail. */
bool hm_broadphase_reserve(hm_broadphase *broadphase, uint32_t count, hm_error *error);

/* Adds a proxy, or changes the filter of one that is there. A move must give it its box. */
void hm_broadphase_add(hm_broadphase *broadphase, uint32_t proxy, hm_proxy_filter filter);
/* Both do no harm to a proxy that is not there. */
void hm_broadphase_remove(hm_broadphase *broadphase, uint32_t proxy);
/* The pool's jobs may call this at once, for different proxies. */
void hm_broadphase_move(hm_broadphase *broadphase, const hm_proxy_move *moves, size_t count);

/* Prepares for queries, by refitting where that is cheaper than a rebuild. It writes nothing if
 * no proxy has changed since the last sync or rebuild. */
bool hm_broadphase_sync(hm_broadphase *broadphase, hm_error *error);
/* The same for queries on these layers only. Moves on other layers then cost it next to nothing. */
bool hm_broadphase_sync_layers(hm_broadphase *broadphase, uint32_t layers, hm_error *error);
/* Prepares for finding pairs, and for queries too. */
bool hm_broadphase_rebuild(hm_broadphase *broadphase, hm_error *error);

/* Reports each pair once. The pool's threads call back at the same time. */
void hm_broadphase_find_pairs(const hm_broadphase *broadphase, hm_pair_callback callback,
                              void *context);
/* Visits once each proxy on any of `layers` that the query finds, and perhaps others near them.
 * It only reads. */
void hm_broadphase_query(const hm_broadphase *broadphase, const hm_box_query *query,
                         uint32_t layers, hm_proxy_visitor visit, void *context);
/* The size of a typical box in the finest crowd on any of `layers`, as of the last rebuild. It is
 * for judging costs, and is HM_FAR if there are only a few boxes. */
double hm_broadphase_typical_size(const hm_broadphase *broadphase, uint32_t layers);

#endif
