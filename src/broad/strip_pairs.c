/* Finding the boxes that meet: within one index by sweeping, and between two by the tree. */
#include "broad/strip_walk.h"

typedef struct {
    hm_meeting meetings[HM_MEETING_BATCH];
    size_t count;
    hm_meetings_taker take;
    void *context;
} meeting_batch;

static bool hand_over(meeting_batch *batch) {
    size_t count = batch->count;
    batch->count = 0;
    return batch->take(batch->context, batch->meetings, count);
}

HM_ALWAYS_INLINE bool keep_room(meeting_batch *batch, size_t wanted) {
    return batch->count + wanted <= HM_MEETING_BATCH || hand_over(batch);
}

/* By more than the padding and rounding of both edges, and the band where touching is unsure. */
HM_ALWAYS_INLINE bool well_past(float high, float low) {
    return high - low > fabsf(high) * (float)(8 * HM_FBOX_ROUNDING) + (float)(10 * HM_FBOX_MARGIN);
}

HM_ALWAYS_INLINE hm_meeting meeting_of(uint32_t entry_a, hm_fbox a, uint32_t entry_b, hm_fbox b) {
    uint32_t deep = (uint32_t)well_past(a.max_x, b.min_x) & well_past(b.max_x, a.min_x) &
                    well_past(a.max_y, b.min_y) & well_past(b.max_y, a.min_y);
    return (hm_meeting){entry_a & ~((deep ^ 1) * HM_ENTRY_SOLID), entry_b};
}

/* Two boxes may share several strips. Only the topmost of those is home to either. */
HM_ALWAYS_INLINE size_t note_in_strip(const hm_strips *strips, uint32_t i, uint32_t j,
                                      hm_meeting *meeting) {
    uint32_t a = strips->entries[i];
    uint32_t b = strips->entries[j];
    *meeting = meeting_of(a, lanes_get(&strips->lanes, i), b, lanes_get(&strips->lanes, j));
    return (a | b) / HM_ENTRY_HOME;
}

/* The lanes from `at` that come before `end`. */
static uint32_t lanes_before(uint32_t at, uint32_t end) {
    return (1U << max_int(min_int((int32_t)end - (int32_t)at, HM_LANES), 0)) - 1;
}

/* Carries on for an entry that reaches past the eight after it. */
HM_ALWAYS_INLINE bool sweep_onward(const hm_strips *strips, uint32_t i, uint32_t end,
                                   hm_lanes_test meeting, meeting_batch *batch) {
    hm_fbox box = lanes_get(&strips->lanes, i);
    for (uint32_t at = i + 1 + HM_LANES; at < end && strips->lanes.min_x[at] <= box.max_x;
         at += HM_LANES) {
        if (!keep_room(batch, HM_LANES)) {
            return false;
        }
        uint32_t bits = meeting(&strips->lanes, at, box) & lanes_before(at, end);
        for (; bits; bits &= bits - 1) {
            uint32_t j = at + (uint32_t)lowest_bit(bits);
            batch->count += note_in_strip(strips, i, j, &batch->meetings[batch->count]);
        }
    }
    return true;
}

/* Tests up to eight entries, each against the eight after it. Gathering all the answers in one
 * word costs one mispredicted branch where a loop for each entry would cost several. */
HM_ALWAYS_INLINE bool sweep_block(const hm_strips *strips, uint32_t first, uint32_t stop,
                                  uint32_t end, hm_lanes_test meeting, meeting_batch *batch) {
    uint64_t bits = 0;
    uint32_t unfinished = 0;
    for (uint32_t row = 0; row < HM_LANES; row++) {
        uint32_t i = first + row;
        hm_fbox box = lanes_get(&strips->lanes, i);
        bits |= (uint64_t)meeting(&strips->lanes, i + 1, box) << row * HM_LANES;
        unfinished |= (uint32_t)(strips->lanes.min_x[i + 1 + HM_LANES] <= box.max_x) << row;
    }
    if (first + 2 * HM_LANES > stop) {
        uint64_t wanted = 0;
        for (uint32_t row = 0; row < HM_LANES && first + row < stop; row++) {
            wanted |= (uint64_t)lanes_before(first + row + 1, end) << row * HM_LANES;
        }
        bits &= wanted;
        unfinished &= lanes_before(first, stop) & lanes_before(first + 1 + HM_LANES, end);
    }
    size_t count = batch->count;
    for (; bits; bits &= bits - 1) {
        uint32_t bit = (uint32_t)lowest_bit(bits);
        uint32_t i = first + bit / HM_LANES;
        count += note_in_strip(strips, i, i + 1 + bit % HM_LANES, &batch->meetings[count]);
    }
    batch->count = count;
    for (; unfinished; unfinished &= unfinished - 1) {
        if (!sweep_onward(strips, first + (uint32_t)lowest_bit(unfinished), end, meeting, batch)) {
            return false;
        }
    }
    return true;
}

HM_ALWAYS_INLINE bool sweep_entries(const hm_strips *strips, uint32_t from, uint32_t to,
                                    hm_lanes_test meeting, meeting_batch *batch) {
    for (uint32_t strip = hm_strip_holding(strips, from); from < to; strip++) {
        uint32_t end = strips->strip_starts[strip + 1];
        uint32_t stop = end < to ? end : to;
        for (; from < stop; from += HM_LANES) {
            if (!keep_room(batch, (size_t)HM_LANES * HM_LANES) ||
                !sweep_block(strips, from, stop, end, meeting, batch)) {
                return false;
            }
        }
        from = stop;
    }
    return true;
}

typedef struct {
    uint32_t entry;
    hm_fbox box;
    const hm_strips *other;
    meeting_batch *batch;
} crossing_entry;

static inline bool note_crossing(void *context, uint32_t at) {
    const crossing_entry *own = context;
    own->batch->meetings[own->batch->count++] = meeting_of(
        own->entry, own->box, own->other->entries[at], lanes_get(&own->other->lanes, at));
    return keep_room(own->batch, 1);
}

HM_ALWAYS_INLINE bool cross_entries(const hm_strips *strips, uint32_t from, uint32_t to,
                                    const hm_strips *other, hm_lanes_test meeting,
                                    meeting_batch *batch) {
    for (uint32_t at = from; at < to; at++) {
        crossing_entry own = {strips->entries[at], lanes_get(&strips->lanes, at), other, batch};
        if (own.entry & HM_ENTRY_HOME &&
            !walk_strips(other, own.box, meeting, note_crossing, &own)) {
            return false;
        }
    }
    return true;
}

HM_LANES_TARGET static bool meet_by_vector(const hm_strips *strips, uint32_t from, uint32_t to,
                                           const hm_strips *other, meeting_batch *batch) {
    return other == strips ? sweep_entries(strips, from, to, lanes_meeting_vector, batch)
                           : cross_entries(strips, from, to, other, lanes_meeting_vector, batch);
}

static bool meet_plainly(const hm_strips *strips, uint32_t from, uint32_t to,
                         const hm_strips *other, meeting_batch *batch) {
    return other == strips ? sweep_entries(strips, from, to, lanes_meeting_plain, batch)
                           : cross_entries(strips, from, to, other, lanes_meeting_plain, batch);
}

void hm_strips_meet(const hm_strips *strips, uint32_t from, uint32_t to, const hm_strips *other,
                    hm_meetings_taker take, void *context) {
    meeting_batch batch;
    batch.count = 0;
    batch.take = take;
    batch.context = context;
    if ((simd_on() ? meet_by_vector : meet_plainly)(strips, from, to, other, &batch)) {
        hand_over(&batch);
    }
}
