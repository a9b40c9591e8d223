/* The inside of a world.
 *
 * A body lives in a slot. Its data is split over arrays by who reads it, so that each step of a
 * frame draws as little as it can through the cache. Bodies are divided into herds, each with an
 * index of its boxes: see herds.c. While bodies move steadily, a forecast lets those indexes last
 * several frames: see forecast.c. */
#ifndef HM_WORLD_WORLD_H
#define HM_WORLD_WORLD_H

#include "base/thread_pool.h"
#include "broadphase/strips.h"
#include "shape/shape.h"

/* The flags of an entry that keep its meetings from being settled by their boxes alone. */
#define HM_ENTRY_IGNORES HM_ENTRY_OWN
#define HM_ENTRY_REPORTS (HM_ENTRY_OWN << 1)

/* An id is a slot and then its generation, so ids sort as their slots do. */
#define HM_GENERATION_BITS (53 - HM_PROXY_BITS)
#define HM_LAST_GENERATION ((1U << HM_GENERATION_BITS) - 1)
#define HM_MOST_BODIES (1U << HM_PROXY_BITS)
#define HM_NO_SLOT UINT32_MAX

typedef struct {
    hm_pose pose;
    hm_shape *shape; /* NULL in a free slot */
    uint32_t layers, ignores;
} hm_body_core;

/* A tag's flags, after the public HM_BODY bits. */
enum {
    TAG_PUBLIC = 0xFF,
    TAG_LIVE = 1 << 8,
    TAG_STALE = 1 << 9, /* is listed in `stale` */
    TAG_KEPT = 1 << 10, /* an index that outlasts the frame may have an entry for this slot */
    TAG_HAS_TRAIL = 1 << 11,
    TAG_IGNORES = 1 << 12, /* ignores some layer */
    TAG_SOLID = 1 << 13,   /* is the whole of its box */
    TAG_NOWHERE = 1 << 14  /* its box is fbox_none */
};

typedef struct {
    uint64_t user; /* outlasts the body until the next update, for its last events */
    uint32_t generation;
    uint16_t flags;
    uint8_t herd;
    uint8_t changed_at; /* the low bits of `updates` at its last change */
} hm_body_tag;

/* A body under a character, as it was at that character's last slide. */
typedef struct {
    hm_id id; /* 0: none */
    hm_pose pose;
    uint32_t teleports;
} hm_foothold;

/* What only a few bodies need to remember: fast ones and characters. */
typedef struct {
    uint32_t slot;
    uint32_t teleports; /* counts them */
    hm_pose swept_from; /* a fast body's pose at the last update */
    hm_foothold floor;  /* what a character stands on, */
    hm_foothold below;  /* and the next body down; its own teleport forgets both */
} hm_trail;

enum {
    HERD_SETTLED,  /* still bodies, whose index is kept from frame to frame */
    HERD_SETTLING, /* still bodies that have not yet joined them */
    HERD_MOVING,
    HERD_FIRST_ALOOF, /* each of the rest: bodies with the same layers, all of which they ignore */
    HERD_COUNT = 15,
    HERD_NONE = HERD_COUNT /* of a disabled body or a free slot */
};

typedef struct {
    hm_strips index;
    hm_strips loose; /* under a forecast, the members that it does not cover */
    bool coasting;   /* `index` holds the forecast's reaches, and is kept */
    uint32_t population;
    uint32_t layers;                       /* no member is on any other */
    uint32_t all_ignore;                   /* every member ignores these */
    uint32_t any_ignore;                   /* no member ignores any other */
    bool places_known, loose_places_known; /* `places` is filled in for that index */
} hm_herd;

/* One bit for each of 64 slots. */
typedef struct {
    uint64_t in_herd[HERD_COUNT];
    uint64_t coasting; /* has an entry in a coasting herd's index */
    uint64_t newborn;  /* added since the last update, so in none of its results */
} hm_slot_bits;

/* Sorted by a and then b. */
typedef struct {
    hm_pair *pairs;
    size_t count, capacity;
} hm_pair_list;

typedef struct {
    bool in_force;
    bool is_new;              /* its indexes and neighbours are still to be made */
    bool knows_last_boxes;    /* `reaches` holds the moving bodies' boxes at the last update */
    uint32_t frames, age;     /* how many updates it is made for, and has served */
    uint32_t wait, next_wait; /* updates until the next try, now and after another failure */
    /* The kept bodies whose reaches meet, sorted, and a bit for each pair that is in contact. */
    uint64_t *neighbours; /* the lower slot in the upper half */
    uint64_t *verdicts;
    size_t count, capacity;
    size_t room; /* how many this forecast could have found and sorted */
} hm_forecast;

#define HM_EVENT_KINDS 4

