/* Counting area once where a group's members lie over each other: each spot belongs to the piece
 * with the lowest key there. */
#ifndef HM_QUERY_OWN_PART_H
#define HM_QUERY_OWN_PART_H

#include "convex/cell.h"
#include "query/walk.h"

typedef struct {
    hm_placed shape;
    uint64_t key;
    double flatness; /* how closely round pieces are followed */
    hm_cell_taker take;
    void *context;
    const hm_convex *only_within[2]; /* optional: rivals that miss either do not matter */
    int depth;                       /* start it at 0 */
} hm_ownership;

/* Hands `take` the parts of a cell that no piece with a lower key covers. It is a taker itself,
 * with an hm_ownership as its context. */
bool hm_take_own_parts(void *ownership, const hm_cell *cell);

#endif
