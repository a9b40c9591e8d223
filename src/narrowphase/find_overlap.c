#include "narrowphase/find_overlap.h"

#include "convex/minkowski.h"
#include "narrowphase/containment.h"
#include "narrowphase/graze.h"
#include "narrowphase/local_pair.h"
#include "narrowphase/traversal.h"

static bool point_is_deep_in(hm_placed shape, hm_vec point) {
    hm_convex dot = {.count = 1, .corners = {point}};
    return hm_covers_piece(shape, &dot, HM_CLEARANCE);
}

static bool end_lies_in_seam(hm_vec end, const hm_piece *piece, hm_placed shape) {
    hm_vec normal;
    return hm_convex_point_gap(&piece->convex, end, &normal) <= HM_TOUCH &&
           point_is_deep_in(shape, end);
}

typedef struct {
    hm_graze_search search;
    hm_placed shape;
    hm_graze one_side;
    bool found;
} seam_search;

static void try_other_side_of_seam(hm_graze_search *search, const hm_graze *graze) {
    seam_search *seam = (seam_search *)search;
    double from = max_of(graze->from, seam->one_side.from);
    double to = min_of(graze->to, seam->one_side.to);
    if (graze->side != seam->one_side.side && to - from > HM_TOUCH &&
        point_is_deep_in(seam->shape, vec_along(search->line.through, search->line.direction,
                                                (from + to) / 2))) {
        seam->found = true;
        traversal_stop(&search->traversal);
    }
}

bool hm_lies_in_seam(const hm_convex *thin, const hm_piece *piece, hm_placed shape) {
    if (!convex_is_thin(thin) || convex_is_thin(&piece->convex) ||
        shape.shape->form == FORM_CONVEX) {
        return false;
    }
    /* A segment this short can lie in a seam at any slope. */
    hm_vec last = thin->corners[thin->count - 1];
    double length = vec_length(vec_sub(last, thin->corners[0]));
    if (length < 4 * HM_TOUCH / GRAZE_SLOPE &&
        point_is_deep_in(shape, vec_between(thin->corners[0], last, 0.5))) {
        return true;
    }
    if (thin->count == 1) {
        return false;
    }
    /* So can the end of a longer one. */
    if (end_lies_in_seam(thin->corners[0], piece, shape) || end_lies_in_seam(last, piece, shape)) {
        return true;
    }
    hm_line line = {thin->corners[0], vec_turn_left(thin->normals[0])};
    seam_search seam = {.search.take = try_other_side_of_seam, .shape = shape};
    hm_graze *side = &seam.one_side;
    if (!hm_piece_grazes(piece, line, side)) {
        return false;
    }
    side->from = max_of(side->from, 0);
    side->to = min_of(side->to, length);
    if (side->to > side->from) {
        hm_find_grazes(&seam.search, shape, line, side->from, side->to);
    }
    return seam.found;
}

typedef struct {
    hm_traversal traversal;
    hm_placed a, b;
    double depth;
    hm_witness *witness;
    bool found;
} overlap_search;

static void stop_if_overlapping(hm_traversal *traversal, const hm_piece *a, const hm_piece *b) {
    overlap_search *search = (overlap_search *)traversal;
    hm_vec normal;
    double gap = hm_convex_gap(&a->convex, &b->convex, &normal);
    if (gap < -search->depth || (gap <= HM_TOUCH && (hm_lies_in_seam(&a->convex, b, search->b) ||
                                                     hm_lies_in_seam(&b->convex, a, search->a)))) {
        search->found = true;
        *search->witness = (hm_witness){*a, *b, gap, normal};
        traversal_stop(traversal);
    }
}

bool hm_find_overlap(hm_placed a, hm_placed b, double depth, hm_witness *witness) {
    double limit = a.shape->has_thin || b.shape->has_thin ? HM_TOUCH : -depth / 2;
    overlap_search search = {
        {hm_score_gap, stop_if_overlapping, limit}, a, b, depth, witness, false};
    hm_traverse_pair(&search.traversal, a, b);
    return search.found;
}

bool hm_general_overlaps(hm_placed a, hm_placed b) {
    hm_local_pair pair;
    hm_witness witness;
    hm_pair_order(&pair, a, b);
    return hm_find_overlap(pair.a, pair.b, HM_TOUCH, &witness);
}
