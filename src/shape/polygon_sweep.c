/* One sweep over a polygon's points checks it and cuts it into triangles.
 * The edges that the sweep line crosses are kept from left to right in a treap. Two edges that
 * cross are neighbours there before the line reaches their crossing, and rings that cross at a
 * point leave a gap with an impossible winding. Each gap inside the polygon has a front: the chain
 * of points, from its left edge to its right, behind which all is triangles already. */
#include "base/alloc.h"
#include "base/error.h"
#include "base/orient.h"
#include "shape/decompose.h"

#define SWEEP_NONE (-1)

typedef struct {
    int32_t point, left, right;
} front_link;

/* `newest` is the link that the sweep passed last, which any point that comes next can see. */
typedef struct {
    int32_t leftmost, newest, rightmost;
} sweep_front;

/* An edge on the sweep line, with the gap on its right. */
typedef struct {
    int32_t children[2];
    int32_t next;
    hm_winding winding;
    sweep_front front;
} sweep_slot;

typedef struct {
    const hm_vec *points;
    const hm_graph_edge *edges;
    sweep_slot *slots; /* one for each edge, and slots[SWEEP_NONE] for the gap left of them all */
    int32_t root;
    front_link *links;
    int32_t link_count;
    hm_triangles *triangles;
    bool well_wound; /* once it is not, the sweep goes on only to find a crossing to name */
    hm_error *error;
} polygon_sweep;

/* ---- The treap ---- */

