/* A conservative distance field: for each pixel, a gap to the solid ones that is never too large.
 */
#ifndef HM_MASK_FIELD_H
#define HM_MASK_FIELD_H

#include "mask/bitmap.h"

/* Up to this side, floats place a pixel to within a thousandth of its width. */
#define HM_FIELD_MAX_SIDE 2048
/* A step costs 2 along a row or column and 3 along a diagonal, so at most √5 a pixel. */
#define HM_FIELD_UNIT 0.4472F

/* One byte for each pixel of the mask's solid region, row by row. 0 is a solid pixel. Any other
 * value v says that no point of the pixel is nearer than (v − 1) × HM_FIELD_UNIT to a solid one.
 * Three spare bytes follow, so that a cell can be read as a 32-bit number. */
typedef struct {
    uint8_t *cells; /* NULL if the mask has no field */
} hm_field;

/* `solid` is not empty, and no side is over HM_FIELD_MAX_SIDE. */
bool hm_field_build(hm_field *field, const hm_bitmap *bitmap, hm_region solid, hm_error *error);

#endif
