#include "narrowphase/walk.h"

static double extent_bulk(const hm_extent *extent) {
    return vec_dot(extent->halves[0], extent->halves[0]) +
           vec_dot(extent->halves[1], extent->halves[1]);
}

static void piece_of_node(const hm_node *node, hm_piece *piece) {
    hm_node_piece(node, &piece->convex);
    piece->origin = node->frame->origin;
}

/* One piece against the nodes of the other shape. */
typedef struct {
    hm_walk *walk;
    hm_piece piece;
    hm_extent extent;
    bool piece_is_a;
} piece_descent;

static double score_against_piece(const piece_descent *descent, const hm_node *node) {
    hm_walk *walk = descent->walk;
    return descent->piece_is_a ? walk->score(walk, &descent->extent, &node->extent)
                               : walk->score(walk, &node->extent, &descent->extent);
}

static HM_NOINLINE void visit_with_piece(const piece_descent *descent, const hm_node *node) {
    hm_piece other;
    piece_of_node(node, &other);
    descent->walk->visit(descent->walk, descent->piece_is_a ? &descent->piece : &other,
                         descent->piece_is_a ? &other : &descent->piece);
}

static void descend_to_piece(const piece_descent *descent, const hm_node *node) {
    if (node->is_piece) {
        visit_with_piece(descent, node);
        return;
    }
    hm_node children[2];
    hm_frame frame;
    double scores[2] = {WALK_NEVER, WALK_NEVER};
    int count = hm_node_split(node, children, &frame);
    for (int i = 0; i < count; i++) {
        scores[i] = score_against_piece(descent, &children[i]);
    }
    for (int i = scores[1]<scores[0]; count> 0; count--, i ^= 1) {
        if (scores[i] <= descent->walk->limit) {
            descend_to_piece(descent, &children[i]);
        }
    }
}

static HM_NOINLINE void walk_from_piece(hm_walk *walk, const hm_node *piece, const hm_node *other,
                                        bool piece_is_a) {
    piece_descent descent;
    descent.walk = walk;
    descent.piece_is_a = piece_is_a;
    descent.extent = piece->extent;
    piece_of_node(piece, &descent.piece);
    if (piece->frame->shape->form != FORM_MASK && !other->is_piece) {
        descent.extent = hm_extent_of_convex(&descent.piece.convex);
    }
    descend_to_piece(&descent, other);
}

static void walk_nodes(hm_walk *walk, const hm_node *a, const hm_node *b) {
    if (a->is_piece || b->is_piece) {
        walk_from_piece(walk, a->is_piece ? a : b, a->is_piece ? b : a, a->is_piece);
        return;
    }
    bool splits_a = extent_bulk(&a->extent) > extent_bulk(&b->extent);
    hm_node children[2];
    hm_frame frame;
    double scores[2] = {WALK_NEVER, WALK_NEVER};
    int count = hm_node_split(splits_a ? a : b, children, &frame);
    for (int i = 0; i < count; i++) {
        scores[i] = splits_a ? walk->score(walk, &children[i].extent, &b->extent)
                             : walk->score(walk, &a->extent, &children[i].extent);
    }
    for (int i = scores[1]<scores[0]; count> 0; count--, i ^= 1) {
        if (scores[i] <= walk->limit) {
            walk_nodes(walk, splits_a ? &children[i] : a, splits_a ? b : &children[i]);
        }
    }
}

void hm_walk_pair(hm_walk *walk, hm_placed a, hm_placed b) {
    hm_node roots[2];
    hm_frame frames[2];
    if (hm_node_root(&roots[0], &frames[0], a) && hm_node_root(&roots[1], &frames[1], b) &&
        walk->score(walk, &roots[0].extent, &roots[1].extent) <= walk->limit) {
        walk_nodes(walk, &roots[0], &roots[1]);
    }
}

void hm_walk_probe(hm_walk *walk, const hm_convex *probe, hm_placed b) {
    piece_descent descent = {
        walk, {*probe, {HM_NO_MEMBER, HM_FAR}}, hm_extent_of_convex(probe), true};
    hm_node root;
    hm_frame frame;
    if (hm_node_root(&root, &frame, b) && score_against_piece(&descent, &root) <= walk->limit) {
        descend_to_piece(&descent, &root);
    }
}

void hm_walk_shape(hm_walk *walk, hm_placed b) {
    static const hm_convex origin_point = {.count = 1};
    hm_walk_probe(walk, &origin_point, b);
}

static inline double gap_along(const hm_extent *a, const hm_extent *b, hm_vec between,
                               hm_vec axis) {
    return fabs(vec_dot(between, axis)) - extent_reach(a, axis) - extent_reach(b, axis);
}

double hm_score_gap(hm_walk *walk, const hm_extent *a, const hm_extent *b) {
    hm_vec between = vec_sub(b->centre, a->centre);
    double gap = max_of(
        max_of(gap_along(a, b, between, a->normals[0]), gap_along(a, b, between, a->normals[1])),
        max_of(gap_along(a, b, between, b->normals[0]), gap_along(a, b, between, b->normals[1])));
    /* Faces settle whether two parallelograms meet, but not how far apart their corners are. */
    if (gap <= walk->limit && (gap > 0 || a->radius > 0 || b->radius > 0)) {
        gap = max_of(gap, gap_along(a, b, between, vec_unit(between)));
    }
    return gap;
}

void hm_pair_localise(hm_local_pair *pair, hm_placed a, hm_placed b) {
    pair->origin = pose_origin(b.pose);
    pair->swapped = false;
    pair->a = placed_moved(a, vec_negate(pair->origin), &pair->poses[0]);
    pair->b = placed_moved(b, vec_negate(pair->origin), &pair->poses[1]);
}

#define ORDER_KEYS 11

static void list_order_keys(hm_placed shape, double keys[ORDER_KEYS]) {
    const hm_pose *pose = shape.pose;
    hm_aabb box = shape.shape->box;
    const double listed[ORDER_KEYS] = {shape.shape->kind, pose->x,   pose->y,  pose->a,
                                       pose->b,           pose->c,   pose->d,  box.min.x,
                                       box.min.y,         box.max.x, box.max.y};
    for (int i = 0; i < ORDER_KEYS; i++) {
        keys[i] = listed[i];
    }
}

void hm_pair_order(hm_local_pair *pair, hm_placed a, hm_placed b) {
    double keys_a[ORDER_KEYS];
    double keys_b[ORDER_KEYS];
    list_order_keys(a, keys_a);
    list_order_keys(b, keys_b);
    int key = 0;
    while (key < ORDER_KEYS - 1 && keys_a[key] == keys_b[key]) {
        key++;
    }
    bool swaps = keys_a[key] > keys_b[key];
    hm_pair_localise(pair, swaps ? b : a, swaps ? a : b);
    pair->swapped = swaps;
}
