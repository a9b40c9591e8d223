#include "mask/mask_distance.h"

#include "mask/affine.h"
#include "mask/boundary_search.h"

typedef struct {
    boundary_search search; /* first, so that a visit can find the rest */
    const pixel_octagon *octagon;
    bool found;
    pixel_pair pair;
    hm_vec normal;
} nearest_pixels;

static void nearest_pixels_visit(boundary_search *search, pixel_pair pair) {
    nearest_pixels *nearest = (nearest_pixels *)search;
    pixel_gap apart = hm_octagon_distance(nearest->octagon, octagon_offset(nearest->octagon, pair));
    if (apart.gap <= search->gap) {
        search->gap = apart.gap;
        nearest->found = true;
        nearest->pair = pair;
        nearest->normal = apart.normal;
    }
}

fast_answer hm_masks_distance(posed_mask a, posed_mask b, double limit,
                              hm_distance_result *result) {
    mask_witness shared;
    fast_answer meet = hm_affine_masks_meet(a, b, HM_TOUCH, &shared);
    if (meet == FAST_DECLINED || (meet == FAST_NO && !masks_have_boundaries(a, b))) {
        return FAST_DECLINED;
    }
    pixel_octagon octagon;
    hm_octagon_init(&octagon, a.pose, b.pose);
    if (meet == FAST_YES) {
        hm_vec point = hm_octagon_shared_point(&octagon, a.mask, b.mask, shared);
        *result = (hm_distance_result){0, point, point, HM_NO_MEMBER, HM_NO_MEMBER};
        return FAST_YES;
    }
    /* From further off, floats could no longer tell the near pixels from the far ones. */
    if (vec_dot(pose_origin(&octagon.a), pose_origin(&octagon.a)) >
        1e12 * fabs(pose_determinant(b.pose))) {
        return FAST_DECLINED;
    }
    nearest_pixels nearest = {.search = {{1, 0}, 0, limit, nearest_pixels_visit},
                              .octagon = &octagon};
    hm_boundary_search(a, b, &nearest.search);
    if (!nearest.found) {
        return FAST_NO;
    }
    double distance = nearest.search.gap;
    hm_vec on_b = hm_octagon_contact(&octagon, nearest.pair.b,
                                     octagon_offset(&octagon, nearest.pair), nearest.normal);
    *result = (hm_distance_result){distance, vec_along(on_b, nearest.normal, distance), on_b,
                                   HM_NO_MEMBER, HM_NO_MEMBER};
    return FAST_YES;
}
