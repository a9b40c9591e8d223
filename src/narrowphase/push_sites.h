/* A site is a pair of leaves, at least one of them a mask or tile grid, made ready for the push
 * search to try one move after another. */
#ifndef HM_NARROWPHASE_PUSH_SITES_H
#define HM_NARROWPHASE_PUSH_SITES_H

#include "convex/frontier.h"
#include "mask/pixel_pair.h"
#include "narrowphase/placed.h"
#include "narrowphase/rect_gaps.h"

#define HM_PUSH_RECTS 256

typedef struct {
    const hm_mask *masks[2];
    hm_pose poses[2];
    bool has_octagon;
    pixel_octagon octagon;
} hm_mask_site;

/* A convex piece, and the rectangles of a mask or tile grid near it. */
typedef struct {
    hm_convex piece;
    bool piece_is_a;
    const hm_shape *grid;
    hm_pose pose, inverse;        /* of the grid */
    hm_projected_piece projected; /* the piece in the grid's own space */
    hm_aabb window;               /* that the rectangles were gathered from */
    const hm_aabb *rects;
    int32_t rect_count;
} hm_rect_site;

typedef struct {
    int32_t members[2];
    hm_vec moved; /* the move at which the leaves were placed */
    bool is_two_masks;
    union {
        hm_mask_site masks;
        hm_rect_site rects;
    } as;
} hm_push_site;

static inline bool piece_is_point_in_mask(const hm_convex *piece, const hm_shape *grid) {
    return piece->count == 1 && convex_is_thin(piece) && grid->form == FORM_MASK;
}

/* FAST_YES if the frontier took two pieces that overlap at its move, and FAST_NO if none do. */
fast_answer hm_push_site_offer(hm_push_site *site, hm_frontier *frontier);

/* A rectangle of a mask or tile grid, whose pose is tame, as a placed piece. */
void hm_place_grid_rect(hm_aabb rect, const hm_pose *pose, hm_convex *placed);

#endif
