/* From a polygon's rings to its convex parts, in four steps:
 * 1. polygon_clean.c drops the corners that change nothing.
 * 2. polygon_graph.c joins rings where they touch, so that edges meet only at their ends.
 * 3. polygon_sweep.c checks that nothing crosses while it cuts the inside into triangles.
 * 4. polygon_merge.c fattens the triangles and merges them into convex parts.
 * Only the first two allow for rounding; the others decide exactly. */
#ifndef HM_SHAPE_DECOMPOSE_H
#define HM_SHAPE_DECOMPOSE_H

#include "shape/rings.h"

/* Two indices of points fit in a double, and the count of all their edges in 32 bits. */
#define HM_POLYGON_POINT_LIMIT (1 << 26)

/* At least the spacing of doubles at these coordinates. */
static inline double rounding_within(hm_aabb box) {
    double largest = max_of(max_of(-box.min.x, box.max.x), max_of(-box.min.y, box.max.y));
    return max_of(largest * 2.3e-16, 1e-60);
}

/* Adds a ring without its repeated and collinear corners, wound to a positive area if it is the
 * first and a negative one if it is a hole. A flat ring is added with no corners. */
bool hm_rings_add_cleaned(hm_rings *rings, const hm_vec *corners, size_t count, hm_error *error);

/* How many times the outline, and all the holes together, wind round a point. */
typedef struct {
    int32_t outline, holes;
} hm_winding;

typedef struct {
    int32_t low, high; /* its ends, with low < high */
    int32_t ring;
    hm_winding step; /* the change from its left to its right, looking from low to high */
} hm_graph_edge;

typedef struct {
    hm_vec *points; /* distinct, in the order of the sweep */
    size_t point_count;
    hm_graph_edge *edges; /* distinct, by their low ends and then from left to right */
    size_t edge_count;
} hm_graph;

/* Corners within `tolerance` of a corner or an edge touch it. Free the graph even on failure. */
bool hm_graph_from_rings(hm_graph *graph, const hm_rings *rings, double tolerance, hm_error *error);
void hm_graph_free(hm_graph *graph);

typedef struct {
    int32_t *corners; /* three of the graph's points for each, with a positive area */
    size_t count;
} hm_triangles;

/* Fails with HM_ERROR_ARGUMENT if the rings make no polygon. Free the corners even on failure. */
bool hm_triangulate(const hm_graph *graph, hm_triangles *triangles, hm_error *error);

/* Adds a ring to `parts` for each convex part, and uses up the triangles. */
bool hm_merge_triangles(const hm_vec *points, hm_triangles *triangles, int32_t max_corners,
                        hm_rings *parts, hm_error *error);

#endif
