/* The contacts within a crowd, and the solver that turns them into pushes. */
#ifndef HM_WORLD_CROWD_CONTACTS_H
#define HM_WORLD_CROWD_CONTACTS_H

#include "world/world.h"

/* Bodies get a contact while they are still apart, since a push may bring them together. This is
 * each one's part of that distance. */
static inline double crowd_body_margin(const hm_crowd_body *body) {
    return 0.2 * min_of(body->half_size.x, body->half_size.y);
}

/* Adds a contact for each near pair of the first `count` bodies, in a fixed order. */
bool hm_find_crowd_contacts(hm_world *world, uint32_t count, hm_error *error);
/* One pass of projected Gauss-Seidel. A `relaxation` above 1 overshoots, and a later pass takes
 * back what was too much. */
void hm_relax_crowd(hm_crowd_buffers *crowd, double relaxation);

#endif
