/* Two masks whose pixels line up, compared a word at a time. */
#ifndef HM_MASK_ALIGNED_H
#define HM_MASK_ALIGNED_H

#include "mask/mask.h"

/* The whole offsets to try: b's pixel (0, 0) lies on each of a's from (left, top) to
 * (right, bottom). A position between pixels is the union of the whole ones round it. */
typedef struct {
    int32_t left, top, right, bottom;
} hm_offsets;

/* Whether a and b share a pixel at any of the offsets. */
bool hm_aligned_pixels_meet(const hm_mask *a, const hm_mask *b, hm_offsets offsets);
/* The pixels that they share at one offset: their number, and their bounds in a if it is not 0. */
int64_t hm_aligned_pixels_shared(const hm_mask *a, const hm_mask *b, int32_t x, int32_t y,
                                 hm_region *bounds);
/* One pixel of a that they share at one offset, if there is any. */
bool hm_aligned_first_pixel(const hm_mask *a, const hm_mask *b, int32_t x, int32_t y,
                            hm_pixel *pixel);

#endif
