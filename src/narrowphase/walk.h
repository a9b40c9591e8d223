/* One search over the pieces of two shapes, which every question steers in its own way. */
#ifndef HM_NARROWPHASE_WALK_H
#define HM_NARROWPHASE_WALK_H

#include "narrowphase/node.h"

typedef struct {
    hm_convex convex;
    hm_origin origin;
} hm_piece;

typedef struct hm_walk hm_walk;

/* A question puts this first in its own state. */
struct hm_walk {
    /* A lower bound on what any pieces within two extents can score. Lower is visited first. */
    double (*score)(hm_walk *walk, const hm_extent *a, const hm_extent *b);
    void (*visit)(hm_walk *walk, const hm_piece *a, const hm_piece *b);
    double limit; /* whatever scores more is passed over; `visit` may lower it */
};

static inline void walk_stop(hm_walk *walk) {
    walk->limit = -(double)INFINITY;
}

/* A score for what must be passed over. */
#define WALK_NEVER ((double)INFINITY)

void hm_walk_pair(hm_walk *walk, hm_placed a, hm_placed b);
/* With one convex piece as a. */
void hm_walk_probe(hm_walk *walk, const hm_convex *probe, hm_placed b);
/* For a question about one shape, which it gets as b. */
void hm_walk_shape(hm_walk *walk, hm_placed b);

/* The usual score: a lower bound on the signed distance. */
double hm_score_gap(hm_walk *walk, const hm_extent *a, const hm_extent *b);

/* Two shapes moved together so that b's pose has no offset, which keeps digits far from (0, 0).
 * It points into itself, so it must not be copied. */
typedef struct {
    hm_placed a, b;
    hm_vec origin; /* add this to get back to the caller's coordinates */
    bool swapped;
    hm_pose poses[2];
} hm_local_pair;

void hm_pair_localise(hm_local_pair *pair, hm_placed a, hm_placed b);
/* The same in a fixed order, so that swapping a and b mirrors an answer to the last bit. */
void hm_pair_order(hm_local_pair *pair, hm_placed a, hm_placed b);

/* The same shape, moved. It points to `pose`. */
static inline hm_placed placed_moved(hm_placed shape, hm_vec by, hm_pose *pose) {
    *pose = pose_moved(shape.pose, by);
    shape.pose = pose;
    return shape;
}

#endif
