/* Fewer corners for a mask's outlines. */
#ifndef HM_EDIT_SIMPLIFY_H
#define HM_EDIT_SIMPLIFY_H

#include "mask/bitmap.h"
#include "shape/rings.h"

/* `rings` are all the exact outlines of `bitmap`. Each keeps three corners or more, stays within
 * `tolerance` of where it was, and neither crosses nor jumps over any part of any ring. */
bool hm_simplify_outlines(hm_rings *rings, const hm_bitmap *bitmap, double tolerance,
                          hm_error *error);

#endif
