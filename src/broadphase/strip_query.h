/* Querying a strip index's BVH with a box, a moving box, or a distance. */
#ifndef HM_BROADPHASE_STRIP_QUERY_H
#define HM_BROADPHASE_STRIP_QUERY_H

#include "broadphase/strips.h"

/* False if the visitor stopped it. */
bool hm_strips_query(const hm_strips *strips, const hm_box_query *query, uint32_t layers,
                     const uint32_t *layers_by_proxy, const hm_proxy_prefetcher *prefetcher,
                     hm_proxy_visitor visit, void *context);

#endif
