/* Everything that a world's answers depend on, in flat arrays whose only pointers are to shapes.
 *
 * A new field must also be copied in state_copy.c and stored in state_archive.c.
 *
 * A body lives in a slot. Its data is split over several arrays, so that each step of an update
 * draws as little as it can through the cache. */
#ifndef HM_WORLD_STATE_H
#define HM_WORLD_STATE_H

#include "base/pose.h"
#include "broadphase/proxy.h"
#include "shape/shape.h"
#include "world/mover_state.h"
#include "world/pair_list.h"

/* An id is a slot and then its generation, so ids sort as their slots do. It fits in a double. */
#define HM_GENERATION_BITS (53 - HM_PROXY_BITS)
#define HM_LAST_GENERATION ((1U << HM_GENERATION_BITS) - 1)
#define HM_MOST_BODIES (1U << HM_PROXY_BITS)
/* No slot, or no record. */
#define HM_NO_INDEX UINT32_MAX

/* What the narrow phase reads: one cache line. */
typedef struct {
    hm_pose pose;
    hm_shape *shape; /* a counted reference; NULL in a free slot */
    uint32_t layers, ignores;
} hm_body_core;

/* A tag's flags, after the public HM_BODY bits. */
enum {
    TAG_KNOWN_FLAGS = HM_BODY_STILL | HM_BODY_FAST | HM_BODY_REPORT_INSIDE | HM_BODY_ONE_WAY |
                      HM_BODY_DISABLED | HM_BODY_REPORT_MEMBERS,
    TAG_PUBLIC = 0xFF,
    TAG_LIVE = 1 << 8,
    TAG_IGNORES_SOME = 1 << 11, /* it is, or was, in a pair of `ignored` */
    /* These two are cleared before the call that sets them returns. */
    TAG_IN_BATCH = 1 << 9,  /* the call has seen this id in its list */
    TAG_LONG_PATH = 1 << 10 /* see long_paths.h */
};

/* What ids and events are made from. */
typedef struct {
    uint64_t user; /* outlasts the body until the next update, for its last events */
    uint32_t generation;
    uint16_t flags;
    uint16_t changed_at; /* the low bits of `updates` at its last change */
} hm_body_tag;

/* What is seldom read. Each index may be HM_NO_INDEX. */
typedef struct {
    uint32_t next_free;   /* of a free or retiring slot: the next in its list */
    uint32_t ccd_index;   /* in `ccd_states`; a body has one exactly if it is HM_BODY_FAST */
    uint32_t mover_index; /* in `movers` */
    uint32_t teleports;   /* counts them, so that a rider can tell one from a move */
} hm_body_links;

/* What continuous collision detection remembers of a fast body. */
typedef struct {
    hm_pose start; /* at the last update or teleport */
    uint32_t slot;
    uint32_t waypoints_index; /* in `waypoints`, or HM_NO_INDEX */
} hm_ccd_state;

#define HM_MOST_WAYPOINTS 16

/* The poses that a fast character has slid through since its CCD state's start. */
typedef struct {
    hm_pose poses[HM_MOST_WAYPOINTS];
    uint32_t slot;
    uint32_t count;
} hm_waypoints;

typedef struct {
    hm_mover_state state;
    uint32_t slot;
} hm_mover_record;

/* The hit of a swept begin. */
typedef struct {
    hm_pair pair;
    hm_hit hit;
} hm_swept_begin;

#define HM_EVENT_KINDS 4

