/* Boxes in single precision, stored edge by edge so that eight can be tested at once. */
#ifndef HM_BROADPHASE_LANES_H
#define HM_BROADPHASE_LANES_H

#include "base/simd.h"
#include "base/vec.h"

#if defined(HM_HAS_AVX2)
#include <immintrin.h>
#elif defined(HM_HAS_NEON)
#include <arm_neon.h>
#elif defined(HM_HAS_WASM_SIMD)
#include <wasm_simd128.h>
#endif

#define HM_FBOX_LANES 8U

typedef struct {
    float min_x, min_y, max_x, max_y;
} hm_fbox;

/* A box is widened by this much, and by this part of each edge's value, before it is rounded. So
 * it only grows, and boxes that touch still meet. */
#define HM_FBOX_MARGIN (10 * HM_TOUCH)
#define HM_FBOX_ROUNDING 0x1p-23

static inline double fbox_padding(double edge) {
    return fabs(edge) * HM_FBOX_ROUNDING + HM_FBOX_MARGIN;
}

/* The edges must be within ±1e30. */
static inline hm_fbox fbox_around(hm_aabb box) {
    return (hm_fbox){
        (float)(box.min.x - fbox_padding(box.min.x)), (float)(box.min.y - fbox_padding(box.min.y)),
        (float)(box.max.x + fbox_padding(box.max.x)), (float)(box.max.y + fbox_padding(box.max.y))};
}

/* Meets no box, and adds nothing to a union. */
static inline hm_fbox fbox_none(void) {
    return (hm_fbox){1e38F, 1e38F, -1e38F, -1e38F};
}

static inline bool fbox_is_none(hm_fbox box) {
    return box.min_x > box.max_x;
}

static inline float lesser_float(float a, float b) {
    return a < b ? a : b;
}

static inline float greater_float(float a, float b) {
    return a > b ? a : b;
}

static inline hm_fbox fbox_union(hm_fbox a, hm_fbox b) {
    return (hm_fbox){lesser_float(a.min_x, b.min_x), lesser_float(a.min_y, b.min_y),
                     greater_float(a.max_x, b.max_x), greater_float(a.max_y, b.max_y)};
}

static inline bool fbox_overlaps(hm_fbox a, hm_fbox b) {
    return (a.min_x <= b.max_x) & (b.min_x <= a.max_x) & (a.min_y <= b.max_y) &
           (b.min_y <= a.max_y);
}

static inline bool fbox_contains(hm_fbox outer, hm_fbox inner) {
    return (outer.min_x <= inner.min_x) & (outer.min_y <= inner.min_y) &
           (outer.max_x >= inner.max_x) & (outer.max_y >= inner.max_y);
}

#define HM_FBOX_SURE_PART ((float)(4 * HM_FBOX_ROUNDING))
#define HM_FBOX_SURE_DEPTH ((float)(10 * HM_FBOX_MARGIN))

/* Whether the boxes that two were made round overlap for certain: by more than the padding and
 * rounding of their edges, and the band where touching is unsure. */
static inline bool fbox_overlap_is_sure(hm_fbox a, hm_fbox b) {
    float right = lesser_float(a.max_x, b.max_x);
    float bottom = lesser_float(a.max_y, b.max_y);
    float depth = lesser_float(right - greater_float(a.min_x, b.min_x),
                               bottom - greater_float(a.min_y, b.min_y));
    return depth > (fabsf(right) + fabsf(bottom)) * HM_FBOX_SURE_PART + HM_FBOX_SURE_DEPTH;
}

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

/* One bit for each of the eight boxes from `at` that meets `box`. A loop takes this as a constant
 * argument and is inlined once for the plain twin and once, marked HM_LANES_TARGET, for vectors. */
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
