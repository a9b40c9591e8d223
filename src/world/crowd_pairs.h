/* Finding the near pairs of a crowd, in an order that follows only from the crowd itself. The
 * broad phase cannot promise that, and sorting its pairs costs more than this whole search. */
#ifndef HM_WORLD_CROWD_PAIRS_H
#define HM_WORLD_CROWD_PAIRS_H

#include "world/crowd_buffers.h"

typedef struct {
    const hm_crowd_proxy *a, *b;
} hm_crowd_pair;

/* Returns false to stop the search. */
typedef bool (*hm_crowd_pair_callback)(void *context, const hm_crowd_pair *pairs, size_t count);

/* Reports, once, each pair of the first `count` bodies whose boxes meet with their margins, and
 * whose layers pair. False if it was stopped. */
bool hm_find_crowd_pairs(hm_crowd_buffers *crowd, uint32_t count, hm_crowd_pair_callback callback,
                         void *context);

#endif
