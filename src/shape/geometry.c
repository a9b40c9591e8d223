/* Reading back what a shape was made from. */
#include "base/error.h"
#include "shape/shape.h"

#include <string.h>

size_t hm_shape_geometry(const hm_shape *shape, double *numbers, size_t capacity) {
    size_t count = shape ? argument_count_of_kind(shape->kind) : 0;
    for (size_t i = 0; numbers && i < count && i < capacity; i++) {
        numbers[i] = shape->as.arguments[i];
    }
    return count;
}

const hm_vec *hm_polygon_corners(const hm_shape *polygon, const size_t **ring_sizes,
                                 size_t *ring_count) {
    static const size_t convex_sizes[HM_CONVEX_CORNERS + 1] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    if (!polygon || polygon->kind != HM_KIND_POLYGON) {
        return NULL;
    }
    bool is_one_piece = polygon->form == FORM_CONVEX;
    if (ring_sizes) {
        *ring_sizes =
            is_one_piece ? &convex_sizes[polygon->as.convex.count] : polygon->as.parts.ring_sizes;
    }
    if (ring_count) {
        *ring_count = is_one_piece ? 1 : polygon->as.parts.ring_count;
    }
    return is_one_piece ? polygon->as.convex.corners : polygon->as.parts.corners;
}

bool hm_tiles_geometry(const hm_shape *tiles, hm_tiles_options *options, hm_error *error) {
    if (!hm_check_given(tiles, "tiles", error) || !hm_check_given(options, "options", error)) {
        return false;
    }
    if (tiles->form != FORM_TILES) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "tiles is another kind of shape, not a tile grid");
    }
    size_t size = options->size ? options->size : HM_FIRST_TILES_OPTIONS_SIZE;
    if (size < HM_FIRST_TILES_OPTIONS_SIZE) {
        return hm_fail(error, HM_ERROR_ARGUMENT,
                       "options.size is %zu; set it to the struct's sizeof", size);
    }
    const hm_tile_grid *grid = &tiles->as.tiles;
    hm_tiles_options made = {.size = options->size,
                             .columns = grid->occupied.width,
                             .rows = grid->occupied.height,
                             .cell_width = grid->cell_size.x,
                             .cell_height = grid->cell_size.y,
                             .origin = grid->origin,
                             .cells = grid->cells,
                             .tiles = grid->tiles,
                             .tile_count = grid->tile_count,
                             .unlisted_empty = !grid->whole_cell,
                             .editable = tiles->editable};
    memcpy(options, &made, size < sizeof made ? size : sizeof made);
    return true;
}
