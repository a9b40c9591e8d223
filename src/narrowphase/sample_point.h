/* One point of a shape that is plainly outside another proves that it is not contained. */
#ifndef HM_NARROWPHASE_SAMPLE_POINT_H
#define HM_NARROWPHASE_SAMPLE_POINT_H

#include "narrowphase/placed.h"

/* Beyond the touching band, so that answers at this distance are certain. */
#define HM_CERTAIN_GAP (20 * HM_TOUCH)

/* Some point of the shape. False if none is at hand, as for an empty one. */
bool hm_sample_point(const hm_placed *shape, hm_vec *point);

typedef enum {
    POINT_OUTSIDE, /* these two by at least HM_CERTAIN_GAP */
    POINT_INSIDE,
    POINT_UNSURE /* near an edge, or a seam between members */
} point_place;

/* The pose must have area. */
point_place hm_locate_point(const hm_placed *shape, hm_vec point);

#endif
