/* A large solid rectangle round a pixel. */
#ifndef HM_MASK_SOLID_RECT_H
#define HM_MASK_SOLID_RECT_H

#include "mask/boundary.h"

/* The pixel must be solid. The rectangle is at most 63 wide, and about `most_height` tall. */
hm_aabb hm_solid_rect_round(const hm_bitmap *bitmap, hm_pixel pixel, int32_t most_height);

#endif
