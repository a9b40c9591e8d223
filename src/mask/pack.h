/* Turns a caller's pixels into a bitmap's words. */
#ifndef HM_MASK_PACK_H
#define HM_MASK_PACK_H

#include "mask/bitmap.h"

/* Of an HM_PIXELS format. */
int32_t hm_bits_per_pixel(int32_t format);

/* Writes `options->region` of `pixels` into a bitmap of the region's size, by the options'
 * threshold and key. All have been checked, and the stride is not 0. */
void hm_pack_pixels(hm_bitmap *bitmap, const hm_pixels *pixels, const hm_mask_options *options);

#endif