struct hm_world {
    /* By slot. */
    hm_body_core *cores;
    hm_body_tag *tags;
    hm_fbox *boxes;
    hm_fbox *reaches; /* where a coasting body is expected to stay; fbox_none for a still one */
    uint32_t *places; /* where its home entry was last seen */
    uint32_t *links;  /* its trail's number, or else its teleports; for a free slot, the next */
    hm_slot_bits *bits;
    uint64_t *plain; /* see note_plainness; apart from `bits`, so that it stays in the cache */
    uint32_t slot_count, slot_capacity, body_count;
    uint32_t first_free;
    uint32_t first_retiring; /* slots that the last results may name, free after the next update */
    bool has_newborn;

    hm_trail *trails;
    size_t trail_count, trail_capacity;

    hm_herd herds[HERD_COUNT];
    uint32_t herd_count; /* none past these has ever had a member */
    hm_strips strays; /* bodies that are new, or far from their entries, since herds were built */
    uint32_t *stale;  /* the slots that changed since the indexes last caught up */
    uint32_t stale_count;
    bool must_rebuild;
    uint64_t settling_cost; /* spent on the settling herd since the settled one was built */
    hm_forecast forecast;

    /* The last update's results. */
    hm_pair_list contacts;
    hm_user_pair *contact_users;
    hm_pair_list insides; /* b is inside a */
    hm_event *events;
    size_t event_capacity;
    size_t event_starts[HM_EVENT_KINDS + 1];
    uint32_t updates;

    hm_scratch scratch;
    hm_thread_pool *pool;
    uint32_t threads;
    size_t max_pairs;
    bool count_touching;
};

static inline uint32_t slot_of_id(hm_id id) {
    return (uint32_t)(id >> HM_GENERATION_BITS);
}

static inline uint32_t words_of_slots(const hm_world *world) {
    return (world->slot_count + 63) / 64;
}

/* The slot's bit in its hm_slot_bits. */
static inline uint64_t slot_bit(uint32_t slot) {
    return (uint64_t)1 << slot % 64;
}

static inline hm_id id_in_slot(const hm_world *world, uint32_t slot) {
    return (hm_id)slot << HM_GENERATION_BITS | world->tags[slot].generation;
}

static inline bool id_is_live(const hm_world *world, hm_id id) {
    if (id >> HM_GENERATION_BITS >= world->slot_count) {
        return false;
    }
    const hm_body_tag *tag = &world->tags[slot_of_id(id)];
    return tag->generation == (id & HM_LAST_GENERATION) && tag->flags & TAG_LIVE;
}

static inline bool layers_pair(const hm_body_core *a, const hm_body_core *b) {
    return a->layers & ~b->ignores && b->layers & ~a->ignores;
}

static inline uint32_t entry_for_slot(const hm_world *world, uint32_t slot) {
    uint32_t flags = world->tags[slot].flags;
    return slot | (flags & TAG_SOLID ? HM_ENTRY_FILLS_BOX : 0) |
           (flags & TAG_IGNORES ? HM_ENTRY_IGNORES : 0) |
           (flags & HM_BODY_REPORT_INSIDE ? HM_ENTRY_REPORTS : 0);
}

/* Notes whether a body is kept and its box alone settles its contacts. It must be called when a
 * body becomes kept, and before the next update when it stops being plain. */
static inline void note_plainness(hm_world *world, uint32_t slot) {
    uint32_t flags = world->tags[slot].flags & (TAG_KEPT | TAG_SOLID | HM_BODY_REPORT_INSIDE);
    uint64_t others = world->plain[slot / 64] & ~slot_bit(slot);
    world->plain[slot / 64] = flags == (TAG_KEPT | TAG_SOLID) ? others | slot_bit(slot) : others;
}

/* How many members of a coasting herd may be loose before the forecast is given up. */
static inline uint32_t most_loose(const hm_herd *herd) {
    return 8 + herd->population / 12;
}

/* Notes that a slot's entry in the indexes, and its pairs, may be out of date. */
static inline void mark_changed(hm_world *world, uint32_t slot) {
    hm_body_tag *tag = &world->tags[slot];
    if (!(tag->flags & TAG_STALE)) {
        tag->flags |= TAG_STALE;
        world->stale[world->stale_count++] = slot;
    }
    tag->changed_at = (uint8_t)world->updates;
}

/* ---- slots.c ---- */

/* Reports a NULL world, or an id that is not one of its bodies. */
bool hm_check_body(const hm_world *world, hm_id id, hm_error *error);
/* Makes sure that hm_take_slot has one to give. */
bool hm_reserve_slot(hm_world *world, hm_error *error);
uint32_t hm_take_slot(hm_world *world);
void hm_give_up_slot(hm_world *world, uint32_t slot);
/* After an update: no result names a removed body any more. */
void hm_recycle_slots(hm_world *world);

/* ---- moves.c ---- */

