/* A forecast's neighbours: found once, and then judged each frame. They are kept in the order of
 * the results, so their contacts need no sorting. */
#include "base/radix_sort.h"
#include "world/meetings.h"

#include <string.h>

/* The words of verdicts in one thread's job. */
#define JUDGING_SHARE 32U

/* ---- Finding them ---- */

static bool take_neighbours(void *context, hm_entry_pair *meetings, size_t count) {
    hm_contact_search *search = context;
    const hm_body_core *cores = search->world->cores;
    const uint32_t doubts = search->doubts & HM_ENTRY_IGNORES;
    hm_finding_batch batch;
    size_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        hm_entry_pair met = meetings[i];
        batch.keys[taken] = contact_key(met, search->slot_bits);
        taken += !((met.a | met.b) & doubts) ||
                 layers_pair(&cores[met.a & HM_ENTRY_PROXY], &cores[met.b & HM_ENTRY_PROXY]);
    }
    batch.count = taken;
    batch.insides = 0;
    return hm_store_findings(search, &batch);
}

bool hm_find_neighbours(hm_world *world) {
    hm_forecast *forecast = &world->forecast;
    size_t sortable = world->scratch.size / sizeof(uint64_t);
    forecast->room = forecast->capacity < sortable ? forecast->capacity : sortable;
    hm_contact_search search = {.world = world,
                                .slot_bits = bits_for_slots(world),
                                .keys = world->scratch.bytes,
                                .capacity = forecast->room,
                                .most_pairs = forecast->room};
    hm_meet_herds(&search, true, take_neighbours, take_neighbours);
    if (!forecast->neighbours || search.key_count > forecast->room) {
        return false;
    }
    const uint64_t *keys =
        hm_radix_sort(search.keys, forecast->neighbours, (uint32_t)search.key_count);
    const uint64_t slot_mask = ((uint64_t)1 << search.slot_bits) - 1;
    for (size_t i = 0; i < search.key_count; i++) {
        forecast->neighbours[i] = keys[i] >> search.slot_bits << 32 | (keys[i] & slot_mask);
    }
    forecast->count = search.key_count;
    /* Boxes are tested by eights. */
    memset(forecast->neighbours + forecast->count, 0, (0 - forecast->count) % 8 * sizeof *keys);
    forecast->is_new = false;
    return true;
}

static uint32_t first_neighbour(uint64_t pair) {
    return (uint32_t)(pair >> 32);
}

static uint32_t second_neighbour(uint64_t pair) {
    return (uint32_t)pair;
}

/* ---- Testing the boxes of up to 64 pairs, plainly and with vectors ---- */

typedef struct {
    uint64_t meet, overlap_surely;
} box_verdicts;

static box_verdicts test_boxes_plainly(const hm_fbox *boxes, const uint64_t *pairs,
                                       uint32_t count) {
    box_verdicts found = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        hm_fbox a = boxes[first_neighbour(pairs[i])];
        hm_fbox b = boxes[second_neighbour(pairs[i])];
        found.meet |= (uint64_t)fbox_overlaps(a, b) << i;
        found.overlap_surely |= (uint64_t)fbox_overlap_is_sure(a, b) << i;
    }
    return found;
}

#if defined(HM_HAS_AVX2)
/* The shared left, top, right and bottom of pairs[0], and above them those of pairs[4]. */
HM_AVX2 static inline __m256 shared_edges_avx2(const hm_fbox *boxes, const uint64_t *pairs) {
    __m256 a = _mm256_set_m128(_mm_loadu_ps((const float *)&boxes[first_neighbour(pairs[4])]),
                               _mm_loadu_ps((const float *)&boxes[first_neighbour(pairs[0])]));
    __m256 b = _mm256_set_m128(_mm_loadu_ps((const float *)&boxes[second_neighbour(pairs[4])]),
                               _mm_loadu_ps((const float *)&boxes[second_neighbour(pairs[0])]));
    return _mm256_blend_ps(_mm256_max_ps(a, b), _mm256_min_ps(a, b), 0xCC);
}

HM_AVX2 static box_verdicts test_boxes_avx2(const hm_fbox *boxes, const uint64_t *pairs,
                                            uint32_t count) {
    const __m256 sign = _mm256_set1_ps(-0.0F);
    box_verdicts found = {0, 0};
    for (uint32_t i = 0; i < count; i += 8) {
        __m256 rows[4];
        for (uint32_t row = 0; row < 4; row++) {
            rows[row] = shared_edges_avx2(boxes, pairs + i + row);
        }
        __m256 lows[2] = {_mm256_unpacklo_ps(rows[0], rows[1]),
                          _mm256_unpacklo_ps(rows[2], rows[3])};
        __m256 highs[2] = {_mm256_unpackhi_ps(rows[0], rows[1]),
                           _mm256_unpackhi_ps(rows[2], rows[3])};
        __m256 right = _mm256_shuffle_ps(highs[0], highs[1], 0x44);
        __m256 bottom = _mm256_shuffle_ps(highs[0], highs[1], 0xEE);
        __m256 depth =
            _mm256_min_ps(_mm256_sub_ps(right, _mm256_shuffle_ps(lows[0], lows[1], 0x44)),
                          _mm256_sub_ps(bottom, _mm256_shuffle_ps(lows[0], lows[1], 0xEE)));
        __m256 size = _mm256_add_ps(_mm256_andnot_ps(sign, right), _mm256_andnot_ps(sign, bottom));
        __m256 doubt = _mm256_add_ps(_mm256_mul_ps(size, _mm256_set1_ps(HM_FBOX_SURE_PART)),
                                     _mm256_set1_ps(HM_FBOX_SURE_DEPTH));
        found.meet |=
            (uint64_t)_mm256_movemask_ps(_mm256_cmp_ps(depth, _mm256_setzero_ps(), _CMP_GE_OQ))
            << i;
        found.overlap_surely |=
            (uint64_t)_mm256_movemask_ps(_mm256_cmp_ps(depth, doubt, _CMP_GT_OQ)) << i;
    }
    found.meet &= count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
    return found;
}
#endif

