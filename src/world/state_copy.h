/* Copying one world's state over another, for snapshots. */
#ifndef HM_WORLD_STATE_COPY_H
#define HM_WORLD_STATE_COPY_H

#include "shape/shape_set.h"
#include "world/state.h"

/* Adds the bodies' shapes to a set, as hm_shape_set_add does. */
bool hm_list_state_shapes(const hm_world_state *state, hm_shape_set *set, bool only_changing,
                          hm_error *error);
/* Allocates for the lists of `from`, which are all its arrays that do not go by slot. With
 * `whole_capacity`, `to` will not have to grow again until `from` does. */
bool hm_state_reserve_lists(hm_world_state *to, const hm_world_state *from, bool whole_capacity,
                            hm_error *error);
/* `to` must have the room, for slots and for lists. */
void hm_state_copy(hm_world_state *to, const hm_world_state *from);

#endif
