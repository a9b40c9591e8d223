/* Counting area once where a group's members lie over each other. */
#ifndef HM_NARROWPHASE_UNION_PARTS_H
#define HM_NARROWPHASE_UNION_PARTS_H

#include "convex/clip.h"
#include "narrowphase/traversal.h"

typedef struct {
    hm_placed shape;
    double flatness; /* how much of the edge may be shaved off where two arcs run together */
    /* The part is all of `clip`, or what it shares with `round` if that is not NULL. */
    void (*take)(void *context, const hm_clip *clip, const hm_convex *round);
    void *context;
    const hm_placed *only_near; /* optional: parts that miss this shape may be left out */
} hm_union_splitter;

/* Hands over what the shape covers of a clip polygon, in parts that share no area. */
void hm_take_union_parts(const hm_union_splitter *splitter, const hm_clip *clip);

#endif
