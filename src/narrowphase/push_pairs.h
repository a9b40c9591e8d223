/* Finds, for the push search, pieces of two shapes that still overlap at the move being tried. */
#ifndef HM_NARROWPHASE_PUSH_PAIRS_H
#define HM_NARROWPHASE_PUSH_PAIRS_H

#include "convex/frontier.h"
#include "mask/pixel_pair.h"
#include "narrowphase/placed.h"
#include "narrowphase/rect_gaps.h"

#define HM_PUSH_SITES 3
#define HM_PUSH_RECTS 256

/* Two members, at least one of them a mask or tile grid, that were found to overlap. Moves close
 * by are tried on these first, which spares the way down from the roots. */
typedef struct {
    int32_t members[2];
    hm_vec moved; /* the move at which they were placed */
    bool is_two_masks;
    union {
        struct {
            const hm_mask *masks[2];
            hm_pose poses[2];
            pixel_octagon octagon;
        } masks;
        struct {
            hm_convex piece;
            bool piece_is_a;
            hm_convex unit_square; /* as the rectangles' pose places it */
            hm_pose pose, inverse;
            hm_rect_gauge gauge;
            hm_aabb window;   /* that the rectangles were gathered from */
            double gap_limit; /* a rectangle further than this is not worth offering */
            const hm_aabb *rects;
            int32_t rect_count;
        } rects;
    } as;
} hm_push_site;

typedef struct {
    hm_placed a, b;
    hm_frontier *frontier; /* is offered each pair that is found */
    double pixel_size;     /* the smallest met so far, or 1 if that is less */
    bool marching;         /* wants one pair, of pieces as large as can be had */
    bool traversed;        /* the last descent left some members to the general traversal */
    bool one_site;         /* it found nothing to look at but its one site */
    int32_t wanted;        /* pairs, before the descent stops */
    int32_t site_count, rect_count;
    hm_push_site sites[HM_PUSH_SITES];
    hm_aabb rects[HM_PUSH_RECTS];
} hm_push_pairs;

void hm_push_pairs_init(hm_push_pairs *pairs, hm_placed a, hm_placed b, hm_frontier *frontier);

/* Each says whether the frontier took a pair, and if not there is no overlap. */
/* Goes down to the members, and reads masks and tile grids directly. */
bool hm_push_pairs_find(hm_push_pairs *pairs);
/* By the general traversal alone. */
bool hm_push_pairs_traverse(hm_push_pairs *pairs);

#endif
