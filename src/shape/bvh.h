/* A binary tree over boxes that never move: a polygon's parts or a group's members. */
#ifndef HM_SHAPE_BVH_H
#define HM_SHAPE_BVH_H

#include "base/vec.h"

/* Node 0 is the root, and a branch's first child follows it. */
typedef struct {
    hm_aabb box;
    int32_t second_child; /* 0 in a leaf */
    int32_t item;         /* in a leaf: the index of its box */
} hm_bvh_node;

#define HM_BVH_LIMIT (1 << 30)

/* Boxes that are aabb_none are left out; if all are, the root's box is too. Free with hm_free. */
hm_bvh_node *hm_bvh_build(const hm_aabb *boxes, size_t count, hm_error *error);

#endif
