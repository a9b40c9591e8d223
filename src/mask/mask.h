/* A mask: its pixels, and the summaries that the fast paths read. */
#ifndef HM_MASK_MASK_H
#define HM_MASK_MASK_H

#include "mask/bitmap.h"

typedef struct {
    hm_bitmap bitmap;
    hm_region solid; /* holds every solid pixel: tightly, or the whole of an editable mask */
} hm_mask;

/* Builds the summaries once the bitmap's words are written. An editable mask gets only the
 * bitmap's pyramid, which an edit can mend locally. On failure the mask can still be freed. */
bool hm_mask_finish(hm_mask *mask, bool editable, hm_error *error);
void hm_mask_free(hm_mask *mask);

#endif
