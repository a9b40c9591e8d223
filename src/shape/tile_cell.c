/* Where a grid's cell puts its tile. */
#include "shape/shape.h"

static const hm_tile *listed_tile(const hm_tile_grid *grid, uint32_t id) {
    size_t low = 0;
    size_t high = grid->tile_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (grid->tiles[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < grid->tile_count && grid->tiles[low].id == id ? &grid->tiles[low] : NULL;
}

const hm_shape *hm_tile_in_cell(const hm_tile_grid *grid, uint32_t cell, hm_pose *pose,
                                bool *one_way) {
    uint32_t id = cell & HM_TILE_ID_BITS;
    const hm_tile *tile = listed_tile(grid, id);
    *pose = identity_pose;
    *one_way = tile && tile->one_way;
    if (!tile) {
        return id ? grid->whole_cell : NULL;
    }
    hm_vec size = {tile->width, tile->height};
    hm_pose flips = identity_pose;
    if (cell & HM_TILE_FLIP_DIAGONAL) {
        flips = (hm_pose){0, 1, 1, 0, 0, 0};
        size = vec(size.y, size.x);
    }
    if (cell & HM_TILE_FLIP_X) {
        flips = pose_compose(&(hm_pose){-1, 0, 0, 1, size.x, 0}, &flips);
    }
    if (cell & HM_TILE_FLIP_Y) {
        flips = pose_compose(&(hm_pose){1, 0, 0, -1, 0, size.y}, &flips);
    }
    hm_vec corner = {0, grid->cell_size.y - size.y};
    *pose = pose_moved(&flips, vec_add(corner, tile->offset));
    return tile->shape;
}

const hm_shape *hm_tile_at(const hm_tile_grid *grid, int32_t column, int32_t row, hm_pose *pose,
                           bool *one_way) {
    uint32_t cell = grid->cells[row * grid->occupied.width + column];
    const hm_shape *tile = hm_tile_in_cell(grid, cell, pose, one_way);
    *pose = pose_moved(pose, tile_cell_corner(grid, column, row));
    return tile;
}
