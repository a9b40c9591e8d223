/* hm_overlaps and hm_intersects: the checks, and the choice of the quickest routine for a pair. */
#include "mask/turned.h"
#include "query/lined_up.h"

static inline bool both_are(shape_form form, const hm_shape *a, const hm_shape *b) {
    return a->form == form && b->form == form;
}

#ifdef HM_LANE_BYTES
HM_LANES HM_NOINLINE static bool lined_up_meet_by_lanes(const hm_mask *a, const hm_mask *b,
                                                        hm_offsets offsets) {
    return masks_meet_by_spans(a, b, offsets);
}
#endif

static bool lined_up_meet(const hm_mask *a, const hm_mask *b, hm_offsets offsets) {
#ifdef HM_LANE_BYTES
    if (simd_on()) {
        return lined_up_meet_by_lanes(a, b, offsets);
    }
#endif
    return hm_upright_pixels_meet(a, b, offsets);
}

static inline fast_answer turned_meet(hm_placed a, hm_placed b, double gap) {
    mask_witness witness;
    return both_are(FORM_MASK, a.shape, b.shape)
               ? hm_turned_masks_meet(placed_mask(a), placed_mask(b), gap, &witness)
               : FAST_DECLINED;
}

bool hm_quick_overlaps(hm_placed a, hm_placed b) {
    pixel_offset offset;
    if (both_are(FORM_MASK, a.shape, b.shape) && poses_line_up(a.pose, b.pose, &offset)) {
        return lined_up_meet(&a.shape->as.mask, &b.shape->as.mask, overlapping_offsets(offset));
    }
    fast_answer turned = turned_meet(a, b, -HM_TOUCH);
    return turned == FAST_DECLINED ? hm_general_overlaps(a, b) : turned == FAST_YES;
}

bool hm_quick_intersects(hm_placed a, hm_placed b) {
    pixel_offset offset;
    if (both_are(FORM_MASK, a.shape, b.shape) && poses_line_up(a.pose, b.pose, &offset)) {
        return lined_up_meet(&a.shape->as.mask, &b.shape->as.mask, touching_offsets(offset));
    }
    fast_answer turned = turned_meet(a, b, HM_TOUCH);
    return turned == FAST_DECLINED ? hm_general_intersects(a, b) : turned == FAST_YES;
}

static inline bool placed_is_valid(hm_placed it) {
    return it.shape && pose_in_range(it.pose);
}

bool hm_intersects(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
    hm_placed first = placed(a, at_a);
    hm_placed second = placed(b, at_b);
    return placed_is_valid(first) && placed_is_valid(second) && hm_quick_intersects(first, second);
}

HM_NOINLINE static bool checked_overlaps(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                                         const hm_pose *at_b) {
    hm_placed first = placed(a, at_a);
    hm_placed second = placed(b, at_b);
    return placed_is_valid(first) && placed_is_valid(second) && hm_quick_overlaps(first, second);
}

#ifdef HM_LANE_BYTES
/* Two sprites that are only moved are tested in a few nanoseconds, so they have an entrance of
 * their own, which checks the poses as it reads them. */
typedef enum {
    MOVED_OTHERWISE,
    MOVED_BY_WHOLE_PIXELS,
    MOVED_BETWEEN_PIXELS
} move_kind;

