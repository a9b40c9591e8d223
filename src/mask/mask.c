#include "mask/mask.h"

bool hm_mask_finish(hm_mask *mask, bool editable, hm_error *error) {
    (void)error;
    hm_region whole = {0, 0, mask->bitmap.width, mask->bitmap.height};
    hm_bitmap_summarise(&mask->bitmap, whole);
    mask->solid = editable ? whole : hm_bitmap_solid_region(&mask->bitmap);
    return true;
}

void hm_mask_free(hm_mask *mask) {
    hm_bitmap_free(&mask->bitmap);
}
