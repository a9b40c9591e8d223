/* Whether one aligned mask has every pixel of another, compared a word at a time. */
#ifndef HM_MASK_SUBSET_H
#define HM_MASK_SUBSET_H

#include "mask/aligned.h"

/* Whether each solid pixel of b lies on one of a, at every one of the offsets. */
bool hm_aligned_pixels_cover(const hm_mask *a, const hm_mask *b, hm_offsets offsets);

#endif
