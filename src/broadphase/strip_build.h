/* Building a strip index from a list of proxies. */
#ifndef HM_BROADPHASE_STRIP_BUILD_H
#define HM_BROADPHASE_STRIP_BUILD_H

#include "base/buffer.h"
#include "base/thread_pool.h"
#include "broadphase/strips.h"

typedef struct {
    const uint32_t *entries;
    uint32_t count;
    const hm_fbox *boxes;            /* by proxy; none that has an entry may be fbox_none */
    uint32_t layers;                 /* no entry is on any other */
    const uint32_t *layers_by_proxy; /* NULL if every entry is on all of `layers` */
    bool sweepable;
} hm_strips_input;

/* The index is the same for any number of threads. A failure leaves it empty. */
bool hm_strips_build(hm_strips *strips, hm_strips_input input, hm_scratch *scratch,
                     hm_thread_pool *pool, hm_error *error);

#endif
