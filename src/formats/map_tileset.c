/* Tilesets, embedded or in files of their own. */
#include "map.h"

#include <stdlib.h>
#include <string.h>

static void read_key(hm_loader *loader, const hm_node *colour, hm_image_link *link) {
    const char *digits = colour->text + (*colour->text == '#');
    size_t length = strlen(digits);
    if ((length != 6 && length != 8) || strspn(digits, "0123456789abcdefABCDEF") != length) {
        (void)damaged(loader, colour->place, "\"%s\" must be a colour such as #ff00ff, not \"%s\"",
                      colour->name, colour->text);
        return;
    }
    link->keyed = true;
    link->key = (uint32_t)strtoul(digits + length - 6, NULL, 16);
}

hm_image_link hm_read_image_link(hm_loader *loader, const hm_node *holder) {
    const hm_node *image = hm_node_get(holder, "image");
    if (!image) {
        return (hm_image_link){0};
    }
    bool is_xml = image->type == HM_NODE_ELEMENT;
    const hm_node *about = is_xml ? image : holder;
    const char *source = hm_node_text(loader, about, is_xml ? "source" : "image");
    const hm_node *data = hm_node_get(image, "data");
    if (!*source && !data) {
        return (hm_image_link){0};
    }
    hm_image_link link = {.place = image->place};
    link.source = *source ? hm_linked_image(loader, image->place, source)
                          : hm_embedded_image(loader, data->place, data->text);
    link.width = hm_node_int(loader, about, is_xml ? "width" : "imagewidth", -1, 0);
    link.height = hm_node_int(loader, about, is_xml ? "height" : "imageheight", -1, 0);
    const hm_node *colour = hm_node_get(about, is_xml ? "trans" : "transparentcolor");
    if (colour && *colour->text) {
        read_key(loader, colour, &link);
    }
    return link;
}

/* Old JSON keeps tiles in an object, by id. */
static int32_t read_tile_id(hm_loader *loader, const hm_node *node) {
    const char *key = node->name;
    double id = 0;
    if (hm_scan_number(&key, &id) && hm_is_uint32(id) && id <= HM_TILE_ID_BITS) {
        return (int32_t)id;
    }
    return hm_node_need_int(loader, node, "id", 0);
}

static void read_tile_notes(hm_map_reader *reader, const hm_node *node, hm_pose to_pixels,
                            hm_tile_notes *notes) {
    hm_loader *loader = reader->loader;
    notes->id = read_tile_id(loader, node);
    notes->image = hm_read_image_link(loader, node);
    notes->region.x = hm_node_int(loader, node, "x", 0, 0);
    notes->region.y = hm_node_int(loader, node, "y", 0, 0);
    notes->region.width = hm_node_int(loader, node, "width", 0, 0);
    notes->region.height = hm_node_int(loader, node, "height", 0, 0);
    notes->class_name = hm_read_class(loader, node);
    notes->properties = hm_read_properties(reader, node);
    const hm_node *shapes = hm_node_get(node, "objectgroup");
    shapes = shapes ? shapes : hm_node_get(node, "objectGroup"); /* in Lua */
    notes->shapes = hm_read_objects(reader, shapes, to_pixels, &notes->shape_count);
}

static int compare_notes(const void *first, const void *second) {
    const hm_tile_notes *a = first;
    const hm_tile_notes *b = second;
    return a->id != b->id ? a->id - b->id : a->order - b->order;
}

/* The collision shapes of an isometric tileset are drawn on one cell of its grid. */
static hm_pose read_grid(hm_loader *loader, const hm_node *node, hm_tileset *tileset) {
    const hm_node *grid = hm_node_get(node, "grid");
    hm_vec size;
    size.x = hm_node_optional_number(loader, grid, "width", 0);
    size.y = hm_node_optional_number(loader, grid, "height", 0);
    if (!hm_node_has_text(grid, "orientation", "isometric") || size.x <= 0 || size.y <= 0) {
        return hm_pose_at(0, 0);
    }
    tileset->isometric_height = size.y;
    return hm_isometric_projection(size, 1);
}

