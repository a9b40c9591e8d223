/* Where a shape is put, as files and flags write it. */
#ifndef HITMASK_CLI_PLACEMENT_H
#define HITMASK_CLI_PLACEMENT_H

#include "failure.h"

#include <jansson.h>

#define PLACEMENT_KEYS "at angle scale pivot matrix"

typedef struct {
    hm_vec at, scale, pivot;
    double degrees;
    bool is_matrix;
    hm_pose matrix;
} placement;

placement placement_default(void);
/* Changes what `object` names and keeps the rest. */
bool placement_read(const json_t *object, placement *place, failure *why);
hm_pose placement_pose(const placement *place);
/* From `start` at 0 to `end` at 1. Both must be of the same form. */
placement placement_between(const placement *start, const placement *end, double time);

#endif
