/* Layers and objects as shapes. */
#include "map_build.h"

#include <stdlib.h>
#include <string.h>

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

/* The tile ids that a block uses, in order and once each. */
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

static bool is_one_way(const hm_builder *builder, uint32_t id) {
    const hm_property *property = hm_properties_get(hm_map_tile_properties(builder->map, id),
                                                    builder->options.one_way_property);
    return property && (property->number != 0 || strcmp(property->text, "true") == 0);
}

/* False for a tile that the grid need not list. Otherwise the tile owns its shape. */
static bool describe_tile(hm_builder *builder, hm_place user, uint32_t id, hm_tile *tile) {
    *tile = (hm_tile){.id = id, .one_way = is_one_way(builder, id)};
    if (builder->options.solid == HM_SOLID_TILES) {
        return tile->one_way;
    }
    hm_tile_ref ref = hm_tilesets_find(&builder->map->tilesets, id);
    hm_tile_art art;
    if (!hm_build_tile(builder, ref, user, &art) || !art.shape) {
        return false;
    }
    hm_vec box = ref.tileset->fits_cell ? builder->map->cell_size : art.size;
    hm_pose fit = hm_fit_tile(ref.tileset, art.size, box, &tile->offset);
    tile->width = box.x;
    tile->height = box.y;
    tile->shape = hm_placed_shape(builder, hm_shape_retain(art.shape), fit);
    return tile->shape != NULL;
}

/* For errors of the core's, which know no file. */
static hm_shape *blame_if_null(hm_builder *builder, hm_shape *shape, hm_place place) {
    if (!shape) {
        hm_blame(&builder->error, place);
    }
    return shape;
}

static hm_shape *block_shape(hm_builder *builder, const hm_layer_data *layer,
                             const hm_block *block) {
    bool whole_cells = builder->options.solid == HM_SOLID_TILES;
    hm_list ids = whole_cells && !builder->options.one_way_property ? (hm_list){0}
                                                                    : distinct_ids(builder, block);
    hm_tile *tiles =
        hm_arena_array(&builder->scratch, (size_t)ids.count, sizeof *tiles, &builder->error);
    size_t count = 0;
    for (int32_t i = 0; tiles && i < ids.count && build_ok(builder); i++) {
        count += describe_tile(builder, layer->place, ((uint32_t *)ids.items)[i], &tiles[count]);
    }
    hm_vec cell = builder->map->cell_size;
    hm_tiles_options options = {.size = sizeof options,
                                .columns = block->region.width,
                                .rows = block->region.height,
                                .cell_width = cell.x,
                                .cell_height = cell.y,
                                .origin = {layer->about.offset.x + block->region.x * cell.x,
                                           layer->about.offset.y + block->region.y * cell.y},
                                .cells = block->cells,
                                .tiles = tiles,
                                .tile_count = count,
                                .unlisted_empty = !whole_cells};
    hm_shape *grid = build_ok(builder)
                         ? blame_if_null(builder, hm_tiles(&options, &builder->error), layer->place)
                         : NULL;
    for (size_t i = 0; i < count; i++) {
        hm_shape_release((hm_shape *)tiles[i].shape);
    }
    return grid;
}

/* Flips a tile within its box, which keeps its bottom left corner. */
static hm_pose flips_within(hm_vec box, uint32_t flips) {
    bool swaps = flips & HM_TILE_FLIP_DIAGONAL;
    hm_vec size = swaps ? (hm_vec){box.y, box.x} : box;
    hm_pose swap = {!swaps, swaps, swaps, !swaps, 0, 0};
    hm_pose mirror = {flips & HM_TILE_FLIP_X ? -1 : 1,
                      0,
                      0,
                      flips & HM_TILE_FLIP_Y ? -1 : 1,
                      flips & HM_TILE_FLIP_X ? size.x : 0,
                      flips & HM_TILE_FLIP_Y ? box.y : box.y - size.y};
    return hm_pose_compose(&mirror, &swap);
}

static hm_shape *empty_shape(hm_builder *builder) {
    return hm_group(NULL, NULL, 0, &builder->error);
}

