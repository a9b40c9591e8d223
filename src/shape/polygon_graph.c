/* Makes touches exact: corners that nearly coincide become one point, an edge is cut at each point
 * that it nearly meets, and edges that then run back along each other cancel. */
#include "base/alloc.h"
#include "base/error.h"
#include "base/orient.h"
#include "base/sort.h"
#include "shape/bvh.h"
#include "shape/decompose.h"

typedef struct {
    hm_vec at;
    int32_t corner;
} sorted_corner;

typedef struct {
    double along;
    int32_t point;
} point_on_edge;

typedef struct {
    hm_graph *graph;
    double tolerance;
    int32_t *point_of_corner;
    int32_t *merged_into; /* for each point: itself, or the earlier one that stands for it */
    hm_bvh_node *tree;    /* over the points */
    point_on_edge *found;
    size_t found_count;
    size_t edge_capacity, edge_limit;
    hm_error *error;
} graph_builder;

static bool corner_sweeps_first(const void *first, const void *second, const void *along_x) {
    hm_vec a = ((const sorted_corner *)first)->at;
    hm_vec b = ((const sorted_corner *)second)->at;
    if (*(const bool *)along_x) {
        return a.x < b.x || (a.x == b.x && a.y < b.y);
    }
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

/* Sweeping along the longer side makes shorter triangles. */
static bool list_graph_points(graph_builder *builder, const hm_rings *rings) {
    hm_graph *graph = builder->graph;
    size_t count = rings->corner_count;
    sorted_corner *sorted = hm_alloc_array(count, sizeof *sorted, builder->error);
    if (!sorted) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (sorted_corner){rings->corners[i], (int32_t)i};
    }
    hm_vec size = aabb_size(hm_ring_bounds(rings->corners, count));
    bool along_x = size.x >= size.y;
    hm_sort(sorted, count, sizeof *sorted, corner_sweeps_first, &along_x);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !vec_equal(sorted[i].at, sorted[i - 1].at)) {
            builder->merged_into[graph->point_count] = (int32_t)graph->point_count;
            graph->points[graph->point_count++] = sorted[i].at;
        }
        builder->point_of_corner[sorted[i].corner] = (int32_t)graph->point_count - 1;
    }
    hm_free(sorted);
    return true;
}

static bool index_graph_points(graph_builder *builder) {
    const hm_graph *graph = builder->graph;
    hm_aabb *boxes = hm_alloc_array(graph->point_count, sizeof *boxes, builder->error);
    if (!boxes) {
        return false;
    }
    for (size_t i = 0; i < graph->point_count; i++) {
        boxes[i] = (hm_aabb){graph->points[i], graph->points[i]};
    }
    builder->tree = hm_bvh_build(boxes, graph->point_count, builder->error);
    hm_free(boxes);
    return builder->tree != NULL;
}

typedef struct {
    hm_vec from, direction;
    hm_aabb box;
} edge_corridor;

static void find_in_corridor(graph_builder *builder, const edge_corridor *corridor, int32_t index) {
    const hm_bvh_node *node = &builder->tree[index];
    if (!aabb_meets(node->box, corridor->box)) {
        return;
    }
    hm_vec direction = corridor->direction;
    hm_vec low = vec_sub(node->box.min, corridor->from);
    hm_vec high = vec_sub(node->box.max, corridor->from);
    hm_vec leftmost = {direction.y > 0 ? low.x : high.x, direction.x > 0 ? high.y : low.y};
    hm_vec rightmost = {direction.y > 0 ? high.x : low.x, direction.x > 0 ? low.y : high.y};
    if (vec_cross(direction, leftmost) < -builder->tolerance ||
        vec_cross(direction, rightmost) > builder->tolerance) {
        return;
    }
    if (node->second_child) {
        find_in_corridor(builder, corridor, index + 1);
        find_in_corridor(builder, corridor, node->second_child);
    } else if (builder->merged_into[node->item] == node->item) {
        builder->found[builder->found_count++] =
            (point_on_edge){vec_dot(low, direction), node->item};
    }
}

/* Lists the points that touch the segment between two of them, those two included. */
static void find_touching_points(graph_builder *builder, int32_t from, int32_t to) {
    hm_vec start = builder->graph->points[from];
    hm_vec end = builder->graph->points[to];
    hm_aabb box = aabb_grown(aabb_with((hm_aabb){start, start}, end), builder->tolerance);
    edge_corridor corridor = {start, vec_unit(vec_sub(end, start)), box};
    builder->found_count = 0;
    find_in_corridor(builder, &corridor, 0);
}

static void merge_near_points(graph_builder *builder) {
    for (int32_t point = 0; point < (int32_t)builder->graph->point_count; point++) {
        if (builder->merged_into[point] == point) {
            find_touching_points(builder, point, point);
            for (size_t i = 0; i < builder->found_count; i++) {
                int32_t other = builder->found[i].point;
                builder->merged_into[other] = min_int(point, other);
            }
        }
    }
}

