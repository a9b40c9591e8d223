/* An index of boxes that is cheap enough to build afresh each frame.
 *
 * The plane is cut into horizontal strips, a few boxes high. A box has an entry in each strip that
 * it crosses, and a strip's entries are sorted by their left edges, so one sweep finds those that
 * meet. Entries that lie together in this order also lie together in the plane, so bounding them
 * by eights, and those bounds by eights, makes a tree for searches at almost no further cost. */
#ifndef HM_BROADPHASE_STRIPS_H
#define HM_BROADPHASE_STRIPS_H

#include "base/buffer.h"
#include "base/thread_pool.h"
#include "broadphase/lanes.h"

/* An entry is the number of its item, and these flags. */
#define HM_PROXY_BITS 26
#define HM_ENTRY_PROXY ((1U << HM_PROXY_BITS) - 1)
#define HM_ENTRY_OWN (1U << 28)       /* this bit and the next are for the owner's use */
#define HM_ENTRY_FILLS_BOX (1U << 30) /* the item is the whole of its box */
#define HM_ENTRY_PRIMARY (1U << 31)   /* the topmost entry of its item, and the one in the tree */

#define HM_TREE_LEVELS 11

typedef struct {
    hm_fbox_lanes lanes; /* the entries' boxes, then each level of the tree, all padded to eights */
    uint32_t *entries;
    uint32_t count, capacity;
    uint32_t *strip_starts; /* ends with `count`; a build keeps its tallies after that */
    uint32_t strip_count, strip_capacity;
    uint32_t level_starts[HM_TREE_LEVELS]; /* level 0 is the entries */
    uint32_t top_level, top_count;
    bool sweepable; /* else it has only primary entries, roughly sorted, and cannot meet itself */
    uint32_t degradation; /* how many changes have loosened the tree */
} hm_strips;

void hm_strips_free(hm_strips *strips);

/* ---- Building ---- */

/* How to share work between threads: `run` covers 0 up to `count` with jobs of about `share`. */
typedef struct {
    void (*run)(void *pool, hm_job job, void *context, uint32_t count, uint32_t share);
    void *pool;
    uint32_t threads;
} hm_sharing;

typedef struct {
    const uint32_t *entries;
    uint32_t count;
    const hm_fbox *boxes; /* by item; none that has an entry may be fbox_none */
    bool sweepable;
} hm_strips_input;

/* The index is the same for any number of threads. A failure leaves it empty. */
bool hm_strips_build(hm_strips *strips, hm_strips_input input, hm_scratch *scratch,
                     const hm_sharing *sharing, hm_error *error);

/* Empties the index, and makes all the room of its own that a build of `count` items can need. */
bool hm_strips_reserve(hm_strips *strips, uint32_t count, uint32_t threads, hm_error *error);

/* The steps of a build after boxes are binned into strips. */
typedef struct {
    hm_fbox box;
    uint32_t entry;
} hm_binned_box;

/* Sorts the strips that start at `from` or later, and before `to`. */
void hm_strips_sort(const hm_strips *strips, hm_binned_box *binned, uint32_t from, uint32_t to);
void hm_strips_build_tree(hm_strips *strips);

/* The strip that holds the entry at `at`. */
uint32_t hm_strip_holding(const hm_strips *strips, uint32_t at);

/* ---- Changing. After any of these the index cannot be met with itself. ---- */

/* Empties the index, and makes room for `count` entries. On failure it is as it was. */
bool hm_strips_reserve_entries(hm_strips *strips, uint32_t count, hm_error *error);
void hm_strips_clear(hm_strips *strips);
/* Adds to an index that was never built, and so is searched from end to end. It must have room. */
void hm_strips_append(hm_strips *strips, uint32_t entry, hm_fbox box);
/* Replaces a primary entry, stretching the tree over its box. */
void hm_strips_refit(hm_strips *strips, uint32_t at, uint32_t entry, hm_fbox box);
void hm_strips_erase(hm_strips *strips, uint32_t at);

static inline bool strips_need_rebuild(const hm_strips *strips) {
    return strips->degradation > 64 + strips->count / 2;
}

/* ---- Pairs ---- */

/* Two entries whose boxes meet. Both are still solid only if the items certainly overlap. */
typedef struct {
    uint32_t a, b;
} hm_entry_pair;

HM_ALWAYS_INLINE hm_entry_pair entry_pair(uint32_t entry_a, hm_fbox a, uint32_t entry_b,
                                          hm_fbox b) {
    uint32_t shallow = !fbox_overlap_is_sure(a, b);
    return (hm_entry_pair){entry_a & ~(shallow * HM_ENTRY_FILLS_BOX), entry_b};
}

#define HM_PAIR_BATCH 256

/* Takes up to HM_PAIR_BATCH pairs, which it may overwrite. False stops the search. */
typedef bool (*hm_entry_pair_callback)(void *context, hm_entry_pair *pairs, size_t count);

/* Finds the pairs of some entries with the items of `other`, which may be the same index.
 * Between them, calls that cover every entry give each overlap of two items once. */
void hm_strips_find_pairs(const hm_strips *strips, uint32_t from, uint32_t to,
                          const hm_strips *other, hm_entry_pair_callback callback, void *context);

/* ---- Searching ---- */

typedef enum {
    QUERY_OVERLAP, /* the items whose boxes meet `box` */
    QUERY_SWEEP,   /* those that `box` reaches by `limit` × `move`, roughly earliest first */
    QUERY_NEAREST  /* those within `limit` of `box`, roughly nearest first */
} hm_box_query_kind;

typedef struct {
    hm_box_query_kind kind;
    hm_aabb box;
    hm_vec move;
    double limit; /* a visitor may lower it, to cut the search short */
} hm_box_query;

/* Returns false to stop the search. */
typedef bool (*hm_proxy_visitor)(void *context, uint32_t item);

/* False if it was stopped. */
bool hm_strips_query(const hm_strips *strips, const hm_box_query *query, hm_proxy_visitor visit,
                     void *context);

#endif
