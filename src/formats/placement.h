/* Where a shape is put, as files and flags write it. */
#ifndef HM_FORMATS_PLACEMENT_H
#define HM_FORMATS_PLACEMENT_H

#include "fields.h"

#define PLACEMENT_KEYS "at angle scale pivot matrix"

typedef struct {
    hm_vec at, scale, pivot;
    double degrees;
    bool is_matrix;
    hm_pose matrix;
} hm_placement;

hm_placement hm_placement_default(void);
/* Changes what `object` names and keeps the rest. */
bool hm_placement_read(const hm_node *object, hm_placement *place, hm_failure *why);
hm_pose hm_placement_pose(const hm_placement *place);
/* From `start` at 0 to `end` at 1. Both must be of the same form. */
hm_placement hm_placement_between(const hm_placement *start, const hm_placement *end, double time);

#endif
