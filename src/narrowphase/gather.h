/* What a mask or tile grid has within a box, as short flat lists in the shape's own space.
 * hm_grid_member_at names the member at a point of a rectangle or edge. */
#ifndef HM_NARROWPHASE_GATHER_H
#define HM_NARROWPHASE_GATHER_H

#include "narrowphase/grid_view.h"

/* A level or vertical edge with solid squares on one side and clear ones on the other. It runs the
 * way that an hm_convex's edges do, so a top edge runs toward +x. */
typedef struct {
    hm_vec from, to;
    hm_vec normal;               /* outward, of length 1 */
    bool convex_from, convex_to; /* the solid side ends there; else the edge bends out or goes on */
} hm_exposed_edge;

typedef struct {
    const hm_shape *shape;
    hm_pose pose; /* in the grid's own space */
    int32_t member;
    bool one_way;
} hm_gathered_tile;

typedef enum {
    ONE_WAY_SOLID,   /* one-way tiles are like any other */
    ONE_WAY_SKIPPED, /* they are left out */
    ONE_WAY_AS_TILES /* every one goes into `tiles`, and none into `rects` or `edges` */
} one_way_rule;

/* The caller sets the arrays and their capacities. A list whose array is NULL is not made. */
typedef struct {
    hm_aabb *rects;          /* the pixels, whole cells and art tiles, merged; no two share area */
    hm_exposed_edge *edges;  /* the outline of the same; a long side may come in several parts */
    hm_gathered_tile *tiles; /* every other tile whose bounds meet the box */
    int32_t rect_capacity, edge_capacity, tile_capacity;
    int32_t rect_count, edge_count, tile_count;
} hm_gathered;

/* Rectangles and edges are cut off at the first grid line outside the box, and the cut is no edge.
 * Only what lies strictly inside the box is sure to be right, so give it a margin. False if a list
 * would overflow, or the box holds millions of squares: split the box, or decline. */
bool hm_gather(const hm_shape *shape, hm_aabb box, one_way_rule rule, hm_gathered *gathered);

#endif
