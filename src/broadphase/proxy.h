/* What the broad phase and its caller exchange. A proxy is a box with layers, under a number that
 * the caller chooses. */
#ifndef HM_BROADPHASE_PROXY_H
#define HM_BROADPHASE_PROXY_H

#include "broadphase/fbox.h"

#define HM_PROXY_BITS 26

typedef struct {
    uint32_t layers, ignores; /* two proxies pair unless either ignores all the other's layers */
    bool is_static;           /* rarely moves, and never pairs with another static proxy */
} hm_proxy_filter;

typedef struct {
    hm_fbox box; /* may be fbox_none */
    uint32_t proxy;
    bool fills_box; /* it stands for a rectangle that is the whole box */
} hm_proxy_move;

/* Two proxies whose boxes overlap and whose layers pair. `a` is the lower. */
typedef struct {
    uint32_t a, b;
} hm_proxy_pair;

/* The most pairs in one callback. */
#define HM_PAIR_BATCH 256

typedef struct {
    /* Both fill their boxes, which overlap by more than any tolerance, so no test is needed. */
    hm_proxy_pair certain[HM_PAIR_BATCH];
    hm_proxy_pair candidates[HM_PAIR_BATCH];
    size_t certain_count, candidate_count;
} hm_pair_batch;

/* Returns false to stop the search. */
typedef bool (*hm_pair_callback)(void *context, const hm_pair_batch *batch);

typedef enum {
    QUERY_OVERLAP, /* the proxies that overlap `box` */
    QUERY_SWEEP, /* those that `box` hits as it moves by `limit` × `move`, roughly earliest first */
    QUERY_NEAREST /* those within `limit` of `box`, roughly nearest first */
} hm_box_query_kind;

typedef struct {
    hm_box_query_kind kind;
    hm_aabb box;
    hm_vec move;
    double limit; /* a visitor may lower it, to cut the search short */
} hm_box_query;

/* Returns false to stop the query. */
typedef bool (*hm_proxy_visitor)(void *context, uint32_t proxy);

/* Starts loading what a visitor reads of a proxy. A query may call it some time before the visit.
 */
typedef struct {
    void (*prefetch)(const void *owner, uint32_t proxy);
    const void *owner;
} hm_proxy_prefetcher;

#endif
