/* Private copies of the shapes that can be edited. */
#include "base/error.h"
#include "shape/shape.h"

hm_shape *hm_shape_copy(const hm_shape *shape, bool editable, hm_error *error) {
    if (!hm_check_given(shape, "shape", error)) {
        return NULL;
    }
    if (shape->form == FORM_TILES) {
        hm_tiles_options options = {.size = sizeof options};
        hm_tiles_geometry(shape, &options, NULL);
        options.editable = editable;
        return hm_tiles(&options, error);
    }
    if (shape->form != FORM_MASK) {
        hm_report(error, HM_ERROR_ARGUMENT, "shape is not a mask or a tile grid");
        return NULL;
    }
    hm_bitmap bitmap;
    return hm_bitmap_init_copy(&bitmap, &shape->as.mask.bitmap, error)
               ? hm_shape_from_bitmap(&bitmap, editable, error)
               : NULL;
}
