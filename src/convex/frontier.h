/* The nearest move of a that lies outside a growing union of Minkowski differences.
 * It is on their outline, which is made of segments and circular arcs. */
#ifndef HM_CONVEX_FRONTIER_H
#define HM_CONVEX_FRONTIER_H

#include "convex/rounded_difference.h"

/* A difference holds a move that is deeper than this. */
#define HM_FRONTIER_DEPTH (0.25 * HM_TOUCH)
/* Points and segments are grown by this, since a seam between two pieces is no way out for them. */
#define HM_THIN_PADDING (2 * HM_TOUCH)
/* How many differences fit without an allocation. */
#define HM_FRONTIER_USUAL 48

/* A part of one difference's outline that is not yet known to be covered. */
typedef struct {
    hm_vec from, to; /* its ends; for an arc, the outward normals there */
    double square;   /* of its distance from no move at all */
    int32_t owner;
    int16_t vertex; /* where its edge starts, or its arc's centre */
    bool is_arc;
} hm_frontier_part;

/* It points into itself, so it must not be copied. */
typedef struct {
    hm_vec move;    /* the one to try */
    int32_t owner;  /* the difference on whose outline it lies, or -1 */
    bool pads_thin; /* false if they can meet no seam, and no other point or segment */
    bool out_of_memory;
    hm_rounded_difference *differences;
    hm_vec *vectors;        /* of the differences */
    hm_frontier_part *heap; /* nearest first */
    size_t count, capacity, vector_count, vector_capacity, heap_count, heap_capacity;
    size_t outlined; /* how many differences have had their outlines put in the heap */
    hm_rounded_difference usual_differences[HM_FRONTIER_USUAL];
    hm_vec usual_vectors[24 * HM_FRONTIER_USUAL];
    hm_frontier_part usual_heap[6 * HM_FRONTIER_USUAL];
} hm_frontier;

void hm_frontier_init(hm_frontier *frontier, bool pads_thin);
void hm_frontier_free(hm_frontier *frontier);
/* Forgets every difference, and tries `move`. */
void hm_frontier_restart(hm_frontier *frontier, hm_vec move);
/* Adds the difference of two pieces, or a part of it, if it holds the move being tried. */
bool hm_frontier_offer(hm_frontier *frontier, const hm_piece_pair *pair);
/* Goes to the shortest move that no difference holds. False if rounding has left none. */
bool hm_frontier_advance(hm_frontier *frontier);
/* Goes from a move along a unit direction, to the first that no difference holds. */
void hm_frontier_march(hm_frontier *frontier, hm_vec from, hm_vec direction);

#endif
