/* Taking out of an edge what lies against, or in, a grid's other tiles. */
#ifndef HM_NARROWPHASE_TILE_SEAMS_H
#define HM_NARROWPHASE_TILE_SEAMS_H

#include "narrowphase/placed.h"

typedef struct {
    void (*take)(void *context, hm_edge edge); /* gets what is left */
    void *context;
    hm_placed grid;
    hm_pose inverse;
    int32_t member; /* the edge's own tile; HM_NO_MEMBER for an edge of the grid's squares */
} hm_seam_filter;

/* An hm_outliner's `take`, with an hm_seam_filter as its context. Round tiles hide nothing. */
void hm_take_without_seams(void *context, hm_edge edge);

#endif
