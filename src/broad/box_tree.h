/* A binary tree over boxes that never move: a polygon's parts or a group's members. */
#ifndef HM_BROAD_BOX_TREE_H
#define HM_BROAD_BOX_TREE_H

#include "base/vec.h"

/* Node 0 is the root, and a branch's first child follows it. */
typedef struct {
    hm_aabb box;
    int32_t second_child; /* 0 in a leaf */
    int32_t item;         /* in a leaf: the index of its box */
} hm_box_node;

#define HM_BOX_TREE_LIMIT (1 << 30)

/* Boxes that are aabb_none are left out; if all are, the root's box is too. Free with hm_free. */
hm_box_node *hm_box_tree_build(const hm_aabb *boxes, size_t count, hm_error *error);

#endif
