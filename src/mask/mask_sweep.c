/* One mask moving against another: the first two pixels of their boundaries to overlap. */
#include "mask/measure.h"

#include "mask/affine.h"
#include "mask/boundary_search.h"

/* Two pixels that meet this near a corner of their octagon may have met at a seam of either mask.
 */
#define SWEEP_CORNER_BAND 1e-5
/* A little shallower than an overlap, so that rounding cannot leave the sweep in one. */
#define SWEEP_BLOCKING_DEPTH (0.9 * HM_TOUCH)

typedef struct {
    pixel_pair pair;
    double travel;
    hm_vec offset, normal;
    bool at_corner;
} pixel_impact;

typedef struct {
    boundary_search search; /* first, so that a visit can find the rest */
    const pixel_octagon *octagon;
    double length;
    double per_rise[4]; /* the travel that gains 1 along each edge's normal */
    double rank;        /* of `first`; HM_FAR until there is one */
    pixel_impact first;
} first_pixels;

static pixel_impact pixel_impact_at(const first_pixels *sweep, pixel_pair pair, hm_vec start,
                                    double travel) {
    const octagon_edge *edges = sweep->octagon->edges;
    hm_vec offset = vec_along(start, sweep->search.direction, travel);
    const octagon_edge *met = edges;
    for (int i = 1; i < 4; i++) {
        met = octagon_edge_gap(edges + i, offset) > octagon_edge_gap(met, offset) ? edges + i : met;
    }
    hm_vec normal = octagon_edge_facing(met, offset);
    double along = vec_cross(normal, offset) - met->middle;
    return (pixel_impact){pair, travel, offset, normal,
                          fabs(along) > met->half_length - SWEEP_CORNER_BAND};
}

static void first_pixels_visit(boundary_search *search, pixel_pair pair) {
    first_pixels *sweep = (first_pixels *)search;
    hm_vec offset = octagon_offset(sweep->octagon, pair);
    double touch = 0;
    double enter = 0;
    double leave = sweep->length;
    for (int i = 0; i < 4; i++) {
        const octagon_edge *edge = &sweep->octagon->edges[i];
        double middle = -vec_dot(edge->normal, offset) * sweep->per_rise[i];
        double deep = (edge->height - SWEEP_BLOCKING_DEPTH) * fabs(sweep->per_rise[i]);
        touch = max_of(touch, middle - edge->height * fabs(sweep->per_rise[i]));
        enter = max_of(enter, middle - deep);
        leave = min_of(leave, middle + deep);
    }
    if (enter >= leave || touch >= sweep->rank) {
        return;
    }
    /* Where several pairs meet at once, one that meets side on knows the true normal. */
    pixel_impact impact = pixel_impact_at(sweep, pair, offset, touch);
    double rank = impact.at_corner ? touch + HM_TOUCH / 10 : touch;
    if (rank < sweep->rank) {
        sweep->rank = rank;
        sweep->first = impact;
        search->travel = rank;
    }
}

static fast_answer sweep_boundaries(posed_mask a, hm_vec move, posed_mask b,
                                    const pixel_octagon *octagon, hm_hit *hit) {
    double length = vec_length(move);
    first_pixels sweep = {.search = {vec_unit(move), length, 0, first_pixels_visit},
                          .octagon = octagon,
                          .length = length,
                          .rank = HM_FAR};
    for (int i = 0; i < 4; i++) {
        double rise = vec_dot(octagon->edges[i].normal, sweep.search.direction);
        sweep.per_rise[i] = fabs(rise) > 1e-100 ? 1 / rise : 1e100;
    }
    hm_boundary_search(a, b, &sweep.search);
    if (sweep.rank == HM_FAR) {
        return FAST_NO;
    }
    const pixel_impact *first = &sweep.first;
    if (first->at_corner || vec_dot(first->normal, move) >= 0) {
        return FAST_DECLINED;
    }
    *hit = mask_hit(first->travel / length,
                    hm_octagon_contact(octagon, first->pair.b, first->offset, first->normal),
                    first->normal);
    return FAST_YES;
}

fast_answer hm_masks_sweep(posed_mask a, hm_vec move, posed_mask b, hm_hit *hit) {
    mask_witness shared;
    fast_answer overlap = hm_affine_masks_meet(a, b, -HM_TOUCH, &shared);
    if (overlap == FAST_DECLINED || (overlap == FAST_NO && !masks_have_boundaries(a, b))) {
        return FAST_DECLINED;
    }
    pixel_octagon octagon;
    hm_octagon_init(&octagon, a.pose, b.pose);
    if (overlap == FAST_YES) {
        *hit = mask_hit_at_start(hm_octagon_shared_point(&octagon, a.mask, b.mask, shared));
        return FAST_YES;
    }
    return sweep_boundaries(a, move, b, &octagon, hit);
}
