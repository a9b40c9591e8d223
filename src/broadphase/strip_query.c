/* An overlap query goes depth first, and a nearest query tries the best child first. So does a
 * sweep, unless it is short enough to go breadth first. */
#include "broadphase/strip_query.h"

#include <string.h>

/* Eight boxes on one level of the tree, from its `first`. */
typedef struct {
    uint32_t level, first;
} tree_block;

/* A time or distance worked out in floats is lowered by this factor, which covers its rounding. */
#define RANK_SHRINK (1 - 0x1p-20F)
/* A smaller move along an axis cannot cross a box's padding, and would overflow as a divisor. */
#define LEAST_MOVE 1e-15
#define RANK_MISS 1e38F
#define KEY_RANK_BITS (0x7FFFFFFFU & ~(HM_FBOX_LANES - 1))
#define SEARCH_STACK (HM_TREE_LEVELS * HM_FBOX_LANES)
/* A sweep among more boxes than this will probably stop before it needs them all. */
#define MOST_PREFETCHED_HITS 8U

typedef struct {
    const hm_strips *strips;
    const hm_box_query *query;
    const hm_proxy_prefetcher *prefetcher;
    hm_proxy_visitor visit;
    void *context;
    uint32_t layers;
    const uint32_t *layers_by_proxy; /* NULL if every entry is on the query's layers */
    hm_fbox box;
    float per_move_x, per_move_y; /* 1 ÷ the query's move */
} strip_search;

static inline bool visit_entry(const strip_search *search, uint32_t at) {
    return search->visit(search->context, search->strips->entries[at] & HM_ENTRY_PROXY);
}

/* Whether a node, or on level 0 an entry, may hold a proxy that the query wants. */
HM_ALWAYS_INLINE bool is_wanted(const strip_search *search, uint32_t level, uint32_t at) {
    const hm_strips *strips = search->strips;
    const uint32_t *layers = search->layers_by_proxy;
    if (level > 0) {
        return !layers || strips->entries[strips->level_starts[level] + at] & search->layers;
    }
    uint32_t entry = strips->entries[at];
    return entry & HM_ENTRY_PRIMARY && (!layers || layers[entry & HM_ENTRY_PROXY] & search->layers);
}

/* In a large world a query mostly waits for memory, so it prefetches each block that it stacks. */
HM_ALWAYS_INLINE void fetch_block_below(const hm_strips *strips, uint32_t level, uint32_t at) {
    size_t first = strips->level_starts[level - 1] + (size_t)at * HM_FBOX_LANES;
    HM_PREFETCH(strips->lanes.min_x + first);
    HM_PREFETCH(strips->lanes.min_y + first);
    HM_PREFETCH(strips->lanes.max_x + first);
    HM_PREFETCH(strips->lanes.max_y + first);
    HM_PREFETCH(strips->entries + (level == 1 ? first : 0));
}

