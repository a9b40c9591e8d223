/* Two masks whose pixels line up, because their poses differ only in position. */
#ifndef HM_NARROWPHASE_ALIGNED_MASKS_H
#define HM_NARROWPHASE_ALIGNED_MASKS_H

#include "mask/aligned.h"
#include "mask/span_scan.h"
#include "narrowphase/placed.h"

static inline hm_offsets one_offset(int32_t x, int32_t y) {
    return (hm_offsets){x, y, x, y};
}

/* Where b lies in a's pixels, and how much of a pixel counts as touching. */
typedef struct {
    hm_vec at, touch;
} pixel_offset;

/* False unless the poses are the same but for position, and both are axis-aligned. */
static inline bool poses_are_aligned(const hm_pose *a, const hm_pose *b, pixel_offset *offset) {
    const double least_scale = 1e-3; /* keeps touching a small part of a pixel */
    const double far = 2 * HM_MAX_SIDE;
    if (a->b != 0 || a->c != 0 || b->b != 0 || b->c != 0 || a->a != b->a || a->d != b->d ||
        min_of(fabs(a->a), fabs(a->d)) < least_scale) {
        return false;
    }
    offset->at =
        vec(clamp_to((b->x - a->x) / a->a, -far, far), clamp_to((b->y - a->y) / a->d, -far, far));
    offset->touch = vec(HM_TOUCH / fabs(a->a), HM_TOUCH / fabs(a->d));
    return true;
}

/* Where pixels overlap by more than touching. Swapping a and b negates these exactly. */
HM_ALWAYS_INLINE hm_offsets overlapping_offsets(pixel_offset offset) {
    hm_vec low = vec_add(offset.at, offset.touch);
    hm_vec high = vec_sub(offset.at, offset.touch);
    return (hm_offsets){(int32_t)floor(low.x), (int32_t)floor(low.y), (int32_t)ceil(high.x),
                        (int32_t)ceil(high.y)};
}

/* Pixels that touch would overlap one step further. */
static inline hm_offsets touching_offsets(pixel_offset offset) {
    hm_offsets inner = overlapping_offsets(offset);
    return (hm_offsets){inner.right - 1, inner.bottom - 1, inner.left + 1, inner.top + 1};
}

/* As hm_general_shared, by counting bits at each of the whole offsets. */
bool hm_aligned_shared(posed_mask a, posed_mask b, const pixel_offset *offset,
                       hm_shared_result *result);

/* The same, to the last bit, for masks that are only moved and lie whole pixels apart. It declines
 * other poses. */
HM_ALWAYS_INLINE fast_answer moved_masks_shared(posed_mask a, posed_mask b,
                                                hm_shared_result *result) {
    hm_vec at = vec_sub(pose_origin(b.pose), pose_origin(a.pose));
    int32_t x = (int32_t)at.x;
    int32_t y = (int32_t)at.y;
    if (!pose_only_moves(a.pose) || !pose_only_moves(b.pose) || !vec_equal(at, vec(x, y))) {
        return FAST_DECLINED;
    }
    hm_region pixels;
    int64_t count = hm_aligned_pixels_shared(a.mask, b.mask, x, y, &pixels);
    if (count == 0) {
        return FAST_NO;
    }
    /* The bounds round from the mask that the dispatcher would put first. */
    int32_t reversed = (x < 0) | ((x == 0) & (y < 0));
    const hm_pose *first = reversed ? b.pose : a.pose;
    *result =
        (hm_shared_result){(double)count,
                           {(pixels.x - reversed * x) + first->x,
                            (pixels.y - reversed * y) + first->y, pixels.width, pixels.height}};
    return FAST_YES;
}

#ifdef HM_LANE_BYTES
/* Two sprites that are only moved are tested in a few nanoseconds, so their poses are checked as
 * they are read. */
typedef enum {
    MOVED_OTHERWISE,
    MOVED_BY_WHOLE_PIXELS,
    MOVED_BETWEEN_PIXELS
} move_kind;

#ifdef HM_HAS_AVX2
HM_AVX2 HM_ALWAYS_INLINE move_kind read_moves(const hm_pose *a, const hm_pose *b,
                                              hm_offsets *offsets) {
    const __m256d identity = _mm256_setr_pd(1, 0, 0, 1);
    __m128d at_a = _mm_loadu_pd(&a->x);
    __m128d at_b = _mm_loadu_pd(&b->x);
    __m256d sizes = _mm256_andnot_pd(_mm256_set1_pd(-0.0), _mm256_set_m128d(at_b, at_a));
    __m256d good = _mm256_and_pd(_mm256_cmp_pd(_mm256_loadu_pd(&a->a), identity, _CMP_EQ_OQ),
                                 _mm256_cmp_pd(_mm256_loadu_pd(&b->a), identity, _CMP_EQ_OQ));
    good = _mm256_and_pd(good, _mm256_cmp_pd(sizes, _mm256_set1_pd(HM_MAX_COORDINATE), _CMP_LE_OQ));
    if (_mm256_movemask_pd(good) != 15) {
        return MOVED_OTHERWISE;
    }
    __m128d at = _mm_sub_pd(at_b, at_a);
    __m128i low = _mm_cvttpd_epi32(at);
    if (HM_LIKELY(_mm_movemask_pd(_mm_cmpneq_pd(at, _mm_cvtepi32_pd(low))) == 0)) {
        int64_t both = _mm_cvtsi128_si64(low);
        *offsets = one_offset((int32_t)both, (int32_t)(both >> 32));
        return MOVED_BY_WHOLE_PIXELS;
    }
    low = _mm_cvttpd_epi32(_mm_floor_pd(_mm_add_pd(at, _mm_set1_pd(HM_TOUCH))));
    __m128i high = _mm_cvttpd_epi32(_mm_ceil_pd(_mm_sub_pd(at, _mm_set1_pd(HM_TOUCH))));
    *offsets = (hm_offsets){_mm_cvtsi128_si32(low), _mm_extract_epi32(low, 1),
                            _mm_cvtsi128_si32(high), _mm_extract_epi32(high, 1)};
    return MOVED_BETWEEN_PIXELS;
}
#else
HM_ALWAYS_INLINE move_kind read_moves(const hm_pose *a, const hm_pose *b, hm_offsets *offsets) {
    if (!pose_only_moves(a) || !pose_only_moves(b) || !pose_in_range(a) || !pose_in_range(b)) {
        return MOVED_OTHERWISE;
    }
    hm_vec at = vec_sub(pose_origin(b), pose_origin(a));
    *offsets = overlapping_offsets((pixel_offset){at, {HM_TOUCH, HM_TOUCH}});
    return offsets->left == offsets->right && offsets->top == offsets->bottom
               ? MOVED_BY_WHOLE_PIXELS
               : MOVED_BETWEEN_PIXELS;
}
#endif

#endif

#endif
