/* The solver for a sprite whose sides are parallel to the level's, at any scale or flip. */
#ifndef HM_NARROWPHASE_SPRITE_PARALLEL_H
#define HM_NARROWPHASE_SPRITE_PARALLEL_H

#include "narrowphase/sprite_query.h"

/* A quarter turn leaves about 1e-16 where it should leave 0. */
#define SPRITE_PARALLEL_SLOPE 1e-15

static inline bool pose_keeps_axes(const hm_pose *pose) {
    double straight = fabs(pose->a) + fabs(pose->d);
    double crossed = fabs(pose->b) + fabs(pose->c);
    return min_of(straight, crossed) <= SPRITE_PARALLEL_SLOPE * max_of(straight, crossed);
}

/* Answers whether they meet, or a sweep. It costs what the sweep's bounding box holds. */
void hm_sprite_solve_parallel(sprite_query *query);

#endif