static box_verdicts test_boxes(const hm_fbox *boxes, const uint64_t *pairs, uint32_t count) {
#if defined(HM_HAS_AVX2)
    if (simd_on()) {
        return test_boxes_avx2(boxes, pairs, count);
    }
#endif
    return test_boxes_plainly(boxes, pairs, count);
}

/* ---- Judging them ---- */

/* A pair with a loose body is left to the indexes. */
static bool judge_pair(const hm_contact_search *search, uint64_t pair, bool overlap_surely,
                       hm_finding_batch *batch) {
    const hm_world *world = search->world;
    uint32_t a = first_neighbour(pair);
    uint32_t b = second_neighbour(pair);
    hm_entry_pair meeting = {entry_for_slot(world, a) & ~(overlap_surely ? 0 : HM_ENTRY_FILLS_BOX),
                             entry_for_slot(world, b)};
    return world->tags[a].flags & world->tags[b].flags & TAG_KEPT &&
           hm_judge_meeting(search, meeting, batch);
}

/* Gives the exact test to the pairs in `unsure`, and returns those that are in contact. */
static uint64_t judge_unsure(hm_contact_search *search, const uint64_t *pairs, uint64_t unsure,
                             uint64_t overlap_surely) {
    const hm_world *world = search->world;
    hm_finding_batch batch;
    batch.count = batch.insides = 0;
    uint64_t contacts = 0;
    uint64_t unfetched = unsure;
    for (uint32_t step = 0; unsure; step++) {
        if (unfetched) {
            fetch_body(world, first_neighbour(pairs[lowest_bit(unfetched)]));
            fetch_body(world, second_neighbour(pairs[lowest_bit(unfetched)]));
            unfetched &= unfetched - 1;
        }
        if (step >= HM_MEETINGS_AHEAD) {
            int bit = lowest_bit(unsure);
            contacts |= (uint64_t)judge_pair(search, pairs[bit], overlap_surely >> bit & 1, &batch)
                        << bit;
            unsure &= unsure - 1;
        }
    }
    if (batch.count > 0) {
        hm_store_findings(search, &batch);
    }
    return contacts;
}

static uint64_t judge_word(hm_contact_search *search, const uint64_t *pairs, uint32_t count) {
    const uint64_t *plain = search->world->plain;
    box_verdicts boxes = test_boxes(search->world->boxes, pairs, count);
    uint64_t contacts = boxes.meet & boxes.overlap_surely;
    for (uint64_t bits = contacts; bits; bits &= bits - 1) {
        uint32_t a = first_neighbour(pairs[lowest_bit(bits)]);
        uint32_t b = second_neighbour(pairs[lowest_bit(bits)]);
        if (!(plain[a / 64] >> a % 64 & plain[b / 64] >> b % 64 & 1)) {
            contacts &= ~(bits & (0 - bits));
        }
    }
    uint64_t unsure = boxes.meet & ~contacts;
    return unsure ? contacts | judge_unsure(search, pairs, unsure, boxes.overlap_surely) : contacts;
}

typedef struct {
    hm_contact_search *search;
    size_t contacts; /* guarded by the pool's lock */
} neighbour_judging;

static void judge_some_words(void *context, uint32_t from, uint32_t to) {
    neighbour_judging *judging = context;
    const hm_world *world = judging->search->world;
    const hm_forecast *forecast = &world->forecast;
    size_t contacts = 0;
    for (size_t word = from; word < to; word++) {
        size_t left = forecast->count - 64 * word;
        forecast->verdicts[word] = judge_word(judging->search, forecast->neighbours + 64 * word,
                                              left < 64 ? (uint32_t)left : 64);
        contacts += (size_t)bit_count(forecast->verdicts[word]);
    }
    hm_pool_lock(world->pool);
    judging->contacts += contacts;
    judging->search->pair_count += contacts;
    hm_pool_unlock(world->pool);
}

static uint32_t verdict_words(const hm_forecast *forecast) {
    return (uint32_t)((forecast->count + 63) / 64);
}

size_t hm_judge_neighbours(hm_contact_search *search) {
    neighbour_judging judging = {search, 0};
    hm_pool_run(search->world->pool, judge_some_words, &judging,
                verdict_words(&search->world->forecast), JUDGING_SHARE);
    return judging.contacts;
}

void hm_merge_neighbours(const hm_contact_search *search, const uint64_t *keys, uint64_t *merged) {
    const hm_forecast forecast = search->world->forecast;
    const uint32_t slot_bits = search->slot_bits;
    const uint64_t *end = keys + search->key_count;
    uint64_t next = keys < end ? *keys : UINT64_MAX;
    for (size_t word = 0; word < verdict_words(&forecast); word++) {
        for (uint64_t bits = forecast.verdicts[word]; bits; bits &= bits - 1) {
            uint64_t pair = forecast.neighbours[64 * word + (size_t)lowest_bit(bits)];
            uint64_t key = finding_key(FOUND_CONTACT, first_neighbour(pair), second_neighbour(pair),
                                       slot_bits);
            while (HM_UNLIKELY(next < key)) {
                *merged++ = next;
                next = ++keys < end ? *keys : UINT64_MAX;
            }
            *merged++ = key;
        }
    }
    memcpy(merged, keys, (size_t)(end - keys) * sizeof *keys);
}
