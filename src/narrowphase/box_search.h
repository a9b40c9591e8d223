/* A best-first search of a mask or tile grid, which hands over its solid parts as boxes in the
 * shape's own space. Only the parts whose bound is within the limit are read. */
#ifndef HM_NARROWPHASE_BOX_SEARCH_H
#define HM_NARROWPHASE_BOX_SEARCH_H

#include "narrowphase/placed.h"

#define BOX_LIST_CAPACITY 64
/* Of the boxes that are visited together. An 8 × 8 checkerboard has this many. */
#define BOX_PATCH_CAPACITY 32

/* Boxes whose sides lie on a lattice. The lists run on with zeros to a multiple of 8, so that loops
 * over them can be vector code. */
typedef struct {
    hm_vec origin, step;
    hm_aabb spill; /* added to each box */
    int32_t count;
    int32_t left[BOX_LIST_CAPACITY + 8], top[BOX_LIST_CAPACITY + 8];
    int32_t right[BOX_LIST_CAPACITY + 8], bottom[BOX_LIST_CAPACITY + 8];
} box_list;

static inline hm_aabb box_list_at(const box_list *list, int32_t i) {
    hm_vec low = {list->left[i] * list->step.x, list->top[i] * list->step.y};
    hm_vec high = {list->right[i] * list->step.x, list->bottom[i] * list->step.y};
    return (hm_aabb){vec_add(vec_add(list->origin, low), list->spill.min),
                     vec_add(vec_add(list->origin, high), list->spill.max)};
}

typedef struct box_search {
    /* Gives each box the least score of anything in it, which is never negative. */
    void (*bound)(struct box_search *search, const box_list *boxes, double *bounds);
    /* Solid boxes that lie close together, followed by one more that is round them all. `member` is
     * HM_NO_MEMBER in a mask, and for whole cells, which are merged. */
    void (*visit_patch)(struct box_search *search, const box_list *boxes, int32_t member);
    /* For a tile that is no mask or rectangle. Its pose is in the grid's space. */
    void (*visit_tile)(struct box_search *search, const hm_shape *tile, const hm_pose *pose,
                       int32_t member);
    double limit;      /* a visit may lower it, and ends the search by making it negative */
    double least_side; /* a rectangle thinner than this goes to visit_tile */
} box_search;

/* Searches at least what lies in `window`. The shape's pose is not used. */
void hm_search_boxes(box_search *search, const hm_placed *shape, hm_aabb window);

#endif
