/* Looking things up in a map, and tracing hits to its cells. */
#include "map.h"

#include <string.h>

hm_vec hm_map_cell_size(const hm_map *map) {
    return map ? map->cell_size : (hm_vec){0, 0};
}

int32_t hm_map_orientation(const hm_map *map) {
    return map ? map->layout.orientation : 0;
}

const char *hm_map_class(const hm_map *map) {
    return map ? map->class_name : "";
}

hm_properties hm_map_properties(const hm_map *map) {
    return map ? map->properties : (hm_properties){0};
}

hm_properties hm_map_tile_properties(const hm_map *map, uint32_t tile) {
    const hm_tile_notes *notes =
        map ? hm_tile_notes_of(hm_tilesets_find(&map->tilesets, tile)) : NULL;
    return notes ? notes->properties : (hm_properties){0};
}

const char *hm_map_tile_class(const hm_map *map, uint32_t tile) {
    const hm_tile_notes *notes =
        map ? hm_tile_notes_of(hm_tilesets_find(&map->tilesets, tile)) : NULL;
    return notes ? notes->class_name : "";
}

int32_t hm_map_layer_count(const hm_map *map) {
    return map ? map->layer_count : 0;
}

const hm_layer *hm_map_layer(const hm_map *map, int32_t index) {
    return index >= 0 && index < hm_map_layer_count(map) ? &map->layers[index].about : NULL;
}

const char *hm_layer_path(const hm_layer *layer, hm_arena *arena, hm_error *error) {
    size_t length = 0;
    for (const hm_layer *step = layer; step; step = step->parent) {
        length += 1 + strlen(step->name);
    }
    char *path = hm_arena_array(arena, length + 1, 1, error);
    for (const hm_layer *step = layer; path && step; step = step->parent) {
        size_t own = strlen(step->name);
        length -= own;
        memcpy(path + length, step->name, own);
        path[--length] = '/';
    }
    return path;
}

/* Whether the path is the layer's name, perhaps after the names of the groups that it is in. */
static bool is_at_path(const hm_layer *layer, const char *path, size_t length) {
    size_t own = strlen(layer->name);
    if (own > length || memcmp(path + length - own, layer->name, own) != 0) {
        return false;
    }
    size_t rest = length - own;
    return rest == 0 || (path[rest - 1] == '/' &&
                         (layer->parent ? is_at_path(layer->parent, path, rest - 1) : rest == 1));
}

const hm_layer *hm_map_find_layer(const hm_map *map, const char *name, hm_error *error) {
    if (!is_given(map, "map", error) || !is_given(name, "name", error)) {
        return NULL;
    }
    const hm_layer *group = NULL; /* gives way to a namesake that has content of its own */
    for (int32_t i = 0; i < map->layer_count; i++) {
        const hm_layer *layer = &map->layers[i].about;
        if (is_at_path(layer, name, strlen(name))) {
            if (layer->kind != HM_LAYER_GROUP) {
                return layer;
            }
            group = group ? group : layer;
        }
    }
    hm_named_items items = {map->layers, map->layer_count, sizeof *map->layers, "layer", map->path};
    return group ? group : hm_find_named(items, name, error);
}

const hm_object *hm_layer_object(const hm_layer *layer, int32_t index) {
    return layer && index >= 0 && index < layer->object_count
               ? &layer_data(layer)->objects[index].about
               : NULL;
}

const hm_object *hm_layer_find_object(const hm_layer *layer, const char *name, hm_error *error) {
    if (!is_given(layer, "layer", error)) {
        return NULL;
    }
    hm_named_items items = {layer_data(layer)->objects, layer->object_count, sizeof(hm_map_object),
                            "object", layer->map->path};
    return hm_find_named(items, name, error);
}

uint32_t hm_layer_get(const hm_layer *layer, int32_t column, int32_t row) {
    const hm_list *blocks = layer ? &layer_data(layer)->blocks : NULL;
    for (int32_t i = 0; blocks && i < blocks->count; i++) {
        const hm_block *block = (const hm_block *)blocks->items + i;
        int64_t x = (int64_t)column - block->region.x;
        int64_t y = (int64_t)row - block->region.y;
        bool is_inside = x >= 0 && x < block->region.width && y >= 0 && y < block->region.height;
        if (is_inside && block->cells[y * block->region.width + x]) {
            return block->cells[y * block->region.width + x];
        }
    }
    return 0;
}

/* One of the tile grids that a layer's shape is made of. */
typedef struct {
    const hm_shape *shape;
    const hm_layer *layer;
    int32_t parity; /* which of its block's grids it is */
    hm_region region;
} layer_grid;

static int32_t grid_count(const hm_layer *layer) {
    return layer_data(layer)->blocks.count * grids_per_block(layer->map);
}

static bool report_stranger(const hm_layer *layer, hm_error *error) {
    return fail_at(error, HM_ERROR_ARGUMENT, whole_file(NULL),
                   "shape was not made from a tile layer \"%s\"", layer->name);
}

