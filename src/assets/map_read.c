/* A map's layers and properties, from XML or JSON. */
#include "map.h"

#include <string.h>

bool hm_is_map(const hm_node *root) {
    if (root->type == NODE_ELEMENT) {
        return strcmp(root->name, "map") == 0;
    }
    return hm_node_has_text(root, "type", "map") ||
           (hm_node_get(root, "layers") && hm_node_get(root, "tilewidth"));
}

/* Old JSON has properties as an object of plain values; the rest have a node for each. */
static hm_property read_property(hm_loader *loader, const hm_node *node) {
    bool is_plain = node->type == NODE_TEXT || node->type == NODE_NUMBER;
    const char *name = is_plain ? node->name : hm_node_text(loader, node, "name");
    hm_property property = {hm_keep_text(loader, name), "", 0};
    const hm_node *value = hm_node_get(node, "value");
    if (hm_node_has_text(node, "type", "bool")) {
        property.number = hm_node_flag(loader, node, "value", false);
        return property;
    }
    value = value ? value : node; /* XML has a text of several lines as content */
    if (value->type == NODE_NUMBER || hm_node_has_text(node, "type", "int") ||
        hm_node_has_text(node, "type", "float") || hm_node_has_text(node, "type", "object")) {
        hm_node_as_number(value, &property.number);
    } else if (!hm_node_has_text(node, "type", "class")) {
        property.text = hm_keep_text(loader, value->text);
    }
    return property;
}

static const hm_node *first_property(hm_loader *loader, const hm_node *holder) {
    const hm_node *list = holder->type == NODE_ELEMENT ? hm_node_get(holder, "properties") : holder;
    return hm_node_first(loader, list, "properties", "property");
}

static void add_property(hm_loader *loader, hm_list *list, hm_property property) {
    hm_property *kept = hm_keep_array(loader, 1, sizeof *kept);
    const hm_property **listed = hm_keep_item(loader, list, sizeof *listed);
    if (listed) {
        *kept = property;
        *listed = kept;
    }
}

hm_properties hm_read_properties(hm_map_reader *reader, const hm_node *const *holders,
                                 size_t count) {
    hm_loader *loader = reader->loader;
    hm_list all = {0};
    for (size_t i = 0; i < count; i++) {
        const hm_properties overriding = {all.items, all.count};
        for (const hm_node *node = first_property(loader, holders[i]); node && load_ok(loader);
             node = hm_node_next(node)) {
            hm_check_document_size(loader, node->place, 0, ++reader->item_count);
            hm_property property = read_property(loader, node);
            if (!hm_properties_get(overriding, property.name)) {
                add_property(loader, &all, property);
            }
        }
    }
    return (hm_properties){all.items, all.count};
}

/* An HM_LAYER value, or 0 for a node that is no layer. */
static int32_t layer_kind(const hm_node *node) {
    static const char *const elements[] = {"layer", "objectgroup", "imagelayer", "group"};
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    for (int32_t i = 0; i < 4; i++) {
        if (node->type == NODE_ELEMENT ? strcmp(node->name, elements[i]) == 0
                                       : hm_node_has_text(node, "type", types[i])) {
            return HM_LAYER_TILES + i;
        }
    }
    return 0;
}

/* In XML, the layers stand among other children. */
static const hm_node *first_candidate(hm_loader *loader, const hm_node *holder) {
    return holder->type == NODE_ELEMENT ? holder->first
                                        : hm_node_first(loader, holder, "layers", "");
}

static size_t count_layers(hm_loader *loader, const hm_node *holder) {
    size_t count = 0;
    for (const hm_node *node = first_candidate(loader, holder); node; node = node->next) {
        int32_t kind = layer_kind(node);
        if (!kind && holder->type != NODE_ELEMENT) {
            (void)damaged(loader, node->place, "a layer has the unknown type \"%s\"",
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
    layer->class_name = hm_keep_text(loader, hm_node_text(loader, node, "class"));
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
    layer->properties = hm_read_properties(reader, &node, 1);
}

static void read_object_layer(hm_map_reader *reader, const hm_node *node, hm_layer_data *layer) {
    layer->objects = hm_read_objects(reader, node, layer->about.offset, &layer->about.object_count);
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
        } else {
            read_layers(reader, node, &layer->about);
        }
        layer->end = map->layer_count;
    }
}

const hm_map *hm_read_map(hm_loader *loader, const hm_node *root) {
    const char *orientation = hm_node_text(loader, root, "orientation");
    if (*orientation && strcmp(orientation, "orthogonal") != 0) {
        (void)damaged(loader, root->place, "%s maps are not supported, only orthogonal ones",
                      orientation);
    }
    hm_map *map = hm_keep_array(loader, 1, sizeof *map);
    if (!map) {
        return NULL;
    }
    hm_map_reader reader = {.loader = loader, .map = map};
    reader.is_infinite = hm_node_flag(loader, root, "infinite", false);
    map->assets = loader->assets;
    map->path = root->place.path;
    map->cell_size.x = hm_node_need_int(loader, root, "tilewidth", 1);
    map->cell_size.y = hm_node_need_int(loader, root, "tileheight", 1);
    map->properties = hm_read_properties(&reader, &root, 1);
    map->tilesets = hm_read_tilesets(&reader, root);
    map->layers = hm_keep_array(loader, count_layers(loader, root), sizeof *map->layers);
    read_layers(&reader, root, NULL);
    return map;
}