static hm_shape *tile_object_shape(hm_builder *builder, const hm_map_object *object,
                                   hm_pose *pose) {
    const hm_object *about = &object->about;
    const hm_tileset *tileset = object->tile.tileset;
    hm_tile_art art;
    if (!hm_build_tile(builder, object->tile, object->place, &art)) {
        return NULL;
    }
    hm_vec box = {about->width != 0 ? about->width : art.size.x,
                  about->height != 0 ? about->height : art.size.y};
    *pose = hm_pose_make(about->position.x, about->position.y, about->angle, 1, 1,
                         tileset->alignment.x * box.x, tileset->alignment.y * box.y);
    if (builder->options.solid == HM_SOLID_TILES) {
        return blame_if_null(builder, hm_rect(0, 0, box.x, box.y, &builder->error), object->place);
    }
    if (!art.shape) {
        return empty_shape(builder);
    }
    hm_vec offset;
    hm_pose fit = hm_fit_tile(tileset, art.size, box, &offset);
    hm_pose flips = flips_within(box, object->flips);
    flips.x += offset.x;
    flips.y += offset.y;
    hm_pose in_box = hm_pose_compose(&flips, &fit);
    *pose = hm_pose_compose(pose, &in_box);
    return hm_shape_retain(art.shape);
}

static hm_shape *object_shape(hm_builder *builder, const hm_map_object *object, hm_pose *pose) {
    *pose = hm_pose_at(0, 0);
    if (object->about.kind == HM_OBJECT_TILE) {
        return tile_object_shape(builder, object, pose);
    }
    return builder->options.solid == HM_SOLID_PIXELS ? empty_shape(builder)
                                                     : hm_outline_shape(builder, object, pose);
}

static hm_shape *layer_shape(hm_builder *builder, const hm_layer_data *layer) {
    const hm_layer_data *layers = builder->map->layers;
    const hm_block *blocks = layer->blocks.items;
    const hm_pose unmoved = hm_pose_at(0, 0);
    /* Each kind of layer has just one of these kinds of member. */
    hm_members_list members = {0};
    for (int32_t i = 0; i < layer->blocks.count && build_ok(builder); i++) {
        hm_members_add(builder, &members, block_shape(builder, layer, &blocks[i]), unmoved);
    }
    for (int32_t i = 0; i < layer->about.object_count && build_ok(builder); i++) {
        hm_pose pose;
        hm_shape *shape = object_shape(builder, &layer->objects[i], &pose);
        hm_members_add(builder, &members, shape, pose);
    }
    for (int32_t i = layer->about.index + 1; i < layer->end && build_ok(builder);
         i = layers[i].end) {
        hm_members_add(builder, &members, layer_shape(builder, &layers[i]), unmoved);
    }
    if (layer->image.source && builder->options.solid != HM_SOLID_SHAPES) {
        hm_members_add(builder, &members, hm_build_image(builder, &layer->image),
                       hm_pose_at(layer->about.offset.x, layer->about.offset.y));
    }
    bool had_error = !build_ok(builder);
    hm_shape *shape = layer->about.kind == HM_LAYER_TILES ? hm_members_union(builder, &members)
                                                          : hm_members_group(builder, &members);
    return had_error ? NULL : blame_if_null(builder, shape, layer->place);
}

static bool start_building(hm_builder *builder, const hm_map *map, const hm_layer_options *options,
                           hm_error *error) {
    *builder = (hm_builder){.map = map};
    if (!hm_copy_options(&builder->options, sizeof builder->options, HM_FIRST_LAYER_OPTIONS_SIZE,
                         options, error)) {
        return false;
    }
    int32_t solid = builder->options.solid;
    return (solid >= HM_SOLID_TILES && solid <= HM_SOLID_SHAPES) ||
           fail_at(error, HM_ERROR_ARGUMENT, whole_file(NULL),
                   "options.solid is %d, which is no HM_SOLID value", (int)solid);
}

static hm_shape *finish_building(hm_builder *builder, hm_shape *shape, hm_error *error) {
    hm_release_tiles(builder);
    hm_arena_free(&builder->scratch);
    if (!shape && error) {
        *error = builder->error;
        hm_blame_memory(error, whole_file(builder->map->path));
    }
    return shape;
}

hm_shape *hm_layer_shape(const hm_layer *layer, const hm_layer_options *options, hm_error *error) {
    hm_builder builder;
    if (!is_given(layer, "layer", error) || !start_building(&builder, layer->map, options, error)) {
        return NULL;
    }
    return finish_building(&builder, layer_shape(&builder, layer_data(layer)), error);
}

hm_shape *hm_map_shape(const hm_map *map, const char *layer, const hm_layer_options *options,
                       hm_error *error) {
    const hm_layer *found = hm_map_find_layer(map, layer, error);
    return found ? hm_layer_shape(found, options, error) : NULL;
}

hm_shape *hm_object_shape(const hm_object *object, const hm_layer_options *options,
                          hm_error *error) {
    hm_builder builder;
    if (!is_given(object, "object", error) ||
        !start_building(&builder, object->layer->map, options, error)) {
        return NULL;
    }
    hm_pose pose;
    hm_shape *shape =
        object_shape(&builder, &layer_data(object->layer)->objects[object->index], &pose);
    return finish_building(&builder, hm_placed_shape(&builder, shape, pose), error);
}
