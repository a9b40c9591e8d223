/* Clip polygons: scratch convex polygons that get cut by lines and by pieces. A clip polygon may be
 * flat. */
#ifndef HM_CONVEX_CLIP_H
#define HM_CONVEX_CLIP_H

#include "convex/convex.h"

#define HM_CLIP_CORNERS 24

typedef struct {
    int32_t count; /* 0: nothing is left */
    hm_vec corners[HM_CLIP_CORNERS];
} hm_clip;

/* A piece that is not round, exactly; a round or padded one, as a box round it. */
void hm_clip_around(hm_clip *clip, const hm_convex *convex, double padding);
/* Keeps the side of the line through `point` that is against `normal`, and puts the rest in
 * `beyond` (optional). Returns whether anything was cut off. */
bool hm_clip_cut(hm_clip *clip, hm_vec point, hm_vec normal, hm_clip *beyond);
/* Keeps what is inside a piece's edges. The piece must have area and not be round. */
void hm_clip_to_convex(hm_clip *clip, const hm_convex *polygon);
double hm_clip_area(const hm_clip *clip);
hm_aabb hm_clip_bounds(const hm_clip *clip);
/* A point such that every line through it leaves a fair share on each side. */
hm_vec hm_clip_centre(const hm_clip *clip);

/* Takes one part of a split clip polygon, and returns false to stop. */
typedef bool (*hm_clip_taker)(void *context, const hm_clip *clip);

typedef struct {
    hm_clip_taker inside, outside; /* either may be NULL */
    void *context;
    double margin;       /* the piece counts as this much larger */
    double flatness;     /* an arc that bulges less than this counts as its chord, */
    double least_chord;  /* and so does a shorter one than this, */
    const hm_vec *focus; /* unless it bulges toward this point (optional) */
} hm_splitter;

/* Hands over the parts of a clip polygon inside and outside a piece. False if a taker stopped it.
 */
bool hm_clip_split(const hm_clip *clip, const hm_convex *convex, const hm_splitter *splitter);

/* The area that a clip polygon shares with up to two round pieces (either may be NULL), and its
 * bounds. */
typedef struct {
    double area;
    hm_aabb bounds;
    double flatness; /* an ellipse too thin to solve for is followed at least this closely */
} hm_clip_measure;

static inline hm_clip_measure empty_clip_measure(double flatness) {
    return (hm_clip_measure){0, aabb_none(), flatness};
}

void hm_clip_add_measure(hm_clip_measure *sum, const hm_clip *clip, const hm_convex *round,
                         const hm_convex *other_round);
/* The same for two pieces, neither of which is a point or segment. */
hm_clip_measure hm_convex_shared(const hm_convex *a, const hm_convex *b);

#endif
