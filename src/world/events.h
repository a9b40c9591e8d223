/* Turning an update's pair keys into its pairs, and their changes into events. */
#ifndef HM_WORLD_EVENTS_H
#define HM_WORLD_EVENTS_H

#include "world/pair_keys.h"
#include "world/world.h"

/* Replaces the last results. A failure keeps them, though their arrays may have moved. */
bool hm_publish_results(hm_world *world, const hm_pair_keys *found, hm_error *error);

#endif