static bool add_graph_edge(graph_builder *builder, int32_t from, int32_t to, int32_t ring) {
    hm_graph *graph = builder->graph;
    if (graph->edge_count == builder->edge_limit) {
        return hm_fail(builder->error, HM_ERROR_ARGUMENT,
                       "polygon runs over itself again and again near (%g, %g)",
                       graph->points[from].x, graph->points[from].y);
    }
    if (!hm_reserve(&graph->edges, &builder->edge_capacity, graph->edge_count + 1,
                    sizeof *graph->edges, builder->error)) {
        return false;
    }
    int32_t step = from > to ? 1 : -1;
    graph->edges[graph->edge_count++] = (hm_graph_edge){
        min_int(from, to), max_int(from, to), ring, {ring ? 0 : step, ring ? -step : 0}};
    return true;
}

static bool earlier_on_edge(const void *first, const void *second, const void *context) {
    const point_on_edge *a = first;
    const point_on_edge *b = second;
    (void)context;
    return a->along < b->along;
}

static bool add_cut_edge(graph_builder *builder, int32_t from, int32_t to, int32_t ring) {
    if (from == to) {
        return true;
    }
    /* Always from the low end, so that an edge and its reverse are cut alike. */
    int32_t last = min_int(from, to);
    int32_t high = max_int(from, to);
    double length = vec_length(vec_sub(builder->graph->points[to], builder->graph->points[from]));
    find_touching_points(builder, last, high);
    hm_sort(builder->found, builder->found_count, sizeof *builder->found, earlier_on_edge, NULL);
    for (size_t i = 0; i <= builder->found_count; i++) {
        int32_t next = high;
        if (i < builder->found_count) {
            point_on_edge cut = builder->found[i];
            if (cut.point == from || cut.point == to || cut.along <= 0 || cut.along >= length) {
                continue;
            }
            next = cut.point;
        }
        if (!add_graph_edge(builder, from < to ? last : next, from < to ? next : last, ring)) {
            return false;
        }
        last = next;
    }
    return true;
}

static bool add_ring_edges(graph_builder *builder, const hm_rings *rings) {
    const int32_t *points = builder->point_of_corner;
    for (size_t ring = 0; ring < rings->ring_count; points += rings->sizes[ring++]) {
        size_t size = rings->sizes[ring];
        for (size_t i = 0; i < size; i++) {
            if (!add_cut_edge(builder, builder->merged_into[points[i]],
                              builder->merged_into[points[(i + 1) % size]], (int32_t)ring)) {
                return false;
            }
        }
    }
    return true;
}

static bool edge_sweeps_first(const void *first, const void *second, const void *context) {
    const hm_graph_edge *a = first;
    const hm_graph_edge *b = second;
    const hm_vec *points = context;
    if (a->low != b->low) {
        return a->low < b->low;
    }
    int side = orientation(points[a->low], points[b->high], points[a->high]);
    return side ? side > 0 : a->high < b->high;
}

static void cancel_shared_edges(hm_graph *graph) {
    hm_graph_edge *edges = graph->edges;
    hm_sort(edges, graph->edge_count, sizeof *edges, edge_sweeps_first, graph->points);
    size_t kept = 0;
    for (size_t i = 0; i < graph->edge_count;) {
        hm_graph_edge sum = edges[i++];
        for (; i < graph->edge_count && edges[i].low == sum.low && edges[i].high == sum.high; i++) {
            sum.step.outline += edges[i].step.outline;
            sum.step.holes += edges[i].step.holes;
            sum.ring = max_int(sum.ring, edges[i].ring);
        }
        if (sum.step.outline || sum.step.holes) {
            edges[kept++] = sum;
        }
    }
    graph->edge_count = kept;
}

bool hm_graph_from_rings(hm_graph *graph, const hm_rings *rings, double tolerance,
                         hm_error *error) {
    size_t count = rings->corner_count;
    *graph = (hm_graph){0};
    /* A corner cuts two edges at most, unless edges are piled on one another. */
    graph_builder builder = {
        .graph = graph, .tolerance = tolerance, .edge_limit = 8 * count + 4096, .error = error};
    graph->points = hm_alloc_array(count, sizeof *graph->points, error);
    builder.found = graph->points ? hm_alloc_array(count, sizeof *builder.found, error) : NULL;
    int32_t *indices = builder.found ? hm_alloc_array(count, 2 * sizeof *indices, error) : NULL;
    builder.point_of_corner = indices;
    builder.merged_into = indices ? indices + count : NULL;
    bool good = indices && list_graph_points(&builder, rings) && index_graph_points(&builder);
    if (good) {
        merge_near_points(&builder);
        good = add_ring_edges(&builder, rings);
    }
    if (good) {
        cancel_shared_edges(graph);
    }
    hm_free(indices);
    hm_free(builder.found);
    hm_free(builder.tree);
    return good;
}

void hm_graph_free(hm_graph *graph) {
    hm_free(graph->points);
    hm_free(graph->edges);
}
