/* Objects and their templates. */
#include "map.h"

#include <math.h>

/* An object, then the object of its template, and so on. The first that has a field decides it. */
typedef struct {
    const hm_node *objects[HM_MAX_FILE_NESTING + 1];
    const hm_node *files[HM_MAX_FILE_NESTING + 1]; /* the templates that hold them */
    size_t count;
} object_chain;

static bool add_template(hm_loader *loader, object_chain *chain, const hm_node *link) {
    const hm_node *file = hm_document_linked(loader, link);
    if (!file || !hm_check_document_size(loader, link->place, chain->count, 0)) {
        return false;
    }
    for (size_t i = 0; i < chain->count; i++) {
        if (chain->objects[i]->place.path == file->place.path) {
            return damaged(loader, link->place, "a cycle of references leads back to %s",
                           file->place.path);
        }
    }
    const hm_node *object = hm_node_get(file, "object");
    if (!object) {
        return damaged(loader, link->place, "%s is not a template", file->place.path);
    }
    chain->objects[chain->count] = object;
    chain->files[chain->count++] = file;
    return true;
}

static bool follow_templates(hm_loader *loader, const hm_node *node, object_chain *chain) {
    chain->objects[0] = node;
    chain->files[0] = NULL;
    chain->count = 1;
    const hm_node *link = hm_node_get(node, "template");
    while (link && add_template(loader, chain, link)) {
        link = hm_node_get(chain->objects[chain->count - 1], "template");
    }
    return load_ok(loader);
}

/* The index of the first that has the field; 0 if none has. */
static size_t deciding(const object_chain *chain, const char *field) {
    for (size_t i = 0; i < chain->count; i++) {
        if (hm_node_get(chain->objects[i], field)) {
            return i;
        }
    }
    return 0;
}

static double chain_number(hm_loader *loader, const object_chain *chain, const char *field) {
    return hm_node_number(loader, chain->objects[deciding(chain, field)], field, 0);
}

static const char *chain_text(hm_loader *loader, const object_chain *chain, const char *field) {
    return hm_keep_text(loader,
                        hm_node_text(loader, chain->objects[deciding(chain, field)], field));
}

static bool scan_coordinate(const char **text, double *number) {
    return hm_scan_number(text, number) && fabs(*number) <= HM_MAX_COORDINATE;
}

static void add_point(hm_map_reader *reader, hm_place place, hm_list *points, hm_vec point) {
    hm_check_document_size(reader->loader, place, 0, ++reader->item_count);
    hm_vec *added = hm_keep_item(reader->loader, points, sizeof point);
    if (added) {
        *added = point;
    }
}

static void read_points(hm_map_reader *reader, const hm_node *shape, hm_map_object *object) {
    hm_loader *loader = reader->loader;
    hm_list points = {0};
    if (shape->type != NODE_ELEMENT) {
        for (const hm_node *point = shape->first; point; point = point->next) {
            hm_node_need(loader, point, "x");
            hm_node_need(loader, point, "y");
            add_point(reader, shape->place, &points, hm_node_point(loader, point, "x", "y"));
        }
    }
    const char *text = hm_skip_blanks(hm_node_text(loader, shape, "points"));
    while (*text && load_ok(loader)) {
        hm_vec point = {0, 0};
        if (!scan_coordinate(&text, &point.x) || *text++ != ',' ||
            !scan_coordinate(&text, &point.y)) {
            (void)damaged(loader, shape->place, "point %d of the %s is not a pair such as 8,-4.5",
                          (int)points.count + 1, shape->name);
        }
        add_point(reader, shape->place, &points, point);
    }
    object->points = points.items;
    object->point_count = points.count;
}

/* False if the node says nothing of its kind. JSON has `"ellipse": true` for XML's <ellipse/>. */
static bool read_kind(hm_map_reader *reader, const hm_node *node, hm_map_object *object) {
    static const struct {
        const char *field;
        int32_t kind;
    } kinds[] = {{"polygon", HM_OBJECT_POLYGON}, {"polyline", HM_OBJECT_POLYLINE},
                 {"ellipse", HM_OBJECT_ELLIPSE}, {"capsule", HM_OBJECT_CAPSULE},
                 {"point", HM_OBJECT_POINT},     {"text", HM_OBJECT_TEXT}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const hm_node *shape = hm_node_get(node, kinds[i].field);
        if (shape && (shape->type != NODE_NUMBER || shape->number != 0)) {
            object->about.kind = kinds[i].kind;
            if (kinds[i].kind == HM_OBJECT_POLYGON || kinds[i].kind == HM_OBJECT_POLYLINE) {
                read_points(reader, shape, object);
            }
            return true;
        }
    }
    return false;
}

