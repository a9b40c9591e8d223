/* Finds, for the push search, pieces of two shapes that still overlap at the move being tried. */
#ifndef HM_NARROWPHASE_PUSH_PAIRS_H
#define HM_NARROWPHASE_PUSH_PAIRS_H

#include "narrowphase/push_sites.h"

#define HM_PUSH_SITES 3

typedef struct {
    hm_placed a, b;
    hm_frontier *frontier; /* is offered each pair that is found */
    double pixel_size;     /* the smallest met so far, or 1 if that is less */
    bool marching;         /* each move is far from the last, and one pair is enough */
    bool traversed;        /* the last descent left some members to the general traversal */
    bool one_site;         /* it found nothing to look at but its one site */
    int32_t wanted;        /* pairs, before the descent stops */
    int32_t site_count, rect_count;
    hm_push_site sites[HM_PUSH_SITES]; /* where it found overlaps, which are looked at first */
    hm_aabb rects[HM_PUSH_RECTS];
} hm_push_pairs;

void hm_push_pairs_init(hm_push_pairs *pairs, hm_placed a, hm_placed b, hm_frontier *frontier);

/* Each says whether the frontier took a pair, and if not there is no overlap. */
/* Goes down to the leaves, and reads masks and tile grids directly. */
bool hm_push_pairs_find(hm_push_pairs *pairs);
/* By the general traversal alone. */
bool hm_push_pairs_traverse(hm_push_pairs *pairs);

#endif
