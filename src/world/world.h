/* A world is its state, a broad phase that can be rebuilt from the state, and its settings. */
#ifndef HM_WORLD_WORLD_H
#define HM_WORLD_WORLD_H

#include "broadphase/broadphase.h"
#include "shape/shape_set.h"
#include "world/crowd_buffers.h"
#include "world/state.h"

/* Empty between updates: see long_paths.h. */
typedef struct {
    hm_broadphase *broadphase;
    uint32_t *slots; /* by proxy */
    uint32_t count;
    size_t capacity;
} hm_long_paths;

typedef struct {
    hm_shape_region *items;
    size_t count, capacity;
} hm_restored_regions;

/* Two members that an update found in contact, or meeting on the way, or both. */
typedef struct {
    hm_member_pair pair;
    hm_hit hit;
    bool in_contact, swept;
} hm_found_members;

typedef struct {
    hm_found_members *items;
    size_t count, capacity;
} hm_found_members_list;

#define HM_MOVER_LISTS 7
/* Pair keys are counted in 32 bits, and a pair can make three. */
#define HM_HIGHEST_MAX_PAIRS ((size_t)1 << 30)

struct hm_world {
    hm_world_state state;

    /* No answer depends on the history of these. */
    hm_broadphase *broadphase; /* a proxy for each enabled body, numbered by its slot */
    hm_long_paths long_paths;
    hm_scratch scratch;
    hm_scratch mover_lists[HM_MOVER_LISTS]; /* see mover/character.h */
    hm_crowd_buffers crowd;
    hm_shape_set changing; /* where a save or checksum lists the shapes that may change */
    hm_restored_regions restored;
    hm_found_members_list found_members;

    hm_thread_pool *pool;
    size_t max_pairs;
    bool count_touching;
};

/* Reports a NULL world, or an id that is not one of its bodies. */
bool hm_check_body(const hm_world *world, hm_id id, hm_error *error);
/* The same for two, which must differ. */
bool hm_check_two_bodies(const hm_world *world, hm_id a, hm_id b, hm_error *error);
/* Allocates for at least `count` slots, in the state and the broad phase. */
bool hm_world_reserve(hm_world *world, size_t count, hm_error *error);

#endif