static uint32_t read_gid(hm_loader *loader, const hm_node *node) {
    const hm_node *value = hm_node_get(node, "gid");
    double gid = 0;
    if (value && (!hm_node_as_number(value, &gid) || !hm_is_uint32(gid))) {
        return damaged(loader, value->place, "\"gid\" must be a whole number from 0 to 4294967295");
    }
    return (uint32_t)gid;
}

/* The id that the map has for a tile; 0 if it lacks that tileset. */
static uint32_t map_gid(const hm_map *map, hm_tile_ref tile) {
    for (int32_t i = 0; i < map->tilesets.count; i++) {
        if (map->tilesets.uses[i].tileset == tile.tileset) {
            return map->tilesets.uses[i].first_gid + (uint32_t)tile.id;
        }
    }
    return 0;
}

/* A template's gid counts from the template's own tileset. */
static void read_tile(hm_map_reader *reader, const object_chain *chain, hm_map_object *object) {
    size_t owner = deciding(chain, "gid");
    uint32_t gid = read_gid(reader->loader, chain->objects[owner]);
    if ((gid & HM_TILE_ID_BITS) == 0) {
        return;
    }
    hm_tilesets tilesets = reader->map->tilesets;
    hm_tileset_use own = {0};
    if (owner > 0) {
        const hm_node *tileset = hm_node_need(reader->loader, chain->files[owner], "tileset");
        if (!hm_node_need(reader->loader, tileset, "source")) {
            return;
        }
        own = hm_read_tileset_use(reader, tileset);
        tilesets = (hm_tilesets){&own, 1};
    }
    object->about.kind = HM_OBJECT_TILE;
    object->tile = hm_tilesets_find(&tilesets, gid);
    object->flips = gid & TILE_FLIPS;
    uint32_t id = owner > 0 ? map_gid(reader->map, object->tile) : gid & HM_TILE_ID_BITS;
    object->about.tile = id ? id | object->flips : 0;
}

static void read_object(hm_map_reader *reader, const hm_node *node, hm_vec offset,
                        hm_map_object *object) {
    hm_loader *loader = reader->loader;
    object_chain chain;
    if (!follow_templates(loader, node, &chain)) {
        return;
    }
    hm_object *about = &object->about;
    object->place = node->place;
    about->name = chain_text(loader, &chain, "name");
    about->class_name = chain_text(loader, &chain, "type");
    if (!*about->class_name) {
        about->class_name = chain_text(loader, &chain, "class");
    }
    about->id = hm_node_int(loader, node, "id", 0, 0);
    about->visible =
        hm_node_flag(loader, chain.objects[deciding(&chain, "visible")], "visible", true);
    about->position.x = hm_node_number(loader, node, "x", 0) + offset.x;
    about->position.y = hm_node_number(loader, node, "y", 0) + offset.y;
    about->width = chain_number(loader, &chain, "width");
    about->height = chain_number(loader, &chain, "height");
    about->angle = hm_radians(chain_number(loader, &chain, "rotation"));
    about->properties = hm_read_properties(reader, chain.objects, chain.count);
    about->kind = HM_OBJECT_RECT;
    for (size_t i = 0; i < chain.count && !read_kind(reader, chain.objects[i], object); i++) {
    }
    read_tile(reader, &chain, object);
}

hm_map_object *hm_read_objects(hm_map_reader *reader, const hm_node *group, hm_vec offset,
                               int32_t *count) {
    hm_loader *loader = reader->loader;
    const hm_node *node = hm_node_first(loader, group, "objects", "object");
    hm_map_object *objects =
        node ? hm_keep_array(loader, (size_t)hm_node_count(node), sizeof *objects) : NULL;
    for (*count = 0; objects && node && load_ok(loader); node = hm_node_next(node)) {
        objects[*count].about.index = *count;
        read_object(reader, node, offset, &objects[(*count)++]);
    }
    return objects;
}