HM_ALWAYS_INLINE bool search_box(const strip_search *search, hm_lanes_test overlap) {
    const hm_strips *strips = search->strips;
    hm_fbox box = search->box;
    tree_block waiting[SEARCH_STACK];
    for (uint32_t top = 0; top < strips->top_count; top += HM_FBOX_LANES) {
        waiting[0] = (tree_block){strips->top_level, top};
        for (size_t count = 1; count > 0;) {
            tree_block block = waiting[--count];
            uint32_t bits =
                overlap(&strips->lanes, strips->level_starts[block.level] + block.first, box);
            for (; bits; bits &= bits - 1) {
                uint32_t at = block.first + (uint32_t)lowest_bit(bits);
                if (!is_wanted(search, block.level, at)) {
                    continue;
                }
                if (block.level > 0) {
                    fetch_block_below(strips, block.level, at);
                    waiting[count++] = (tree_block){block.level - 1, at * HM_FBOX_LANES};
                } else if (!visit_entry(search, at)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* The time at which the query's box hits each of the eight boxes from `at`: the slab test. */
HM_ALWAYS_INLINE void rank_by_time(const strip_search *search, size_t at,
                                   float ranks[HM_FBOX_LANES]) {
    const hm_fbox_lanes *lanes = &search->strips->lanes;
    const hm_fbox own = search->box;
    const float per_x = search->per_move_x;
    const float per_y = search->per_move_y;
    const float *near_x = (per_x > 0 ? lanes->min_x : lanes->max_x) + at;
    const float *far_x = (per_x > 0 ? lanes->max_x : lanes->min_x) + at;
    const float *near_y = (per_y > 0 ? lanes->min_y : lanes->max_y) + at;
    const float *far_y = (per_y > 0 ? lanes->max_y : lanes->min_y) + at;
    const float front_x = per_x > 0 ? own.max_x : own.min_x;
    const float back_x = per_x > 0 ? own.min_x : own.max_x;
    const float front_y = per_y > 0 ? own.max_y : own.min_y;
    const float back_y = per_y > 0 ? own.min_y : own.max_y;
    HM_VECTOR_LOOP
    for (uint32_t i = 0; i < HM_FBOX_LANES; i++) {
        float enter = greater_float((near_x[i] - front_x) * per_x, (near_y[i] - front_y) * per_y) *
                      RANK_SHRINK;
        float exit = lesser_float((far_x[i] - back_x) * per_x, (far_y[i] - back_y) * per_y);
        enter = greater_float(enter, 0);
        ranks[i] = enter + (enter <= exit ? 0 : RANK_MISS);
    }
}

HM_ALWAYS_INLINE void rank_by_distance(const strip_search *search, size_t at,
                                       float ranks[HM_FBOX_LANES]) {
    const hm_fbox_lanes lanes = search->strips->lanes;
    const hm_fbox own = search->box;
    HM_VECTOR_LOOP
    for (size_t i = 0; i < HM_FBOX_LANES; i++) {
        float x = greater_float(lanes.min_x[at + i] - own.max_x, own.min_x - lanes.max_x[at + i]);
        float y = greater_float(lanes.min_y[at + i] - own.max_y, own.min_y - lanes.max_y[at + i]);
        /* The greater of each and 0, in a form that compilers vectorise. */
        x = x / 2 + fabsf(x / 2);
        y = y / 2 + fabsf(y / 2);
        ranks[i] = sqrtf(x * x + y * y) * RANK_SHRINK;
    }
}

/* A block on the way down, with the boxes in it that are still to be tried. */
typedef struct {
    /* Each is a rank's bits, which sort as it does, with the lane in the lowest. */
    uint32_t keys[HM_FBOX_LANES];
    uint32_t first;
} ranked_block;

HM_ALWAYS_INLINE void rank_block(const strip_search *search, hm_box_query_kind kind, uint32_t level,
                                 uint32_t first, ranked_block *block) {
    float ranks[HM_FBOX_LANES];
    uint32_t at = search->strips->level_starts[level] + first;
    HM_PREFETCH(search->strips->entries + at);
    if (kind == QUERY_SWEEP) {
        rank_by_time(search, at, ranks);
    } else {
        rank_by_distance(search, at, ranks);
    }
    memcpy(block->keys, ranks, sizeof ranks);
    HM_VECTOR_LOOP
    for (uint32_t i = 0; i < HM_FBOX_LANES; i++) {
        block->keys[i] = (block->keys[i] & KEY_RANK_BITS) | i;
    }
    if (search->layers_by_proxy && level > 0) {
        const uint32_t *layers = search->strips->entries + at;
        const uint32_t wanted = search->layers;
        HM_VECTOR_LOOP
        for (uint32_t i = 0; i < HM_FBOX_LANES; i++) {
            block->keys[i] |= 0U - ((layers[i] & wanted) == 0);
        }
    }
    block->first = first;
}

/* Takes the least key out of a block. */
HM_ALWAYS_INLINE uint32_t take_best_key(ranked_block *block) {
    uint32_t best = UINT32_MAX;
    HM_VECTOR_LOOP
    for (uint32_t i = 0; i < HM_FBOX_LANES; i++) {
        best = block->keys[i] < best ? block->keys[i] : best;
    }
    HM_VECTOR_LOOP
    for (uint32_t i = 0; i < HM_FBOX_LANES; i++) {
        block->keys[i] |= 0U - (block->keys[i] == best);
    }
    return best;
}

/* The greatest key that is within the query's limit. */
static inline uint32_t key_of_limit(const hm_box_query *query) {
    float limit = (float)clamp_to(query->limit, 0, RANK_MISS / 2);
    uint32_t key;
    memcpy(&key, &limit, sizeof key);
    return key | (HM_FBOX_LANES - 1);
}

HM_ALWAYS_INLINE bool search_best_first(const strip_search *search, hm_box_query_kind kind) {
    const hm_strips *strips = search->strips;
    ranked_block blocks[HM_TREE_LEVELS];
    uint32_t limit = key_of_limit(search->query);
    for (uint32_t top = 0; top < strips->top_count; top += HM_FBOX_LANES) {
        uint32_t level = strips->top_level;
        rank_block(search, kind, level, top, &blocks[level]);
        while (level <= strips->top_level) {
            uint32_t key = take_best_key(&blocks[level]);
            uint32_t at = blocks[level].first + key % HM_FBOX_LANES;
            if (key > limit) {
                level++;
            } else if (level > 0) {
                level--;
                rank_block(search, kind, level, at * HM_FBOX_LANES, &blocks[level]);
            } else if (is_wanted(search, 0, at)) {
                if (!visit_entry(search, at)) {
                    return false;
                }
                limit = key_of_limit(search->query);
            }
        }
    }
    return true;
}

/* ---- Short sweeps ----
 *
 * A best-first search waits for one cache miss and one mispredicted branch after another. Going a
 * level at a time, the misses overlap, and the answers for up to eight blocks fit in one word. */

typedef struct {
    uint32_t firsts[HM_FBOX_LANES];
    uint32_t count;
} block_list;

static inline hm_fbox box_of_sweep(const hm_box_query *query) {
    hm_vec move = vec_scale(query->move, query->limit);
    hm_aabb end = {vec_add(query->box.min, move), vec_add(query->box.max, move)};
    return fbox_around(aabb_union(query->box, end));
}

/* Finds the blocks of entries that the box round the whole sweep meets. False if some level has
 * too many. */
HM_ALWAYS_INLINE bool find_swept_blocks(const strip_search *search, hm_lanes_test overlap,
                                        block_list *blocks) {
    const hm_strips *strips = search->strips;
    const hm_fbox box = box_of_sweep(search->query);
    *blocks = (block_list){.count = 1};
    for (uint32_t level = strips->top_level; level > 0; level--) {
        uint32_t above[HM_FBOX_LANES];
        uint64_t bits = 0;
        for (uint32_t i = 0; i < blocks->count; i++) {
            above[i] = blocks->firsts[i];
            bits |= (uint64_t)overlap(&strips->lanes, strips->level_starts[level] + above[i], box)
                    << i * HM_FBOX_LANES;
        }
        for (blocks->count = 0; bits; bits &= bits - 1) {
            uint32_t bit = (uint32_t)lowest_bit(bits);
            uint32_t at = above[bit / HM_FBOX_LANES] + bit % HM_FBOX_LANES;
            if (blocks->count == HM_FBOX_LANES) {
                return false;
            }
            blocks->firsts[blocks->count] = at * HM_FBOX_LANES;
            blocks->count += is_wanted(search, level, at);
        }
    }
    return true;
}

HM_ALWAYS_INLINE uint32_t lanes_within_limit(const ranked_block *block, uint32_t limit) {
    static const uint32_t lane_bits[HM_FBOX_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t bits = 0;
    HM_VECTOR_LOOP
    for (uint32_t i = 0; i < HM_FBOX_LANES; i++) {
        bits |= lane_bits[i] & (0U - (block->keys[i] <= limit));
    }
    return bits;
}

/* Lists each proxy that the sweep hits, under its key in the upper half of a word. */
HM_ALWAYS_INLINE uint32_t rank_swept_proxies(const strip_search *search, const block_list *blocks,
                                             uint64_t *hits) {
    const uint32_t limit = key_of_limit(search->query);
    ranked_block ranked[HM_FBOX_LANES];
    uint64_t bits = 0;
    for (uint32_t i = 0; i < blocks->count; i++) {
        rank_block(search, QUERY_SWEEP, 0, blocks->firsts[i], &ranked[i]);
        bits |= (uint64_t)lanes_within_limit(&ranked[i], limit) << i * HM_FBOX_LANES;
    }
    uint32_t count = 0;
    for (; bits; bits &= bits - 1) {
        uint32_t bit = (uint32_t)lowest_bit(bits);
        const ranked_block *block = &ranked[bit / HM_FBOX_LANES];
        uint32_t at = block->first + bit % HM_FBOX_LANES;
        hits[count] = (uint64_t)block->keys[bit % HM_FBOX_LANES] << 32 |
                      (search->strips->entries[at] & HM_ENTRY_PROXY);
        count += is_wanted(search, 0, at);
    }
    return count;
}

/* Takes the least out of a list, without a branch for each. */
static inline uint64_t take_earliest_hit(uint64_t *hits, uint32_t count) {
    uint64_t earliest = hits[0];
    for (uint32_t i = 1; i < count; i++) {
        uint64_t other = hits[i];
        hits[i - 1] = other < earliest ? earliest : other;
        earliest = other < earliest ? other : earliest;
    }
    return earliest;
}

HM_ALWAYS_INLINE bool search_sweep(const strip_search *search, hm_lanes_test overlap) {
    block_list blocks;
    if (search->strips->top_count > HM_FBOX_LANES || !find_swept_blocks(search, overlap, &blocks)) {
        return search_best_first(search, QUERY_SWEEP);
    }
    uint64_t hits[HM_FBOX_LANES * HM_FBOX_LANES];
    uint32_t count = rank_swept_proxies(search, &blocks, hits);
    for (uint32_t i = 0; i < count && i < MOST_PREFETCHED_HITS; i++) {
        search->prefetcher->prefetch(search->prefetcher->owner, (uint32_t)hits[i]);
    }
    for (; count > 0; count--) {
        uint64_t hit = take_earliest_hit(hits, count);
        if (hit >> 32 > key_of_limit(search->query)) {
            break;
        }
        if (!search->visit(search->context, (uint32_t)hit)) {
            return false;
        }
    }
    return true;
}

/* ---- Choosing ---- */

HM_ALWAYS_INLINE bool search_with(const strip_search *search, hm_lanes_test overlap) {
    switch (search->query->kind) {
    case QUERY_SWEEP:
        return search_sweep(search, overlap);
    case QUERY_NEAREST:
        return search_best_first(search, QUERY_NEAREST);
    default:
        return search_box(search, overlap);
    }
}

HM_LANES_TARGET static bool search_vector(const strip_search *search) {
    return search_with(search, lanes_overlap_vector);
}

static float finite_reciprocal(double move) {
    return (float)(1 / (fabs(move) > LEAST_MOVE ? move : LEAST_MOVE));
}

bool hm_strips_query(const hm_strips *strips, const hm_box_query *query, uint32_t layers,
                     const uint32_t *layers_by_proxy, const hm_proxy_prefetcher *prefetcher,
                     hm_proxy_visitor visit, void *context) {
    if (!(strips->layers & layers)) {
        return true;
    }
    strip_search search = {.strips = strips,
                           .query = query,
                           .prefetcher = prefetcher,
                           .visit = visit,
                           .context = context,
                           .layers = layers,
                           .layers_by_proxy = strips->layers & ~layers ? layers_by_proxy : NULL,
                           .box = fbox_around(query->box)};
    if (query->kind == QUERY_SWEEP) {
        search.per_move_x = finite_reciprocal(query->move.x);
        search.per_move_y = finite_reciprocal(query->move.y);
    }
    return simd_on() ? search_vector(&search) : search_with(&search, lanes_overlap_plain);
}
