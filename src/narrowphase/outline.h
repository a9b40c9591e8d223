/* A placed shape's edges within a view. */
#ifndef HM_NARROWPHASE_OUTLINE_H
#define HM_NARROWPHASE_OUTLINE_H

#include "narrowphase/placed.h"

typedef struct {
    hm_aabb view;
    double tolerance;
    void (*take)(void *context, hm_edge edge);
    void *context;
} hm_outliner;

/* Checks and sets the view (NULL: everywhere) and the tolerance. */
bool hm_outliner_set_view(hm_outliner *outliner, const hm_box *view, double tolerance,
                          hm_error *error);
/* Hands over each edge, cut to the view, in the same order every time. */
void hm_outline(const hm_outliner *outliner, hm_placed shape);

#endif
