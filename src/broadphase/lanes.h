/* Boxes as a structure of arrays, so that eight can be tested at once. */
#ifndef HM_BROADPHASE_LANES_H
#define HM_BROADPHASE_LANES_H

#include "base/intrinsics.h"
#include "broadphase/fbox.h"

#define HM_FBOX_LANES 8U

typedef struct {
    float *min_x, *min_y, *max_x, *max_y;
} hm_fbox_lanes;

static inline hm_fbox lanes_get(const hm_fbox_lanes *lanes, size_t at) {
    return (hm_fbox){lanes->min_x[at], lanes->min_y[at], lanes->max_x[at], lanes->max_y[at]};
}

static inline void lanes_set(const hm_fbox_lanes *lanes, size_t at, hm_fbox box) {
    lanes->min_x[at] = box.min_x;
    lanes->min_y[at] = box.min_y;
    lanes->max_x[at] = box.max_x;
    lanes->max_y[at] = box.max_y;
}

/* One bit for each of the eight boxes from `at` that overlaps `box`. A loop takes this as a
 * constant argument, and is inlined twice: with the plain test, and under HM_LANES_TARGET with
 * SIMD. */
typedef uint32_t (*hm_lanes_test)(const hm_fbox_lanes *lanes, size_t at, hm_fbox box);

static inline uint32_t lanes_overlap_plain(const hm_fbox_lanes *lanes, size_t at, hm_fbox box) {
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < HM_FBOX_LANES; lane++) {
        bits |= (uint32_t)fbox_overlaps(lanes_get(lanes, at + lane), box) << lane;
    }
    return bits;
}

#if defined(HM_HAS_AVX2)
#define HM_LANES_TARGET HM_AVX2

HM_AVX2 static inline uint32_t lanes_overlap_vector(const hm_fbox_lanes *lanes, size_t at,
                                                    hm_fbox box) {
    __m256 left = _mm256_loadu_ps(lanes->min_x + at);
    __m256 top = _mm256_loadu_ps(lanes->min_y + at);
    __m256 right = _mm256_loadu_ps(lanes->max_x + at);
    __m256 bottom = _mm256_loadu_ps(lanes->max_y + at);
    __m256 across = _mm256_and_ps(_mm256_cmp_ps(left, _mm256_set1_ps(box.max_x), _CMP_LE_OQ),
                                  _mm256_cmp_ps(right, _mm256_set1_ps(box.min_x), _CMP_GE_OQ));
    __m256 down = _mm256_and_ps(_mm256_cmp_ps(top, _mm256_set1_ps(box.max_y), _CMP_LE_OQ),
                                _mm256_cmp_ps(bottom, _mm256_set1_ps(box.min_y), _CMP_GE_OQ));
    return (uint32_t)_mm256_movemask_ps(_mm256_and_ps(across, down));
}
#elif defined(HM_HAS_NEON) || defined(HM_HAS_WASM_SIMD)
#define HM_LANES_TARGET

static inline uint32_t four_lanes_overlap(const hm_fbox_lanes *lanes, size_t at, hm_fbox box) {
#if defined(HM_HAS_NEON)
    static const uint32_t lane_bits[4] = {1, 2, 4, 8};
    uint32x4_t across = vandq_u32(vcleq_f32(vld1q_f32(lanes->min_x + at), vdupq_n_f32(box.max_x)),
                                  vcgeq_f32(vld1q_f32(lanes->max_x + at), vdupq_n_f32(box.min_x)));
    uint32x4_t down = vandq_u32(vcleq_f32(vld1q_f32(lanes->min_y + at), vdupq_n_f32(box.max_y)),
                                vcgeq_f32(vld1q_f32(lanes->max_y + at), vdupq_n_f32(box.min_y)));
    return vaddvq_u32(vandq_u32(vandq_u32(across, down), vld1q_u32(lane_bits)));
#else
    v128_t left = wasm_f32x4_le(wasm_v128_load(lanes->min_x + at), wasm_f32x4_splat(box.max_x));
    v128_t top = wasm_f32x4_le(wasm_v128_load(lanes->min_y + at), wasm_f32x4_splat(box.max_y));
    v128_t right = wasm_f32x4_ge(wasm_v128_load(lanes->max_x + at), wasm_f32x4_splat(box.min_x));
    v128_t bottom = wasm_f32x4_ge(wasm_v128_load(lanes->max_y + at), wasm_f32x4_splat(box.min_y));
    return (uint32_t)wasm_i32x4_bitmask(
        wasm_v128_and(wasm_v128_and(left, right), wasm_v128_and(top, bottom)));
#endif
}

static inline uint32_t lanes_overlap_vector(const hm_fbox_lanes *lanes, size_t at, hm_fbox box) {
    return four_lanes_overlap(lanes, at, box) | four_lanes_overlap(lanes, at + 4, box) << 4;
}
#else
#define HM_LANES_TARGET
#define lanes_overlap_vector lanes_overlap_plain
#endif

#endif