#ifdef HM_HAS_AVX2
HM_AVX2 HM_ALWAYS_INLINE move_kind read_moves(const hm_pose *a, const hm_pose *b,
                                              hm_offsets *offsets) {
    const __m256d unturned = _mm256_setr_pd(1, 0, 0, 1);
    __m128d at_a = _mm_loadu_pd(&a->x);
    __m128d at_b = _mm_loadu_pd(&b->x);
    __m256d sizes = _mm256_andnot_pd(_mm256_set1_pd(-0.0), _mm256_set_m128d(at_b, at_a));
    __m256d good = _mm256_and_pd(_mm256_cmp_pd(_mm256_loadu_pd(&a->a), unturned, _CMP_EQ_OQ),
                                 _mm256_cmp_pd(_mm256_loadu_pd(&b->a), unturned, _CMP_EQ_OQ));
    good = _mm256_and_pd(good, _mm256_cmp_pd(sizes, _mm256_set1_pd(HM_MAX_COORDINATE), _CMP_LE_OQ));
    if (_mm256_movemask_pd(good) != 15) {
        return MOVED_OTHERWISE;
    }
    __m128d at = _mm_sub_pd(at_b, at_a);
    __m128i low = _mm_cvttpd_epi32(at);
    if (HM_LIKELY(_mm_movemask_pd(_mm_cmpneq_pd(at, _mm_cvtepi32_pd(low))) == 0)) {
        int64_t both = _mm_cvtsi128_si64(low);
        *offsets = (hm_offsets){(int32_t)both, (int32_t)(both >> 32), 0, 0};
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

HM_LANES HM_ALWAYS_INLINE bool sprites_overlap(const hm_shape *a, const hm_pose *at_a,
                                               const hm_shape *b, const hm_pose *at_b) {
    hm_offsets offsets;
    move_kind kind = read_moves(at_a, at_b, &offsets);
    if (kind == MOVED_BY_WHOLE_PIXELS) {
        hm_offsets one = {offsets.left, offsets.top, offsets.left, offsets.top};
        return masks_meet_by_spans(&a->as.mask, &b->as.mask, one);
    }
    return kind == MOVED_BETWEEN_PIXELS ? lined_up_meet_by_lanes(&a->as.mask, &b->as.mask, offsets)
                                        : checked_overlaps(a, at_a, b, at_b);
}

HM_LANES HM_NOINLINE static bool one_sprite_pair_overlaps(const hm_shape *a, const hm_pose *at_a,
                                                          const hm_shape *b, const hm_pose *at_b) {
    return sprites_overlap(a, at_a, b, at_b);
}

HM_LANES static size_t batch_by_lanes(const hm_shape *const *a, const hm_pose *at_a,
                                      const hm_shape *const *b, const hm_pose *at_b, size_t count,
                                      bool *results) {
    size_t hits = 0;
    for (size_t i = 0; i < count; i++) {
        const hm_pose *pose_a = at_a ? at_a + i : &identity_pose;
        const hm_pose *pose_b = at_b ? at_b + i : &identity_pose;
        bool hit = a[i] && b[i] && both_are(FORM_MASK, a[i], b[i])
                       ? sprites_overlap(a[i], pose_a, b[i], pose_b)
                       : checked_overlaps(a[i], pose_a, b[i], pose_b);
        results[i] = hit;
        hits += hit;
    }
    return hits;
}
#endif

bool hm_overlaps(const hm_shape *a, const hm_pose *at_a, const hm_shape *b, const hm_pose *at_b) {
#ifdef HM_LANE_BYTES
    if (a && b && both_are(FORM_MASK, a, b) && simd_on()) {
        return one_sprite_pair_overlaps(a, pose_or_identity(at_a), b, pose_or_identity(at_b));
    }
#endif
    return checked_overlaps(a, at_a, b, at_b);
}

size_t hm_overlaps_batch(const hm_shape *const *a, const hm_pose *at_a, const hm_shape *const *b,
                         const hm_pose *at_b, size_t count, bool *results) {
#ifdef HM_LANE_BYTES
    if (a && b && results && simd_on()) {
        return batch_by_lanes(a, at_a, b, at_b, count, results);
    }
#endif
    size_t hits = 0;
    for (size_t i = 0; i < count; i++) {
        bool hit =
            a && b && hm_overlaps(a[i], at_a ? at_a + i : NULL, b[i], at_b ? at_b + i : NULL);
        if (results) {
            results[i] = hit;
        }
        hits += hit;
    }
    return hits;
}
