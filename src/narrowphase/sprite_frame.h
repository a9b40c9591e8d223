/* The frame in which floats bound a sprite's distance or travel to a level's boxes. It has the
 * level's axes, the world's lengths along them, and its origin on the sprite. A sweep runs toward
 * +x and +y. */
#ifndef HM_NARROWPHASE_SPRITE_FRAME_H
#define HM_NARROWPHASE_SPRITE_FRAME_H

#include "mask/chain_bounds.h"
#include "narrowphase/sprite_query.h"

/* Of a float's rounding, relative to the coordinates that went into it. */
#define FRAME_ROUNDING 2e-6F

typedef struct {
    hm_vec origin, scale; /* a point of the level is at (point - origin) × scale */
    hm_vec sizes;         /* the scale without its signs */
    hm_vec path;          /* the sweep, in the level's space */
    float a, b, c, d;     /* from a pixel of the sprite's solid region to its centre */
    float to_pixels[4];   /* the inverse of those */
    float stretch;        /* for radii */
    float slack;          /* for the rounding of the sprite's places, and the touching band */
    float_move move;
    double skipped;  /* the travel before the frame's origin */
    double shortest; /* the least that a unit of the bounds is worth in score */
} sprite_frame;

/* Returns the sprite's box in the level's space, once it has travelled what is skipped. */
hm_aabb hm_sprite_frame_init(sprite_frame *frame, const sprite_query *query);
/* In the level's space: what a part of the sprite within `box` can come within the limit of. */
hm_aabb hm_sprite_frame_window(const sprite_frame *frame, const sprite_query *query, hm_aabb box);

#endif
