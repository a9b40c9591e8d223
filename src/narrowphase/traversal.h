/* One search over the pieces of two shapes, which every question steers in its own way. */
#ifndef HM_NARROWPHASE_TRAVERSAL_H
#define HM_NARROWPHASE_TRAVERSAL_H

#include "narrowphase/node.h"

typedef struct {
    hm_convex convex;
    hm_origin origin;
} hm_piece;

typedef struct hm_traversal hm_traversal;

/* A question puts this first in its own state. */
struct hm_traversal {
    /* A lower bound on what any pieces within two OBBs can score. Lower is visited first. */
    double (*score)(hm_traversal *traversal, const hm_obb *a, const hm_obb *b);
    void (*visit)(hm_traversal *traversal, const hm_piece *a, const hm_piece *b);
    double limit; /* whatever scores more is passed over; `visit` may lower it */
};

static inline void traversal_stop(hm_traversal *traversal) {
    traversal->limit = -(double)INFINITY;
}

/* A score for what must be passed over. */
#define SCORE_NEVER ((double)INFINITY)

void hm_traverse_pair(hm_traversal *traversal, hm_placed a, hm_placed b);
/* With one convex piece as a. */
void hm_traverse_with_piece(hm_traversal *traversal, const hm_convex *query, hm_placed b);
/* For a question about one shape, which it gets as b. */
void hm_traverse_shape(hm_traversal *traversal, hm_placed b);

/* The usual score: a lower bound on the signed distance. */
double hm_score_gap(hm_traversal *traversal, const hm_obb *a, const hm_obb *b);

#endif
