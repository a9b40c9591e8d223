/* Every form of shape as one kind of tree: nodes that split in two until they are convex pieces. */
#ifndef HM_NARROWPHASE_NODE_H
#define HM_NARROWPHASE_NODE_H

#include "narrowphase/placed.h"

/* A parallelogram grown by a radius, which holds a node. */
typedef struct {
    hm_vec centre;
    hm_vec halves[2];  /* from the centre to the middle of two sides */
    hm_vec normals[2]; /* of those sides, of length 1 */
    double radius;
} hm_obb;

/* How far it reaches from its centre along a unit axis. */
static inline double obb_half_width(const hm_obb *obb, hm_vec axis) {
    return fabs(vec_dot(obb->halves[0], axis)) + fabs(vec_dot(obb->halves[1], axis)) + obb->radius;
}

/* Where a piece came from. */
typedef struct {
    int32_t member;    /* of the outermost shape */
    double pixel_size; /* the size of its pixels; HM_FAR if it is no mask */
} hm_origin;

/* One placed shape on the way down from the root. */
typedef struct hm_instance {
    const hm_shape *shape;
    const struct hm_instance *subset_root; /* the root, if its shape is a subset; else NULL */
    hm_pose pose;
    hm_vec normals[2];
    hm_origin origin;
    bool skip_one_way;
    bool one_way; /* it is, or is inside, a one-way tile */
} hm_instance;

/* A group or tile grid with some members left out, at any depth, for the length of one query. Only
 * nodes leave them out, so it goes to the general routines and never to the dispatcher. */
typedef struct {
    hm_shape shape; /* a shallow copy, with `is_subset` */
    bool (*keeps)(const hm_instance *outer, const hm_instance *member);
} hm_subset;

typedef struct {
    const hm_instance *instance;
    hm_obb obb;
    bool is_piece;
    int32_t index;              /* in a BVH */
    int32_t level, column, row; /* of a bitmap's block, */
    hm_block cells;             /* the cells of it that the node holds, */
    hm_region span;             /* and the region round those, within the block */
} hm_node;

/* False for a shape that is empty. The node points into `instance`. */
bool hm_node_root(hm_node *node, hm_instance *instance, hm_placed shape);
/* Returns how many children it wrote. They may point into `instance`. */
int hm_node_split(const hm_node *node, hm_node children[2], hm_instance *instance);
void hm_node_piece(const hm_node *node, hm_convex *convex);
hm_obb hm_obb_of_convex(const hm_convex *convex);

#endif
