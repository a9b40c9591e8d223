#include "mask/mask.h"

static bool mask_build_field_and_boundary(hm_mask *mask, hm_error *error) {
    hm_region solid = mask->solid;
    if (solid.width == 0 || max_int(solid.width, solid.height) > HM_FIELD_MAX_SIDE) {
        return true;
    }
    return hm_field_build(&mask->field, &mask->bitmap, solid, error) &&
           hm_boundary_build(&mask->boundary, &mask->bitmap, solid, error);
}

bool hm_mask_finish(hm_mask *mask, bool editable, hm_error *error) {
    hm_region whole = {0, 0, mask->bitmap.width, mask->bitmap.height};
    hm_bitmap_summarise(&mask->bitmap, whole);
    mask->solid = editable ? whole : hm_bitmap_solid_region(&mask->bitmap);
    return editable || (hm_spans_init(&mask->spans, &mask->bitmap, error) &&
                        mask_build_field_and_boundary(mask, error));
}

void hm_mask_free(hm_mask *mask) {
    hm_free(mask->field.cells);
    hm_free(mask->boundary.circles);
    hm_spans_free(&mask->spans);
    hm_bitmap_free(&mask->bitmap);
}
