#include "shape/mask_checks.h"

#include "base/error.h"

bool hm_check_mask(const hm_shape *shape, const char *name, hm_error *error) {
    return hm_check_given(shape, name, error) &&
           (shape->form == FORM_MASK ||
            hm_fail(error, HM_ERROR_ARGUMENT, "%s is another kind of shape, not a mask", name));
}

bool hm_check_editable_mask(const hm_shape *mask, hm_error *error) {
    return hm_check_mask(mask, "mask", error) &&
           (mask->editable ||
            hm_fail(error, HM_ERROR_ARGUMENT, "mask is not editable; make an editable copy"));
}
