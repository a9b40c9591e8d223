/* Within one index, pairs are found by sweep and prune along each strip. Between two, the entries
 * of one descend the tree of the other. */
#include "broadphase/strip_pairs.h"

typedef struct {
    hm_entry_pair pairs[HM_PAIR_BATCH];
    size_t count;
    hm_entry_pair_callback callback;
    void *context;
} pair_batch;

HM_ALWAYS_INLINE hm_entry_pair entry_pair(uint32_t entry_a, hm_fbox a, uint32_t entry_b,
                                          hm_fbox b) {
    uint32_t shallow = !fbox_overlap_is_sure(a, b);
    return (hm_entry_pair){entry_a & ~(shallow * HM_ENTRY_FILLS_BOX), entry_b};
}

static bool flush_pairs(pair_batch *batch) {
    size_t count = batch->count;
    batch->count = 0;
    return batch->callback(batch->context, batch->pairs, count);
}

HM_ALWAYS_INLINE bool flush_if_full(pair_batch *batch, size_t wanted) {
    return batch->count + wanted <= HM_PAIR_BATCH || flush_pairs(batch);
}

/* ---- Within one index ---- */

/* Returns 1 if the pair counts. Two boxes may share several strips, but only the topmost of those
 * has a primary entry of either. */
HM_ALWAYS_INLINE size_t write_pair(const hm_strips *strips, uint32_t i, uint32_t j,
                                   hm_entry_pair *pair) {
    uint32_t a = strips->entries[i];
    uint32_t b = strips->entries[j];
    *pair = entry_pair(a, lanes_get(&strips->lanes, i), b, lanes_get(&strips->lanes, j));
    return (a | b) / HM_ENTRY_PRIMARY;
}

/* The lanes from `at` that come before `end`. */
static uint32_t lanes_before(uint32_t at, uint32_t end) {
    return (1U << max_int(min_int((int32_t)end - (int32_t)at, HM_FBOX_LANES), 0)) - 1;
}

/* Goes on with an entry that extends past the eight after it. */
HM_ALWAYS_INLINE bool sweep_rest(const hm_strips *strips, uint32_t i, uint32_t end,
                                 hm_lanes_test overlap, pair_batch *batch) {
    hm_fbox box = lanes_get(&strips->lanes, i);
    for (uint32_t at = i + 1 + HM_FBOX_LANES; at < end && strips->lanes.min_x[at] <= box.max_x;
         at += HM_FBOX_LANES) {
        if (!flush_if_full(batch, HM_FBOX_LANES)) {
            return false;
        }
        uint32_t bits = overlap(&strips->lanes, at, box) & lanes_before(at, end);
        for (; bits; bits &= bits - 1) {
            uint32_t j = at + (uint32_t)lowest_bit(bits);
            batch->count += write_pair(strips, i, j, &batch->pairs[batch->count]);
        }
    }
    return true;
}

/* Tests up to eight entries, each against the eight after it. Gathering all the answers in one
 * word costs one mispredicted branch where a loop for each entry would cost several. */
HM_ALWAYS_INLINE bool sweep_block(const hm_strips *strips, uint32_t first, uint32_t stop,
                                  uint32_t end, hm_lanes_test overlap, pair_batch *batch) {
    uint64_t bits = 0;
    uint32_t unfinished = 0;
    for (uint32_t row = 0; row < HM_FBOX_LANES; row++) {
        uint32_t i = first + row;
        hm_fbox box = lanes_get(&strips->lanes, i);
        bits |= (uint64_t)overlap(&strips->lanes, i + 1, box) << row * HM_FBOX_LANES;
        unfinished |= (uint32_t)(strips->lanes.min_x[i + 1 + HM_FBOX_LANES] <= box.max_x) << row;
    }
    if (first + 2 * HM_FBOX_LANES > stop) {
        uint64_t wanted = 0;
        for (uint32_t row = 0; row < HM_FBOX_LANES && first + row < stop; row++) {
            wanted |= (uint64_t)lanes_before(first + row + 1, end) << row * HM_FBOX_LANES;
        }
        bits &= wanted;
        unfinished &= lanes_before(first, stop) & lanes_before(first + 1 + HM_FBOX_LANES, end);
    }
    size_t count = batch->count;
    for (; bits; bits &= bits - 1) {
        uint32_t bit = (uint32_t)lowest_bit(bits);
        uint32_t i = first + bit / HM_FBOX_LANES;
        count += write_pair(strips, i, i + 1 + bit % HM_FBOX_LANES, &batch->pairs[count]);
    }
    batch->count = count;
    for (; unfinished; unfinished &= unfinished - 1) {
        if (!sweep_rest(strips, first + (uint32_t)lowest_bit(unfinished), end, overlap, batch)) {
            return false;
        }
    }
    return true;
}

HM_ALWAYS_INLINE bool sweep_entries(const hm_strips *strips, uint32_t from, uint32_t to,
                                    hm_lanes_test overlap, pair_batch *batch) {
    for (uint32_t strip = hm_strip_holding(strips, from); from < to; strip++) {
        uint32_t end = strips->strip_starts[strip + 1];
        uint32_t stop = end < to ? end : to;
        for (; from < stop; from += HM_FBOX_LANES) {
            if (!flush_if_full(batch, (size_t)HM_FBOX_LANES * HM_FBOX_LANES) ||
                !sweep_block(strips, from, stop, end, overlap, batch)) {
                return false;
            }
        }
        from = stop;
    }
    return true;
}

