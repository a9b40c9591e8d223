/* Making, reading and changing tile grids. */
#include "base/alloc.h"
#include "base/error.h"
#include "base/sort.h"
#include "shape/shape.h"

/* As a share of a cell: a tile that sticks out by less does so only by rounding. */
#define TILE_ROUNDING 1e-12

static bool check_cell_side(double size, int32_t cells, double origin, const char *name,
                            hm_error *error) {
    if (!hm_check_length(size, name, error)) {
        return false;
    }
    if (size < HM_TOUCH) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "%s is %g, and must be at least %g", name, size,
                       HM_TOUCH);
    }
    return origin + size * cells <= HM_MAX_COORDINATE ||
           hm_fail(error, HM_ERROR_RANGE, "%s is %g, which takes the grid out of range, past %g",
                   name, size, HM_MAX_COORDINATE);
}

static bool check_grid_options(const hm_tiles_options *options, hm_error *error) {
    if (!hm_check_side(options->columns, "columns", error) ||
        !hm_check_side(options->rows, "rows", error)) {
        return false;
    }
    if (options->columns * options->rows > HM_MAX_CELLS) {
        return hm_fail(error, HM_ERROR_LIMIT, "a grid of %d x %d is past the limit of %d cells",
                       options->columns, options->rows, HM_MAX_CELLS);
    }
    hm_vec origin = options->origin;
    return hm_check_point(origin, "origin", error) &&
           check_cell_side(options->cell_width, options->columns, origin.x, "cell_width", error) &&
           check_cell_side(options->cell_height, options->rows, origin.y, "cell_height", error) &&
           (!options->tile_count || hm_check_given(options->tiles, "tiles", error));
}

static bool check_grid_tile(const hm_tile *tile, size_t index, hm_error *error) {
    if (tile->id == 0 || tile->id > HM_TILE_ID_BITS) {
        return hm_fail(error, HM_ERROR_RANGE, "tiles[%zu].id is %zu, and must be from 1 to %zu",
                       index, (size_t)tile->id, (size_t)HM_TILE_ID_BITS);
    }
    hm_error cause;
    return (hm_check_length(tile->width, "width", &cause) &&
            hm_check_length(tile->height, "height", &cause) &&
            hm_check_point(tile->offset, "offset", &cause)) ||
           hm_fail(error, cause.code, "tiles[%zu].%s", index, cause.message);
}

static bool tile_id_is_lower(const void *a, const void *b, const void *context) {
    (void)context;
    return ((const hm_tile *)a)->id < ((const hm_tile *)b)->id;
}

static bool list_grid_tiles(hm_shape *shape, const hm_tiles_options *options, hm_error *error) {
    hm_tile_grid *grid = &shape->as.tiles;
    grid->tiles = hm_alloc_array(options->tile_count, sizeof *grid->tiles, error);
    if (!grid->tiles) {
        return false;
    }
    for (size_t i = 0; i < options->tile_count; i++) {
        hm_tile tile = options->tiles[i];
        if (!check_grid_tile(&tile, i, error) ||
            (tile.shape && !hm_shape_inherit(shape, tile.shape, error))) {
            return false;
        }
        shape->has_one_way |= tile.one_way;
        tile.shape = hm_shape_retain(tile.shape ? tile.shape : grid->whole_cell);
        tile.width = tile.width > 0 ? tile.width : grid->cell_size.x;
        tile.height = tile.height > 0 ? tile.height : grid->cell_size.y;
        grid->tiles[grid->tile_count++] = tile;
    }
    hm_sort(grid->tiles, grid->tile_count, sizeof *grid->tiles, tile_id_is_lower, NULL);
    for (size_t i = 1; i < grid->tile_count; i++) {
        if (grid->tiles[i].id == grid->tiles[i - 1].id) {
            return hm_fail(error, HM_ERROR_ARGUMENT, "tiles lists the id %zu twice",
                           (size_t)grid->tiles[i].id);
        }
    }
    return true;
}

static void write_cell_bit(hm_bitmap *bitmap, int32_t column, int32_t row, bool set) {
    uint64_t *word = bitmap_strip(bitmap, column >> 6) + row;
    *word = (*word & ~((uint64_t)1 << (column & 63))) | (uint64_t)set << (column & 63);
}