/* Also clears the error, for a caller that looks for something. */
static bool check_layer_shape(const hm_layer *layer, const hm_shape *shape, hm_error *error) {
    if (!is_given(layer, "layer", error) || !is_given(shape, "shape", error)) {
        return false;
    }
    int32_t grids = hm_shape_kind(shape) == HM_KIND_TILES ? 1 : hm_shape_member_count(shape);
    if (layer->kind != HM_LAYER_TILES || grids != grid_count(layer)) {
        return report_stranger(layer, error);
    }
    if (error) {
        *error = (hm_error){0};
    }
    return true;
}

static bool find_grid(const hm_layer *layer, const hm_shape *shape, int32_t index, layer_grid *grid,
                      hm_error *error) {
    const hm_block *blocks = layer_data(layer)->blocks.items;
    int32_t per_block = grids_per_block(layer->map);
    hm_pose unmoved;
    grid->shape = grid_count(layer) == 1 ? shape : hm_shape_member(shape, index, &unmoved, NULL);
    grid->layer = layer;
    grid->parity = index % per_block;
    grid->region = hm_grid_region(&layer->map->layout, blocks[index / per_block].region);
    return (hm_tiles_columns(grid->shape) == grid->region.width &&
            hm_tiles_rows(grid->shape) == grid->region.height) ||
           report_stranger(layer, error);
}

static hm_cell cell_of(const layer_grid *grid, int32_t member) {
    int32_t column = member % grid->region.width;
    int32_t row = member / grid->region.width;
    const hm_map *map = grid->layer->map;
    hm_cell cell =
        hm_cell_in_grid(&map->layout, grid->parity, grid->region.x + column, grid->region.y + row);
    /* An orthogonal layer's grid may have been edited, and may hold an oblong cell without its
     * flips. The others' have ids of their own. */
    uint32_t held = hm_layer_get(grid->layer, cell.column, cell.row);
    uint32_t in_grid = hm_tiles_get(grid->shape, column, row);
    bool lost_flips = map->cell_size.x != map->cell_size.y && in_grid == (held & HM_TILE_ID_BITS);
    held = grids_per_block(map) == 1 && !lost_flips ? in_grid : held;
    cell.tile = held & HM_TILE_ID_BITS;
    cell.flips = held & ~HM_TILE_ID_BITS;
    return cell;
}

static int32_t nearest_member(const hm_shape *grid, hm_vec point, hm_error *error) {
    hm_shape *probe = hm_point(point.x, point.y, error);
    hm_distance_result nearest;
    bool found = probe && hm_distance(probe, NULL, grid, NULL, HM_NO_LIMIT, &nearest, error);
    hm_shape_release(probe);
    return found ? nearest.member_b : HM_NO_MEMBER;
}

bool hm_layer_trace(const hm_layer *layer, const hm_shape *shape, int32_t member, hm_vec point,
                    hm_cell *cell, hm_error *error) {
    if (!is_given(cell, "cell", error) || !check_layer_shape(layer, shape, error) ||
        member == HM_NO_MEMBER) {
        return false;
    }
    if (member < 0 || member >= hm_shape_member_count(shape)) {
        return fail_at(error, HM_ERROR_RANGE, whole_file(NULL),
                       "member is %d, but the shape has %d", (int)member,
                       (int)hm_shape_member_count(shape));
    }
    bool is_one_grid = grid_count(layer) == 1;
    layer_grid grid;
    if (!find_grid(layer, shape, is_one_grid ? 0 : member, &grid, error)) {
        return false;
    }
    member = is_one_grid ? member : nearest_member(grid.shape, point, error);
    if (member != HM_NO_MEMBER) {
        *cell = cell_of(&grid, member);
    }
    return member != HM_NO_MEMBER;
}

size_t hm_layer_overlapping(const hm_layer *layer, const hm_shape *shape, const hm_shape *b,
                            const hm_pose *at_b, hm_cell *cells, size_t capacity, hm_error *error) {
    if ((capacity && !is_given(cells, "cells", error)) || !check_layer_shape(layer, shape, error)) {
        return 0;
    }
    hm_error problem = {0};
    size_t total = 0;
    for (int32_t i = 0; problem.code == HM_OK && i < grid_count(layer); i++) {
        layer_grid grid;
        if (!find_grid(layer, shape, i, &grid, &problem)) {
            break;
        }
        /* The members borrow the room of the cells, which are larger and so are written last first.
         */
        size_t room = total < capacity ? capacity - total : 0;
        int32_t *members = room ? &cells[total].column : NULL;
        size_t found = hm_overlapping_members(grid.shape, NULL, b, at_b, members, room, &problem);
        for (size_t k = found < room ? found : room; k-- > 0;) {
            cells[total + k] = cell_of(&grid, members[k]);
        }
        total += found;
    }
    if (error) {
        *error = problem;
    }
    return problem.code == HM_OK ? total : 0;
}
