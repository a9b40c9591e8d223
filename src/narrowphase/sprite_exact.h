/* One pixel of a sprite against one box of a level, under any poses, in doubles. */
#ifndef HM_NARROWPHASE_SPRITE_EXACT_H
#define HM_NARROWPHASE_SPRITE_EXACT_H

#include "mask/impact.h"
#include "narrowphase/sprite_query.h"

/* Start with both flags false. The rest is set up when it is first needed. */
typedef struct {
    bool has_octagon, found;
    box_octagon octagon;
    first_impact_search impact;
    hm_vec offset; /* of the best pair, */
    hm_aabb box;   /* and its box */
} sprite_exact;

/* Keeps the pair if it is the best so far, and lowers the query's limit. */
void hm_sprite_exact_solve(sprite_exact *exact, sprite_query *query, hm_pixel pixel,
                           const hm_aabb *box, int32_t member);
/* Completes the query's contact from the best pair. */
void hm_sprite_exact_finish(sprite_exact *exact, sprite_query *query);

#endif
