/* An overlap query goes depth first. A sweep or nearest query tries the best child first. */
#include "broadphase/strip_query.h"

/* Eight boxes on one level of the tree, from its `first`. */
typedef struct {
    uint32_t level, first;
} tree_block;

#define SEARCH_STACK (HM_TREE_LEVELS * HM_FBOX_LANES)

typedef struct {
    const hm_strips *strips;
    const hm_box_query *query;
    hm_proxy_visitor visit;
    void *context;
    uint32_t layers;
    const uint32_t *layers_by_proxy; /* NULL if every entry is on the query's layers */
    hm_vec per_move;                 /* 1 ÷ the query's move */
} strip_search;

/* A block, and the least time or distance of anything in it. */
typedef struct {
    double least;
    tree_block block;
} ranked_block;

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
    hm_fbox box = fbox_around(search->query->box);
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

/* The box round all that the query can still find. */
static hm_fbox query_bounds(const hm_box_query *query) {
    if (query->kind == QUERY_NEAREST) {
        return fbox_around(aabb_grown(query->box, min_of(query->limit, 1e29)));
    }
    hm_aabb end = {vec_along(query->box.min, query->move, query->limit),
                   vec_along(query->box.max, query->move, query->limit)};
    return fbox_around(aabb_union(query->box, end));
}

/* The time or distance at which the query reaches a box. HM_FAR if it misses. */
HM_ALWAYS_INLINE double query_rank(const strip_search *search, hm_fbox box) {
    const hm_aabb *own = &search->query->box;
    hm_vec low = vec(box.min_x - own->max.x, box.min_y - own->max.y);
    hm_vec high = vec(box.max_x - own->min.x, box.max_y - own->min.y);
    /* Allows for rounding, which on a very long move can exceed the boxes' padding. */
    const double early = 1 - 1e-12;
    if (search->query->kind == QUERY_NEAREST) {
        hm_vec gap = vec(max_of(max_of(low.x, -high.x), 0), max_of(max_of(low.y, -high.y), 0));
        return vec_length(gap) * early;
    }
    low = vec(low.x * search->per_move.x, low.y * search->per_move.y);
    high = vec(high.x * search->per_move.x, high.y * search->per_move.y);
    double enter = max_of(min_of(low.x, high.x), min_of(low.y, high.y)) * early;
    double leave = min_of(max_of(low.x, high.x), max_of(low.y, high.y));
    return enter <= leave ? enter : HM_FAR;
}

/* Pushes the boxes of a block that the query can reach, the best on top, and returns how many.
 * Each `first` is the position of the box itself, not of its children. */
HM_ALWAYS_INLINE size_t stack_ranked(const strip_search *search, tree_block block, hm_fbox bounds,
                                     hm_lanes_test overlap, ranked_block *stack) {
    const hm_fbox_lanes *lanes = &search->strips->lanes;
    uint32_t start = search->strips->level_starts[block.level] + block.first;
    size_t count = 0;
    for (uint32_t bits = overlap(lanes, start, bounds); bits; bits &= bits - 1) {
        uint32_t lane = (uint32_t)lowest_bit(bits);
        double least = query_rank(search, lanes_get(lanes, start + lane));
        if (least <= search->query->limit && is_wanted(search, block.level, block.first + lane)) {
            if (block.level > 0) {
                fetch_block_below(search->strips, block.level, block.first + lane);
            }
            size_t at = count++;
            for (; at > 0 && stack[at - 1].least < least; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = (ranked_block){least, {block.level, block.first + lane}};
        }
    }
    return count;
}

HM_ALWAYS_INLINE bool search_best_first(strip_search *search, hm_lanes_test overlap) {
    const hm_strips *strips = search->strips;
    ranked_block stack[SEARCH_STACK];
    hm_fbox bounds = query_bounds(search->query);
    for (uint32_t top = 0; top < strips->top_count; top += HM_FBOX_LANES) {
        tree_block root = {strips->top_level, top};
        for (size_t count = stack_ranked(search, root, bounds, overlap, stack); count > 0;) {
            ranked_block next = stack[--count];
            if (next.least > search->query->limit) {
                continue;
            }
            if (next.block.level > 0) {
                tree_block below = {next.block.level - 1, next.block.first * HM_FBOX_LANES};
                count += stack_ranked(search, below, bounds, overlap, stack + count);
            } else {
                if (!visit_entry(search, next.block.first)) {
                    return false;
                }
                bounds = query_bounds(search->query);
            }
        }
    }
    return true;
}

HM_ALWAYS_INLINE bool search_with(strip_search *search, hm_lanes_test overlap) {
    return search->query->kind == QUERY_OVERLAP ? search_box(search, overlap)
                                                : search_best_first(search, overlap);
}

HM_LANES_TARGET static bool search_vector(strip_search *search) {
    return search_with(search, lanes_overlap_vector);
}

static double finite_reciprocal(double value) {
    return fabs(value) > 1e-100 ? 1 / value : 1e100;
}

bool hm_strips_query(const hm_strips *strips, const hm_box_query *query, uint32_t layers,
                     const uint32_t *layers_by_proxy, hm_proxy_visitor visit, void *context) {
    bool filtered = strips->layers & ~layers;
    strip_search search = {strips, query, visit, context, layers, filtered ? layers_by_proxy : NULL,
                           {0, 0}};
    if (query->kind == QUERY_SWEEP) {
        search.per_move = vec(finite_reciprocal(query->move.x), finite_reciprocal(query->move.y));
    }
    return simd_on() ? search_vector(&search) : search_with(&search, lanes_overlap_plain);
}
