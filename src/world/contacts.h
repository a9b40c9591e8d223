/* The narrow phase of an update: testing the broad phase's candidate pairs exactly. */
#ifndef HM_WORLD_CONTACTS_H
#define HM_WORLD_CONTACTS_H

#include "world/pair_keys.h"
#include "world/world.h"

/* The broad phase must have been rebuilt. The keys live in the world's scratch. */
bool hm_find_contacts(hm_world *world, hm_pair_keys *found, hm_error *error);

#endif
