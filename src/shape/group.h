/* Making a group in steps, for a caller that has no list of its members to pass to hm_group. */
#ifndef HM_SHAPE_GROUP_H
#define HM_SHAPE_GROUP_H

#include "shape/shape.h"

/* A group with room for `capacity` members, and none yet. It can be released at any stage. */
hm_shape *hm_group_begin(size_t capacity, hm_error *error);
/* The group takes its own reference. */
bool hm_group_add(hm_shape *group, const hm_shape *member, const hm_pose *pose, hm_error *error);
/* Builds the tree. It leaves `self_overlaps` as if no two members shared area. */
bool hm_group_finish(hm_shape *group, hm_error *error);

#endif
