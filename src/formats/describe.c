/* An atlas or a map as a plain tree, which a binding turns into its own values. */
#include "atlas.h"
#include "map.h"

#include <math.h>

static void open_array(hm_document *out, const char *name) {
    hm_document_open(out, HM_NODE_ARRAY, name, 0);
}

static void open_object(hm_document *out, const char *name) {
    hm_document_open(out, HM_NODE_OBJECT, name, 0);
}

static void describe_region(hm_document *out, const char *name, hm_region region) {
    open_array(out, name);
    hm_document_add_integer(out, NULL, region.x);
    hm_document_add_integer(out, NULL, region.y);
    hm_document_add_integer(out, NULL, region.width);
    hm_document_add_integer(out, NULL, region.height);
    hm_document_close(out);
}

static void describe_frame(hm_document *out, const hm_frame *frame) {
    open_object(out, NULL);
    hm_document_add_string(out, "name", frame->name);
    hm_document_add_integer(out, "index", frame->index);
    hm_document_add_integer(out, "width", frame->width);
    hm_document_add_integer(out, "height", frame->height);
    hm_document_add_vec(out, "pivot", frame->pivot);
    hm_document_add_bool(out, "has_pivot", frame->has_pivot);
    hm_document_add_number(out, "duration_ms", frame->duration_ms);
    hm_document_add_string(out, "page", frame->page_path);
    describe_region(out, "region", frame->region);
    hm_document_add_integer(out, "stored", frame->stored);
    hm_document_add_vec(out, "offset", (hm_vec){frame->offset_x, frame->offset_y});
    hm_document_close(out);
}

static void describe_animation(hm_document *out, const hm_atlas *atlas,
                               const hm_animation *animation) {
    open_object(out, NULL);
    hm_document_add_string(out, "name", animation->name);
    open_array(out, "frames");
    for (int32_t i = 0; i < animation->frame_count; i++) {
        hm_document_add_integer(out, NULL, animation->frames[i]->index);
    }
    hm_document_close(out);
    hm_document_add_integer(out, "passes", animation->passes);
    hm_document_add_bool(out, "ping_pong", animation->ping_pong);
    const char *problem = hm_animation_problem(atlas, animation);
    if (problem) {
        hm_document_add_string(out, "error", problem);
    } else {
        hm_document_add_null(out, "error");
    }
    hm_document_close(out);
}

static void describe_slice(hm_document *out, const hm_slice *slice) {
    open_object(out, NULL);
    hm_document_add_string(out, "name", slice->name);
    open_array(out, "keys");
    for (int32_t i = 0; i < slice->key_count; i++) {
        open_object(out, NULL);
        hm_document_add_integer(out, "frame", slice->keys[i]->frame);
        hm_document_add_box(out, "box", slice->keys[i]->box);
        hm_document_add_vec(out, "pivot", slice->keys[i]->pivot);
        hm_document_close(out);
    }
    hm_document_close(out);
    hm_document_close(out);
}

static const hm_node *finish_description(hm_document *out, hm_error *error) {
    hm_document_close(out);
    return hm_document_root(out, error);
}

static hm_document *start_description(hm_reader *reader, const char *path) {
    hm_document *out = &reader->result;
    hm_document_clear(out);
    open_object(out, NULL);
    hm_document_add_string(out, "path", path);
    return out;
}

const hm_node *hm_reader_describe_atlas(hm_reader *reader, const char *path, hm_error *error) {
    const hm_atlas *atlas = hm_reader_atlas(reader, path, error);
    if (!atlas) {
        return NULL;
    }
    hm_document *out = start_description(reader, atlas->path);
    open_array(out, "frames");
    for (int32_t i = 0; i < hm_atlas_frame_count(atlas); i++) {
        describe_frame(out, hm_atlas_frame(atlas, i));
    }
    hm_document_close(out);
    open_array(out, "animations");
    for (int32_t i = 0; i < hm_atlas_animation_count(atlas); i++) {
        describe_animation(out, atlas, hm_atlas_animation(atlas, i));
    }
    hm_document_close(out);
    open_array(out, "slices");
    for (int32_t i = 0; i < hm_atlas_slice_count(atlas); i++) {
        describe_slice(out, hm_atlas_slice(atlas, i));
    }
    hm_document_close(out);
    return finish_description(out, error);
}

static void describe_properties(hm_document *out, int32_t type, const char *name,
                                hm_properties properties);

static void describe_property(hm_document *out, const hm_property *property) {
    const char *name = property->name;
    switch (property->kind) {
    case HM_PROPERTY_CLASS:
        describe_properties(out, HM_NODE_OBJECT, name, property->members);
        break;
    case HM_PROPERTY_LIST:
        describe_properties(out, HM_NODE_ARRAY, name, property->members);
        break;
    case HM_PROPERTY_BOOL:
        hm_document_add_bool(out, name, property->number != 0);
        break;
    case HM_PROPERTY_INT:
    case HM_PROPERTY_OBJECT:
    case HM_PROPERTY_FLOAT:
        /* Only what a host's integers can hold is given as one. */
        if (property->kind != HM_PROPERTY_FLOAT && hm_is_uint32(fabs(property->number))) {
            hm_document_add_integer(out, name, (int64_t)property->number);
        } else {
            hm_document_add_number(out, name, property->number);
        }
        break;
    default:
        hm_document_add_string(out, name, property->text);
    }
}

