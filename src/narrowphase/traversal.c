#include "narrowphase/traversal.h"

static double obb_bulk(const hm_obb *obb) {
    return vec_dot(obb->halves[0], obb->halves[0]) + vec_dot(obb->halves[1], obb->halves[1]);
}

static void piece_of_node(const hm_node *node, hm_piece *piece) {
    hm_node_piece(node, &piece->convex);
    piece->origin = node->instance->origin;
}

/* One piece against the nodes of the other shape. */
typedef struct {
    hm_traversal *traversal;
    hm_piece piece;
    hm_obb obb;
    bool piece_is_a;
} piece_descent;

static double score_against_piece(const piece_descent *descent, const hm_node *node) {
    hm_traversal *traversal = descent->traversal;
    return descent->piece_is_a ? traversal->score(traversal, &descent->obb, &node->obb)
                               : traversal->score(traversal, &node->obb, &descent->obb);
}

static HM_NOINLINE void visit_with_piece(const piece_descent *descent, const hm_node *node) {
    hm_piece other;
    piece_of_node(node, &other);
    descent->traversal->visit(descent->traversal, descent->piece_is_a ? &descent->piece : &other,
                              descent->piece_is_a ? &other : &descent->piece);
}

static void descend_to_piece(const piece_descent *descent, const hm_node *node) {
    if (node->is_piece) {
        visit_with_piece(descent, node);
        return;
    }
    hm_node children[2];
    hm_instance instance;
    double scores[2] = {SCORE_NEVER, SCORE_NEVER};
    int count = hm_node_split(node, children, &instance);
    for (int i = 0; i < count; i++) {
        scores[i] = score_against_piece(descent, &children[i]);
    }
    for (int i = scores[1]<scores[0]; count> 0; count--, i ^= 1) {
        if (scores[i] <= descent->traversal->limit) {
            descend_to_piece(descent, &children[i]);
        }
    }
}

static HM_NOINLINE void traverse_from_piece(hm_traversal *traversal, const hm_node *piece,
                                            const hm_node *other, bool piece_is_a) {
    piece_descent descent;
    descent.traversal = traversal;
    descent.piece_is_a = piece_is_a;
    descent.obb = piece->obb;
    piece_of_node(piece, &descent.piece);
    if (piece->instance->shape->form != FORM_MASK && !other->is_piece) {
        descent.obb = hm_obb_of_convex(&descent.piece.convex);
    }
    descend_to_piece(&descent, other);
}

static void traverse_nodes(hm_traversal *traversal, const hm_node *a, const hm_node *b) {
    if (a->is_piece || b->is_piece) {
        traverse_from_piece(traversal, a->is_piece ? a : b, a->is_piece ? b : a, a->is_piece);
        return;
    }
    bool splits_a = obb_bulk(&a->obb) > obb_bulk(&b->obb);
    hm_node children[2];
    hm_instance instance;
    double scores[2] = {SCORE_NEVER, SCORE_NEVER};
    int count = hm_node_split(splits_a ? a : b, children, &instance);
    for (int i = 0; i < count; i++) {
        scores[i] = splits_a ? traversal->score(traversal, &children[i].obb, &b->obb)
                             : traversal->score(traversal, &a->obb, &children[i].obb);
    }
    for (int i = scores[1]<scores[0]; count> 0; count--, i ^= 1) {
        if (scores[i] <= traversal->limit) {
            traverse_nodes(traversal, splits_a ? &children[i] : a, splits_a ? b : &children[i]);
        }
    }
}

void hm_traverse_pair(hm_traversal *traversal, hm_placed a, hm_placed b) {
    hm_node roots[2];
    hm_instance instances[2];
    if (hm_node_root(&roots[0], &instances[0], a) && hm_node_root(&roots[1], &instances[1], b) &&
        traversal->score(traversal, &roots[0].obb, &roots[1].obb) <= traversal->limit) {
        traverse_nodes(traversal, &roots[0], &roots[1]);
    }
}

void hm_traverse_with_piece(hm_traversal *traversal, const hm_convex *query, hm_placed b) {
    piece_descent descent = {
        traversal, {*query, {HM_NO_MEMBER, HM_FAR}}, hm_obb_of_convex(query), true};
    hm_node root;
    hm_instance instance;
    if (hm_node_root(&root, &instance, b) &&
        score_against_piece(&descent, &root) <= traversal->limit) {
        descend_to_piece(&descent, &root);
    }
}

void hm_traverse_shape(hm_traversal *traversal, hm_placed b) {
    static const hm_convex origin_point = {.count = 1};
    hm_traverse_with_piece(traversal, &origin_point, b);
}

static inline double gap_along(const hm_obb *a, const hm_obb *b, hm_vec between, hm_vec axis) {
    return fabs(vec_dot(between, axis)) - obb_half_width(a, axis) - obb_half_width(b, axis);
}

double hm_score_gap(hm_traversal *traversal, const hm_obb *a, const hm_obb *b) {
    hm_vec between = vec_sub(b->centre, a->centre);
    double gap = max_of(
        max_of(gap_along(a, b, between, a->normals[0]), gap_along(a, b, between, a->normals[1])),
        max_of(gap_along(a, b, between, b->normals[0]), gap_along(a, b, between, b->normals[1])));
    /* Faces settle whether two parallelograms meet, but not how far apart their corners are. */
    if (gap <= traversal->limit && (gap > 0 || a->radius > 0 || b->radius > 0)) {
        gap = max_of(gap, gap_along(a, b, between, vec_unit(between)));
    }
    return gap;
}
