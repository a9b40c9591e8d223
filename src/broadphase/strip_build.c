/* Building the index: choose the height of the strips, bin the boxes by counting sort, sort each
 * strip, and bound the entries with a tree. */
#include "broadphase/strip_build.h"

#include "broadphase/strip_sort.h"
#include "broadphase/strip_tree.h"

#include <string.h>

/* With strips this many boxes high, a sweep tests three or four boxes for each overlap, whatever
 * the density, and one box in six needs a second entry. */
#define STRIP_HEIGHT_IN_BOXES 6
#define STRIP_SAMPLES 32U
/* This many samples at each end are left out, as they may be far away or very large. */
#define STRIP_OUTLIERS 2U
/* Fewer entries than this are not worth waking a thread for. */
#define BUILD_CHUNK 8192U
#define MOST_CHUNKS 8
/* The hardware cannot prefetch so many output streams, so each is prefetched this far ahead. */
#define BIN_PREFETCH 4U

typedef struct {
    float top, per_unit;
    float first; /* 0, but as a variable it is clamped to without a branch */
    float last;  /* the number of the last strip; boxes beyond either end go in the end strips */
    float box_height; /* the mean of the sample */
    bool sweepable;
} strip_layout;

static uint32_t strip_at(const strip_layout *layout, float y) {
    float strip = (y - layout->top) * layout->per_unit;
    return (uint32_t)(int32_t)lesser_float(greater_float(strip, layout->first), layout->last);
}

static uint32_t last_strip_of(const strip_layout *layout, const hm_fbox *box) {
    return strip_at(layout, layout->sweepable ? box->max_y : box->min_y);
}

static uint32_t most_strips(uint32_t count) {
    return count / 8 + 1;
}

static uint32_t most_entries(uint32_t count) {
    return count + count / 2;
}

static void insert_sample(float *sorted, uint32_t count, float value) {
    for (; count > 0; count--) {
        sorted[count] = greater_float(sorted[count - 1], value);
        value = lesser_float(sorted[count - 1], value);
    }
    sorted[0] = value;
}

/* Covers the height of a sample of the boxes with strips, and as much again above and below. */
static strip_layout choose_layout(const uint32_t *entries, uint32_t count, const hm_fbox *boxes) {
    if (count <= 3 * STRIP_SAMPLES) {
        return (strip_layout){0};
    }
    float tops[STRIP_SAMPLES];
    float heights[STRIP_SAMPLES];
    for (uint32_t i = 0; i < STRIP_SAMPLES; i++) {
        /* Golden-ratio steps avoid aliasing with any pattern in the order of the boxes. */
        uint32_t fraction = (i + 1) * 0x9E3779B9U;
        hm_fbox box = boxes[entries[(uint64_t)fraction * count >> 32] & HM_ENTRY_PROXY];
        insert_sample(tops, i, box.min_y);
        insert_sample(heights, i, box.max_y - box.min_y);
    }
    const uint32_t kept = STRIP_SAMPLES - STRIP_OUTLIERS;
    double total_height = 0;
    for (uint32_t i = 0; i < kept; i++) {
        total_height += heights[i];
    }
    double bulk = (double)tops[kept - 1] - tops[STRIP_OUTLIERS];
    double height = STRIP_HEIGHT_IN_BOXES * total_height / kept;
    height = max_of(height, bulk * 1.5 / most_strips(count));
    double strips = min_of(floor(bulk * 3 / height) + 32, most_strips(count));
    double top = tops[STRIP_OUTLIERS] + (bulk - strips * height) / 2;
    return (strip_layout){.top = (float)top,
                          .per_unit = (float)(1 / height),
                          .box_height = (float)(total_height / kept),
                          .last = (float)min_of(strips - 1, 1 << 23)};
}

/* The input is split into chunks, which threads count and bin in parallel. */
typedef struct {
    hm_strips *strips;
    hm_strips_input input;
    strip_layout layout;
    uint32_t chunks;
    hm_binned_box *binned;
} strip_build;

/* A chunk has a count for each strip, then a cache line of padding against false sharing. */
static size_t counts_length(uint32_t strip_count) {
    return (size_t)strip_count + 16;
}

static uint32_t *counts_of(const strip_build *build, uint32_t chunk) {
    return build->strips->strip_starts + (chunk + 1) * counts_length(build->strips->strip_count);
}

static const uint32_t *start_of_chunk(const strip_build *build, uint32_t chunk) {
    return build->input.entries + (uint64_t)build->input.count * chunk / build->chunks;
}

/* Counts as a difference array: how many more boxes cross each strip than the one above it. */
static void count_chunks(void *context, uint32_t from, uint32_t to) {
    const strip_build *build = context;
    const strip_layout layout = build->layout;
    const hm_fbox *boxes = build->input.boxes;
    for (uint32_t chunk = from; chunk < to; chunk++) {
        uint32_t *counts = counts_of(build, chunk);
        memset(counts, 0, (build->strips->strip_count + 1) * sizeof *counts);
        const uint32_t *end = start_of_chunk(build, chunk + 1);
        for (const uint32_t *entry = start_of_chunk(build, chunk); entry < end; entry++) {
            const hm_fbox *box = &boxes[*entry & HM_ENTRY_PROXY];
            counts[strip_at(&layout, box->min_y)]++;
            counts[last_strip_of(&layout, box) + 1]--;
        }
    }
}

