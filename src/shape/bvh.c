#include "shape/bvh.h"

#include "base/alloc.h"

typedef struct {
    hm_vec centre;
    int32_t item;
} box_entry;

/* Puts the entries below the middle of their spread first, and returns how many those are. */
static size_t split_box_entries(box_entry *entries, size_t count) {
    hm_aabb spread = aabb_none();
    for (size_t i = 0; i < count; i++) {
        spread = aabb_with(spread, entries[i].centre);
    }
    hm_vec size = aabb_size(spread);
    hm_vec axis = size.x >= size.y ? vec(1, 0) : vec(0, 1);
    double middle = vec_dot(aabb_centre(spread), axis);
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        /* The side is a toss-up, so instead of branching, an entry above swaps with itself. */
        box_entry entry = entries[i];
        size_t is_below = vec_dot(entry.centre, axis) < middle;
        size_t to = i - (i - below) * is_below;
        entries[i] = entries[to];
        entries[to] = entry;
        below += is_below;
    }
    return below;
}

static void build_box_nodes(hm_bvh_node *nodes, size_t index, const hm_aabb *boxes,
                            box_entry *entries, size_t count, int depth) {
    /* Past this depth, halving by count keeps the walks' recursion shallow. */
    const int deepest_by_space = 40;
    if (count == 1) {
        nodes[index] = (hm_bvh_node){boxes[entries->item], 0, entries->item};
        return;
    }
    size_t below = split_box_entries(entries, count);
    if (below == 0 || below == count || depth > deepest_by_space) {
        below = count / 2;
    }
    size_t second = index + 2 * below;
    build_box_nodes(nodes, index + 1, boxes, entries, below, depth + 1);
    build_box_nodes(nodes, second, boxes, entries + below, count - below, depth + 1);
    nodes[index] =
        (hm_bvh_node){aabb_union(nodes[index + 1].box, nodes[second].box), (int32_t)second, 0};
}

hm_bvh_node *hm_bvh_build(const hm_aabb *boxes, size_t count, hm_error *error) {
    box_entry *entries = hm_alloc_array(count, sizeof *entries, error);
    hm_bvh_node *nodes = entries ? hm_alloc_array(2 * count + 1, sizeof *nodes, error) : NULL;
    if (nodes) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            if (!aabb_is_none(boxes[i])) {
                entries[kept++] = (box_entry){aabb_centre(boxes[i]), (int32_t)i};
            }
        }
        nodes[0] = (hm_bvh_node){aabb_none(), 0, 0};
        if (kept) {
            build_box_nodes(nodes, 0, boxes, entries, kept, 0);
        }
    }
    hm_free(entries);
    return nodes;
}
