/* Keeping a crowd out of its walls: the other bodies that the filter takes and that it pairs with.
 * The crowd's own bodies must have TAG_IN_BATCH. */
#ifndef HM_WORLD_CROWD_WALLS_H
#define HM_WORLD_CROWD_WALLS_H

#include "world/world.h"

#define HM_FEW_WALLS 8
/* The most walls that one move slides along. */
#define HM_MOST_WALL_PLANES 3

typedef struct {
    const hm_world *world;
    hm_filter filter;
    /* A level is often a body or two, and a list of them is quicker than the broad phase. */
    bool are_few;
    uint32_t few[HM_FEW_WALLS];
    uint32_t few_count;
} hm_crowd_walls;

/* The places x with normal · (x - point) >= 0, for the origin of a body's pose. */
typedef struct {
    hm_vec point, normal;
} hm_wall_plane;

typedef struct {
    hm_wall_plane planes[HM_MOST_WALL_PLANES];
    int count;
    bool stuck; /* it began inside a wall, and did not move */
} hm_wall_slide;

/* Completes walls that have their world and filter. */
bool hm_find_crowd_walls(hm_crowd_walls *walls, uint32_t crowd_size, hm_error *error);
/* A distance, at most `limit`, within which the body has no wall. */
double hm_wall_clearance(const hm_crowd_walls *walls, const hm_crowd_body *body,
                         const hm_pose *pose, double limit);
/* Moves `pose` as far as the walls allow, sliding along them. */
void hm_slide_along_walls(const hm_crowd_walls *walls, const hm_crowd_body *body, hm_pose *pose,
                          hm_vec move, hm_wall_slide *slide);

#endif
