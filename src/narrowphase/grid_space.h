/* Between the world and the own space of a mask or tile grid. */
#ifndef HM_NARROWPHASE_GRID_SPACE_H
#define HM_NARROWPHASE_GRID_SPACE_H

#include "narrowphase/placed.h"

/* In units of HM_TOUCH. A gap or depth under the first surely counts as touching, and one over the
 * second surely does not, even at a corner. The general routine decides in between. */
#define SURELY_TOUCHING 0.6
#define SURELY_NOT_TOUCHING 1.5

/* Likewise: the furthest that doubles resolve the touching band, and the least size of a cell or
 * an ellipse that the band is negligible beside. */
#define FURTHEST_IN_TOUCHES 2e14
#define LEAST_SIZE_IN_TOUCHES 100

/* How far a line at constant x or y moves, to move HM_TOUCH in the world. False for a pose that is
 * beyond the fast paths. */
HM_ALWAYS_INLINE bool touch_in_grid(const hm_pose *pose, hm_vec *touch) {
    double per_length = HM_TOUCH / fabs(pose_determinant(pose));
    *touch = vec(per_length * vec_length(vec(pose->c, pose->d)),
                 per_length * vec_length(vec(pose->a, pose->b)));
    return pose_is_tame(pose);
}

/* Whether the touching band is small beside the grid's squares, and resolved all over the box. */
HM_ALWAYS_INLINE bool touch_is_resolved(const hm_shape *grid, hm_vec touch, hm_aabb box) {
    hm_vec square = {1, 1};
    if (grid->form == FORM_TILES) {
        const hm_tile_grid *tiles = &grid->as.tiles;
        square = tiles->has_art ? vec(tiles->pixel_size, tiles->pixel_size) : tiles->cell_size;
    }
    return max_of(-box.min.x, box.max.x) < FURTHEST_IN_TOUCHES * touch.x &&
           max_of(-box.min.y, box.max.y) < FURTHEST_IN_TOUCHES * touch.y &&
           square.x > LEAST_SIZE_IN_TOUCHES * touch.x && square.y > LEAST_SIZE_IN_TOUCHES * touch.y;
}

/* The vector that the pose takes to `v`. */
HM_ALWAYS_INLINE hm_vec vector_into_grid(const hm_pose *pose, hm_vec v) {
    if (pose_only_moves(pose)) {
        return v;
    }
    return vec_scale(vec(pose->d * v.x - pose->c * v.y, pose->a * v.y - pose->b * v.x),
                     1 / pose_determinant(pose));
}

/* Of length 1, and with no negative zero. */
HM_ALWAYS_INLINE hm_vec normal_into_world(const hm_pose *pose, hm_vec normal) {
    hm_vec mapped = {pose->d * normal.x - pose->b * normal.y,
                     pose->a * normal.y - pose->c * normal.x};
    double length = copysign(vec_length(mapped), pose_determinant(pose));
    return vec(mapped.x / length + 0.0, mapped.y / length + 0.0);
}

#endif
