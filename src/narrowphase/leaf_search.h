/* Finding the leaves of a composite that matter to another shape. A composite is a group or a
 * concave polygon, and its leaves are the members or convex parts under its BVH. */
#ifndef HM_NARROWPHASE_LEAF_SEARCH_H
#define HM_NARROWPHASE_LEAF_SEARCH_H

#include "narrowphase/placed.h"

/* Leaves this much further than the limit are still visited, so that their seams can be found. */
#define HM_LEAF_SLACK (10 * HM_TOUCH)

static inline bool shape_is_composite(const hm_shape *shape) {
    return shape->form == FORM_PARTS || shape->form == FORM_GROUP;
}

/* `placed` points into this struct, so it must not be copied. */
typedef struct {
    hm_placed placed;
    int32_t node;   /* in the BVH */
    int32_t member; /* HM_NO_MEMBER for a polygon's part */
    hm_pose pose;
    hm_shape part;
} hm_leaf;

void hm_leaf_at(hm_leaf *leaf, const hm_placed *composite, int32_t node);

typedef struct hm_leaf_search hm_leaf_search;

/* A question puts this first in its own state. */
struct hm_leaf_search {
    hm_placed composite, other; /* both poses have area */
    hm_vec move;                /* of `other` */
    /* The greatest gap that matters, or with a move the latest time. `visit` may lower it, and
     * ends the search by making it negative. */
    double limit;
    void (*visit)(hm_leaf_search *search, const hm_leaf *leaf);
    /* Optional: asks the question of the box round many leaves, and false skips them all. */
    bool (*box_matters)(const hm_leaf_search *search, hm_placed box);
    int32_t visited;
};

/* Visits the nearer or earlier child of each node first. */
void hm_search_leaves(hm_leaf_search *search);

#endif
