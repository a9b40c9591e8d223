/* Objects and their templates. */
#include "map.h"

#include <math.h>

/* An object, then the object of its template, and so on. The first that has a field decides it. */
typedef struct {
    const hm_node *objects[HM_MAX_FILE_NESTING + 1];
    const hm_node *files[HM_MAX_FILE_NESTING + 1]; /* the templates that hold them */
    size_t count;
    bool is_broken;     /* a template is not there */
    const char *damage; /* why one could not be parsed, or NULL */
} object_chain;

/* Tiled opens a map whose template is missing or damaged, so neither fails the map. */
static const hm_node *open_template(hm_map_reader *reader, object_chain *chain,
                                    const hm_node *link) {
    hm_loader *loader = reader->loader;
    const hm_entry *entry = hm_linked_entry(loader, link->place, link->text);
    chain->damage = entry ? hm_names_get(&reader->damaged_templates, entry->path) : NULL;
    if (!entry || chain->damage) {
        return NULL;
    }
    hm_error absence = {0};
    const hm_node *file = hm_linked_file(loader, link, &absence);
    if (loader->error.code == HM_ERROR_FORMAT) {
        hm_error damage = loader->error;
        loader->error = (hm_error){0};
        chain->damage = hm_keep_text(loader, damage.message);
        hm_names_put(&reader->damaged_templates, &loader->scratch, entry->path,
                     (void *)chain->damage, load_error(loader));
        warn(loader, whole_file(NULL), "%s; its objects have no shape", damage.message);
    } else if (!file) {
        chain->is_broken = true;
        warn(loader, whole_file(NULL), "%s; the object goes without its template", absence.message);
    }
    return file;
}

static bool add_template(hm_map_reader *reader, object_chain *chain, const hm_node *link) {
    hm_loader *loader = reader->loader;
    const hm_node *file = open_template(reader, chain, link);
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

static bool follow_templates(hm_map_reader *reader, const hm_node *node, object_chain *chain) {
    chain->objects[0] = node;
    chain->files[0] = NULL;
    chain->count = 1;
    chain->is_broken = false;
    chain->damage = NULL;
    const hm_node *link = hm_node_get(node, "template");
    while (link && *link->text && add_template(reader, chain, link)) {
        link = hm_node_get(chain->objects[chain->count - 1], "template");
    }
    return load_ok(reader->loader);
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
    if (shape->type != HM_NODE_ELEMENT) {
        for (const hm_node *point = shape->first; point; point = point->next) {
            hm_node_need(loader, point, "x");
            hm_node_need(loader, point, "y");
            add_point(reader, shape->place, &points, hm_node_point(loader, point, "x", "y"));
        }
    }
    const char *text = hm_skip_blanks(hm_node_text(loader, shape, "points"));
    while (load_ok(loader) && *text) {
        hm_vec point = {0, 0};
        if (!scan_coordinate(&text, &point.x) || *text++ != ',' ||
            !scan_coordinate(&text, &point.y)) {
            (void)damaged(loader, shape->place, "point %d of the %s is not a pair such as 8,-4.5",
                          (int)points.count + 1, shape->name);
        }
        add_point(reader, shape->place, &points, point);
    }
    for (int32_t i = 0; i < points.count; i++) {
        hm_vec *point = (hm_vec *)points.items + i;
        *point = hm_pose_apply(&object->projection, *point);
    }
    object->about.points = points.items;
    object->about.point_count = points.count;
}

/* False if the node says nothing of its kind. For XML's <ellipse/>, JSON has `"ellipse": true` and
 * Lua has `shape = "ellipse"`. */
static bool read_kind(hm_map_reader *reader, const hm_node *node, hm_map_object *object) {
    static const struct {
        const char *field;
        int32_t kind;
    } kinds[] = {{"polygon", HM_OBJECT_POLYGON}, {"polyline", HM_OBJECT_POLYLINE},
                 {"ellipse", HM_OBJECT_ELLIPSE}, {"capsule", HM_OBJECT_CAPSULE},
                 {"point", HM_OBJECT_POINT},     {"text", HM_OBJECT_TEXT}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const hm_node *shape = hm_node_get(node, kinds[i].field);
        bool is_flag = shape && (shape->type == HM_NODE_BOOL || shape->type == HM_NODE_NUMBER);
        if (shape ? !is_flag || shape->number != 0
                  : hm_node_has_text(node, "shape", kinds[i].field)) {
            object->about.kind = kinds[i].kind;
            if (shape &&
                (kinds[i].kind == HM_OBJECT_POLYGON || kinds[i].kind == HM_OBJECT_POLYLINE)) {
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

static void inherit(hm_map_reader *reader, hm_map_object *object, const char *class_name,
                    hm_properties properties) {
    hm_object *about = &object->about;
    about->class_name = *about->class_name ? about->class_name : class_name;
    about->properties = hm_inherit_properties(reader, object->place, about->properties, properties);
}

/* The object's own, then its template's, then its tile's. */
static void read_class_and_properties(hm_map_reader *reader, const object_chain *chain,
                                      hm_map_object *object) {
    object->about.class_name = "";
    for (size_t i = 0; i < chain->count; i++) {
        const char *class_name = hm_read_class(reader->loader, chain->objects[i]);
        inherit(reader, object, class_name, hm_read_properties(reader, chain->objects[i]));
    }
    const hm_tile_notes *notes = hm_tile_notes_of(object->tile);
    if (notes) {
        inherit(reader, object, notes->class_name, notes->properties);
    }
}

static void read_object(hm_map_reader *reader, const hm_node *node, hm_pose to_pixels,
                        hm_map_object *object) {
    hm_loader *loader = reader->loader;
    object_chain chain;
    if (!follow_templates(reader, node, &chain)) {
        return;
    }
    hm_object *about = &object->about;
    object->place = node->place;
    about->name = chain_text(loader, &chain, "name");
    about->id = hm_node_int(loader, node, "id", 0, 0);
    about->visible =
        hm_node_flag(loader, chain.objects[deciding(&chain, "visible")], "visible", true);
    about->position = hm_pose_apply(&to_pixels, hm_node_point(loader, node, "x", "y"));
    object->projection = (hm_pose){to_pixels.a, to_pixels.b, to_pixels.c, to_pixels.d, 0, 0};
    about->width = chain_number(loader, &chain, "width");
    about->height = chain_number(loader, &chain, "height");
    about->angle = hm_radians(chain_number(loader, &chain, "rotation"));
    about->kind = HM_OBJECT_RECT;
    for (size_t i = 0; i < chain.count && !read_kind(reader, chain.objects[i], object); i++) {
    }
    read_tile(reader, &chain, object);
    read_class_and_properties(reader, &chain, object);
    object->damage = chain.damage;
    object->is_lost =
        chain.is_broken && about->kind == HM_OBJECT_RECT && about->width == 0 && about->height == 0;
}

hm_map_object *hm_read_objects(hm_map_reader *reader, const hm_node *group, hm_pose to_pixels,
                               int32_t *count) {
    hm_loader *loader = reader->loader;
    const hm_node *node = hm_node_first(loader, group, "objects", "object");
    hm_map_object *objects =
        node ? hm_keep_array(loader, (size_t)hm_node_count(node), sizeof *objects) : NULL;
    for (*count = 0; objects && node && load_ok(loader); node = hm_node_next(node)) {
        objects[*count].about.index = *count;
        read_object(reader, node, to_pixels, &objects[(*count)++]);
    }
    return objects;
}
