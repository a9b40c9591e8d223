/* The contacts within a crowd, and the solver that turns them into pushes. */
#ifndef HM_WORLD_CROWD_CONTACTS_H
#define HM_WORLD_CROWD_CONTACTS_H

#include "world/world.h"

/* Adds a contact for each near pair of the first `count` bodies, in a fixed order. */
bool hm_find_crowd_contacts(hm_world *world, uint32_t count, hm_error *error);
/* One pass of projected Gauss-Seidel. A `relaxation` above 1 overshoots, and a later pass takes
 * back what was too much. */
void hm_relax_contacts(const hm_crowd_contacts *contacts, hm_vec *pushes, double relaxation);

#endif
