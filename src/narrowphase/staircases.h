/* The sides of a bitmap's squares that face an eye. In each quadrant round the eye they face one of
 * two ways, so they join into staircases, which an envelope takes whole. */
#ifndef HM_NARROWPHASE_STAIRCASES_H
#define HM_NARROWPHASE_STAIRCASES_H

#include "narrowphase/envelope.h"
#include "narrowphase/grid_view.h"

#define HM_STAIRCASE_SIDE 62

/* Adds the exposed sides of the squares in a range no more than that on a side. The pose takes
 * squares to the envelope's space, and none of them may touch the eye. */
void hm_add_staircases(hm_envelope *envelope, const hm_bitmap *bitmap, hm_grid_range range,
                       const hm_pose *pose);

#endif
