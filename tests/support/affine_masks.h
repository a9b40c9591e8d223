/* Awkward masks and poses for the tests of turned masks, and a reference that goes pixel by pixel.
 */
#ifndef TESTS_SUPPORT_AFFINE_MASKS_H
#define TESTS_SUPPORT_AFFINE_MASKS_H

#include "support/check.h"

#include "mask/posed.h"

typedef enum {
    PATTERN_BLOBS, /* discs, some of them holes */
    PATTERN_SOLID,
    PATTERN_FRAME,
    PATTERN_LINES, /* one pixel wide */
    PATTERN_SPECKS,
    PATTERN_NOISE,
    PATTERN_CHECKERBOARD,
    PATTERN_COUNT
} mask_pattern;

/* It has at least one solid pixel. */
hm_shape *patterned_mask(dice *d, mask_pattern pattern, int32_t width, int32_t height);
hm_shape *roll_patterned(dice *d, int32_t least_side, int32_t most_side);
/* Takes over the mask. */
hm_shape *made_editable(hm_shape *mask);

typedef struct {
    hm_shape *a, *b;
    hm_pose at_a, at_b;
    double scale; /* about the width of b's pixels */
} mask_pair;

/* Awkward poses near each other, at scales from tiny to huge, and some far from the origin. */
mask_pair roll_placing(dice *d, hm_shape *a, hm_shape *b);
/* Turned, and perhaps flipped, unevenly scaled, skewed or at a quarter turn. It puts the mask's
 * middle on `at`, and its pixels are about `scale` wide. */
hm_pose awkward_pose(dice *d, const hm_shape *mask, hm_vec at, double scale);
posed_mask posed(const hm_shape *mask, const hm_pose *pose);

/* The least, over all pairs of pixels, of the widest gap along a side's normal: negative for an
 * overlap. Gaps of more than a pixel may be given as HM_FAR. */
double least_pixel_gap(const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                       const hm_pose *at_b);

#endif
