/* Rigid poses: those that only move and rotate. */
#ifndef HM_CONVEX_RIGID_POSE_H
#define HM_CONVEX_RIGID_POSE_H

#include "base/compiler.h"
#include "base/pose.h"
#include "base/simd.h"

#ifdef HM_HAS_AVX2
#include <emmintrin.h>
#endif

/* How far from 1 the square of a rigid pose's scale may be. */
#define HM_RIGID_ROUNDING 1e-15

HM_ALWAYS_INLINE bool pose_only_rotates(const hm_pose *pose) {
    return pose->a == pose->d && pose->b == -pose->c &&
           fabs(pose->a * pose->a + pose->b * pose->b - 1) <= HM_RIGID_ROUNDING;
}

/* Poses that pass are also finite and in range. */
#ifdef HM_HAS_AVX2
HM_ALWAYS_INLINE __m128d is_similarity(const hm_pose *pose) {
    __m128d down = _mm_loadu_pd(&pose->c);
    __m128d rotated_back = _mm_xor_pd(_mm_shuffle_pd(down, down, 1), _mm_setr_pd(0.0, -0.0));
    return _mm_cmpeq_pd(rotated_back, _mm_loadu_pd(&pose->a));
}

HM_ALWAYS_INLINE __m128d sizes_of(__m128d values) {
    return _mm_and_pd(values, _mm_castsi128_pd(_mm_set1_epi64x(INT64_MAX)));
}

/* In SSE2, which every x86-64 has. */
HM_ALWAYS_INLINE bool poses_are_rigid(const hm_pose *a, const hm_pose *b) {
    __m128d cosines = _mm_setr_pd(a->a, b->a);
    __m128d sines = _mm_setr_pd(a->b, b->b);
    __m128d squares = _mm_add_pd(_mm_mul_pd(cosines, cosines), _mm_mul_pd(sines, sines));
    __m128d unscaled =
        _mm_cmple_pd(sizes_of(_mm_sub_pd(squares, _mm_set1_pd(1))), _mm_set1_pd(HM_RIGID_ROUNDING));
    __m128d offsets = _mm_add_pd(sizes_of(_mm_loadu_pd(&a->x)), sizes_of(_mm_loadu_pd(&b->x)));
    __m128d near = _mm_cmple_pd(offsets, _mm_set1_pd(HM_MAX_COORDINATE));
    return _mm_movemask_pd(_mm_and_pd(_mm_and_pd(is_similarity(a), is_similarity(b)),
                                      _mm_and_pd(unscaled, near))) == 3;
}
#else
HM_ALWAYS_INLINE bool poses_are_rigid(const hm_pose *a, const hm_pose *b) {
    return pose_only_rotates(a) && pose_only_rotates(b) &&
           fabs(a->x) + fabs(b->x) <= HM_MAX_COORDINATE &&
           fabs(a->y) + fabs(b->y) <= HM_MAX_COORDINATE;
}
#endif

/* A world vector, in a rigid pose's own axes. */
HM_ALWAYS_INLINE hm_vec rigid_unrotated(const hm_pose *pose, hm_vec v) {
    return vec(pose->a * v.x + pose->b * v.y, pose->c * v.x + pose->d * v.y);
}

/* One rigid pose as seen from another. */
HM_ALWAYS_INLINE hm_pose rigid_pose_within(const hm_pose *frame, const hm_pose *pose) {
    hm_vec rotation = rigid_unrotated(frame, vec(pose->a, pose->b));
    hm_vec origin = rigid_unrotated(frame, vec_sub(pose_origin(pose), pose_origin(frame)));
    return (hm_pose){rotation.x, rotation.y, -rotation.y, rotation.x, origin.x, origin.y};
}

#endif
