/* hm_overlaps_batch. What single calls lose to mispredicted branches, a batch saves by working in
 * passes over a block of pairs: each compares one lot of rows for every pair that is still open. */
#include "query/lined_up.h"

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
#define NOT_WHOLE INT32_MIN

typedef struct {
    int32_t x, y; /* x is NOT_WHOLE for any pair but two masks at a whole offset */
} whole_offset;

/* Bit i of a set is pair i. */
typedef struct {
    uint64_t unfinished; /* has rows still to compare */
    uint64_t unsure;     /* has a row that only its pixels can settle */
} open_pairs;

typedef struct {
    pair_block *block;
    whole_offset offsets[BLOCK_PAIRS];
    open_pairs open[SCAN_WIDE + 1];
} block_scan;

HM_LANES HM_NOINLINE static void read_whole_offsets(const pair_block *block,
                                                    whole_offset *offsets) {
    const hm_pose *at_a = block->at_a.first;
    const hm_pose *at_b = block->at_b.first;
    for (size_t i = 0; i < block->count; i++, at_a += block->at_a.step, at_b += block->at_b.step) {
        const hm_shape *a = block->a[i];
        const hm_shape *b = block->b[i];
        hm_offsets at;
        if (HM_LIKELY(a && b && both_are(FORM_MASK, a, b) &&
                      read_moves(at_a, at_b, &at) == MOVED_BY_WHOLE_PIXELS)) {
            offsets[i] = (whole_offset){at.left, at.top};
        } else {
            offsets[i] = (whole_offset){NOT_WHOLE, 0};
        }
    }
}

HM_ALWAYS_INLINE scan_kind kind_of_pair(const pair_block *block, size_t i, whole_offset at) {
    return HM_UNLIKELY(at.x == NOT_WHOLE)
               ? SCAN_PIXELS
               : scan_kind_for(&block->a[i]->as.mask, &block->b[i]->as.mask, at.x, at.x);
}

HM_LANES HM_ALWAYS_INLINE bool scan_pair_lot(const pair_block *block, size_t i, whole_offset at,
                                             int32_t done, scan_kind kind, open_pairs *open) {
    span_window window =
        span_window_at(&block->a[i]->as.mask, &block->b[i]->as.mask, at.y, done, kind);
    span_scan rows = span_scan_start(at.x, at.x, kind);
    span_scan_lot(&rows, &window, kind);
    span_verdict verdict = span_scan_verdict(&rows);
    open->unsure |= (uint64_t)(verdict.may_meet != verdict.meet) << i;
    open->unfinished |= (uint64_t)span_scan_goes_on(window.rows, verdict, kind) << i;
    return verdict.meet;
}

/* The first lot of pair i, and of those after it for as long as they are of its kind.
 * Returns where it stopped. */
HM_LANES HM_ALWAYS_INLINE size_t scan_first_lots(block_scan *scan, size_t i, scan_kind kind) {
    pair_block *block = scan->block;
    open_pairs open = scan->open[kind];
    do {
        HM_PREFETCH(block->at_a.to_fetch + i);
        HM_PREFETCH(block->at_b.to_fetch + i);
        block->answers[i] = scan_pair_lot(block, i, scan->offsets[i], 0, kind, &open);
    } while (++i < block->count && kind_of_pair(block, i, scan->offsets[i]) == kind);
    scan->open[kind] = open;
    return i;
}

HM_LANES HM_ALWAYS_INLINE void finish_open_pairs(block_scan *scan, scan_kind kind) {
    pair_block *block = scan->block;
    open_pairs open = scan->open[kind];
    for (int32_t done = HM_LONG_LOT; open.unfinished; done += HM_LONG_LOT) {
        uint64_t pass = open.unfinished;
        for (open.unfinished = 0; pass; pass &= pass - 1) {
            size_t i = (size_t)lowest_bit(pass);
            block->answers[i] = scan_pair_lot(block, i, scan->offsets[i], done, kind, &open);
        }
    }
    for (; open.unsure; open.unsure &= open.unsure - 1) {
        int i = lowest_bit(open.unsure);
        block->answers[i] =
            block->answers[i] ||
            hm_upright_pixels_meet(&block->a[i]->as.mask, &block->b[i]->as.mask,
                                   one_offset(scan->offsets[i].x, scan->offsets[i].y));
    }
}

HM_LANES HM_NOINLINE static void answer_block_by_lanes(pair_block *block) {
    block_scan scan;
    scan.block = block;
    memset(scan.open, 0, sizeof scan.open);
    read_whole_offsets(block, scan.offsets);
    for (size_t i = 0; i < block->count;) {
        switch (kind_of_pair(block, i, scan.offsets[i])) {
        case SCAN_SHORT:
            i = scan_first_lots(&scan, i, SCAN_SHORT);
            break;
        case SCAN_NARROW:
            i = scan_first_lots(&scan, i, SCAN_NARROW);
            break;
        case SCAN_WIDE:
            i = scan_first_lots(&scan, i, SCAN_WIDE);
            break;
        case SCAN_PIXELS:
            answer_alone(block, i++);
            break;
        default:
            i++;
        }
    }
    finish_open_pairs(&scan, SCAN_SHORT);
    finish_open_pairs(&scan, SCAN_NARROW);
    finish_open_pairs(&scan, SCAN_WIDE);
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
