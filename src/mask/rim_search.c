/* Both trees of circles are opened together. The floats here only choose which pairs to visit, and
 * always err toward visiting. Their frame has x along the search's direction, and each mask's
 * middle at x = 0 so that a long way between the masks costs no digits. */
#include "mask/rim_search.h"

#include "base/compiler.h"

enum {
    RIM_PIXEL_LEVEL = -1
};

typedef struct {
    const hm_mask *mask;
    float a, b, c, d, x, y; /* from a pixel of the solid region to its centre in the frame */
    float scale;            /* for radii */
    double middle_x;        /* what was taken off x */
    double extent;          /* no centre is further from (0, 0) */
} rim_side;

typedef struct {
    rim_side a, b;
    rim_search *search;
    double start; /* where a's move begins, along x */
    double slack; /* for rounding */
    float from, to, gap;
} rim_walk;

/* A circle of a tree; the level above the top is the whole mask. */
typedef struct {
    int32_t level, index;
    float x, y, radius;
} rim_node;

/* Nodes of one level, from `first` on. */
typedef struct {
    float x[8], y[8], radius[8];
    int32_t level, first, count;
} rim_nodes;

static hm_vec rim_middle(posed_mask side) {
    return pose_vector(side.pose, aabb_centre(mask_solid_box(side.mask)));
}

/* `across` is where the mask's middle lies in y. */
static rim_side rim_side_of(posed_mask side, hm_vec direction, hm_vec middle) {
    hm_pose turn = {direction.x, -direction.y, direction.y, direction.x, 0, 0};
    hm_pose map = pose_compose(&turn, side.pose);
    hm_vec half = vec_scale(aabb_size(mask_solid_box(side.mask)), 0.5);
    hm_vec corner = pose_vector(&map, vec(0.5 - half.x, 0.5 - half.y));
    double scale = sqrt(pose_stretch_squared(side.pose));
    double across = vec_cross(direction, middle);
    return (rim_side){side.mask,
                      (float)map.a,
                      (float)map.b,
                      (float)map.c,
                      (float)map.d,
                      (float)corner.x,
                      (float)(corner.y + across),
                      (float)scale,
                      vec_dot(direction, middle),
                      scale * vec_length(half) + fabs(across)};
}

static void rim_take_limits(rim_walk *walk) {
    const rim_search *search = walk->search;
    double ahead = walk->a.extent + walk->b.extent;
    walk->to = (float)min_of(walk->start + search->travel, max_of(walk->start, ahead));
    walk->gap = (float)(min_of(search->gap, 1e18) * (1 + 1e-6) + walk->slack);
}

static inline void rim_place(const rim_side *side, rim_nodes *nodes, int i, float x, float y,
                             float radius) {
    nodes->x[i] = side->a * x + side->c * y + side->x;
    nodes->y[i] = side->b * x + side->d * y + side->y;
    nodes->radius[i] = radius * side->scale;
}

static void rim_open(const rim_side *side, const rim_node *node, rim_nodes *restrict nodes) {
    const hm_rim *rim = &side->mask->rim;
    nodes->level = node->level - 1;
    nodes->first = 8 * node->index;
    if (node->level > 0) {
        const hm_circles *group = rim_level(rim, nodes->level) + node->index;
        nodes->count = min_int(rim_circle_count(rim, nodes->level) - nodes->first, 8);
        for (int i = 0; i < 8; i++) {
            rim_place(side, nodes, i, group->x[i], group->y[i],
                      (float)group->radius[i] * HM_RIM_RADIUS_UNIT);
        }
        return;
    }
    const hm_chain *chain = &rim->chains[node->index];
    hm_pixel centre = circle_centre(rim_level(rim, 0), node->index);
    for (int i = 0; i < 8; i++) {
        rim_place(side, nodes, i, (float)(centre.x + chain_offset_x(chain, i)),
                  (float)(centre.y + chain_offset_y(chain, i)), HM_PIXEL_RADIUS);
    }
    for (nodes->count = 8; nodes->count > 1; nodes->count--) {
        if (chain->offsets[nodes->count - 1] != chain->offsets[nodes->count - 2]) {
            break;
        }
    }
}

static inline rim_node rim_node_of(const rim_nodes *nodes, int32_t i) {
    return (rim_node){nodes->level, nodes->first + i, nodes->x[i], nodes->y[i], nodes->radius[i]};
}

static hm_pixel rim_pixel_of(const hm_mask *mask, int32_t index) {
    const hm_chain *chain = &mask->rim.chains[index >> 3];
    hm_pixel centre = circle_centre(rim_level(&mask->rim, 0), index >> 3);
    return (hm_pixel){mask->solid.x + centre.x + chain_offset_x(chain, index & 7),
                      mask->solid.y + centre.y + chain_offset_y(chain, index & 7)};
}

/* A pair of circles, as b's centre from a's and the sum of their radii. */
typedef struct {
    float x, y, radius;
    uint8_t a, b; /* places among the opened nodes */
} rim_candidate;

