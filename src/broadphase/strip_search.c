/* Searching the strips' tree with a box, a moving box, or a distance. */
#include "broadphase/strips.h"

/* Eight boxes on one level of the tree, from its `first`. */
typedef struct {
    uint32_t level, first;
} tree_block;

#define SEARCH_STACK (HM_TREE_LEVELS * HM_FBOX_LANES)

typedef struct {
    const hm_strips *strips;
    const hm_probe *probe;
    hm_item_visitor visit;
    void *context;
    hm_vec per_move; /* 1 ÷ the probe's move */
} strip_search;

/* A block, and the least time or distance of anything in it. */
typedef struct {
    double least;
    tree_block block;
} ranked_block;

static inline bool visit_place(const strip_search *search, uint32_t at) {
    return search->visit(search->context, search->strips->entries[at] & HM_ENTRY_ITEM);
}

/* In a large world most of a search is waiting for memory, so it asks early for all it will need.
 */
HM_ALWAYS_INLINE void fetch_block_below(const hm_strips *strips, uint32_t level, uint32_t at) {
    size_t first = strips->level_starts[level - 1] + (size_t)at * HM_FBOX_LANES;
    HM_PREFETCH(strips->lanes.min_x + first);
    HM_PREFETCH(strips->lanes.min_y + first);
    HM_PREFETCH(strips->lanes.max_x + first);
    HM_PREFETCH(strips->lanes.max_y + first);
    HM_PREFETCH(strips->entries + (level == 1 ? first : 0));
}

HM_ALWAYS_INLINE bool search_box(const strip_search *search, hm_lanes_test meeting) {
    const hm_strips *strips = search->strips;
    hm_fbox box = fbox_around(search->probe->box);
    tree_block waiting[SEARCH_STACK];
    for (uint32_t top = 0; top < strips->top_count; top += HM_FBOX_LANES) {
        waiting[0] = (tree_block){strips->top_level, top};
        for (size_t count = 1; count > 0;) {
            tree_block block = waiting[--count];
            uint32_t bits =
                meeting(&strips->lanes, strips->level_starts[block.level] + block.first, box);
            for (; bits; bits &= bits - 1) {
                uint32_t at = block.first + (uint32_t)lowest_bit(bits);
                if (block.level > 0) {
                    fetch_block_below(strips, block.level, at);
                    waiting[count++] = (tree_block){block.level - 1, at * HM_FBOX_LANES};
                } else if (strips->entries[at] & HM_ENTRY_HOME && !visit_place(search, at)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* The box round all that the probe can still find. */
static hm_fbox probe_reach(const hm_probe *probe) {
    if (probe->kind == PROBE_NEAR) {
        return fbox_around(aabb_grown(probe->box, min_of(probe->limit, 1e29)));
    }
    hm_aabb end = {vec_along(probe->box.min, probe->move, probe->limit),
                   vec_along(probe->box.max, probe->move, probe->limit)};
    return fbox_around(aabb_union(probe->box, end));
}

/* When, or how far away, the probe meets a box within its reach. HM_FAR if it passes by. */
HM_ALWAYS_INLINE double probe_rank(const strip_search *search, hm_fbox box) {
    const hm_aabb *own = &search->probe->box;
    hm_vec low = vec(box.min_x - own->max.x, box.min_y - own->max.y);
    hm_vec high = vec(box.max_x - own->min.x, box.max_y - own->min.y);
    /* Allows for rounding, which on a very long move can exceed the boxes' padding. */
    const double early = 1 - 1e-12;
    if (search->probe->kind == PROBE_NEAR) {
        hm_vec gap = vec(max_of(max_of(low.x, -high.x), 0), max_of(max_of(low.y, -high.y), 0));
        return vec_length(gap) * early;
    }
    low = vec(low.x * search->per_move.x, low.y * search->per_move.y);
    high = vec(high.x * search->per_move.x, high.y * search->per_move.y);
    double enter = max_of(min_of(low.x, high.x), min_of(low.y, high.y)) * early;
    double leave = min_of(max_of(low.x, high.x), max_of(low.y, high.y));
    return enter <= leave ? enter : HM_FAR;
}

/* Stacks the boxes of a block that the probe can reach, the best on top. Each is stacked as the
 * place of a box, not of the block below it. Returns how many. */
HM_ALWAYS_INLINE size_t stack_ranked(const strip_search *search, tree_block block, hm_fbox reach,
                                     hm_lanes_test meeting, ranked_block *stack) {
    const hm_fbox_lanes *lanes = &search->strips->lanes;
    uint32_t start = search->strips->level_starts[block.level] + block.first;
    size_t count = 0;
    for (uint32_t bits = meeting(lanes, start, reach); bits; bits &= bits - 1) {
        uint32_t lane = (uint32_t)lowest_bit(bits);
        double least = probe_rank(search, lanes_get(lanes, start + lane));
        if (least <= search->probe->limit) {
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

HM_ALWAYS_INLINE bool search_best_first(strip_search *search, hm_lanes_test meeting) {
    const hm_strips *strips = search->strips;
    ranked_block stack[SEARCH_STACK];
    hm_fbox reach = probe_reach(search->probe);
    for (uint32_t top = 0; top < strips->top_count; top += HM_FBOX_LANES) {
        tree_block root = {strips->top_level, top};
        for (size_t count = stack_ranked(search, root, reach, meeting, stack); count > 0;) {
            ranked_block next = stack[--count];
            if (next.least > search->probe->limit) {
                continue;
            }
            if (next.block.level > 0) {
                tree_block below = {next.block.level - 1, next.block.first * HM_FBOX_LANES};
                count += stack_ranked(search, below, reach, meeting, stack + count);
            } else if (strips->entries[next.block.first] & HM_ENTRY_HOME) {
                if (!visit_place(search, next.block.first)) {
                    return false;
                }
                reach = probe_reach(search->probe);
            }
        }
    }
    return true;
}

HM_ALWAYS_INLINE bool search_with(strip_search *search, hm_lanes_test meeting) {
    return search->probe->kind == PROBE_BOX ? search_box(search, meeting)
                                            : search_best_first(search, meeting);
}

HM_LANES_TARGET static bool search_by_vector(strip_search *search) {
    return search_with(search, lanes_meeting_vector);
}

static double finite_reciprocal(double value) {
    return fabs(value) > 1e-100 ? 1 / value : 1e100;
}

bool hm_strips_search(const hm_strips *strips, const hm_probe *probe, hm_item_visitor visit,
                      void *context) {
    if (strips->count == 0) {
        return true;
    }
    strip_search search = {strips, probe, visit, context, {0, 0}};
    if (probe->kind == PROBE_SWEEP) {
        search.per_move = vec(finite_reciprocal(probe->move.x), finite_reciprocal(probe->move.y));
    }
    return simd_on() ? search_by_vector(&search) : search_with(&search, lanes_meeting_plain);
}
