/* Private copies of the shapes that can be edited. */
#include "base/error.h"
#include "shape/shape.h"

static hm_shape *copy_tile_grid(const hm_tile_grid *grid, bool editable, hm_error *error) {
    hm_tiles_options options = {.size = sizeof options,
                                .columns = grid->occupied.width,
                                .rows = grid->occupied.height,
                                .cell_width = grid->cell_size.x,
                                .cell_height = grid->cell_size.y,
                                .origin = grid->origin,
                                .cells = grid->cells,
                                .tiles = grid->tiles,
                                .tile_count = grid->tile_count,
                                .unlisted_empty = !grid->whole_cell,
                                .editable = editable};
    return hm_tiles(&options, error);
}

hm_shape *hm_shape_copy(const hm_shape *shape, bool editable, hm_error *error) {
    if (!hm_check_given(shape, "shape", error)) {
        return NULL;
    }
    if (shape->form == FORM_TILES) {
        return copy_tile_grid(&shape->as.tiles, editable, error);
    }
    if (shape->form != FORM_MASK) {
        hm_report(error, HM_ERROR_ARGUMENT, "shape is not a mask or a tile grid");
        return NULL;
    }
    hm_bitmap bitmap;
    return hm_bitmap_init_copy(&bitmap, &shape->as.mask.bitmap, error)
               ? hm_shape_from_bitmap(&bitmap, editable, error)
               : NULL;
}
