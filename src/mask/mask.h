/* A mask: its pixels, and the summaries that the fast paths read. */
#ifndef HM_MASK_MASK_H
#define HM_MASK_MASK_H

#include "mask/bitmap.h"
#include "mask/boundary.h"
#include "mask/field.h"
#include "mask/spans.h"

typedef struct {
    hm_spans spans;
    hm_bitmap bitmap;
    hm_region solid; /* holds every solid pixel: tightly, or the whole of an editable mask */
    hm_field field;
    hm_boundary boundary; /* only a mask with a field has one */
} hm_mask;

/* Builds the summaries once the bitmap's words are written. An editable mask gets only the
 * bitmap's pyramid, which an edit can update locally. On failure the mask can still be freed. */
bool hm_mask_finish(hm_mask *mask, bool editable, hm_error *error);
void hm_mask_free(hm_mask *mask);

static inline hm_aabb mask_solid_box(const hm_mask *mask) {
    hm_region solid = mask->solid;
    return (hm_aabb){{solid.x, solid.y}, {solid.x + solid.width, solid.y + solid.height}};
}

#endif
