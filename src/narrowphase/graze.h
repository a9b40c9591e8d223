/* Pieces that touch a line without crossing it there. Two on opposite sides make a seam or a pinch,
 * which a point or segment on that line cannot slip through, although it enters neither piece. */
#ifndef HM_NARROWPHASE_GRAZE_H
#define HM_NARROWPHASE_GRAZE_H

#include "narrowphase/traversal.h"

/* A line that crosses a face more gently than this still runs along it for a while. */
#define GRAZE_SLOPE 1e-3

typedef struct {
    hm_vec through, direction; /* the direction has length 1 */
} hm_line;

typedef struct {
    int side;        /* 1 or -1; 0 for a point or segment that lies on the line */
    double from, to; /* the stretch that it touches, measured along the line */
    hm_vec front;    /* the outward normal of its face at `from` */
    int32_t member;
} hm_graze;

bool hm_piece_grazes(const hm_piece *piece, hm_line line, hm_graze *graze);

typedef struct hm_graze_search hm_graze_search;

/* A caller puts this first in its own state, and sets only `take`. */
struct hm_graze_search {
    hm_traversal traversal;
    hm_line line;
    void (*take)(hm_graze_search *search, const hm_graze *graze);
};

/* Hands over every piece that grazes a stretch of the line. */
void hm_find_grazes(hm_graze_search *search, hm_placed shape, hm_line line, double from, double to);

#endif
