#include "narrowphase/area_terms.h"

#include "convex/intersection.h"

/* Past these, the general routine's cutting up of the union wins. */
#define TERMS_MOST_PILED 4 /* children at one place */
#define TERMS_MOST_CONVEX_TRIPLES 1
#define TERMS_MOST_IN_ALL 200

/* A term of the inclusion-exclusion: the area that some pieces and some shapes all share. */
struct area_term {
    hm_intersection pieces;
    const area_operand *shapes[HM_INTERSECTION_ROUNDS];
    int32_t shape_count;
};

static void tally_term(area_tally *tally, area_term *term) {
    const hm_clip *clip = &term->pieces.clip;
    if (term->shape_count == 0) {
        double area = 0;
        tally->progress->gave_up |= !hm_intersection_area(&term->pieces, &area);
        area_sum_add(&tally->sum, area, hm_clip_bounds(clip));
        return;
    }
    area_operand rest;
    start_operand(&rest, NULL);
    rest.term = term;
    if (clip->count > HM_CONVEX_CORNERS) {
        place_box_corners(hm_clip_bounds(clip), &identity_pose, &rest.hull);
    } else {
        rest.hull.count = clip->count;
        for (int32_t i = 0; i < clip->count; i++) {
            rest.hull.corners[i] = clip->corners[i];
        }
    }
    tally->progress->tally_pair(tally, term->shapes[--term->shape_count], &rest);
}

void hm_tally_piece_in_term(area_tally *tally, const hm_convex *piece, const area_term *term) {
    area_term narrowed = *term;
    if (!tally->progress->gave_up && hm_intersection_add(&narrowed.pieces, piece)) {
        tally_term(tally, &narrowed);
    }
}

/* False if the term has no area, or no room. */
static bool add_to_term(area_term *term, const area_operand *operand, area_progress *progress) {
    if (term->shape_count + term->pieces.round_count == HM_INTERSECTION_ROUNDS) {
        progress->gave_up = true;
        return false;
    }
    if (operand->shape) {
        term->shapes[term->shape_count++] = operand;
        return true;
    }
    return hm_intersection_add(&term->pieces, &operand->hull);
}

static inline bool shares_overlap(hm_aabb a, hm_aabb b) {
    return aabb_meets(aabb_grown(a, -HM_AREA_LEAST_DEPTH), b);
}

static double area_of_term(area_term term, area_progress *progress) {
    area_tally tally = {area_sum_empty(), 0, progress};
    tally_term(&tally, &term);
    return tally.sum.area - tally.counted_twice;
}

/* The area of a term within the child at `index`, less what earlier children cover of that. With
 * none piled yet, the first part is in the sum already and is left out. */
static double area_first_in_child(const area_split *split, area_term term, int32_t index,
                                  int32_t piled) {
    const area_share *share = &split->shares[index];
    area_progress *progress = split->tally->progress;
    hm_placed child = {share->shape, &share->pose, split->shape->skip_one_way};
    area_operand operand;
    make_operand(&operand, share->shape ? &child : split->shape, share->convex);
    operand.squares_only = !share->shape;
    progress->gave_up |= piled == TERMS_MOST_PILED || ++progress->terms > TERMS_MOST_IN_ALL;
    if (progress->gave_up || !hm_intersection_cut_to_box(&term.pieces, share->bounds) ||
        !add_to_term(&term, &operand, progress)) {
        return 0;
    }
    double area = piled ? area_of_term(term, progress) : 0;
    if (piled && area <= 0) {
        return 0;
    }
    hm_aabb bounds = hm_clip_bounds(&term.pieces.clip);
    for (int32_t i = 0; i < index; i++) {
        if (shares_overlap(bounds, split->shares[i].bounds)) {
            area -= area_first_in_child(split, term, i, piled + 1);
        }
    }
    return area;
}

/* A union of convex shapes is quick to cut up, so for those it pays as soon as several pile up.
 * `earlier` has a bit for each earlier child that a child may overlap. */
static bool is_convex_pile(const area_split *split, const uint32_t *earlier) {
    int32_t triples = 0;
    for (int32_t i = 0; i < split->count; i++) {
        if (!split->shares[i].convex) {
            return false;
        }
        for (uint32_t others = earlier[i]; others; others &= others - 1) {
            triples += bit_count(earlier[i] & earlier[lowest_bit(others)]);
        }
    }
    return triples > TERMS_MOST_CONVEX_TRIPLES;
}

void hm_discount_overlaps(const area_split *split) {
    const area_operand *other = split->other;
    area_progress *progress = split->tally->progress;
    uint32_t earlier[HM_MOST_SHARES] = {0};
    for (int32_t i = 1; i < split->count; i++) {
        for (int32_t j = 0; j < i; j++) {
            earlier[i] |= (uint32_t)shares_overlap(split->shares[i].bounds, split->shares[j].bounds)
                          << j;
        }
    }
    progress->gave_up |= is_convex_pile(split, earlier);
    for (int32_t i = 1; i < split->count && !progress->gave_up; i++) {
        if (!earlier[i]) {
            continue;
        }
        area_term term = {.shape_count = 0};
        if (other->term) {
            term = *other->term;
        } else {
            hm_intersection_from_box(&term.pieces, split->shares[i].bounds);
        }
        if (other->term || add_to_term(&term, other, progress)) {
            split->tally->counted_twice -= area_first_in_child(split, term, i, 0);
        }
    }
}