HM_LANES_TARGET static bool sweep_vector(const hm_strips *strips, uint32_t from, uint32_t to,
                                         pair_batch *batch) {
    return sweep_entries(strips, from, to, lanes_overlap_vector, batch);
}

static bool sweep_plain(const hm_strips *strips, uint32_t from, uint32_t to, pair_batch *batch) {
    return sweep_entries(strips, from, to, lanes_overlap_plain, batch);
}

/* ---- Between two indexes ---- */

/* Many entries descend together, a level at a time, so that their cache misses overlap and their
 * results can be gathered in one word. */
#define DESCENT_BATCH 192U

typedef struct {
    uint32_t at;    /* one of our entries */
    uint32_t first; /* the eight boxes of the other tree that it is to be tested against */
} descent_step;

typedef struct tree_descent tree_descent;

struct tree_descent {
    const hm_strips *strips, *other;
    uint64_t (*test)(const tree_descent *descent, uint32_t level, const descent_step *steps,
                     uint32_t count);
    pair_batch *batch;
};

HM_ALWAYS_INLINE uint64_t test_steps(const tree_descent *descent, uint32_t level,
                                     const descent_step *steps, uint32_t count,
                                     hm_lanes_test overlap) {
    uint32_t start = descent->other->level_starts[level];
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        hm_fbox box = lanes_get(&descent->strips->lanes, steps[i].at);
        bits |= (uint64_t)overlap(&descent->other->lanes, start + steps[i].first, box)
                << i * HM_FBOX_LANES;
    }
    return bits;
}

HM_LANES_TARGET static uint64_t test_steps_vector(const tree_descent *descent, uint32_t level,
                                                  const descent_step *steps, uint32_t count) {
    return test_steps(descent, level, steps, count, lanes_overlap_vector);
}

static uint64_t test_steps_plain(const tree_descent *descent, uint32_t level,
                                 const descent_step *steps, uint32_t count) {
    return test_steps(descent, level, steps, count, lanes_overlap_plain);
}

static void write_leaf_pairs(const tree_descent *descent, const descent_step *steps,
                             uint64_t bits) {
    const hm_strips *own = descent->strips;
    const hm_strips *other = descent->other;
    hm_entry_pair *next = descent->batch->pairs + descent->batch->count;
    for (; bits; bits &= bits - 1) {
        uint32_t bit = (uint32_t)lowest_bit(bits);
        uint32_t i = steps[bit / HM_FBOX_LANES].at;
        uint32_t j = steps[bit / HM_FBOX_LANES].first + bit % HM_FBOX_LANES;
        uint32_t entry = other->entries[j];
        *next = entry_pair(own->entries[i], lanes_get(&own->lanes, i), entry,
                           lanes_get(&other->lanes, j));
        next += entry / HM_ENTRY_PRIMARY;
    }
    descent->batch->count = (size_t)(next - descent->batch->pairs);
}

static bool descend(const tree_descent *descent, uint32_t level, const descent_step *steps,
                    uint32_t count) {
    descent_step below[DESCENT_BATCH];
    uint32_t waiting = 0;
    for (uint32_t done = 0; done < count; done += HM_FBOX_LANES) {
        const descent_step *eight = steps + done;
        uint64_t bits = descent->test(descent, level, eight,
                                      count - done < HM_FBOX_LANES ? count - done : HM_FBOX_LANES);
        if (level == 0) {
            if (!flush_if_full(descent->batch, (size_t)HM_FBOX_LANES * HM_FBOX_LANES)) {
                return false;
            }
            write_leaf_pairs(descent, eight, bits);
            continue;
        }
        for (; bits; bits &= bits - 1) {
            uint32_t bit = (uint32_t)lowest_bit(bits);
            descent_step step = eight[bit / HM_FBOX_LANES];
            below[waiting++] =
                (descent_step){step.at, (step.first + bit % HM_FBOX_LANES) * HM_FBOX_LANES};
        }
        if (waiting > DESCENT_BATCH - HM_FBOX_LANES * HM_FBOX_LANES ||
            done + HM_FBOX_LANES >= count) {
            if (!descend(descent, level - 1, below, waiting)) {
                return false;
            }
            waiting = 0;
        }
    }
    return true;
}

static bool descend_with_entries(const hm_strips *strips, uint32_t from, uint32_t to,
                                 const hm_strips *other, pair_batch *batch) {
    tree_descent descent = {strips, other, simd_on() ? test_steps_vector : test_steps_plain, batch};
    while (from < to) {
        descent_step steps[DESCENT_BATCH];
        uint32_t count = 0;
        for (; from < to && count < DESCENT_BATCH; from++) {
            steps[count] = (descent_step){from, 0};
            count += strips->entries[from] & HM_ENTRY_PRIMARY ? 1 : 0;
        }
        if (!descend(&descent, other->top_level, steps, count)) {
            return false;
        }
    }
    return true;
}

void hm_strips_find_pairs(const hm_strips *strips, uint32_t from, uint32_t to,
                          const hm_strips *other, hm_entry_pair_callback callback, void *context) {
    pair_batch batch;
    batch.count = 0;
    batch.callback = callback;
    batch.context = context;
    if (other != strips ? descend_with_entries(strips, from, to, other, &batch)
                        : (simd_on() ? sweep_vector : sweep_plain)(strips, from, to, &batch)) {
        flush_pairs(&batch);
    }
}
