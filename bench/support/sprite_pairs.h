/* Random placed pairs of sprites. The same arguments give the same pairs. */
#ifndef BENCH_SUPPORT_SPRITE_PAIRS_H
#define BENCH_SUPPORT_SPRITE_PAIRS_H

#include "support/sprites.h"

typedef enum {
    SCATTERED, /* uniform over the offsets at which the two images' rectangles overlap */
    GRAZING,   /* b comes from a random direction to within 2 px either side of first contact */
    SPREAD_COUNT
} pair_spread;

typedef enum {
    WHOLE,
    FRACTIONAL,
    TURNED,
    UNEVEN, /* turned, and scaled by 0.5 to 2 on each axis */
    POSING_COUNT
} pair_posing;

extern const char *const spread_names[SPREAD_COUNT];
extern const char *const posing_names[POSING_COUNT];

typedef struct {
    const sprite_class *from;
    size_t count;
    const hm_shape **a, **b;
    hm_pose *at_a, *at_b;
    size_t *sprite_a, *sprite_b; /* indices in the class */
    bool *results;               /* room for one answer a pair */
} sprite_pairs;

/* The class must have a sprite. */
sprite_pairs sprite_pairs_new(const sprite_class *from, pair_spread spread, pair_posing posing,
                              size_t count);
void sprite_pairs_free(sprite_pairs *pairs);

/* hm_overlaps on each pair. */
bench_job sprite_pairs_overlap_job(sprite_pairs *pairs);

#endif
