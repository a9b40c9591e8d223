/* A mask or a tile grid, near one place, as a grid of solid and clear squares. The squares are a
 * mask's pixels; a tile grid's cells; or, where art tiles are near, pixels across the whole level.
 * Tiles of TILE_OTHER are not in it. */
#ifndef HM_NARROWPHASE_GRID_VIEW_H
#define HM_NARROWPHASE_GRID_VIEW_H

#include "shape/shape.h"

/* The squares or cells from (left, top) up to, but not including, (right, bottom). */
typedef struct {
    int32_t left, top, right, bottom;
} hm_grid_range;

typedef struct {
    const hm_bitmap *bitmap; /* the pixels or the whole cells */
    const hm_tile_grid *art; /* the grid, if its cells are to be read as pixels; else NULL */
    bool skip_one_way;
    hm_vec origin, size; /* square (x, y) starts at origin + (x, y) × size */
    hm_grid_range range; /* the squares that meet the box, less some that must be clear */
} hm_grid_view;

static inline bool range_is_empty(hm_grid_range range) {
    return range.left >= range.right || range.top >= range.bottom;
}

/* The squares of side 1 within `limits` that hold a point of the box. */
static inline hm_grid_range range_of_box(hm_aabb box, hm_grid_range limits) {
    double width = limits.right - limits.left;
    double height = limits.bottom - limits.top;
    return (hm_grid_range){limits.left + (int32_t)clamp_to(box.min.x - limits.left, 0, width),
                           limits.top + (int32_t)clamp_to(box.min.y - limits.top, 0, height),
                           limits.left + (int32_t)clamp_to(box.max.x - limits.left + 1, 0, width),
                           limits.top + (int32_t)clamp_to(box.max.y - limits.top + 1, 0, height)};
}

static inline hm_grid_range range_of_bitmap(const hm_bitmap *bitmap) {
    return (hm_grid_range){0, 0, bitmap->width, bitmap->height};
}

static inline hm_aabb box_in_cells(const hm_tile_grid *grid, hm_aabb box) {
    hm_vec scale = grid->cells_per_unit;
    return (hm_aabb){
        {(box.min.x - grid->origin.x) * scale.x, (box.min.y - grid->origin.y) * scale.y},
        {(box.max.x - grid->origin.x) * scale.x, (box.max.y - grid->origin.y) * scale.y}};
}

/* In the pixels of the grid's art, counted from `corner`. */
static inline hm_aabb box_in_pixels(const hm_tile_grid *grid, hm_aabb box, hm_vec corner) {
    double scale = 1 / grid->pixel_size;
    return (hm_aabb){vec_scale(vec_sub(box.min, corner), scale),
                     vec_scale(vec_sub(box.max, corner), scale)};
}

/* Grown to meet the cell of every tile that meets it. */
static inline hm_aabb box_with_spill(const hm_tile_grid *grid, hm_aabb box) {
    if (grid->spills) {
        box.min = vec_sub(box.min, vec_sub(grid->tile_bounds.max, grid->cell_size));
        box.max = vec_sub(box.max, grid->tile_bounds.min);
    }
    return box;
}

/* The cells whose tiles may meet a box. */
static inline hm_grid_range cells_near_box(const hm_tile_grid *grid, hm_aabb box) {
    return range_of_box(box_in_cells(grid, box_with_spill(grid, box)),
                        range_of_bitmap(&grid->occupied));
}

/* The bits of a strip's word that are columns of the range. The strip must meet the range. */
static inline uint64_t range_strip_bits(hm_grid_range range, int32_t strip) {
    return UINT64_MAX << max_int(range.left - 64 * strip, 0) &
           UINT64_MAX >> max_int(64 * strip + 64 - range.right, 0);
}

static inline hm_vec view_point(const hm_grid_view *view, int32_t x, int32_t y) {
    return vec(view->origin.x + x * view->size.x, view->origin.y + y * view->size.y);
}

/* For a box in the own space of a mask or tile grid. The view is true only within that box. */
void hm_grid_view_init(hm_grid_view *view, const hm_shape *shape, bool skip_one_way, hm_aabb box);
/* Writes a word for each row of a range at most 64 wide. Bit 0 is its left column. The range may
 * lie partly or wholly outside the shape. */
void hm_grid_view_read(const hm_grid_view *view, hm_grid_range range, uint64_t *rows);
/* The member whose whole cell or art tile has `point` in it or on its edge, give or take rounding.
 * HM_NO_MEMBER for a mask. */
int32_t hm_grid_member_at(const hm_shape *shape, bool skip_one_way, hm_vec point);

#endif
