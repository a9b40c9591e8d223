/* Finding the pairs within and between partitions, and filtering them by layers. */
#ifndef HM_BROADPHASE_PARTITION_PAIRS_H
#define HM_BROADPHASE_PARTITION_PAIRS_H

#include "broadphase/partitions.h"

void hm_find_partition_pairs(const hm_broadphase *broadphase, hm_pair_callback callback,
                             void *context);

#endif