/* Gives a body a pose that is in range, as hm_world_move does. */
void hm_place_body(hm_world *world, uint32_t slot, const hm_pose *pose);

/* ---- trails.c ---- */

/* NULL if it has none. Adding or dropping any trail may move the others. */
static inline hm_trail *trail_in_slot(const hm_world *world, uint32_t slot) {
    return world->tags[slot].flags & TAG_HAS_TRAIL ? &world->trails[world->links[slot]] : NULL;
}

/* The count of its teleports. A floor needs no trail for this, or each tile walked on would get
 * one. */
static inline uint32_t *teleports_in_slot(const hm_world *world, uint32_t slot) {
    hm_trail *trail = trail_in_slot(world, slot);
    return trail ? &trail->teleports : &world->links[slot];
}

/* Makes sure that so many calls of hm_need_trail will neither fail nor move a trail. */
bool hm_reserve_trails(hm_world *world, size_t count, hm_error *error);
/* The body's trail, started now if it has none. */
hm_trail *hm_need_trail(hm_world *world, uint32_t slot);
void hm_drop_trail(hm_world *world, uint32_t slot);
/* Before an update: stretches each fast body's box over its path. */
void hm_stretch_fast_boxes(hm_world *world);
/* After an update: starts each path afresh. */
void hm_restart_trails(hm_world *world);
/* Whether two bodies met on the way to their poses. False unless one is fast and has moved. */
bool hm_met_on_the_way(const hm_world *world, uint32_t a, uint32_t b, hm_hit *hit);

/* ---- herds.c ---- */

/* Puts a slot in the herd that suits its flags and layers. */
void hm_choose_herd(hm_world *world, uint32_t slot);
void hm_join_herd(hm_world *world, uint32_t slot, uint8_t herd);
/* The two steps of building the indexes that an update needs. The first brings the kept ones up to
 * date, and the second builds the rest. */
bool hm_settle_herds(hm_world *world, hm_error *error);
bool hm_build_herds(hm_world *world, hm_error *error);
/* Visits, once each, the slots of the enabled bodies on any of `layers` whose boxes the probe
 * finds. It may visit others near them, and in any order, so no answer may depend on either. The
 * world must have caught up, and the visitor must not change it. */
void hm_world_search(const hm_world *world, const hm_box_query *probe, uint32_t layers,
                     hm_proxy_visitor visit, void *context);

/* ---- mending.c ---- */

/* Room for the strays of a world with so many slots. */
bool hm_reserve_strays(hm_world *world, uint32_t slots, hm_error *error);
/* Empties the list of stale slots, mending only the entries in kept indexes. */
void hm_mend_kept_entries(hm_world *world);
/* Brings the indexes up to date for searching. Writes nothing if no body has changed since the
 * last update or call, and can fail only when they have to be rebuilt larger. */
bool hm_world_sync(const hm_world *world, hm_error *error);

/* ---- forecast.c and neighbours.c ---- */

/* The room for a forecast is made whether or not one follows, so that when one starts has no
 * bearing on which frames allocate. */
bool hm_reserve_neighbours(hm_world *world, size_t pairs, hm_error *error);
/* Between the two steps of building: starts a forecast if one is due. */
bool hm_consider_forecast(hm_world *world, hm_error *error);
/* Completes a new forecast whose indexes are built. False if there are too many neighbours. */
bool hm_find_neighbours(hm_world *world);
/* The indexes can still be searched, but must be built again before an update uses them. */
void hm_end_forecast(hm_world *world);
/* After an update. */
void hm_age_forecast(hm_world *world);

/* ---- contacts.c and events.c ---- */

/* A finding is a key made of its kind and two slots, in that order. */
typedef enum {
    FOUND_CONTACT, /* the lower slot first */
    FOUND_INSIDE,  /* the holder first */
    FOUND_PASSING  /* a fast body's contact that began and ended within the frame */
} hm_finding_kind;

typedef struct {
    const uint64_t *keys; /* sorted */
    uint32_t count;
    uint32_t slot_bits;
    uint32_t *spare; /* a number for each key and each pair of the last results, and four more */
} hm_findings;

static inline uint64_t finding_key(hm_finding_kind kind, uint32_t a, uint32_t b,
                                   uint32_t slot_bits) {
    return ((uint64_t)kind << slot_bits | a) << slot_bits | b;
}

static inline uint32_t bits_for_slots(const hm_world *world) {
    return (uint32_t)highest_bit(world->slot_count | 1) + 1;
}

/* The findings live in the world's scratch. */
bool hm_find_contacts(hm_world *world, hm_findings *findings, hm_error *error);
/* Makes the findings the world's results, and their differences from the last ones its events. */
bool hm_publish_findings(hm_world *world, const hm_findings *findings, hm_error *error);

#endif
