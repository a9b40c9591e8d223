/* The contacts of bodies that report each member by itself, and their events. */
#ifndef HM_WORLD_MEMBER_CONTACTS_H
#define HM_WORLD_MEMBER_CONTACTS_H

#include "world/pair_keys.h"
#include "world/world.h"

/* Before the update's results are published: finds them, and allocates for their events. */
bool hm_find_member_contacts(hm_world *world, const hm_pair_keys *found, hm_error *error);
/* Replaces the last ones with what was found. */
void hm_publish_member_contacts(hm_world *world);

#endif
