/* hm_overlaps_batch. What single calls lose to mispredicted branches, a batch saves by working in
 * passes over a block of pairs: each compares one lot of rows for every pair that is still open. */
#include "narrowphase/aligned_masks.h"

#include <string.h>

enum {
    BLOCK_PAIRS = 64 /* so that a set of them is one word */
};

/* A missing array is the identity with a step of 0. */
typedef struct {
    const hm_pose *first;
    size_t step;
    const hm_pose *to_fetch; /* into the cache: the next block's, where there is one */
} block_poses;

typedef struct {
    const hm_shape *const *a, *const *b;
    block_poses at_a, at_b;
    size_t count;
    bool answers[BLOCK_PAIRS];
} pair_block;

static void answer_alone(pair_block *block, size_t i) {
    block->answers[i] = hm_overlaps(block->a[i], block->at_a.first + i * block->at_a.step,
                                    block->b[i], block->at_b.first + i * block->at_b.step);
}

#ifdef HM_LANE_BYTES
typedef struct {
    int32_t x, y;
} whole_offset;

/* In a set, bit i is pair i. */
typedef struct {
    uint64_t sets[SCAN_PIXELS + 1]; /* by kind; the last has every pair to be answered alone */
    whole_offset offsets[BLOCK_PAIRS];
} block_plan;

HM_LANES HM_NOINLINE static void plan_block(const pair_block *block, block_plan *plan) {
    const hm_pose *at_a = block->at_a.first;
    const hm_pose *at_b = block->at_b.first;
    uint64_t narrow = 0;
    uint64_t tall = 0;
    uint64_t wide = 0;
    uint64_t alone = 0;
    uint64_t bit = 1;
    for (size_t i = 0; i < block->count;
         i++, bit *= 2, at_a += block->at_a.step, at_b += block->at_b.step) {
        const hm_shape *a = block->a[i];
        const hm_shape *b = block->b[i];
        hm_offsets at;
        if (HM_UNLIKELY(!a || !b || !both_are(FORM_MASK, a, b) ||
                        read_moves(at_a, at_b, &at) != MOVED_BY_WHOLE_PIXELS)) {
            alone |= bit;
            continue;
        }
        plan->offsets[i] = (whole_offset){at.left, at.top};
        if (HM_LIKELY(narrow_tables_serve(&a->as.mask, &b->as.mask, at.left, at.left))) {
            narrow |= bit;
            tall |= bit * both_are_tall(&a->as.mask, &b->as.mask);
            continue;
        }
        scan_kind kind = scan_kind_for(&a->as.mask, &b->as.mask, at.left, at.left);
        wide |= kind == SCAN_WIDE ? bit : 0;
        alone |= kind == SCAN_PIXELS ? bit : 0;
    }
    plan->sets[SCAN_SHORT] = narrow & ~tall;
    plan->sets[SCAN_NARROW] = tall;
    plan->sets[SCAN_WIDE] = wide;
    plan->sets[SCAN_PIXELS] = alone;
}

typedef struct {
    uint64_t unfinished; /* have rows still to compare */
    uint64_t unsure;     /* have a row that only their pixels can settle */
} open_pairs;

/* One lot of rows, after the first `done`, for each unfinished pair. */
HM_LANES HM_ALWAYS_INLINE void scan_pass(pair_block *block, const block_plan *plan, int32_t done,
                                         scan_kind kind, open_pairs *open) {
    uint64_t pass = open->unfinished;
    for (open->unfinished = 0; pass; pass &= pass - 1) {
        size_t i = (size_t)lowest_bit(pass);
        if (done == 0) {
            HM_PREFETCH(block->at_a.to_fetch + i);
            HM_PREFETCH(block->at_b.to_fetch + i);
        }
        whole_offset at = plan->offsets[i];
        span_window window =
            span_window_at(&block->a[i]->as.mask, &block->b[i]->as.mask, at.y, done, kind);
        span_scan rows = span_scan_start(at.x, at.x, kind);
        span_scan_lot(&rows, &window, kind);
        span_verdict verdict = span_scan_verdict(&rows);
        block->answers[i] = verdict.meet;
        open->unsure |= (uint64_t)(verdict.may_meet != verdict.meet) << i;
        open->unfinished |= (uint64_t)span_scan_goes_on(window.rows, verdict, kind) << i;
    }
}

/* Returns the pairs that may need their pixels compared. */
HM_LANES HM_ALWAYS_INLINE uint64_t scan_pairs_of_kind(pair_block *block, const block_plan *plan,
                                                      scan_kind kind) {
    open_pairs open = {plan->sets[kind], 0};
    scan_pass(block, plan, 0, kind, &open);
    for (int32_t done = HM_LONG_LOT; open.unfinished; done += HM_LONG_LOT) {
        scan_pass(block, plan, done, kind, &open);
    }
    return open.unsure;
}

HM_LANES HM_NOINLINE static void answer_block_by_lanes(pair_block *block) {
    block_plan plan;
    plan_block(block, &plan);
    uint64_t unsure = scan_pairs_of_kind(block, &plan, SCAN_SHORT);
    unsure |= scan_pairs_of_kind(block, &plan, SCAN_NARROW);
    unsure |= scan_pairs_of_kind(block, &plan, SCAN_WIDE);
    for (; unsure; unsure &= unsure - 1) {
        int i = lowest_bit(unsure);
        hm_offsets at = one_offset(plan.offsets[i].x, plan.offsets[i].y);
        block->answers[i] = block->answers[i] || hm_aligned_pixels_meet(&block->a[i]->as.mask,
                                                                        &block->b[i]->as.mask, at);
    }
    for (uint64_t alone = plan.sets[SCAN_PIXELS]; alone; alone &= alone - 1) {
        answer_alone(block, (size_t)lowest_bit(alone));
    }
}
#endif

static void answer_block(pair_block *block) {
#ifdef HM_LANE_BYTES
    if (simd_on()) {
        answer_block_by_lanes(block);
        return;
    }
#endif
    for (size_t i = 0; i < block->count; i++) {
        answer_alone(block, i);
    }
}

static block_poses poses_from(const hm_pose *poses, size_t first, size_t count) {
    static const hm_pose none_to_fetch[BLOCK_PAIRS];
    if (!poses) {
        return (block_poses){&identity_pose, 0, none_to_fetch};
    }
    bool block_follows = count - first >= 2 * (size_t)BLOCK_PAIRS;
    return (block_poses){poses + first, 1, poses + first + (block_follows ? BLOCK_PAIRS : 0)};
}

size_t hm_overlaps_batch(const hm_shape *const *a, const hm_pose *at_a, const hm_shape *const *b,
                         const hm_pose *at_b, size_t count, bool *results) {
    size_t hits = 0;
    for (size_t first = 0; first < count; first += BLOCK_PAIRS) {
        pair_block block = {.at_a = poses_from(at_a, first, count),
                            .at_b = poses_from(at_b, first, count),
                            .count = count - first < BLOCK_PAIRS ? count - first : BLOCK_PAIRS};
        if (a && b) {
            block.a = a + first;
            block.b = b + first;
            answer_block(&block);
        }
        uint8_t block_hits = 0;
        for (size_t i = 0; i < BLOCK_PAIRS; i++) {
            block_hits = (uint8_t)(block_hits + block.answers[i]);
        }
        hits += block_hits;
        if (results) {
            memcpy(results + first, block.answers, block.count * sizeof *results);
        }
    }
    return hits;
}
