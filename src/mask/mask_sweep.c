#include "mask/mask_sweep.h"

#include "mask/affine.h"
#include "mask/boundary_search.h"
#include "mask/impact.h"

static inline hm_hit mask_hit(double time, hm_vec point, hm_vec normal) {
    return (hm_hit){time, point, normal, HM_NO_MEMBER, HM_NO_MEMBER, false};
}

static inline hm_hit mask_hit_at_start(hm_vec point) {
    return (hm_hit){0, point, {0, 0}, HM_NO_MEMBER, HM_NO_MEMBER, true};
}

typedef struct {
    boundary_search search; /* first, so that a visit can find the rest */
    const pixel_octagon *octagon;
    first_impact_search impact;
    hm_pixel pixel; /* of b, that is hit */
} first_pixels;

static void first_pixels_visit(boundary_search *search, pixel_pair pair) {
    first_pixels *sweep = (first_pixels *)search;
    if (hm_impact_offer(&sweep->impact, sweep->octagon, octagon_offset(sweep->octagon, pair))) {
        sweep->pixel = pair.b;
        search->travel = sweep->impact.rank;
    }
}

static fast_answer sweep_boundaries(posed_mask a, hm_vec move, posed_mask b,
                                    const pixel_octagon *octagon, hm_hit *hit) {
    first_pixels sweep = {.octagon = octagon};
    const first_impact_search *impact = &sweep.impact;
    hm_impact_init(&sweep.impact, octagon, move);
    sweep.search = (boundary_search){impact->direction, impact->length, 0, first_pixels_visit};
    hm_boundary_search(a, b, &sweep.search);
    if (impact->rank == HM_FAR) {
        return FAST_NO;
    }
    if (vec_dot(impact->normal, move) >= 0) {
        return FAST_DECLINED;
    }
    *hit = mask_hit(impact->travel / impact->length,
                    hm_octagon_contact(octagon, sweep.pixel, impact->offset, impact->normal),
                    impact->normal);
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
