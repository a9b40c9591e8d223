#include "broadphase/strip_tree.h"

static uint32_t whole_blocks(uint32_t count) {
    return (count + HM_FBOX_LANES - 1) / HM_FBOX_LANES;
}

/* Bounds the eight boxes from `at`. Given `entries`, it bounds only the primary ones. */
static hm_fbox bound_block_plain(const hm_fbox_lanes *lanes, size_t at, const uint32_t *entries) {
    hm_fbox bounds = fbox_none();
    for (size_t i = at; i < at + HM_FBOX_LANES; i++) {
        if (!entries || entries[i] & HM_ENTRY_PRIMARY) {
            bounds = fbox_union(bounds, lanes_get(lanes, i));
        }
    }
    return bounds;
}

#if defined(HM_HAS_AVX2)
HM_AVX2 static hm_fbox bound_block_avx2(const hm_fbox_lanes *lanes, size_t at,
                                        const uint32_t *entries) {
    /* With the far edges negated, all four bounds are minimums. */
    __m256 sign = _mm256_set1_ps(-0.0F);
    __m256 none = _mm256_set1_ps(fbox_none().min_x);
    __m256 primary =
        entries ? _mm256_castsi256_ps(_mm256_loadu_si256((const __m256i *)(entries + at))) : sign;
    __m256 left = _mm256_blendv_ps(none, _mm256_loadu_ps(lanes->min_x + at), primary);
    __m256 top = _mm256_blendv_ps(none, _mm256_loadu_ps(lanes->min_y + at), primary);
    __m256 right =
        _mm256_blendv_ps(none, _mm256_xor_ps(_mm256_loadu_ps(lanes->max_x + at), sign), primary);
    __m256 bottom =
        _mm256_blendv_ps(none, _mm256_xor_ps(_mm256_loadu_ps(lanes->max_y + at), sign), primary);
    __m256 lows = _mm256_min_ps(_mm256_unpacklo_ps(left, top), _mm256_unpackhi_ps(left, top));
    __m256 highs =
        _mm256_min_ps(_mm256_unpacklo_ps(right, bottom), _mm256_unpackhi_ps(right, bottom));
    __m256 halves =
        _mm256_min_ps(_mm256_shuffle_ps(lows, highs, 0x44), _mm256_shuffle_ps(lows, highs, 0xEE));
    float edges[4];
    _mm_storeu_ps(edges,
                  _mm_min_ps(_mm256_castps256_ps128(halves), _mm256_extractf128_ps(halves, 1)));
    return (hm_fbox){edges[0], edges[1], -edges[2], -edges[3]};
}
#endif

static hm_fbox bound_block(const hm_fbox_lanes *lanes, size_t at, const uint32_t *entries) {
#if defined(HM_HAS_AVX2)
    if (simd_on()) {
        return bound_block_avx2(lanes, at, entries);
    }
#endif
    return bound_block_plain(lanes, at, entries);
}

/* The union of the layers under a node, whose children start at `first`. */
static uint32_t layers_of_block(const hm_strips *strips, uint32_t child_level, uint32_t first,
                                const uint32_t *layers_by_proxy) {
    uint32_t layers = 0;
    for (uint32_t at = first; at < first + HM_FBOX_LANES; at++) {
        uint32_t entry = strips->entries[at];
        layers |= child_level > 0 ? entry : layers_by_proxy[entry & HM_ENTRY_PROXY];
    }
    return layers;
}

static void pad_level(const hm_strips *strips, uint32_t from, uint32_t to) {
    for (uint32_t at = from; at < to; at++) {
        lanes_set(&strips->lanes, at, fbox_none());
        strips->entries[at] = 0;
    }
}

void hm_strips_build_tree(hm_strips *strips, uint32_t layers, const uint32_t *layers_by_proxy) {
    uint32_t count = strips->count;
    if (count == 0) {
        return;
    }
    /* A sweep reads up to two blocks past the last entry. */
    uint32_t end = (whole_blocks(count) + 2) * HM_FBOX_LANES;
    pad_level(strips, count, end);
    uint32_t level = 0;
    for (; count > HM_FBOX_LANES; level++) {
        count = whole_blocks(count);
        uint32_t below = strips->level_starts[level];
        uint32_t start = strips->level_starts[level + 1] = end;
        const uint32_t *entries = level == 0 ? strips->entries : NULL;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t first = below + i * HM_FBOX_LANES;
            lanes_set(&strips->lanes, start + i, bound_block(&strips->lanes, first, entries));
            strips->entries[start + i] =
                layers_by_proxy ? layers_of_block(strips, level, first, layers_by_proxy) : layers;
        }
        end = start + whole_blocks(count) * HM_FBOX_LANES;
        pad_level(strips, start + count, end);
    }
    strips->layers = layers;
    strips->top_level = level;
    strips->top_count = count;
}

void hm_strips_append(hm_strips *strips, uint32_t entry, hm_fbox box, uint32_t layers) {
    uint32_t at = strips->count++;
    if (at % HM_FBOX_LANES == 0) {
        pad_level(strips, at, at + HM_FBOX_LANES);
    }
    strips->top_count = strips->count;
    hm_strips_refit(strips, at, entry, box, layers);
}

void hm_strips_refit(hm_strips *strips, uint32_t at, uint32_t entry, hm_fbox box, uint32_t layers) {
    strips->entries[at] = entry | HM_ENTRY_PRIMARY;
    lanes_set(&strips->lanes, at, box);
    strips->layers |= layers;
    for (uint32_t level = 1; level <= strips->top_level; level++) {
        at /= HM_FBOX_LANES;
        uint32_t node = strips->level_starts[level] + at;
        hm_fbox bounds = lanes_get(&strips->lanes, node);
        if (fbox_contains(bounds, box) && !(layers & ~strips->entries[node])) {
            return;
        }
        lanes_set(&strips->lanes, node, fbox_union(bounds, box));
        strips->entries[node] |= layers;
        strips->degradation += level == 1;
    }
}

void hm_strips_erase(hm_strips *strips, uint32_t at) {
    strips->entries[at] = 0;
    lanes_set(&strips->lanes, at, fbox_none());
    strips->degradation++;
}
