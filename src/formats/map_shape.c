/* Layers and objects as shapes. */
#include "map_build.h"

#include <string.h>

bool hm_is_chosen(const hm_layer_options *options, const char *class_name,
                  hm_properties properties) {
    bool has_class = options->class_count == 0;
    for (size_t i = 0; i < options->class_count; i++) {
        has_class |= strcmp(options->classes[i], class_name) == 0;
    }
    const hm_property *property = hm_properties_get(properties, options->property);
    bool has_property =
        !options->property || (options->value ? hm_property_equals(property, options->value)
                                              : hm_property_is_set(property));
    return (has_class && has_property) != options->invert;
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
    if (!tileset) {
        hm_check_tileset(builder, object->tile, object->place);
        return NULL;
    }
    /* A box that the object states can do without a tileset that is missing. */
    bool needs_tileset = !tileset->absence || builder->options.solid != HM_SOLID_TILES ||
                         about->width == 0 || about->height == 0;
    hm_tile_art art = {0};
    if (needs_tileset && !hm_build_tile(builder, object->tile, object->place, &art)) {
        return NULL;
    }
    hm_vec box = {about->width != 0 ? about->width : art.size.x,
                  about->height != 0 ? about->height : art.size.y};
    *pose = hm_pose_make(about->position.x, about->position.y, about->angle, 1, 1,
                         tileset->alignment.x * box.x, tileset->alignment.y * box.y);
    bool is_whole = hm_is_whole_tile(builder, object->tile);
    if (is_whole ? box.x == 0 || box.y == 0 : !art.shape) {
        return empty_shape(builder);
    }
    hm_vec offset;
    hm_pose fit = hm_fit_tile(tileset, art.size.x > 0 ? art.size : box, box, &offset);
    if (is_whole) {
        hm_shape *rect = hm_rect(offset.x, offset.y, box.x, box.y, &builder->error);
        return blame_if_null(builder, rect, object->place);
    }
    hm_pose flips = flips_within(box, object->flips);
    flips.x += offset.x;
    flips.y += offset.y;
    hm_pose in_box = hm_pose_compose(&flips, &fit);
    *pose = hm_pose_compose(pose, &in_box);
    return hm_shape_retain(art.shape);
}

static hm_shape *object_shape(hm_builder *builder, const hm_map_object *object, hm_pose *pose) {
    *pose = hm_pose_at(0, 0);
    if (!check_template(builder, object)) {
        return NULL;
    }
    if (!hm_is_chosen(&builder->options, object->about.class_name, object->about.properties)) {
        /* A tile object's class may be its tile's, which an absent tileset would hide. */
        bool is_known = object->about.kind != HM_OBJECT_TILE ||
                        hm_check_tileset(builder, object->tile, object->place);
        return is_known ? empty_shape(builder) : NULL;
    }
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
        hm_add_block_grids(builder, layer, &blocks[i], &members);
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
    if (layer->image.source && builder->options.solid <= HM_SOLID_PIXELS &&
        hm_is_chosen(&builder->options, layer->about.class_name, layer->about.properties)) {
        if (layer->repeats) {
            warn_building(builder, layer->place,
                          "the image repeats, but only its first copy is solid");
        }
        hm_members_add(builder, &members, hm_build_image(builder, &layer->image),
                       hm_pose_at(layer->about.offset.x, layer->about.offset.y));
    }
    bool had_error = !build_ok(builder);
    hm_shape *shape = layer->about.kind == HM_LAYER_TILES ? hm_members_union(builder, &members)
                                                          : hm_members_group(builder, &members);
    return had_error ? NULL : blame_if_null(builder, shape, layer->place);
}

static bool check_options(const hm_layer_options *options, hm_error *error) {
    if (options->solid < HM_SOLID_TILES || options->solid > HM_SOLID_SHAPES_OR_TILES) {
        return fail_at(error, HM_ERROR_ARGUMENT, whole_file(NULL),
                       "options.solid is %d, which is no HM_SOLID value", (int)options->solid);
    }
    for (size_t i = 0; i < options->class_count; i++) {
        if (!is_given(options->classes, "options.classes", error) ||
            !is_given(options->classes[i], "one of options.classes", error)) {
            return false;
        }
    }
    return !options->value || is_given(options->property, "options.property", error);
}

hm_shape *hm_build_map_shape(const hm_layer *layer, const hm_object *object,
                             const hm_layer_options *options, hm_error *error) {
    hm_builder builder = {.map = layer->map};
    if (!hm_copy_options(&builder.options, sizeof builder.options, HM_FIRST_LAYER_OPTIONS_SIZE,
                         options, error) ||
        !check_options(&builder.options, error)) {
        return NULL;
    }
    hm_shape *shape = NULL;
    if (object) {
        hm_pose pose;
        shape = object_shape(&builder, &layer_data(layer)->objects[object->index], &pose);
        shape = hm_placed_shape(&builder, shape, pose);
    } else {
        shape = layer_shape(&builder, layer_data(layer));
    }
    hm_release_tiles(&builder);
    hm_arena_free(&builder.scratch);
    if (layer->map->reader->is_lacking) {
        hm_shape_release(shape);
        hm_report_at(error, HM_ERROR_NEEDS, whole_file(layer->map->path), "the reader needs more");
        return NULL;
    }
    if (!shape && error) {
        *error = builder.error;
        hm_blame_memory(error, whole_file(layer->map->path));
    }
    return shape;
}

static hm_shape *build_in_call(const hm_layer *layer, const hm_object *object,
                               const hm_layer_options *options, hm_error *error) {
    hm_begin_call(layer->map->reader);
    hm_shape *shape = hm_build_map_shape(layer, object, options, error);
    hm_end_call(layer->map->reader, error);
    return shape;
}

hm_shape *hm_layer_shape(const hm_layer *layer, const hm_layer_options *options, hm_error *error) {
    return is_given(layer, "layer", error) ? build_in_call(layer, NULL, options, error) : NULL;
}

hm_shape *hm_map_shape(const hm_map *map, const char *layer, const hm_layer_options *options,
                       hm_error *error) {
    const hm_layer *found = hm_map_find_layer(map, layer, error);
    return found ? hm_layer_shape(found, options, error) : NULL;
}

hm_shape *hm_object_shape(const hm_object *object, const hm_layer_options *options,
                          hm_error *error) {
    return is_given(object, "object", error) ? build_in_call(object->layer, object, options, error)
                                             : NULL;
}