/* Stores a cell and its bits, and leaves the pyramids out of date. */
static const hm_tile_variant *store_grid_cell(hm_tile_grid *grid, int32_t column, int32_t row,
                                              uint32_t cell) {
    const hm_tile_variant *tile = tile_variant(grid, cell);
    grid->cells[row * grid->occupied.width + column] = cell;
    write_cell_bit(&grid->occupied, column, row, tile->kind != TILE_EMPTY);
    write_cell_bit(&grid->whole, column, row, tile->kind == TILE_WHOLE);
    if (grid->whole_two_way.words) {
        write_cell_bit(&grid->whole_two_way, column, row,
                       tile->kind == TILE_WHOLE && !tile->one_way);
    }
    return tile;
}

static void summarise_grid_cells(hm_tile_grid *grid, hm_region changed) {
    hm_bitmap_summarise(&grid->occupied, changed);
    hm_bitmap_summarise(&grid->whole, changed);
    if (grid->whole_two_way.words) {
        hm_bitmap_summarise(&grid->whole_two_way, changed);
    }
}

void hm_tile_grid_write(hm_tile_grid *grid, int32_t column, int32_t row, uint32_t cell) {
    store_grid_cell(grid, column, row, cell);
    summarise_grid_cells(grid, (hm_region){column, row, 1, 1});
}

static hm_aabb box_from_cell(const hm_tile_grid *grid, int32_t column, int32_t row, hm_aabb box) {
    hm_vec corner = tile_cell_corner(grid, column, row);
    return (hm_aabb){vec_add(corner, box.min), vec_add(corner, box.max)};
}

static void allow_for_tile(hm_tile_grid *grid, const hm_tile_variant *tile) {
    grid->tile_bounds = aabb_union(grid->tile_bounds, tile->box);
    grid->has_art |= tile->kind == TILE_ART;
    grid->has_other |= tile->kind == TILE_OTHER;
}

/* Any cell of an editable grid may come to hold any tile under any flips. */
static void allow_for_every_tile(hm_shape *shape) {
    hm_tile_grid *grid = &shape->as.tiles;
    for (size_t i = 0; i < tile_variant_count(grid); i++) {
        allow_for_tile(grid, &grid->variants[i]);
    }
    shape->box = aabb_union(box_from_cell(grid, 0, 0, grid->tile_bounds),
                            box_from_cell(grid, grid->occupied.width - 1, grid->occupied.height - 1,
                                          grid->tile_bounds));
}

/* How many more cells a tile covers, if it sticks `length` out of its own. */
static int32_t cells_spilled(double length, double cell_size) {
    return (int32_t)ceil(clamp_to(length / cell_size - TILE_ROUNDING, 0, HM_MAX_SPILL));
}

static void measure_tile_spill(hm_shape *shape) {
    hm_tile_grid *grid = &shape->as.tiles;
    hm_vec size = grid->cell_size;
    hm_aabb bounds = grid->tile_bounds;
    grid->spill_before =
        (hm_pixel){cells_spilled(-bounds.min.x, size.x), cells_spilled(-bounds.min.y, size.y)};
    grid->spill_after = (hm_pixel){cells_spilled(bounds.max.x - size.x, size.x),
                                   cells_spilled(bounds.max.y - size.y, size.y)};
    grid->spills =
        grid->spill_before.x || grid->spill_before.y || grid->spill_after.x || grid->spill_after.y;
    shape->self_overlaps |= grid->spills;
}

static void fill_grid_cells(hm_shape *shape, const uint32_t *cells) {
    hm_tile_grid *grid = &shape->as.tiles;
    hm_region all = {0, 0, grid->occupied.width, grid->occupied.height};
    grid->tile_bounds = (hm_aabb){{0, 0}, grid->cell_size};
    if (shape->editable && all.width && all.height) {
        allow_for_every_tile(shape);
    }
    for (int32_t row = 0; row < all.height; row++) {
        for (int32_t column = 0; column < all.width; column++) {
            uint32_t cell = cells ? cells[row * all.width + column] : 0;
            const hm_tile_variant *tile = store_grid_cell(grid, column, row, cell);
            if (tile->kind != TILE_EMPTY) {
                allow_for_tile(grid, tile);
                shape->box = aabb_union(shape->box, box_from_cell(grid, column, row, tile->box));
            }
        }
    }
    summarise_grid_cells(grid, all);
    measure_tile_spill(shape);
}

