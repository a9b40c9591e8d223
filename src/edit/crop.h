/* The part of a mask that lies in a region, for the calls that trace only that. */
#ifndef HM_EDIT_CROP_H
#define HM_EDIT_CROP_H

#include "shape/shape.h"

/* What of a region lies in the bitmap; all 0 if nothing does. */
hm_region hm_region_within(const hm_bitmap *bitmap, hm_region region);
/* Checks a call's mask and region, and copies those pixels. `corner` gets where they began. */
bool hm_crop_mask(const hm_shape *mask, const hm_region *region, hm_bitmap *cropped, hm_vec *corner,
                  hm_error *error);

#endif