typedef struct {
    /* By slot. Only the first `slot_count` have ever been used. */
    hm_body_core *cores;
    hm_body_tag *tags;
    hm_body_links *links;
    uint64_t *added;                    /* a bit a slot: taken since the last update */
    uint32_t slot_count, slot_capacity; /* the capacity is a multiple of 64 */
    uint32_t body_count;
    uint32_t first_free;
    uint32_t first_retiring; /* slots that the last results may name, free after the next update */
    bool any_added;
    uint32_t member_reporters; /* the bodies with HM_BODY_REPORT_MEMBERS */
    hm_pair_list ignored;      /* those of removed bodies go at the next update */

    /* Records that only some bodies have: see records.h. No answer depends on their order. */
    hm_ccd_state *ccd_states;
    size_t ccd_count, ccd_capacity;
    hm_waypoints *waypoints;
    size_t waypoints_count, waypoints_capacity;
    hm_mover_record *movers;
    size_t mover_count, mover_capacity;

    /* The last update's results. */
    hm_pair_list contacts;
    hm_user_pair *contact_users; /* beside `contacts`, with the same capacity */
    hm_pair_list insides;        /* b is inside a */
    hm_event *events;
    size_t event_capacity;
    size_t event_starts[HM_EVENT_KINDS + 1];
    hm_swept_begin *impacts; /* sorted */
    size_t impact_count, impact_capacity;
    hm_member_pair *member_contacts; /* sorted */
    size_t member_contact_count, member_contact_capacity;
    hm_member_event *member_events; /* the begins, and then the ends */
    size_t member_begin_count, member_event_count, member_event_capacity;
    uint32_t updates;
} hm_world_state;

static inline uint32_t slot_of_id(hm_id id) {
    return (uint32_t)(id >> HM_GENERATION_BITS);
}

static inline hm_id id_in_slot(const hm_world_state *state, uint32_t slot) {
    return (hm_id)slot << HM_GENERATION_BITS | state->tags[slot].generation;
}

static inline bool id_is_live(const hm_world_state *state, hm_id id) {
    if (id >> HM_GENERATION_BITS >= state->slot_count) {
        return false;
    }
    const hm_body_tag *tag = &state->tags[slot_of_id(id)];
    return tag->generation == (id & HM_LAST_GENERATION) && tag->flags & TAG_LIVE;
}

/* Since the last update. */
static inline bool slot_was_added(const hm_world_state *state, uint32_t slot) {
    return state->added[slot / 64] >> slot % 64 & 1;
}

static inline bool layers_pair(const hm_body_core *a, const hm_body_core *b) {
    return a->layers & ~b->ignores && b->layers & ~a->ignores;
}

/* Whether its shape is always empty, or its pose flattens it. */
static inline bool body_is_empty(const hm_body_core *core) {
    return aabb_is_none(core->shape->box) || !pose_has_area(&core->pose);
}

HM_ALWAYS_INLINE void prefetch_body(const hm_body_core *cores, const hm_body_tag *tags,
                                    uint32_t slot) {
    HM_PREFETCH(&cores[slot].pose);
    HM_PREFETCH(&cores[slot].ignores);
    HM_PREFETCH(&tags[slot]);
}

/* Enough cache lines for a convex shape, prefetched together so that their misses overlap. */
#define HM_SHAPE_PREFETCH_LINES 5

HM_ALWAYS_INLINE void prefetch_body_and_shape(const hm_world_state *state, uint32_t slot) {
    prefetch_body(state->cores, state->tags, slot);
    for (size_t line = 0; line < HM_SHAPE_PREFETCH_LINES; line++) {
        HM_PREFETCH((const char *)state->cores[slot].shape + 64 * line);
    }
}

/* Makes the next update test the body's pairs again, and not reuse their last results. */
static inline void mark_changed(hm_world_state *state, uint32_t slot) {
    state->tags[slot].changed_at = (uint16_t)state->updates;
}

static inline void set_body_flags(hm_world_state *state, uint32_t slot, uint32_t flags) {
    state->member_reporters -= (state->tags[slot].flags & HM_BODY_REPORT_MEMBERS) != 0;
    state->member_reporters += (flags & HM_BODY_REPORT_MEMBERS) != 0;
    state->tags[slot].flags = (uint16_t)flags;
}

/* The state of a world with no bodies. */
hm_world_state hm_state_empty(void);
/* Frees the arrays, and releases the shapes. */
void hm_state_free(hm_world_state *state);
/* Grows the arrays that go by slot. `capacity` is a multiple of 64. */
bool hm_state_reserve(hm_world_state *state, uint32_t capacity, hm_error *error);

/* There must be a free slot, or capacity for a new one. */
uint32_t hm_take_slot(hm_world_state *state);
void hm_release_slot(hm_world_state *state, uint32_t slot);
/* After an update, when no result names a removed body any more: frees the retiring slots. */
void hm_recycle_slots(hm_world_state *state);

#endif