static bool may_flip_tiles(const hm_tiles_options *options) {
    size_t count = options->cells ? (size_t)options->columns * (size_t)options->rows : 0;
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits |= options->cells[i];
    }
    return options->editable || bits >= HM_TILE_FLIP_DIAGONAL;
}

static bool build_tile_grid(hm_shape *shape, const hm_tiles_options *options, hm_error *error) {
    hm_tile_grid *grid = &shape->as.tiles;
    shape->editable = shape->may_change = options->editable;
    shape->nesting = 1;
    grid->origin = options->origin;
    grid->cell_size = vec(options->cell_width, options->cell_height);
    grid->cells_per_unit = vec(1 / options->cell_width, 1 / options->cell_height);
    grid->whole_cell = hm_rect(0, 0, options->cell_width, options->cell_height, error);
    if (!grid->whole_cell || !list_grid_tiles(shape, options, error) ||
        !hm_bitmap_init(&grid->occupied, options->columns, options->rows, error) ||
        !hm_bitmap_init(&grid->whole, options->columns, options->rows, error) ||
        (shape->has_one_way &&
         !hm_bitmap_init(&grid->whole_two_way, options->columns, options->rows, error))) {
        return false;
    }
    if (options->unlisted_empty) {
        hm_shape_release(grid->whole_cell);
        grid->whole_cell = NULL;
    }
    if (!hm_tile_variants_build(grid, may_flip_tiles(options), error)) {
        return false;
    }
    size_t cell_count = (size_t)options->columns * (size_t)options->rows;
    grid->cells = hm_alloc_array(cell_count, sizeof *grid->cells, error);
    if (grid->cells) {
        fill_grid_cells(shape, options->cells);
    }
    return grid->cells != NULL;
}

hm_shape *hm_tiles(const hm_tiles_options *options, hm_error *error) {
    hm_tiles_options chosen;
    if (!hm_check_given(options, "options", error) ||
        !hm_read_options(&chosen, sizeof chosen, HM_FIRST_TILES_OPTIONS_SIZE, options, "options",
                         error) ||
        !check_grid_options(&chosen, error)) {
        return NULL;
    }
    hm_shape *shape = hm_shape_new(FORM_TILES, HM_KIND_TILES, error);
    if (!shape || !build_tile_grid(shape, &chosen, error)) {
        hm_shape_release(shape);
        return NULL;
    }
    return shape;
}

int32_t hm_tiles_columns(const hm_shape *tiles) {
    return tiles && tiles->form == FORM_TILES ? tiles->as.tiles.occupied.width : 0;
}

int32_t hm_tiles_rows(const hm_shape *tiles) {
    return tiles && tiles->form == FORM_TILES ? tiles->as.tiles.occupied.height : 0;
}

static bool grid_has_cell(const hm_shape *tiles, int32_t column, int32_t row) {
    return column >= 0 && column < hm_tiles_columns(tiles) && row >= 0 &&
           row < hm_tiles_rows(tiles);
}

uint32_t hm_tiles_get(const hm_shape *tiles, int32_t column, int32_t row) {
    return grid_has_cell(tiles, column, row)
               ? tiles->as.tiles.cells[row * hm_tiles_columns(tiles) + column]
               : 0;
}

bool hm_tiles_set(hm_shape *tiles, int32_t column, int32_t row, uint32_t cell, hm_error *error) {
    if (!hm_check_given(tiles, "tiles", error)) {
        return false;
    }
    if (tiles->form != FORM_TILES) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "tiles is not a tile grid");
    }
    if (!tiles->editable) {
        return hm_fail(error, HM_ERROR_ARGUMENT, "tiles is not editable; make an editable copy");
    }
    if (!grid_has_cell(tiles, column, row)) {
        return hm_fail(error, HM_ERROR_RANGE, "cell (%d, %d) is outside the grid of %d x %d",
                       column, row, hm_tiles_columns(tiles), hm_tiles_rows(tiles));
    }
    hm_tile_grid_write(&tiles->as.tiles, column, row, cell);
    return true;
}