/* Up to Tiled 1.1, JSON kept tiles' properties in a table of their own. */
static void read_all_tile_notes(hm_map_reader *reader, const hm_node *node, hm_tileset *tileset) {
    hm_loader *loader = reader->loader;
    const hm_node *tile = hm_node_first(loader, node, "tiles", "tile");
    const hm_node *old = hm_node_first(loader, node, "tileproperties", "tileproperties");
    const hm_node *old_types = hm_node_get(node, "tilepropertytypes");
    int32_t count = hm_node_count(tile) + hm_node_count(old);
    hm_tile_notes *notes = hm_keep_array(loader, (size_t)count, sizeof *notes);
    if (!notes) {
        return;
    }
    hm_pose to_pixels = read_grid(loader, node, tileset);
    int32_t i = 0;
    for (; tile; i++, tile = hm_node_next(tile)) {
        notes[i].order = i;
        read_tile_notes(reader, tile, to_pixels, &notes[i]);
    }
    for (; old; i++, old = hm_node_next(old)) {
        notes[i] = (hm_tile_notes){.id = read_tile_id(loader, old), .order = i, .class_name = ""};
        notes[i].properties =
            hm_read_plain_properties(reader, old, hm_node_get(old_types, old->name));
    }
    qsort(notes, (size_t)count, sizeof *notes, compare_notes);
    for (i = count - 1; i > 0; i--) {
        if (notes[i - 1].id == notes[i].id && notes[i - 1].properties.count == 0) {
            notes[i - 1].properties = notes[i].properties;
        }
    }
    tileset->notes = notes;
    tileset->note_count = count;
}

static hm_vec read_alignment(hm_loader *loader, const hm_node *node, int32_t orientation) {
    static const char *const names[3][3] = {{"topleft", "top", "topright"},
                                            {"left", "center", "right"},
                                            {"bottomleft", "bottom", "bottomright"}};
    const char *name = hm_node_text(loader, node, "objectalignment");
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (strcmp(name, names[row][column]) == 0) {
                return (hm_vec){column / 2.0, row / 2.0};
            }
        }
    }
    if (node && *name && strcmp(name, "unspecified") != 0) {
        warn(loader, node->place, "the unknown objectalignment \"%s\" is ignored", name);
    }
    return (hm_vec){orientation == HM_MAP_ISOMETRIC ? 0.5 : 0, 1};
}

static void read_tileset_body(hm_map_reader *reader, const hm_node *node, hm_tileset *tileset) {
    hm_loader *loader = reader->loader;
    tileset->place = node->place;
    tileset->serial = ++reader->tileset_count;
    tileset->image = hm_read_image_link(loader, node);
    if (tileset->image.source) {
        tileset->tile_width = hm_node_need_int(loader, node, "tilewidth", 1);
        tileset->tile_height = hm_node_need_int(loader, node, "tileheight", 1);
    }
    tileset->margin = hm_node_int(loader, node, "margin", 0, 0);
    tileset->spacing = hm_node_int(loader, node, "spacing", 0, 0);
    tileset->columns = hm_node_int(loader, node, "columns", 0, 0);
    tileset->offset = hm_node_point(loader, hm_node_get(node, "tileoffset"), "x", "y");
    tileset->alignment = read_alignment(loader, node, reader->map->layout.orientation);
    tileset->fits_cell = hm_node_has_text(node, "tilerendersize", "grid");
    tileset->keeps_aspect = hm_node_has_text(node, "fillmode", "preserve-aspect-fit");
    read_all_tile_notes(reader, node, tileset);
}

bool hm_is_tileset(const hm_node *root) {
    return root->type == HM_NODE_ELEMENT
               ? strcmp(root->name, "tileset") == 0
               : !hm_is_map(root) && (hm_node_get(root, "tilewidth") ||
                                      hm_node_get(root, "tiles") || hm_node_get(root, "source"));
}

static const hm_tileset *read_tileset(hm_map_reader *reader, const hm_node *node);

/* Stands for a tileset file while that is being read. */
typedef struct {
    const hm_tileset *tileset;
} tileset_file;

/* Tiled opens a map without its tileset, and whole cells need none. */
static const hm_tileset *absent_tileset(hm_map_reader *reader, hm_place place,
                                        const char *absence) {
    hm_loader *loader = reader->loader;
    warn(loader, whole_file(NULL), "%s; only whole cells and boxes can be made of its tiles",
         absence);
    hm_tileset *tileset = hm_keep_array(loader, 1, sizeof *tileset);
    if (tileset) {
        *tileset = (hm_tileset){.place = place,
                                .serial = ++reader->tileset_count,
                                .absence = hm_keep_text(loader, absence)};
        tileset->alignment = read_alignment(loader, NULL, reader->map->layout.orientation);
    }
    return tileset;
}

