/* The shortest move of a that ends its overlap with b, for shapes of many pieces. */
#ifndef HM_NARROWPHASE_PUSH_SEARCH_H
#define HM_NARROWPHASE_PUSH_SEARCH_H

#include "convex/minkowski.h"
#include "narrowphase/placed.h"

typedef struct {
    hm_vec move;
    bool exact;      /* it lies on a Minkowski difference's edge, not a little outside */
    double promised; /* up to this length, a push must be close to the shortest */
    bool out_of_memory;
} hm_escape;

/* Whether a overlaps b after a move, with the Minkowski difference that is to blame. */
bool hm_overlap_at(hm_placed a, hm_placed b, hm_vec move, hm_minkowski *difference,
                   double *pixel_size);

/* False if the move is too long to be worth the search. Then no move shorter than `escape` works.
 */
bool hm_search_push(hm_placed a, hm_placed b, hm_escape *escape);

#endif