static inline bool rim_in_reach(const rim_walk *walk, float x, float y, float radius) {
    float past_from = x > walk->from ? x : walk->from;
    float beyond = x - (past_from < walk->to ? past_from : walk->to);
    return beyond * beyond + y * y <= (radius + walk->gap) * (radius + walk->gap);
}

/* Lists the nodes that are in reach of the other mask's node. `sign` is 1 for b's nodes. */
static inline int32_t rim_sift(const rim_walk *walk, const rim_nodes *nodes, const rim_node *other,
                               float sign, uint8_t *kept) {
    int32_t in_reach[8];
    for (int i = 0; i < 8; i++) {
        in_reach[i] = rim_in_reach(walk, sign * (nodes->x[i] - other->x), nodes->y[i] - other->y,
                                   nodes->radius[i] + other->radius);
    }
    int32_t count = 0;
    for (int i = 0; i < 8; i++) {
        kept[count] = (uint8_t)i;
        count += in_reach[i] & (i < nodes->count);
    }
    return count;
}

/* Drops the candidates that are now out of reach, and returns the place of the nearest. */
static inline int32_t rim_weed(const rim_walk *walk, rim_candidate *candidates, int32_t *count) {
    int32_t kept = 0;
    int32_t nearest = 0;
    float least = 1e38F;
    for (int32_t i = 0; i < *count; i++) {
        rim_candidate candidate = candidates[i];
        bool in_reach = rim_in_reach(walk, candidate.x, candidate.y, candidate.radius);
        float x = candidate.x - walk->from;
        float way = in_reach ? x * x + candidate.y * candidate.y : 1e38F;
        nearest = way < least ? kept : nearest;
        least = way < least ? way : least;
        candidates[kept] = candidate;
        kept += in_reach;
    }
    *count = kept;
    return nearest;
}

static void rim_open_or_keep(const rim_side *side, const rim_node *node, bool open,
                             rim_nodes *nodes) {
    if (open) {
        rim_open(side, node, nodes);
    } else {
        *nodes = (rim_nodes){{node->x}, {node->y}, {node->radius}, node->level, node->index, 1};
    }
}

static void rim_descend(rim_walk *walk, const rim_node *a, const rim_node *b) {
    rim_nodes in_a;
    rim_nodes in_b;
    rim_open_or_keep(&walk->a, a, a->level >= b->level, &in_a);
    rim_open_or_keep(&walk->b, b, b->level >= a->level, &in_b);
    uint8_t rows[8];
    int32_t row_count = rim_sift(walk, &in_a, b, -1, rows);
    rim_candidate candidates[64];
    int32_t count = 0;
    for (int32_t i = 0; i < row_count; i++) {
        rim_node row = rim_node_of(&in_a, rows[i]);
        uint8_t columns[8];
        int32_t column_count = rim_sift(walk, &in_b, &row, 1, columns);
        for (int32_t j = 0; j < column_count; j++) {
            rim_node column = rim_node_of(&in_b, columns[j]);
            candidates[count++] = (rim_candidate){column.x - row.x, column.y - row.y,
                                                  column.radius + row.radius, rows[i], columns[j]};
        }
    }
    for (int32_t next = rim_weed(walk, candidates, &count); count > 0;
         next = rim_weed(walk, candidates, &count)) {
        rim_node from_a = rim_node_of(&in_a, candidates[next].a);
        rim_node from_b = rim_node_of(&in_b, candidates[next].b);
        candidates[next] = candidates[--count];
        if (in_a.level == RIM_PIXEL_LEVEL) {
            walk->search->visit(walk->search,
                                (pixel_pair){rim_pixel_of(walk->a.mask, from_a.index),
                                             rim_pixel_of(walk->b.mask, from_b.index)});
            rim_take_limits(walk);
        } else {
            rim_descend(walk, &from_a, &from_b);
        }
    }
}

static rim_node rim_root(const rim_side *side) {
    return (rim_node){side->mask->rim.top_level + 1, 0, 0, 0, (float)side->extent};
}

void hm_rim_search(posed_mask a, posed_mask b, rim_search *search) {
    hm_vec between = vec_add(vec_sub(pose_origin(a.pose), pose_origin(b.pose)),
                             vec_sub(rim_middle(a), rim_middle(b)));
    rim_walk walk = {.a = rim_side_of(a, search->direction, between),
                     .b = rim_side_of(b, search->direction, vec(0, 0)),
                     .search = search};
    double extent = walk.a.extent + walk.b.extent;
    walk.start = walk.a.middle_x;
    /* Only the last stretch of a long move can matter. */
    walk.from = (float)max_of(walk.start, min_of(walk.start + search->travel, -extent));
    walk.slack = 2e-6 * (extent + fabsf(walk.from)) + HM_TOUCH;
    rim_take_limits(&walk);
    rim_node root_a = rim_root(&walk.a);
    rim_node root_b = rim_root(&walk.b);
    rim_descend(&walk, &root_a, &root_b);
}