static const hm_tileset *read_linked_tileset(hm_map_reader *reader, const hm_node *link) {
    hm_loader *loader = reader->loader;
    hm_error absence = {0};
    const hm_node *root = hm_linked_file(loader, link, &absence);
    if (!root) {
        return absent_tileset(reader, link->place, absence.message);
    }
    const char *path = root->place.path;
    tileset_file *file = hm_names_get(&reader->tileset_files, path);
    if (file && file->tileset) {
        return file->tileset;
    }
    if (file || path == reader->map->path) {
        (void)damaged(loader, link->place, "a cycle of references leads back to %s", path);
    } else if (!hm_is_tileset(root)) {
        (void)damaged(loader, link->place, "%s is not a tileset", path);
    }
    hm_check_document_size(loader, link->place, reader->link_depth + 1, 0);
    file = hm_keep_array(loader, 1, sizeof *file);
    if (!file ||
        !hm_names_put(&reader->tileset_files, &loader->scratch, path, file, &loader->error)) {
        return NULL;
    }
    reader->link_depth++;
    file->tileset = read_tileset(reader, root);
    reader->link_depth--;
    return file->tileset;
}

/* The Lua export names a tileset's file even where it embeds the tileset. */
static const hm_node *tileset_link(const hm_map_reader *reader, const hm_node *node) {
    if (!reader->is_lua || hm_node_get(node, "tilewidth") || hm_node_get(node, "source")) {
        return hm_node_get(node, "source");
    }
    const hm_node *exported = hm_node_get(node, "exportfilename");
    return exported ? exported : hm_node_get(node, "filename");
}

static const hm_tileset *read_tileset(hm_map_reader *reader, const hm_node *node) {
    const hm_node *link = tileset_link(reader, node);
    if (link) {
        return read_linked_tileset(reader, link);
    }
    hm_tileset *tileset = hm_keep_array(reader->loader, 1, sizeof *tileset);
    if (tileset) {
        read_tileset_body(reader, node, tileset);
    }
    return tileset;
}

hm_tileset_use hm_read_tileset_use(hm_map_reader *reader, const hm_node *node) {
    hm_tileset_use use;
    use.first_gid = (uint32_t)hm_node_need_int(reader->loader, node, "firstgid", 1);
    use.tileset = read_tileset(reader, node);
    return use;
}

/* Of two with one first id, the earlier is an empty tileset. */
static int compare_uses(const void *first, const void *second) {
    const hm_tileset_use *a = first;
    const hm_tileset_use *b = second;
    return a->first_gid != b->first_gid ? (int)a->first_gid - (int)b->first_gid
                                        : (int)a->tileset->serial - (int)b->tileset->serial;
}

hm_tilesets hm_read_tilesets(hm_map_reader *reader, const hm_node *map) {
    const hm_node *node = hm_node_first(reader->loader, map, "tilesets", "tileset");
    int32_t count = hm_node_count(node);
    hm_tileset_use *uses = hm_keep_array(reader->loader, (size_t)count, sizeof *uses);
    for (int32_t i = 0; uses && node; i++, node = hm_node_next(node)) {
        uses[i] = hm_read_tileset_use(reader, node);
    }
    if (!uses || !load_ok(reader->loader)) {
        return (hm_tilesets){0};
    }
    qsort(uses, (size_t)count, sizeof *uses, compare_uses);
    return (hm_tilesets){uses, count};
}

hm_tile_ref hm_tilesets_find(const hm_tilesets *tilesets, uint32_t gid) {
    gid &= HM_TILE_ID_BITS;
    for (int32_t i = tilesets->count - 1; i >= 0; i--) {
        const hm_tileset_use *use = &tilesets->uses[i];
        if (use->first_gid <= gid) {
            return (hm_tile_ref){use->tileset, (int32_t)(gid - use->first_gid)};
        }
    }
    return (hm_tile_ref){NULL, (int32_t)gid};
}

const hm_tile_notes *hm_tile_notes_of(hm_tile_ref tile) {
    int32_t low = 0;
    int32_t count = tile.tileset ? tile.tileset->note_count : 0;
    for (int32_t high = count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (tile.tileset->notes[middle].id < tile.id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && tile.tileset->notes[low].id == tile.id ? &tile.tileset->notes[low] : NULL;
}
