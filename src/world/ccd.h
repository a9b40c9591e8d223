/* Continuous collision detection: sweeping fast bodies along their paths. */
#ifndef HM_WORLD_CCD_H
#define HM_WORLD_CCD_H

#include "world/records.h"
#include "world/world.h"

/* Before an update: enlarges each fast body's proxy to hold its whole path, or else lists it
 * among the long paths. */
bool hm_enlarge_fast_proxies(hm_world *world, hm_error *error);
/* The first impact of two bodies on the way to their poses, with its time as a fraction of the
 * frame. False unless one is fast and has moved. */
bool hm_sweep_bodies(const hm_world_state *state, uint32_t a, uint32_t b, hm_hit *hit);
/* The same for a member of each, or with HM_NO_MEMBER the whole. */
bool hm_sweep_members(const hm_world_state *state, uint32_t a, int32_t member_a, uint32_t b,
                      int32_t member_b, hm_hit *hit);

#endif
