/* The checks that the calls on masks share. */
#ifndef HM_SHAPE_MASK_CHECKS_H
#define HM_SHAPE_MASK_CHECKS_H

#include "shape/shape.h"

bool hm_check_mask(const hm_shape *shape, const char *name, hm_error *error);
/* Names it "mask". */
bool hm_check_editable_mask(const hm_shape *mask, hm_error *error);
/* Also fills in the stride of packed rows. */
bool hm_check_pixels(hm_pixels *pixels, const char *data_name, hm_error *error);

#endif
