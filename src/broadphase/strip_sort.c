/* A bucket sort, finished by insertion sort. */
#include "broadphase/strip_sort.h"

#include "base/radix_sort.h"

#include <string.h>

#define SORT_BUCKETS 4096U
/* A bucket with more entries than this is bucket-sorted again. */
#define SORT_CROWDED 16U

typedef struct {
    float start, per_unit;
} bucket_scale;

static uint32_t bucket_at(bucket_scale scale, float x) {
    return (uint32_t)(int32_t)((x - scale.start) * scale.per_unit);
}

static void put_binned(const hm_strips *strips, uint32_t at, const hm_binned_box *binned) {
    lanes_set(&strips->lanes, at, binned->box);
    strips->entries[at] = binned->entry;
}

static hm_binned_box get_binned(const hm_strips *strips, uint32_t at) {
    return (hm_binned_box){lanes_get(&strips->lanes, at), strips->entries[at]};
}

static bucket_scale scale_over(const hm_binned_box *binned, uint32_t from, uint32_t to,
                               uint32_t buckets, bool leftward) {
    float least = binned[from].box.min_x;
    float most = least;
    for (uint32_t i = from + 1; i < to; i++) {
        least = lesser_float(least, binned[i].box.min_x);
        most = greater_float(most, binned[i].box.min_x);
    }
    /* No two edges made by fbox_around differ by so little that this overflows. */
    float per_unit = most > least ? (float)(buckets - 1) / (most - least) : 0;
    return leftward ? (bucket_scale){most, -per_unit} : (bucket_scale){least, per_unit};
}

/* Returns whether any bucket is crowded. Not inlined, so that the recursion does not stack its
 * array of counts. */
static HM_NOINLINE bool fill_buckets(const hm_strips *strips, const hm_binned_box *binned,
                                     uint32_t from, uint32_t to, bucket_scale scale,
                                     uint32_t buckets) {
    uint32_t next[SORT_BUCKETS];
    memset(next, 0, buckets * sizeof *next);
    for (uint32_t i = from; i < to; i++) {
        next[bucket_at(scale, binned[i].box.min_x)]++;
    }
    uint32_t sizes = counts_to_starts(next, buckets, from);
    const hm_strips target = *strips;
    uint32_t i = from;
    for (; i + 1 < to; i += 2) {
        uint32_t first_at = next[bucket_at(scale, binned[i].box.min_x)]++;
        uint32_t second_at = next[bucket_at(scale, binned[i + 1].box.min_x)]++;
        put_binned(&target, first_at, &binned[i]);
        put_binned(&target, second_at, &binned[i + 1]);
    }
    if (i < to) {
        put_binned(&target, next[bucket_at(scale, binned[i].box.min_x)], &binned[i]);
    }
    return sizes >= SORT_CROWDED;
}

/* Moves entries from `binned` to the lanes, each to within a few places of where it belongs. */
static void sort_roughly(const hm_strips *strips, hm_binned_box *binned, uint32_t from, uint32_t to,
                         bool leftward) {
    /* An index that is only queried needs no order within a block of eight. */
    uint32_t wanted = ((to - from) / (strips->sweepable ? 2 : 8)) * 4;
    uint32_t buckets = wanted < SORT_BUCKETS ? wanted : SORT_BUCKETS;
    bucket_scale scale = scale_over(binned, from, to, buckets, leftward);
    if (!fill_buckets(strips, binned, from, to, scale, buckets) || scale.per_unit == 0) {
        return;
    }
    const float *lefts = strips->lanes.min_x;
    for (uint32_t start = from; start + SORT_CROWDED < to;) {
        uint32_t bucket = bucket_at(scale, lefts[start]);
        if (bucket_at(scale, lefts[start + SORT_CROWDED]) != bucket) {
            start++;
            continue;
        }
        uint32_t end = start;
        for (; end < to && bucket_at(scale, lefts[end]) == bucket; end++) {
            binned[end] = get_binned(strips, end);
        }
        sort_roughly(strips, binned, start, end, leftward);
        start = end;
    }
}

static void sort_finely(const hm_strips *strips, uint32_t from, uint32_t to) {
    const float *lefts = strips->lanes.min_x;
    for (uint32_t i = from + 1; i < to; i++) {
        if (lefts[i] < lefts[i - 1]) {
            hm_binned_box moving = get_binned(strips, i);
            uint32_t at = i;
            do {
                hm_binned_box passed = get_binned(strips, at - 1);
                put_binned(strips, at--, &passed);
            } while (at > from && moving.box.min_x < lefts[at - 1]);
            put_binned(strips, at, &moving);
        }
    }
}

void hm_strips_sort(const hm_strips *strips, hm_binned_box *binned, uint32_t from, uint32_t to) {
    const uint32_t *start = &strips->strip_starts[hm_strip_holding(strips, from)];
    for (start += *start < from; *start < to; start++) {
        if (start[1] - start[0] > HM_FBOX_LANES + 1) {
            /* Where no sweep needs them rightward, strips alternate. A node that spans the end of
             * one and the start of the next is then small, and not as wide as the world. */
            bool leftward = !strips->sweepable && (start - strips->strip_starts) % 2;
            sort_roughly(strips, binned, start[0], start[1], leftward);
            if (strips->sweepable) {
                sort_finely(strips, start[0], start[1]);
            }
            continue;
        }
        /* The sweep tests each entry against the next eight, so this strip needs no order. */
        for (uint32_t i = start[0]; i < start[1]; i++) {
            put_binned(strips, i, &binned[i]);
        }
    }
}