/* Turns each count into the offset of that chunk's entries in that strip. Returns the total. */
static uint64_t counts_to_offsets(const strip_build *build) {
    uint32_t crossing[MOST_CHUNKS] = {0};
    uint64_t total = 0;
    for (uint32_t strip = 0; strip < build->strips->strip_count; strip++) {
        build->strips->strip_starts[strip] = (uint32_t)total;
        for (uint32_t chunk = 0; chunk < build->chunks; chunk++) {
            uint32_t *count = &counts_of(build, chunk)[strip];
            crossing[chunk] += *count;
            *count = (uint32_t)total;
            total += crossing[chunk];
        }
    }
    build->strips->strip_starts[build->strips->strip_count] = (uint32_t)total;
    return total;
}

HM_ALWAYS_INLINE void bin_box(const strip_layout *layout, hm_fbox box, uint32_t entry,
                              uint32_t *next, hm_binned_box *binned) {
    uint32_t strip = strip_at(layout, box.min_y);
    uint32_t last = last_strip_of(layout, &box);
    uint32_t primary_at = next[strip];
    uint32_t last_at = next[last];
    next[strip] = primary_at + 1;
    next[last] = last_at + 1;
    HM_PREFETCH(&binned[primary_at + BIN_PREFETCH]);
    /* Branch-free: for a box within one strip, the primary entry overwrites the other. */
    binned[last_at] = (hm_binned_box){box, entry};
    binned[primary_at] = (hm_binned_box){box, entry | HM_ENTRY_PRIMARY};
    while (HM_UNLIKELY(++strip < last)) {
        binned[next[strip]++] = (hm_binned_box){box, entry};
    }
}

static void bin_chunks(void *context, uint32_t from, uint32_t to) {
    const strip_build build = *(const strip_build *)context;
    for (uint32_t chunk = from; chunk < to; chunk++) {
        uint32_t *next = counts_of(&build, chunk);
        const uint32_t *end = start_of_chunk(&build, chunk + 1);
        for (const uint32_t *entry = start_of_chunk(&build, chunk); entry < end; entry++) {
            bin_box(&build.layout, build.input.boxes[*entry & HM_ENTRY_PROXY], *entry, next,
                    build.binned);
        }
    }
}

static void sort_some_strips(void *context, uint32_t from, uint32_t to) {
    const strip_build *build = context;
    hm_strips_sort(build->strips, build->binned, from, to);
}

static uint32_t chunks_for(uint32_t count, uint32_t threads) {
    return (uint32_t)min_int(min_int((int32_t)threads, MOST_CHUNKS),
                             (int32_t)(count / BUILD_CHUNK + 1));
}

static bool reserve_counts(hm_strips *strips, uint32_t count, uint32_t chunks, hm_error *error) {
    size_t needed = (chunks + 1) * counts_length(most_strips(count));
    if (needed <= strips->strip_capacity) {
        return true;
    }
    if (!hm_resize(&strips->strip_starts, 0, with_headroom(needed), sizeof(uint32_t), error)) {
        return false;
    }
    strips->strip_capacity = (uint32_t)with_headroom(needed);
    return true;
}

/* Returns the number of entries. Tall boxes that the sample missed could multiply it, so the
 * strips are doubled in height until it is within bounds. */
static uint32_t plan_strips(strip_build *build, hm_thread_pool *pool) {
    uint32_t count = build->input.count;
    build->layout = choose_layout(build->input.entries, count, build->input.boxes);
    build->layout.sweepable = build->input.sweepable;
    for (;;) {
        build->strips->strip_count = (uint32_t)build->layout.last + 1;
        hm_pool_run(pool, count_chunks, build, build->chunks, 1);
        uint64_t total = counts_to_offsets(build);
        if (total <= most_entries(count)) {
            return (uint32_t)total;
        }
        build->layout.per_unit /= 2;
        build->layout.last = (float)floor(build->layout.last / 2.0);
    }
}

bool hm_strips_build(hm_strips *strips, hm_strips_input input, hm_scratch *scratch,
                     hm_thread_pool *pool, hm_error *error) {
    hm_strips_clear(strips);
    if (input.count == 0) {
        return true;
    }
    strip_build build = {
        .strips = strips, .input = input, .chunks = chunks_for(input.count, hm_pool_threads(pool))};
    if (!reserve_counts(strips, input.count, build.chunks, error)) {
        return false;
    }
    uint32_t total = plan_strips(&build, pool);
    if (!hm_strips_reserve_entries(strips, total, error) ||
        !hm_scratch_reserve(scratch, total + BIN_PREFETCH, sizeof(hm_binned_box), error)) {
        return false;
    }
    strips->count = total;
    strips->typical_height = build.layout.box_height;
    strips->sweepable = input.sweepable;
    build.binned = scratch->bytes;
    hm_pool_run(pool, bin_chunks, &build, build.chunks, 1);
    hm_pool_run(pool, sort_some_strips, &build, total, BUILD_CHUNK);
    hm_strips_build_tree(strips, input.layers, input.layers_by_proxy);
    return true;
}
