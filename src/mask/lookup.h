/* Looking up eight circles of one mask in the distance field of another.
 * Each kernel has an AVX2 form and a plain twin that does the same arithmetic. */
#ifndef HM_MASK_LOOKUP_H
#define HM_MASK_LOOKUP_H

#include "base/intrinsics.h"
#include "mask/mask.h"

/* A field, and the map that takes a pixel of the other mask to its centre in that field. */
typedef struct {
    float a, b, c, d, x, y;
    float last_x, last_y; /* just inside the field's far sides */
    float stretch;        /* no less than the square of the most that the map lengthens anything */
    int32_t width;
    const uint8_t *cells;
} field_view;

/* One bit for each circle. */
typedef struct {
    uint32_t near;   /* it may meet a solid pixel */
    uint32_t inside; /* its centre is on one */
} lookup_result;

/* Added to a squared radius. With the 3% that `stretch` has to spare, it covers the rounding of
 * floats and the touching band. */
#define LOOKUP_SLACK 0.004F

/* Eight pixels at (x, y) + step × the chain's offsets, each with a circle of this radius. */
typedef struct {
    const hm_chain *chain;
    int32_t x, y, step;
    float radius;
} chain_lookup;

typedef struct {
    lookup_result (*circles)(const field_view *view, const hm_circles *circles);
    lookup_result (*chain)(const field_view *view, chain_lookup lookup);
} lookup_kernels;

static inline float lookup_clamp(float value, float last) {
    float above = value > 0 ? value : 0;
    return above < last ? above : last;
}

/* A point beyond the field is looked up at the nearest point of the field. All that is solid lies
 * behind that point, so the two distances add at least as the sides of a right angle do. */
static inline lookup_result lookup_plain(const field_view *view, const float *x, const float *y,
                                         const float *radius) {
    float outside[8];
    int32_t columns[8];
    int32_t rows[8];
    HM_VECTOR_LOOP
    for (int i = 0; i < 8; i++) {
        float at_x = view->a * x[i] + view->c * y[i] + view->x;
        float at_y = view->b * x[i] + view->d * y[i] + view->y;
        float in_x = lookup_clamp(at_x, view->last_x);
        float in_y = lookup_clamp(at_y, view->last_y);
        outside[i] = (at_x - in_x) * (at_x - in_x) + (at_y - in_y) * (at_y - in_y);
        columns[i] = (int32_t)in_x;
        rows[i] = (int32_t)in_y;
    }
    lookup_result result = {0, 0};
    for (int i = 0; i < 8; i++) {
        int32_t cell = view->cells[rows[i] * view->width + columns[i]];
        float gap = (float)max_int(cell - 1, 0) * HM_FIELD_UNIT;
        float radius_square = radius[i] * radius[i] * view->stretch + LOOKUP_SLACK;
        result.near |= (uint32_t)(gap * gap <= radius_square - outside[i]) << i;
        result.inside |= (uint32_t)((cell == 0) & (outside[i] == 0)) << i;
    }
    return result;
}

static inline lookup_result lookup_circles_plain(const field_view *view,
                                                 const hm_circles *circles) {
    float x[8];
    float y[8];
    float radius[8];
    for (int i = 0; i < 8; i++) {
        x[i] = circles->x[i];
        y[i] = circles->y[i];
        radius[i] = (float)circles->radius[i] * HM_BOUNDARY_RADIUS_UNIT;
    }
    return lookup_plain(view, x, y, radius);
}

static inline lookup_result lookup_chain_plain(const field_view *view, chain_lookup lookup) {
    float x[8];
    float y[8];
    float radius[8];
    for (int i = 0; i < 8; i++) {
        x[i] = (float)(lookup.x + lookup.step * chain_offset_x(lookup.chain, i));
        y[i] = (float)(lookup.y + lookup.step * chain_offset_y(lookup.chain, i));
        radius[i] = lookup.radius;
    }
    return lookup_plain(view, x, y, radius);
}

