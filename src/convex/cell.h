/* Cells: scratch convex polygons that get cut by lines and by pieces. A cell may be flat. */
#ifndef HM_CONVEX_CELL_H
#define HM_CONVEX_CELL_H

#include "convex/convex.h"

#define HM_CELL_CORNERS 24

typedef struct {
    int32_t count; /* 0: nothing is left */
    hm_vec corners[HM_CELL_CORNERS];
} hm_cell;

/* A piece that is not round, exactly; a round or padded one, as a box round it. */
void hm_cell_round_piece(hm_cell *cell, const hm_convex *convex, double padding);
/* Keeps the side of the line through `point` that is against `normal`, and puts the rest in
 * `beyond` (optional). Returns whether anything was cut off. */
bool hm_cell_cut(hm_cell *cell, hm_vec point, hm_vec normal, hm_cell *beyond);
/* Keeps what is inside a piece's edges. The piece must have area and not be round. */
void hm_cell_clip(hm_cell *cell, const hm_convex *polygon);
double hm_cell_area(const hm_cell *cell);
hm_aabb hm_cell_bounds(const hm_cell *cell);
/* A point such that every line through it leaves a fair share on each side. */
hm_vec hm_cell_centre(const hm_cell *cell);

/* Takes one part of a split cell, and returns false to stop. */
typedef bool (*hm_cell_taker)(void *context, const hm_cell *cell);

typedef struct {
    hm_cell_taker inside, outside; /* either may be NULL */
    void *context;
    double margin;       /* the piece counts as this much larger */
    double flatness;     /* an arc that bulges less than this counts as its chord, */
    double least_chord;  /* and so does a shorter one than this, */
    const hm_vec *focus; /* unless it bulges toward this point (optional) */
} hm_splitter;

/* Hands over the parts of a cell inside and outside a piece. False if a taker stopped it. */
bool hm_cell_split(const hm_cell *cell, const hm_convex *convex, const hm_splitter *splitter);

/* The area that a cell shares with up to two round pieces (either may be NULL), and its bounds. */
typedef struct {
    double area;
    hm_aabb bounds;
    double flatness; /* an ellipse against another round piece is followed at least this closely */
} hm_cell_measure;

static inline hm_cell_measure empty_cell_measure(double flatness) {
    return (hm_cell_measure){0, aabb_none(), flatness};
}

void hm_cell_add_measure(hm_cell_measure *sum, const hm_cell *cell, const hm_convex *round,
                         const hm_convex *other_round);

#endif
