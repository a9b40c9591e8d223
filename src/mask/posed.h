/* A mask under a pose, as the fast paths take it. */
#ifndef HM_MASK_POSED_H
#define HM_MASK_POSED_H

#include "base/fast_answer.h"
#include "base/pose.h"
#include "mask/mask.h"

typedef struct {
    const hm_mask *mask;
    const hm_pose *pose;
} posed_mask;

/* A solid pixel of one mask of a pair that meets the other. */
typedef struct {
    hm_pixel pixel;
    bool of_a;
} mask_witness;

static inline hm_vec pixel_centre(const hm_pose *pose, hm_pixel pixel) {
    return pose_point(pose, vec(pixel.x + 0.5, pixel.y + 0.5));
}

/* How many of the pixels 0 to count − 1 have their centres before `at`. */
static inline int32_t centres_before(double at, int32_t count) {
    return (int32_t)clamp_to(at + 0.5, 0, count);
}

/* How far a pixel reaches from its centre along x and y, in pixels, once each of its sides has
 * moved out by `gap` in the world. */
static inline hm_vec pixel_reach(const hm_pose *pose, double gap) {
    double per_length = gap / fabs(pose_determinant(pose));
    return vec(0.5 + per_length * vec_length(vec(pose->c, pose->d)),
               0.5 + per_length * vec_length(vec(pose->a, pose->b)));
}

static inline bool masks_have_boundaries(posed_mask a, posed_mask b) {
    return a.mask->boundary.circles && b.mask->boundary.circles;
}

/* Scales from 0.001 to 1,000, and no more than about eight times as long one way as another: a
 * pixel then stays far wider than the touching band, and its corners blunt. False for a NaN. */
static inline bool pose_is_tame(const hm_pose *pose) {
    double area = fabs(pose_determinant(pose));
    double squares =
        (pose->a * pose->a + pose->b * pose->b) + (pose->c * pose->c + pose->d * pose->d);
    return (area >= 0.99e-6) & (area <= 1.01e6) & (squares <= 8 * area);
}

/* Both are tame, and the pixels of one are at most 16 times as wide as those of the other. */
static inline bool poses_are_comparable(const hm_pose *a, const hm_pose *b) {
    double area_a = fabs(pose_determinant(a));
    double area_b = fabs(pose_determinant(b));
    return pose_is_tame(a) && pose_is_tame(b) && area_a <= 256 * area_b && area_b <= 256 * area_a;
}

/* The map from `from`'s own coordinates to `to`'s. The origins are subtracted first, so that no
 * digits are lost far from (0, 0). */
static inline hm_pose pose_relative(const hm_pose *from, const hm_pose *to) {
    double scale = 1 / pose_determinant(to);
    double x = from->x - to->x;
    double y = from->y - to->y;
    return (hm_pose){(to->d * from->a - to->c * from->b) * scale,
                     (to->a * from->b - to->b * from->a) * scale,
                     (to->d * from->c - to->c * from->d) * scale,
                     (to->a * from->d - to->b * from->c) * scale,
                     (to->d * x - to->c * y) * scale,
                     (to->a * y - to->b * x) * scale};
}

/* No less than the square of the most that a pose lengthens anything; exact for an even scale. */
static inline double pose_stretch_squared(const hm_pose *pose) {
    hm_vec across = vec(pose->a, pose->b);
    hm_vec down = vec(pose->c, pose->d);
    return max_of(vec_dot(across, across), vec_dot(down, down)) + fabs(vec_dot(across, down));
}

#endif