#if defined(HM_HAS_AVX2)
HM_AVX2 HM_ALWAYS_INLINE __m256 lookup_place_avx2(__m256 x, __m256 y, float by_x, float by_y,
                                                  float offset) {
    __m256 sum = _mm256_add_ps(_mm256_mul_ps(_mm256_set1_ps(by_x), x),
                               _mm256_mul_ps(_mm256_set1_ps(by_y), y));
    return _mm256_add_ps(sum, _mm256_set1_ps(offset));
}

HM_AVX2 HM_ALWAYS_INLINE lookup_result lookup_avx2(const field_view *view, __m256 x, __m256 y,
                                                   __m256 radius) {
    __m256 zero = _mm256_setzero_ps();
    __m256 at_x = lookup_place_avx2(x, y, view->a, view->c, view->x);
    __m256 at_y = lookup_place_avx2(x, y, view->b, view->d, view->y);
    __m256 in_x = _mm256_min_ps(_mm256_max_ps(at_x, zero), _mm256_set1_ps(view->last_x));
    __m256 in_y = _mm256_min_ps(_mm256_max_ps(at_y, zero), _mm256_set1_ps(view->last_y));
    __m256 out_x = _mm256_sub_ps(at_x, in_x);
    __m256 out_y = _mm256_sub_ps(at_y, in_y);
    __m256 outside = _mm256_add_ps(_mm256_mul_ps(out_x, out_x), _mm256_mul_ps(out_y, out_y));
    __m256i row_start =
        _mm256_madd_epi16(_mm256_cvttps_epi32(in_y), _mm256_set1_epi32(view->width));
    __m256i index = _mm256_add_epi32(row_start, _mm256_cvttps_epi32(in_x));
    __m256i cell = _mm256_and_si256(_mm256_i32gather_epi32((const int *)view->cells, index, 1),
                                    _mm256_set1_epi32(0xFF));
    __m256 gap = _mm256_mul_ps(_mm256_cvtepi32_ps(_mm256_subs_epu8(cell, _mm256_set1_epi32(1))),
                               _mm256_set1_ps(HM_FIELD_UNIT));
    __m256 radius_square =
        _mm256_add_ps(_mm256_mul_ps(_mm256_mul_ps(radius, radius), _mm256_set1_ps(view->stretch)),
                      _mm256_set1_ps(LOOKUP_SLACK));
    __m256 near =
        _mm256_cmp_ps(_mm256_mul_ps(gap, gap), _mm256_sub_ps(radius_square, outside), _CMP_LE_OQ);
    __m256i inside = _mm256_cmpeq_epi32(_mm256_or_si256(cell, _mm256_castps_si256(outside)),
                                        _mm256_setzero_si256());
    return (lookup_result){(uint32_t)_mm256_movemask_ps(near),
                           (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(inside))};
}

HM_AVX2 HM_ALWAYS_INLINE __m256 lookup_load_avx2(const int16_t *values) {
    return _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)values)));
}

HM_AVX2 static inline lookup_result lookup_circles_avx2(const field_view *view,
                                                        const hm_circles *circles) {
    __m256 radius =
        _mm256_mul_ps(lookup_load_avx2(circles->radius), _mm256_set1_ps(HM_BOUNDARY_RADIUS_UNIT));
    return lookup_avx2(view, lookup_load_avx2(circles->x), lookup_load_avx2(circles->y), radius);
}

HM_AVX2 HM_ALWAYS_INLINE __m256 lookup_offsets_avx2(__m256i nibbles, int32_t origin, int32_t step) {
    __m256i steps = step == 1 ? nibbles : _mm256_madd_epi16(nibbles, _mm256_set1_epi32(step));
    return _mm256_cvtepi32_ps(_mm256_add_epi32(steps, _mm256_set1_epi32(origin - 8 * step)));
}

HM_AVX2 static inline lookup_result lookup_chain_avx2(const field_view *view, chain_lookup lookup) {
    __m256i offsets = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)lookup.chain->offsets));
    __m256i low = _mm256_and_si256(offsets, _mm256_set1_epi32(15));
    return lookup_avx2(view, lookup_offsets_avx2(low, lookup.x, lookup.step),
                       lookup_offsets_avx2(_mm256_srli_epi32(offsets, 4), lookup.y, lookup.step),
                       _mm256_set1_ps(lookup.radius));
}
#endif

#endif
