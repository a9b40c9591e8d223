/* A sprite against a level, which is another mask or a tile grid. The sprite comes first. */
#ifndef HM_NARROWPHASE_SPRITE_LEVEL_H
#define HM_NARROWPHASE_SPRITE_LEVEL_H

#include "narrowphase/composite.h"

/* `ask` is for the tiles that are no mask or rectangle. With a mask for a level it may be NULL. */
fast_answer hm_sprite_level_meet(const hm_leaf_questions *ask, const hm_placed *sprite,
                                 const hm_placed *level, double gap);
/* Whether they intersect, by the same search, and the first shared point that it comes to. */
fast_answer hm_sprite_level_point(const hm_leaf_questions *ask, const hm_placed *sprite,
                                  const hm_placed *level, hm_vec *point);
fast_answer hm_sprite_level_distance(const hm_leaf_questions *ask, const hm_placed *sprite,
                                     const hm_placed *level, double limit,
                                     hm_distance_result *result);
fast_answer hm_sprite_level_sweep(const hm_leaf_questions *ask, const hm_placed *sprite,
                                  hm_vec move, const hm_placed *level, hm_hit *hit);
/* Whether the sweep is a short one between parallel sides, which is the quickest kind. */
bool hm_sprite_sweep_is_parallel(const hm_placed *sprite, hm_vec move, const hm_placed *level);

#endif
