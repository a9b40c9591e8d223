/* Sizing the strips, and dealing boxes into them. */
#include "broad/strips.h"

#include "base/alloc.h"

#include <string.h>

/* At this many boxes high, a sweep tests three or four boxes for each one that meets, whatever
 * the density, and one box in six needs a second entry. */
#define STRIP_HEIGHT_IN_BOXES 6
#define STRIP_SAMPLES 32U
/* So many of the samples at either end may be strays, far from the crowd or far larger. */
#define STRIP_STRAYS 2U

typedef struct {
    float top, per_unit;
    float first; /* 0, but as a variable it is clamped to without a branch */
    float last;  /* the number of the last strip; boxes beyond either end go in the end strips */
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

static void insert_sample(float *sorted, uint32_t count, float value) {
    for (; count > 0; count--) {
        sorted[count] = greater_float(sorted[count - 1], value);
        value = lesser_float(sorted[count - 1], value);
    }
    sorted[0] = value;
}

/* Lays strips over the bulk of a sample, and as far again on either side. */
static strip_layout choose_layout(const uint32_t *entries, uint32_t count, const hm_fbox *boxes) {
    if (count <= 3 * STRIP_SAMPLES) {
        return (strip_layout){0};
    }
    float tops[STRIP_SAMPLES];
    float heights[STRIP_SAMPLES];
    for (uint32_t i = 0; i < STRIP_SAMPLES; i++) {
        /* Steps of the golden ratio fall in with no pattern in the order of the boxes. */
        uint32_t fraction = (i + 1) * 0x9E3779B9U;
        hm_fbox box = boxes[entries[(uint64_t)fraction * count >> 32] & HM_ENTRY_ITEM];
        insert_sample(tops, i, box.min_y);
        insert_sample(heights, i, box.max_y - box.min_y);
    }
    const uint32_t kept = STRIP_SAMPLES - STRIP_STRAYS;
    double total_height = 0;
    for (uint32_t i = 0; i < kept; i++) {
        total_height += heights[i];
    }
    double bulk = (double)tops[kept - 1] - tops[STRIP_STRAYS];
    double height = STRIP_HEIGHT_IN_BOXES * total_height / kept;
    height = max_of(height, bulk * 1.5 / most_strips(count));
    double strips = min_of(floor(bulk * 3 / height) + 32, most_strips(count));
    double top = tops[STRIP_STRAYS] + (bulk - strips * height) / 2;
    return (strip_layout){.top = (float)top,
                          .per_unit = (float)(1 / height),
                          .last = (float)min_of(strips - 1, 1 << 23)};
}

/* Leaves each strip's start in the place after its own, ready to be counted up to the next
 * strip's start. Returns the number of entries. */
static HM_NOINLINE uint64_t count_strips(const strip_layout *layout, const uint32_t *entries,
                                         uint32_t count, const hm_fbox *boxes, uint32_t *starts) {
    uint32_t strip_count = (uint32_t)layout->last + 1;
    memset(starts, 0, (strip_count + 2) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        const hm_fbox *box = &boxes[entries[i] & HM_ENTRY_ITEM];
        starts[strip_at(layout, box->min_y) + 1]++;
        starts[last_strip_of(layout, box) + 2]--;
    }
    uint64_t total = 0;
    uint32_t crossing = 0;
    for (uint32_t strip = 1; strip <= strip_count; strip++) {
        crossing += starts[strip];
        starts[strip] = (uint32_t)total;
        total += crossing;
    }
    return total;
}

static HM_NOINLINE void deal_boxes(strip_layout layout, const uint32_t *entries, uint32_t count,
                                   const hm_fbox *boxes, uint32_t *next, hm_dealt_box *dealt) {
    for (uint32_t i = 0; i < count; i++) {
        hm_fbox box = boxes[entries[i] & HM_ENTRY_ITEM];
        uint32_t strip = strip_at(&layout, box.min_y);
        uint32_t last = last_strip_of(&layout, &box);
        uint32_t entry = entries[i];
        /* Without a branch: where both strips are one, the home entry overwrites the other. */
        uint32_t home_at = next[strip];
        uint32_t last_at = next[last];
        next[strip] = home_at + 1;
        next[last] = last_at + 1;
        dealt[last_at] = (hm_dealt_box){box, entry};
        dealt[home_at] = (hm_dealt_box){box, entry | HM_ENTRY_HOME};
        while (HM_UNLIKELY(++strip < last)) {
            dealt[next[strip]++] = (hm_dealt_box){box, entry};
        }
    }
}

static bool make_room_for_starts(hm_strips *strips, uint32_t count, hm_error *error) {
    if (most_strips(count) + 2 <= strips->strip_capacity) {
        return true;
    }
    size_t capacity = with_headroom(most_strips(count) + 2);
    if (!hm_resize(&strips->strip_starts, 0, capacity, sizeof(uint32_t), error)) {
        return false;
    }
    strips->strip_capacity = (uint32_t)capacity;
    return true;
}

bool hm_strips_deal(hm_strips *strips, const uint32_t *entries, uint32_t count,
                    const hm_fbox *boxes, bool sweepable, hm_scratch *scratch, hm_error *error) {
    hm_strips_clear(strips);
    if (count == 0) {
        return true;
    }
    if (!make_room_for_starts(strips, count, error)) {
        return false;
    }
    strip_layout layout = choose_layout(entries, count, boxes);
    layout.sweepable = strips->sweepable = sweepable;
    uint64_t total;
    /* Tall boxes that the sample missed must not multiply the entries. */
    while ((total = count_strips(&layout, entries, count, boxes, strips->strip_starts)) >
           count + count / 2) {
        layout.per_unit /= 2;
        layout.last = (float)floor(layout.last / 2.0);
    }
    if (!hm_strips_make_room(strips, (uint32_t)total, error) ||
        !hm_scratch_fit(scratch, (size_t)total, sizeof(hm_dealt_box), error)) {
        return false;
    }
    deal_boxes(layout, entries, count, boxes, strips->strip_starts + 1, scratch->bytes);
    strips->count = (uint32_t)total;
    strips->strip_count = (uint32_t)layout.last + 1;
    return true;
}

uint32_t hm_strip_holding(const hm_strips *strips, uint32_t at) {
    uint32_t low = 0;
    for (uint32_t high = strips->strip_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (strips->strip_starts[middle] <= at) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

bool hm_strips_make_room(hm_strips *strips, uint32_t count, hm_error *error) {
    if (count > strips->capacity) {
        size_t capacity = with_headroom(count);
        size_t padded = capacity + (size_t)3 * HM_LANES;
        size_t lane = padded + padded / (HM_LANES - 1) + (size_t)HM_TREE_LEVELS * HM_LANES;
        float *edges = hm_alloc_array(lane, 4 * sizeof *edges, error);
        if (!edges || !hm_resize(&strips->entries, 0, padded, sizeof(uint32_t), error)) {
            hm_free(edges);
            return false;
        }
        hm_free(strips->lanes.min_x);
        strips->lanes = (hm_lanes){edges, edges + lane, edges + 2 * lane, edges + 3 * lane};
        strips->capacity = (uint32_t)capacity;
    }
    hm_strips_clear(strips);
    return true;
}

void hm_strips_clear(hm_strips *strips) {
    strips->count = strips->strip_count = strips->top_level = strips->top_count = strips->wear = 0;
}

void hm_strips_free(hm_strips *strips) {
    hm_free(strips->lanes.min_x);
    hm_free(strips->entries);
    hm_free(strips->strip_starts);
}
