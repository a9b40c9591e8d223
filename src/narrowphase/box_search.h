/* A best-first search of a mask or tile grid, which hands over its solid parts as boxes in the
 * shape's own space. Only the parts whose bound is within the limit are read. */
#ifndef HM_NARROWPHASE_BOX_SEARCH_H
#define HM_NARROWPHASE_BOX_SEARCH_H

#include "narrowphase/placed.h"

/* An 8 × 8 checkerboard has the most. */
#define BOX_PATCH_CAPACITY 32

/* Solid boxes that lie close together. */
typedef struct {
    hm_aabb bounds;
    int32_t member; /* HM_NO_MEMBER in a mask, and for whole cells that were merged */
    int32_t count;
    hm_aabb boxes[BOX_PATCH_CAPACITY];
} box_patch;

typedef struct box_search {
    /* The least score of anything in the box. It is never negative. */
    double (*bound)(struct box_search *search, const hm_aabb *box);
    void (*visit_patch)(struct box_search *search, const box_patch *patch);
    /* For a tile that is no mask or rectangle. Its pose is in the grid's space. */
    void (*visit_tile)(struct box_search *search, const hm_shape *tile, const hm_pose *pose,
                       int32_t member);
    double limit;      /* a visit may lower it, and ends the search by making it negative */
    double least_side; /* a rectangle thinner than this goes to visit_tile */
} box_search;

/* Searches at least what lies in `window`. The shape's pose is not used. */
void hm_search_boxes(box_search *search, const hm_placed *shape, hm_aabb window);

#endif
