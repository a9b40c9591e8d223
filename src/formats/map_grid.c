/* A block of a tile layer as tile grids. */
#include "map_build.h"

#include <stdlib.h>
#include <string.h>

/* A grid can flip a tile, but not turn it by 60 degrees. So on a hexagonal map each turn of a tile
 * is a tile of its own, with the number of sixths of a turn in the top bits of its id. */
enum {
    TURN_SHIFT = 25,
    SIXTHS = 6
};

static int compare_ids(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void drop_repeats(hm_list *list) {
    uint32_t *ids = list->items;
    if (list->count < 2) {
        return;
    }
    qsort(ids, (size_t)list->count, sizeof *ids, compare_ids);
    int32_t kept = 1;
    for (int32_t i = 1; i < list->count; i++) {
        if (ids[i] != ids[kept - 1]) {
            ids[kept++] = ids[i];
        }
    }
    list->count = kept;
}

/* The tile ids that a grid uses, in order and once each. */
static hm_list distinct_ids(hm_builder *builder, const hm_block *block) {
    enum {
        RECENT = 4096
    };
    uint32_t recent[RECENT] = {0}; /* keeps nearly all repeats out of the list */
    int32_t tidy_at = RECENT;
    hm_list list = {0};
    size_t cell_count = (size_t)block->region.width * (size_t)block->region.height;
    for (size_t i = 0; i < cell_count; i++) {
        uint32_t id = block->cells[i] & HM_TILE_ID_BITS;
        if (id == 0 || recent[id % RECENT] == id) {
            continue;
        }
        uint32_t *added = hm_list_add(&list, &builder->scratch, sizeof id, &builder->error);
        if (!added) {
            break;
        }
        *added = recent[id % RECENT] = id;
        if (list.count == tidy_at) {
            drop_repeats(&list);
            tidy_at = 2 * list.count + RECENT;
        }
    }
    drop_repeats(&list);
    return list;
}

static bool is_one_way(const hm_builder *builder, hm_properties properties) {
    const hm_property *property = hm_properties_get(properties, builder->options.one_way_property);
    return property && (property->number != 0 || strcmp(property->text, "true") == 0);
}

/* Whether every cell that is filled is solid, with no need to look at the tilesets. */
static bool takes_every_cell(const hm_layer_options *options) {
    return options->solid == HM_SOLID_TILES && !chooses_some(options);
}

static bool describe_whole_cell(hm_builder *builder, hm_place user, hm_tile *tile) {
    const hm_layout *layout = &builder->map->layout;
    if (layout->orientation == HM_MAP_ORTHOGONAL) {
        return tile->one_way || !takes_every_cell(&builder->options);
    }
    if (!builder->cell_outline) {
        builder->cell_outline =
            blame_if_null(builder, hm_cell_outline(layout, &builder->error), user);
    }
    tile->shape = hm_shape_retain(builder->cell_outline);
    tile->width = layout->box.x;
    tile->height = layout->box.y;
    return tile->shape != NULL;
}

static bool describe_art(hm_builder *builder, hm_place user, hm_tile_ref ref, uint32_t sixths,
                         hm_tile *tile) {
    hm_tile_art art;
    if (!hm_build_tile(builder, ref, user, &art) || !art.shape) {
        return false;
    }
    hm_vec box = ref.tileset->fits_cell ? builder->map->cell_size : art.size;
    hm_pose fit = hm_fit_tile(ref.tileset, art.size, box, &tile->offset);
    if (sixths) {
        hm_pose turn = hm_pose_make(box.x / 2, box.y / 2, hm_radians(60.0 * sixths), 1, 1,
                                    box.x / 2, box.y / 2);
        fit = hm_pose_compose(&turn, &fit);
    }
    tile->width = box.x;
    tile->height = box.y;
    tile->shape = hm_placed_shape(builder, hm_shape_retain(art.shape), fit);
    return tile->shape != NULL;
}

/* False for a tile that the grid need not list. Otherwise the tile owns its shape. */
static bool describe_tile(hm_builder *builder, hm_place user, uint32_t id, hm_tile *tile) {
    const hm_map *map = builder->map;
    const hm_layer_options *options = &builder->options;
    uint32_t sixths = map->layout.orientation == HM_MAP_HEXAGONAL ? id >> TURN_SHIFT : 0;
    hm_tile_ref ref = hm_tilesets_find(&map->tilesets, id - (sixths << TURN_SHIFT));
    bool needs_tileset = !takes_every_cell(options) || (options->one_way_property && ref.tileset);
    if (needs_tileset && !hm_check_tileset(builder, ref, user)) {
        return false;
    }
    const hm_tile_notes *notes = hm_tile_notes_of(ref);
    hm_properties properties = notes ? notes->properties : (hm_properties){0};
    *tile = (hm_tile){.id = id, .one_way = is_one_way(builder, properties)};
    return hm_is_chosen(options, notes ? notes->class_name : "", properties) &&
           (hm_is_whole_tile(builder, ref) ? describe_whole_cell(builder, user, tile)
                                           : describe_art(builder, user, ref, sixths, tile));
}

static void name_tile_that_lacks_file(hm_builder *builder, uint32_t id) {
    if (builder->error.code == HM_ERROR_FILE) {
        bool has_turn = builder->map->layout.orientation == HM_MAP_HEXAGONAL;
        hm_error cause = builder->error;
        hm_report_at(&builder->error, cause.code, whole_file(NULL), "%s (for tile id %d)",
                     cause.message, (int)(has_turn ? id % (1U << TURN_SHIFT) : id));
    }
}

static hm_shape *grid_shape(hm_builder *builder, const hm_layer_data *layer, const hm_block *grid,
                            int32_t parity) {
    const hm_layout *layout = &builder->map->layout;
    bool unlisted_whole =
        layout->orientation == HM_MAP_ORTHOGONAL && takes_every_cell(&builder->options);
    hm_list ids = unlisted_whole && !builder->options.one_way_property
                      ? (hm_list){0}
                      : distinct_ids(builder, grid);
    hm_tile *tiles =
        hm_arena_array(&builder->scratch, (size_t)ids.count, sizeof *tiles, &builder->error);
    size_t count = 0;
    for (int32_t i = 0; tiles && i < ids.count && build_ok(builder); i++) {
        uint32_t id = ((uint32_t *)ids.items)[i];
        count += describe_tile(builder, layer->place, id, &tiles[count]);
        name_tile_that_lacks_file(builder, id);
    }
    hm_box first = hm_grid_first_cell(layout, grid->region, parity);
    hm_tiles_options options = {
        .size = sizeof options,
        .columns = grid->region.width,
        .rows = grid->region.height,
        .cell_width = first.width,
        .cell_height = first.height,
        .origin = {layer->about.offset.x + first.x, layer->about.offset.y + first.y},
        .cells = grid->cells,
        .tiles = tiles,
        .tile_count = count,
        .unlisted_empty = !unlisted_whole};
    hm_shape *shape =
        build_ok(builder)
            ? blame_if_null(builder, hm_tiles(&options, &builder->error), layer->place)
            : NULL;
    for (size_t i = 0; i < count; i++) {
        hm_shape_release((hm_shape *)tiles[i].shape);
    }
    return shape;
}

/* What a grid holds for a cell, where that is not just what the file has. */
static uint32_t cell_for_grid(hm_builder *builder, hm_place user, uint32_t cell) {
    const hm_map *map = builder->map;
    uint32_t id = cell & HM_TILE_ID_BITS;
    bool is_hexagonal = map->layout.orientation == HM_MAP_HEXAGONAL;
    if (is_hexagonal && id >> TURN_SHIFT) {
        return fail_at(&builder->error, HM_ERROR_LIMIT, user,
                       "tile id %u is over a hexagonal map's limit of %u", (unsigned)id,
                       (1U << TURN_SHIFT) - 1);
    }
    if (cell == id || hm_is_whole_tile(builder, hm_tilesets_find(&map->tilesets, id))) {
        return id;
    }
    if (!is_hexagonal) {
        return cell;
    }
    uint32_t sixths =
        (cell & HM_TILE_FLIP_DIAGONAL ? 1U : 0U) + (cell & HM_TILE_TURN_120 ? 2U : 0U);
    /* Tiled flips before it turns, and the grid flips after, which reverses the turn. */
    bool is_mirrored = !(cell & HM_TILE_FLIP_X) != !(cell & HM_TILE_FLIP_Y);
    sixths = is_mirrored ? (SIXTHS - sixths) % SIXTHS : sixths;
    return id | sixths << TURN_SHIFT | (cell & (HM_TILE_FLIP_X | HM_TILE_FLIP_Y));
}

static void fill_grid(hm_builder *builder, const hm_layer_data *layer, const hm_block *block,
                      int32_t parity, const hm_block *grid) {
    hm_region from = block->region;
    uint32_t *out = grid->cells;
    for (int32_t y = 0; y < grid->region.height; y++) {
        for (int32_t x = 0; x < grid->region.width; x++) {
            hm_cell cell = hm_cell_in_grid(&builder->map->layout, parity, grid->region.x + x,
                                           grid->region.y + y);
            int64_t column = (int64_t)cell.column - from.x;
            int64_t row = (int64_t)cell.row - from.y;
            bool is_inside = column >= 0 && column < from.width && row >= 0 && row < from.height;
            *out++ = is_inside ? cell_for_grid(builder, layer->place,
                                               block->cells[row * from.width + column])
                               : 0;
        }
    }
}

/* A grid flips the tiles that it lists, which would stand a whole oblong cell on its end. */
static bool lists_oblong_cells(const hm_builder *builder) {
    const hm_layer_options *options = &builder->options;
    bool lists_whole = options->solid == HM_SOLID_TILES
                           ? chooses_some(options) || options->one_way_property
                           : options->solid == HM_SOLID_SHAPES_OR_TILES;
    return lists_whole && builder->map->cell_size.x != builder->map->cell_size.y;
}

void hm_add_block_grids(hm_builder *builder, const hm_layer_data *layer, const hm_block *block,
                        hm_members_list *members) {
    const hm_map *map = builder->map;
    if (grids_per_block(map) == 1 && !lists_oblong_cells(builder)) {
        hm_members_add(builder, members, grid_shape(builder, layer, block, 0), hm_pose_at(0, 0));
        return;
    }
    hm_block grid = {hm_grid_region(&map->layout, block->region), NULL};
    size_t count = (size_t)grid.region.width * (size_t)grid.region.height;
    if (count > map->reader->options.max_cells) {
        hm_report_at(&builder->error, HM_ERROR_LIMIT, layer->place,
                     "the upright box round the layer is over the limit of %zu cells",
                     map->reader->options.max_cells);
        return;
    }
    grid.cells = hm_alloc(count * sizeof *grid.cells, &builder->error);
    for (int32_t parity = 0; grid.cells && parity < grids_per_block(map) && build_ok(builder);
         parity++) {
        fill_grid(builder, layer, block, parity, &grid);
        hm_members_add(builder, members, grid_shape(builder, layer, &grid, parity),
                       hm_pose_at(0, 0));
    }
    hm_free(grid.cells);
}