static void describe_properties(hm_document *out, int32_t type, const char *name,
                                hm_properties properties) {
    hm_document_open(out, type, name, 0);
    for (int32_t i = 0; i < properties.count && out->error.code == HM_OK; i++) {
        describe_property(out, properties.items[i]);
    }
    hm_document_close(out);
}

static void describe_class(hm_document *out, const char *class_name, hm_properties properties) {
    hm_document_add_string(out, "class", class_name);
    describe_properties(out, HM_NODE_OBJECT, "properties", properties);
}

static void describe_object(hm_document *out, const hm_object *object) {
    static const char *const kinds[] = {"rect",    "ellipse",  "capsule", "point",
                                        "polygon", "polyline", "tile",    "text"};
    open_object(out, NULL);
    hm_document_add_string(out, "name", object->name);
    describe_class(out, object->class_name, object->properties);
    hm_document_add_integer(out, "index", object->index);
    hm_document_add_integer(out, "id", object->id);
    hm_document_add_string(out, "kind", kinds[object->kind - HM_OBJECT_RECT]);
    hm_document_add_bool(out, "visible", object->visible);
    hm_document_add_vec(out, "position", object->position);
    hm_document_add_number(out, "width", object->width);
    hm_document_add_number(out, "height", object->height);
    hm_document_add_number(out, "angle", object->angle);
    hm_document_add_integer(out, "tile", object->tile);
    open_array(out, "points");
    for (int32_t i = 0; i < object->point_count; i++) {
        hm_document_add_vec(out, NULL, object->points[i]);
    }
    hm_document_close(out);
    hm_document_close(out);
}

static void describe_layer(hm_document *out, const hm_layer *layer) {
    static const char *const kinds[] = {"tiles", "objects", "image", "group"};
    open_object(out, NULL);
    hm_document_add_string(out, "name", layer->name);
    const char *path = hm_layer_path(layer, &out->arena, &out->error);
    hm_document_add_string(out, "path", path ? path : "");
    describe_class(out, layer->class_name, layer->properties);
    hm_document_add_integer(out, "index", layer->index);
    if (layer->parent) {
        hm_document_add_integer(out, "parent", layer->parent->index);
    } else {
        hm_document_add_null(out, "parent");
    }
    hm_document_add_string(out, "kind", kinds[layer->kind - HM_LAYER_TILES]);
    hm_document_add_bool(out, "visible", layer->visible);
    hm_document_add_vec(out, "offset", layer->offset);
    describe_region(out, "cells", layer->cells);
    hm_document_add_integer(out, "tile_count", layer->tile_count);
    open_array(out, "objects");
    for (int32_t i = 0; i < layer->object_count; i++) {
        describe_object(out, hm_layer_object(layer, i));
    }
    hm_document_close(out);
    hm_document_close(out);
}

/* Those that have a class or properties. */
static void describe_tiles(hm_document *out, const hm_map *map, hm_tileset_use use) {
    for (int32_t i = 0; i < use.tileset->note_count && out->error.code == HM_OK; i++) {
        const hm_tile_notes *notes = &use.tileset->notes[i];
        uint32_t id = use.first_gid + (uint32_t)notes->id;
        if ((*notes->class_name || notes->properties.count > 0) && id <= HM_TILE_ID_BITS &&
            hm_tile_notes_of(hm_tilesets_find(&map->tilesets, id)) == notes) {
            open_object(out, NULL);
            hm_document_add_integer(out, "tile", id);
            describe_class(out, notes->class_name, notes->properties);
            hm_document_close(out);
        }
    }
}

const hm_node *hm_reader_describe_map(hm_reader *reader, const char *path, hm_error *error) {
    const hm_map *map = hm_reader_map(reader, path, error);
    if (!map) {
        return NULL;
    }
    hm_document *out = start_description(reader, map->path);
    /* Objects share their tiles' properties, and here each gets a copy. */
    out->max_items = 8 * (size_t)HM_MAX_FILE_ITEMS;
    hm_document_add_string(out, "orientation", hm_orientation_names[map->layout.orientation]);
    describe_class(out, map->class_name, map->properties);
    hm_document_add_vec(out, "cell_size", map->cell_size);
    open_array(out, "tiles");
    for (int32_t i = 0; i < map->tilesets.count; i++) {
        describe_tiles(out, map, map->tilesets.uses[i]);
    }
    hm_document_close(out);
    open_array(out, "layers");
    for (int32_t i = 0; i < map->layer_count; i++) {
        describe_layer(out, &map->layers[i].about);
    }
    hm_document_close(out);
    return finish_description(out, error);
}
