/* The few vector operations that the aligned kernels are written in, for each instruction set.
 * HM_LANE_BYTES is defined only where there is one, and code that uses them is marked HM_LANES.
 * `wide` picks 16-bit lanes over 8-bit ones, and must be a constant once the call is inlined. */
#ifndef HM_MASK_LANES_H
#define HM_MASK_LANES_H

#include "base/intrinsics.h"

#if defined(HM_HAS_AVX2)
#define HM_LANE_BYTES 32
#define HM_LANES HM_AVX2
typedef __m256i hm_lanes;

HM_LANES HM_ALWAYS_INLINE hm_lanes lanes_load(const void *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

HM_LANES HM_ALWAYS_INLINE hm_lanes lanes_of(int32_t value, bool wide) {
    return wide ? _mm256_set1_epi16((int16_t)value) : _mm256_set1_epi8((char)value);
}

HM_LANES HM_ALWAYS_INLINE hm_lanes lanes_and(hm_lanes a, hm_lanes b) {
    return _mm256_and_si256(a, b);
}

HM_LANES HM_ALWAYS_INLINE hm_lanes lanes_or(hm_lanes a, hm_lanes b) {
    return _mm256_or_si256(a, b);
}

/* All ones where a - b, saturated, is under the limit. */
HM_LANES HM_ALWAYS_INLINE hm_lanes lanes_differ_under(hm_lanes a, hm_lanes b, hm_lanes limit,
                                                      bool wide) {
    return wide ? _mm256_cmpgt_epi16(limit, _mm256_subs_epi16(a, b))
                : _mm256_cmpgt_epi8(limit, _mm256_subs_epi8(a, b));
}

/* For the result of a comparison. */
HM_LANES HM_ALWAYS_INLINE bool lanes_all(hm_lanes truths) {
    return _mm256_movemask_epi8(truths) == -1;
}

/* Each 64-bit word toward its low end. */
HM_LANES HM_ALWAYS_INLINE hm_lanes lanes_shift_words(hm_lanes words, int32_t shift) {
    return _mm256_srlv_epi64(words, _mm256_set1_epi64x(shift));
}

HM_LANES HM_ALWAYS_INLINE bool lanes_any(hm_lanes bits) {
    return !_mm256_testz_si256(bits, bits);
}

#elif defined(HM_HAS_NEON)
#define HM_LANE_BYTES 16
#define HM_LANES
typedef int8x16_t hm_lanes;

HM_ALWAYS_INLINE hm_lanes lanes_load(const void *from) {
    return vld1q_s8((const int8_t *)from);
}

HM_ALWAYS_INLINE hm_lanes lanes_of(int32_t value, bool wide) {
    return wide ? vreinterpretq_s8_s16(vdupq_n_s16((int16_t)value)) : vdupq_n_s8((int8_t)value);
}

HM_ALWAYS_INLINE hm_lanes lanes_and(hm_lanes a, hm_lanes b) {
    return vandq_s8(a, b);
}

HM_ALWAYS_INLINE hm_lanes lanes_or(hm_lanes a, hm_lanes b) {
    return vorrq_s8(a, b);
}

HM_ALWAYS_INLINE hm_lanes lanes_differ_under(hm_lanes a, hm_lanes b, hm_lanes limit, bool wide) {
    if (wide) {
        int16x8_t difference = vqsubq_s16(vreinterpretq_s16_s8(a), vreinterpretq_s16_s8(b));
        return vreinterpretq_s8_u16(vcltq_s16(difference, vreinterpretq_s16_s8(limit)));
    }
    return vreinterpretq_s8_u8(vcltq_s8(vqsubq_s8(a, b), limit));
}

HM_ALWAYS_INLINE bool lanes_all(hm_lanes truths) {
    return vminvq_u8(vreinterpretq_u8_s8(truths)) != 0;
}

HM_ALWAYS_INLINE hm_lanes lanes_shift_words(hm_lanes words, int32_t shift) {
    return vreinterpretq_s8_u64(vshlq_u64(vreinterpretq_u64_s8(words), vdupq_n_s64(-shift)));
}

HM_ALWAYS_INLINE bool lanes_any(hm_lanes bits) {
    return vmaxvq_u32(vreinterpretq_u32_s8(bits)) != 0;
}

#elif defined(HM_HAS_WASM_SIMD)
#define HM_LANE_BYTES 16
#define HM_LANES
typedef v128_t hm_lanes;

HM_ALWAYS_INLINE hm_lanes lanes_load(const void *from) {
    return wasm_v128_load(from);
}

HM_ALWAYS_INLINE hm_lanes lanes_of(int32_t value, bool wide) {
    return wide ? wasm_i16x8_splat((int16_t)value) : wasm_i8x16_splat((int8_t)value);
}

HM_ALWAYS_INLINE hm_lanes lanes_and(hm_lanes a, hm_lanes b) {
    return wasm_v128_and(a, b);
}

HM_ALWAYS_INLINE hm_lanes lanes_or(hm_lanes a, hm_lanes b) {
    return wasm_v128_or(a, b);
}

HM_ALWAYS_INLINE hm_lanes lanes_differ_under(hm_lanes a, hm_lanes b, hm_lanes limit, bool wide) {
    return wide ? wasm_i16x8_lt(wasm_i16x8_sub_sat(a, b), limit)
                : wasm_i8x16_lt(wasm_i8x16_sub_sat(a, b), limit);
}

HM_ALWAYS_INLINE bool lanes_all(hm_lanes truths) {
    return wasm_i8x16_all_true(truths);
}

HM_ALWAYS_INLINE hm_lanes lanes_shift_words(hm_lanes words, int32_t shift) {
    return wasm_u64x2_shr(words, (uint32_t)shift);
}

HM_ALWAYS_INLINE bool lanes_any(hm_lanes bits) {
    return wasm_v128_any_true(bits);
}
#endif

#ifdef HM_LANE_BYTES
/* The same value. It keeps GCC from putting off a long chain of operations until their inputs
 * overflow the registers. */
HM_LANES HM_ALWAYS_INLINE hm_lanes lanes_now(hm_lanes value) {
#if defined(HM_HAS_AVX2) && defined(__GNUC__) && !defined(__clang__)
    __asm__ volatile("" : "+x"(value));
#endif
    return value;
}
#endif

#endif
