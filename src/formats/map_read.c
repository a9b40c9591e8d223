/* A map's layers, from XML, JSON or Lua. */
#include "map.h"

#include <string.h>

bool hm_is_map(const hm_node *root) {
    if (root->type == HM_NODE_ELEMENT) {
        return strcmp(root->name, "map") == 0;
    }
    return hm_node_has_text(root, "type", "map") ||
           (hm_node_get(root, "layers") && hm_node_get(root, "tilewidth"));
}

/* An HM_LAYER value, or 0 for a node that is no layer. */
static int32_t layer_kind(const hm_node *node) {
    static const char *const elements[] = {"layer", "objectgroup", "imagelayer", "group"};
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    for (int32_t i = 0; i < 4; i++) {
        if (node->type == HM_NODE_ELEMENT ? strcmp(node->name, elements[i]) == 0
                                          : hm_node_has_text(node, "type", types[i])) {
            return HM_LAYER_TILES + i;
        }
    }
    return 0;
}

/* In XML, the layers stand among other children. */
static const hm_node *first_candidate(hm_loader *loader, const hm_node *holder) {
    return holder->type == HM_NODE_ELEMENT ? holder->first
                                           : hm_node_first(loader, holder, "layers", "");
}

static size_t count_layers(hm_loader *loader, const hm_node *holder) {
    size_t count = 0;
    for (const hm_node *node = first_candidate(loader, holder); node; node = node->next) {
        int32_t kind = layer_kind(node);
        if (!kind && holder->type != HM_NODE_ELEMENT) {
            warn(loader, node->place, "a layer of the unknown type \"%s\" is skipped",
                 hm_node_text(loader, node, "type"));
        }
        count += (kind != 0) + (kind == HM_LAYER_GROUP ? count_layers(loader, node) : 0);
    }
    return count;
}

static void read_layer_basics(hm_map_reader *reader, const hm_node *node, const hm_layer *parent,
                              hm_layer *layer) {
    hm_loader *loader = reader->loader;
    layer->name = hm_keep_text(loader, hm_node_text(loader, node, "name"));
    layer->class_name = hm_keep_text(loader, hm_node_optional_text(loader, node, "class"));
    layer->map = reader->map;
    layer->parent = parent;
    layer->kind = layer_kind(node);
    layer->visible = hm_node_flag(loader, node, "visible", true) && (!parent || parent->visible);
    /* Old files place an image layer by x and y. */
    layer->offset = layer->kind == HM_LAYER_IMAGE && !hm_node_get(node, "offsetx")
                        ? hm_node_point(loader, node, "x", "y")
                        : (hm_vec){0, 0};
    hm_vec offset = hm_node_point(loader, node, "offsetx", "offsety");
    layer->offset.x += offset.x + (parent ? parent->offset.x : 0);
    layer->offset.y += offset.y + (parent ? parent->offset.y : 0);
    layer->properties = hm_read_properties(reader, node);
}

static void read_object_layer(hm_map_reader *reader, const hm_node *node, hm_layer_data *layer) {
    hm_pose to_pixels = reader->projection;
    to_pixels.x += layer->about.offset.x;
    to_pixels.y += layer->about.offset.y;
    layer->objects = hm_read_objects(reader, node, to_pixels, &layer->about.object_count);
    for (int32_t i = 0; i < layer->about.object_count; i++) {
        layer->objects[i].about.layer = &layer->about;
    }
}

static void read_layers(hm_map_reader *reader, const hm_node *holder, const hm_layer *parent) {
    hm_map *map = reader->map;
    for (const hm_node *node = first_candidate(reader->loader, holder);
         node && load_ok(reader->loader); node = node->next) {
        int32_t kind = layer_kind(node);
        if (!kind) {
            continue;
        }
        hm_layer_data *layer = &map->layers[map->layer_count];
        layer->about.index = map->layer_count++;
        layer->place = node->place;
        read_layer_basics(reader, node, parent, &layer->about);
        if (kind == HM_LAYER_TILES) {
            hm_read_tile_layer(reader, node, layer);
        } else if (kind == HM_LAYER_OBJECTS) {
            read_object_layer(reader, node, layer);
        } else if (kind == HM_LAYER_IMAGE) {
            layer->image = hm_read_image_link(reader->loader, node);
            layer->repeats = hm_node_optional_number(reader->loader, node, "repeatx", 0) != 0 ||
                             hm_node_optional_number(reader->loader, node, "repeaty", 0) != 0;
        } else {
            read_layers(reader, node, &layer->about);
        }
        layer->end = map->layer_count;
    }
}

const hm_map *hm_read_map(hm_loader *loader, const hm_node *root) {
    hm_map *map = hm_keep_array(loader, 1, sizeof *map);
    if (!map) {
        return NULL;
    }
    hm_map_reader reader = {.loader = loader, .map = map};
    reader.is_infinite = hm_node_flag(loader, root, "infinite", false);
    reader.is_lua = hm_node_get(root, "luaversion") != NULL;
    map->reader = loader->reader;
    map->class_name = hm_keep_text(loader, hm_node_optional_text(loader, root, "class"));
    map->path = root->place.path;
    map->cell_size.x = hm_node_need_int(loader, root, "tilewidth", 1);
    map->cell_size.y = hm_node_need_int(loader, root, "tileheight", 1);
    map->layout = hm_read_layout(loader, root, map->cell_size);
    reader.projection =
        map->layout.orientation == HM_MAP_ISOMETRIC
            ? hm_isometric_projection(map->cell_size, hm_node_int(loader, root, "height", 0, 0))
            : hm_pose_at(0, 0);
    map->properties = hm_read_properties(&reader, root);
    map->tilesets = hm_read_tilesets(&reader, root);
    map->layers = hm_keep_array(loader, count_layers(loader, root), sizeof *map->layers);
    read_layers(&reader, root, NULL);
    return map;
}
