/* Drawing placed shapes. The library itself says which samples each one covers. */
#ifndef HITMASK_CLI_PAINT_H
#define HITMASK_CLI_PAINT_H

#include "canvas.h"
#include "library.h"

typedef struct {
    canvas picture;
    hm_pose view;     /* from the shapes' coordinates to the picture's pixels */
    hm_assets *files; /* for sprites' art; NULL draws them flat */
} painter;

hm_vec painter_point(const painter *on, hm_vec point);

bool paint_figure(painter *on, const hm_figure *placed, colour ink, hm_failure *why);
/* A faint outline of where a figure would be after a move. */
bool paint_ghost(painter *on, const hm_figure *placed, hm_vec move, colour ink, hm_failure *why);
bool paint_shared(painter *on, const hm_figure *a, const hm_figure *b, hm_failure *why);
/* A sprite's colours over its whole canvas, solid or not. */
void paint_art(painter *on, const hm_figure *placed, double opacity);

#endif
