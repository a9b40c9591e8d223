/* Bringing indexes up to date with the dirty proxies without rebuilding them. A proxy that moved a
 * little is refitted where it is, and any other goes to the overflow, a short list. */
#ifndef HM_BROADPHASE_REFIT_H
#define HM_BROADPHASE_REFIT_H

#include "broadphase/partitions.h"

/* Sizes the overflow for a broad phase of this capacity, keeping its entries. */
bool hm_reserve_overflow(hm_broadphase *broadphase, uint32_t capacity, hm_error *error);
/* Before a rebuild: empties the dirty list and the overflow, refitting only the static index. */
void hm_refit_static_index(hm_broadphase *broadphase);
/* Empties the dirty list into all the indexes. It gives up, and returns false, where a rebuild
 * would be cheaper. */
bool hm_refit_all_indexes(hm_broadphase *broadphase);

#endif