static uint32_t treap_priority(int32_t edge) {
    uint32_t bits = (uint32_t)edge * 0x9E3779B1U;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

static int32_t treap_join(sweep_slot *slots, int32_t left, int32_t right) {
    int32_t root;
    int32_t *hook = &root;
    while (left != SWEEP_NONE && right != SWEEP_NONE) {
        if (treap_priority(left) > treap_priority(right)) {
            *hook = left;
            hook = &slots[left].children[1];
            left = *hook;
        } else {
            *hook = right;
            hook = &slots[right].children[0];
            right = *hook;
        }
    }
    *hook = left != SWEEP_NONE ? left : right;
    return root;
}

static int side_of_edge(const polygon_sweep *sweep, int32_t edge, int32_t point) {
    const hm_graph_edge *ends = &sweep->edges[edge];
    if (point == ends->low || point == ends->high) {
        return 0;
    }
    return orientation(sweep->points[ends->low], sweep->points[ends->high], sweep->points[point]);
}

/* Parts a treap into halves[0], the edges for which the point's side is under `side`, and
 * halves[1], the rest. Returns the last edge of the first half. */
static int32_t treap_split(polygon_sweep *sweep, int32_t root, int32_t point, int side,
                           int32_t halves[2]) {
    int32_t *hooks[2] = {&halves[0], &halves[1]};
    int32_t last = SWEEP_NONE;
    while (root != SWEEP_NONE) {
        int half = side_of_edge(sweep, root, point) >= side;
        last = half ? last : root;
        *hooks[half] = root;
        hooks[half] = &sweep->slots[root].children[!half];
        root = *hooks[half];
    }
    *hooks[0] = *hooks[1] = SWEEP_NONE;
    return last;
}

/* ---- Fronts ---- */

static bool gap_has_front(const polygon_sweep *sweep, int32_t edge) {
    hm_winding winding = sweep->slots[edge].winding;
    return sweep->well_wound && winding.outline > winding.holes;
}

static int32_t new_front_link(polygon_sweep *sweep, int32_t point, int32_t left, int32_t right) {
    sweep->links[sweep->link_count] = (front_link){point, left, right};
    return sweep->link_count++;
}

/* Makes a triangle of two neighbouring links and the point, if the point can see them. */
static bool cut_triangle(polygon_sweep *sweep, int32_t left, int32_t right, int32_t point) {
    if (left == SWEEP_NONE || right == SWEEP_NONE) {
        return false;
    }
    int32_t a = sweep->links[left].point;
    int32_t b = sweep->links[right].point;
    if (orientation(sweep->points[a], sweep->points[b], sweep->points[point]) <= 0) {
        return false;
    }
    int32_t *corners = sweep->triangles->corners + 3 * sweep->triangles->count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = point;
    return true;
}

static sweep_front advance_left_end(polygon_sweep *sweep, sweep_front front, int32_t point) {
    int32_t end = front.leftmost;
    while (cut_triangle(sweep, end, sweep->links[end].right, point)) {
        end = sweep->links[end].right;
    }
    int32_t added = sweep->links[end].left = new_front_link(sweep, point, SWEEP_NONE, end);
    return (sweep_front){added, added, front.rightmost};
}

static sweep_front advance_right_end(polygon_sweep *sweep, sweep_front front, int32_t point) {
    int32_t end = front.rightmost;
    while (cut_triangle(sweep, sweep->links[end].left, end, point)) {
        end = sweep->links[end].left;
    }
    int32_t added = sweep->links[end].right = new_front_link(sweep, point, end, SWEEP_NONE);
    return (sweep_front){front.leftmost, added, added};
}

/* Cuts a front in two at its newest link, and returns the right half. */
static sweep_front part_front(polygon_sweep *sweep, sweep_front *front) {
    front_link *newest = &sweep->links[front->newest];
    int32_t copy = new_front_link(sweep, newest->point, SWEEP_NONE, newest->right);
    sweep_front right = {copy, copy, copy};
    if (newest->right != SWEEP_NONE) {
        sweep->links[newest->right].left = copy;
        right.rightmost = front->rightmost;
    }
    newest->right = SWEEP_NONE;
    front->rightmost = front->newest;
    return right;
}

static sweep_front unite_fronts(polygon_sweep *sweep, sweep_front left, sweep_front right) {
    int32_t after = sweep->links[right.leftmost].right;
    sweep->links[left.rightmost].right = after;
    sweep->links[after].left = left.rightmost;
    return (sweep_front){left.leftmost, left.rightmost, right.rightmost};
}

/* Brings the point into the gaps from the one right of `before` to the one right of `last`, and
 * returns the front on its right. */
static sweep_front advance_fronts(polygon_sweep *sweep, int32_t before, int32_t last,
                                  int32_t point) {
    sweep_slot *slots = sweep->slots;
    sweep_front right = slots[last].front;
    if (last == before && gap_has_front(sweep, before)) {
        right = advance_left_end(sweep, part_front(sweep, &slots[before].front), point);
    }
    for (int32_t edge = before; edge != last;) {
        edge = slots[edge].next;
        if (gap_has_front(sweep, edge)) {
            right = advance_left_end(sweep, slots[edge].front, point);
        }
    }
    if (gap_has_front(sweep, before)) {
        slots[before].front = advance_right_end(sweep, slots[before].front, point);
    }
    return right;
}

/* ---- Checks ---- */

static bool report_ring_fault(const polygon_sweep *sweep, int32_t ring, const char *fault,
                              hm_vec at) {
    if (ring == 0) {
        return hm_fail(sweep->error, HM_ERROR_ARGUMENT, "polygon %s at (%g, %g)", fault, at.x,
                       at.y);
    }
    return hm_fail(sweep->error, HM_ERROR_ARGUMENT, "polygon's hole %d %s at (%g, %g)", ring - 1,
                   fault, at.x, at.y);
}

static bool report_crossing(const polygon_sweep *sweep, int32_t ring, int32_t other, hm_vec at) {
    const char *fault = ring == other   ? "crosses itself"
                        : ring && other ? "overlaps another hole"
                                        : "goes outside the outline";
    return report_ring_fault(sweep, max_int(ring, other), fault, at);
}

static bool check_gap_winding(const polygon_sweep *sweep, int32_t edge) {
    hm_winding winding = sweep->slots[edge].winding;
    int32_t ring = sweep->edges[edge].ring;
    hm_vec at = sweep->points[sweep->edges[edge].low];
    if (winding.outline < 0 || winding.outline > 1) {
        return report_crossing(sweep, 0, 0, at);
    }
    if (winding.holes < 0) {
        return report_crossing(sweep, ring, ring, at);
    }
    if (winding.holes > 1) {
        return report_ring_fault(sweep, ring, "overlaps itself or another hole", at);
    }
    return winding.holes <= winding.outline ||
           report_ring_fault(sweep, ring,
                             ring ? "goes outside the outline" : "has a hole outside it", at);
}

/* Neighbours must not change places, or meet, before the first of them ends. */
static bool check_neighbour_edges(const polygon_sweep *sweep, int32_t left) {
    int32_t right = sweep->slots[left].next;
    if (left == SWEEP_NONE || right == SWEEP_NONE) {
        return true;
    }
    const hm_graph_edge *a = &sweep->edges[left];
    const hm_graph_edge *b = &sweep->edges[right];
    if (a->high == b->high || (a->high < b->high ? side_of_edge(sweep, right, a->high) > 0
                                                 : side_of_edge(sweep, left, b->high) < 0)) {
        return true;
    }
    const hm_vec *points = sweep->points;
    hm_vec along = vec_sub(points[b->high], points[b->low]);
    double from = fabs(vec_cross(along, vec_sub(points[a->low], points[b->low])));
    double to = fabs(vec_cross(along, vec_sub(points[a->high], points[b->low])));
    hm_vec at = vec_between(points[a->low], points[a->high], from > 0 ? from / (from + to) : 0);
    return report_crossing(sweep, a->ring, b->ring, at);
}

/* ---- The sweep ---- */

/* Puts an edge that starts at the sweep's point right of `before`. */
static void open_gap(polygon_sweep *sweep, int32_t before, int32_t edge) {
    const hm_graph_edge *ends = &sweep->edges[edge];
    sweep_slot *left = &sweep->slots[before];
    int32_t link = new_front_link(sweep, ends->low, SWEEP_NONE, SWEEP_NONE);
    hm_winding winding = {left->winding.outline + ends->step.outline,
                          left->winding.holes + ends->step.holes};
    sweep->slots[edge] =
        (sweep_slot){{SWEEP_NONE, SWEEP_NONE}, left->next, winding, {link, link, link}};
    left->next = edge;
}

/* The edges from `first` up to `end` start at the point. */
static bool sweep_past_point(polygon_sweep *sweep, int32_t point, int32_t first, int32_t end) {
    sweep_slot *slots = sweep->slots;
    int32_t left[2];
    int32_t right[2];
    int32_t before = treap_split(sweep, sweep->root, point, 0, left);
    int32_t last = treap_split(sweep, left[1], point, 1, right);
    last = last == SWEEP_NONE ? before : last;
    for (int32_t edge = before; edge != last;) {
        edge = slots[edge].next;
        if (sweep->edges[edge].high != point) {
            int32_t ring = sweep->edges[edge].ring;
            return report_crossing(sweep, ring, ring, sweep->points[point]);
        }
    }
    sweep_front right_front = advance_fronts(sweep, before, last, point);
    slots[before].next = slots[last].next;
    int32_t newest = before;
    for (int32_t edge = first; edge < end; newest = edge++) {
        open_gap(sweep, newest, edge);
        left[0] = treap_join(slots, left[0], edge);
        sweep->well_wound = sweep->well_wound && check_gap_winding(sweep, edge);
        if (!check_neighbour_edges(sweep, newest)) {
            return false;
        }
    }
    if (gap_has_front(sweep, newest)) {
        slots[newest].front =
            first < end ? right_front : unite_fronts(sweep, slots[before].front, right_front);
    }
    sweep->root = treap_join(slots, left[0], right[1]);
    return check_neighbour_edges(sweep, newest);
}

static bool sweep_all_points(polygon_sweep *sweep, const hm_graph *graph, bool *ends_an_edge) {
    int32_t edge_count = (int32_t)graph->edge_count;
    int32_t end = 0;
    sweep->slots[SWEEP_NONE].next = SWEEP_NONE;
    for (int32_t point = 0; point < (int32_t)graph->point_count; point++) {
        int32_t first = end;
        for (; end < edge_count && graph->edges[end].low == point; end++) {
            ends_an_edge[graph->edges[end].high] = true;
        }
        if ((first < end || ends_an_edge[point]) && !sweep_past_point(sweep, point, first, end)) {
            return false;
        }
    }
    return sweep->well_wound;
}

bool hm_triangulate(const hm_graph *graph, hm_triangles *triangles, hm_error *error) {
    size_t edges = graph->edge_count;
    size_t points = graph->point_count;
    /* By Euler's formula, a plane graph has fewer triangles than twice its points. */
    *triangles = (hm_triangles){hm_alloc_array(2 * points, 3 * sizeof(int32_t), error), 0};
    sweep_slot *slots =
        triangles->corners ? hm_alloc_zeroed(edges + 1, sizeof *slots, error) : NULL;
    front_link *links = slots ? hm_alloc_array(2 * edges + 3 * points, sizeof *links, error) : NULL;
    bool *ends_an_edge = links ? hm_alloc_zeroed(points, sizeof *ends_an_edge, error) : NULL;
    bool good = ends_an_edge != NULL;
    if (good) {
        polygon_sweep sweep = {.points = graph->points,
                               .edges = graph->edges,
                               .slots = slots + 1,
                               .root = SWEEP_NONE,
                               .links = links,
                               .triangles = triangles,
                               .well_wound = true,
                               .error = error};
        good = sweep_all_points(&sweep, graph, ends_an_edge);
    }
    hm_free(ends_an_edge);
    hm_free(links);
    hm_free(slots);
    return good;
}
