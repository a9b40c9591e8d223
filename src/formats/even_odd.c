/* Tiled lets a polygon cross itself, and fills it by the even-odd rule. Horizontal lines through
 * each corner and crossing cut that into trapezoids. */
#include "map_build.h"

#include <math.h>
#include <stdlib.h>

/* A trapezoid that is thinner than this is rounding error at a crossing. */
#define THINNEST_TRAPEZOID 1e-9
/* For all the polygons of one shape: about a second's work. */
#define MAX_FILL_STEPS ((size_t)1 << 27)

typedef struct edge {
    hm_vec top, bottom;
    /* The trapezoid that has this as its left side, and may grow further down. */
    const struct edge *right;
    double from_y, to_y;
} edge;

typedef struct {
    edge *of;
    double x;
} edge_crossing;

static double x_on(const edge *side, double y) {
    double share = (y - side->top.y) / (side->bottom.y - side->top.y);
    return share >= 1 ? side->bottom.x : side->top.x + (side->bottom.x - side->top.x) * share;
}

static int compare_heights(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static int compare_crossings(const void *first, const void *second) {
    const edge_crossing *a = first;
    const edge_crossing *b = second;
    return a->x != b->x ? compare_heights(&a->x, &b->x) : (a->of > b->of) - (a->of < b->of);
}

static bool spend_steps(hm_builder *builder, size_t steps) {
    builder->fill_steps += steps;
    return build_ok(builder) &&
           (builder->fill_steps <= MAX_FILL_STEPS ||
            fail_at(&builder->error, HM_ERROR_LIMIT, whole_file(NULL),
                    "the polygon crosses itself, and has too many corners and crossings to fill"));
}

static void add_cut(hm_builder *builder, hm_list *cuts, double y, size_t steps) {
    double *added = spend_steps(builder, steps)
                        ? hm_list_add(cuts, &builder->scratch, sizeof y, &builder->error)
                        : NULL;
    if (added) {
        *added = y;
    }
}

/* Each cut costs a look at every edge. A crossing also stands for a long sort, and a new piece. */
static hm_list find_cuts(hm_builder *builder, const edge *edges, size_t count) {
    const size_t crossing_steps = 8 * count + 1024;
    hm_list cuts = {0};
    for (const edge *a = edges; a < edges + count && build_ok(builder); a++) {
        add_cut(builder, &cuts, a->top.y, count);
        add_cut(builder, &cuts, a->bottom.y, count);
        for (const edge *b = edges; b < a; b++) {
            double top = fmax(a->top.y, b->top.y);
            double bottom = fmin(a->bottom.y, b->bottom.y);
            double above = top < bottom ? x_on(a, top) - x_on(b, top) : 0;
            double below = top < bottom ? x_on(a, bottom) - x_on(b, bottom) : 0;
            if (above * below < 0) {
                add_cut(builder, &cuts, top + (bottom - top) * above / (above - below),
                        crossing_steps);
            }
        }
    }
    if (cuts.count > 1) {
        qsort(cuts.items, (size_t)cuts.count, sizeof(double), compare_heights);
    }
    return cuts;
}

static void finish_trapezoid(hm_builder *builder, const edge *left, hm_members_list *members) {
    if (!left->right || left->to_y - left->from_y < THINNEST_TRAPEZOID || !build_ok(builder)) {
        return;
    }
    hm_vec corners[4] = {{x_on(left, left->from_y), left->from_y},
                         {x_on(left->right, left->from_y), left->from_y},
                         {x_on(left->right, left->to_y), left->to_y},
                         {x_on(left, left->to_y), left->to_y}};
    bool has_top = corners[1].x - corners[0].x >= THINNEST_TRAPEZOID;
    bool has_bottom = corners[2].x - corners[3].x >= THINNEST_TRAPEZOID;
    if (has_top || has_bottom) {
        hm_shape *piece =
            hm_polygon(corners + !has_top, has_top && has_bottom ? 4 : 3, &builder->error);
        hm_members_add(builder, members, piece, hm_pose_at(0, 0));
    }
}

/* Between two cuts no edges cross, so every second gap between them is filled. */
static void fill_band(hm_builder *builder, edge *edges, size_t count, double top, double bottom,
                      edge_crossing *crossings, hm_members_list *members) {
    size_t found = 0;
    for (edge *side = edges; side < edges + count; side++) {
        if (side->top.y <= top && side->bottom.y >= bottom) {
            crossings[found++] = (edge_crossing){side, x_on(side, top) + x_on(side, bottom)};
        }
    }
    qsort(crossings, found, sizeof *crossings, compare_crossings);
    for (size_t i = 0; i + 1 < found; i += 2) {
        edge *left = crossings[i].of;
        if (left->right != crossings[i + 1].of || left->to_y != top) {
            finish_trapezoid(builder, left, members);
            left->right = crossings[i + 1].of;
            left->from_y = top;
        }
        left->to_y = bottom;
    }
}

hm_shape *hm_even_odd_shape(hm_builder *builder, const hm_vec *corners, size_t count) {
    edge *edges = hm_arena_array(&builder->scratch, count, sizeof *edges, &builder->error);
    edge_crossing *crossings =
        hm_arena_array(&builder->scratch, count, sizeof *crossings, &builder->error);
    if (!edges || !crossings) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        hm_vec a = corners[i];
        hm_vec b = corners[(i + 1) % count];
        edges[i] = a.y < b.y ? (edge){.top = a, .bottom = b} : (edge){.top = b, .bottom = a};
    }
    hm_list cuts = find_cuts(builder, edges, count);
    const double *y = cuts.items;
    hm_members_list members = {0};
    for (int32_t i = 1; i < cuts.count && build_ok(builder); i++) {
        if (y[i - 1] < y[i]) {
            fill_band(builder, edges, count, y[i - 1], y[i], crossings, &members);
        }
    }
    for (size_t i = 0; i < count; i++) {
        finish_trapezoid(builder, &edges[i], &members);
    }
    return hm_members_group(builder, &members);
}
