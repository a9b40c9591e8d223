/* The shapes that queries take from images, atlases and maps. Each is made once. */
#include "atlas.h"
#include "map_build.h"
#include "placement.h"
#include "query.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Past either of these the shapes are forgotten, so that a long run stays small. The files stay. */
enum {
    KEPT_SHAPES = 4096,
    KEPT_PIXELS = 1 << 29
};

bool hm_mask_options_read(const hm_node *object, hm_mask_options *options, hm_failure *why) {
    *options = (hm_mask_options){.size = sizeof *options};
    int32_t threshold = 0;
    const char *key = NULL;
    if (!hm_field_integer(object, "threshold", 0, 255, &threshold, why) ||
        !hm_field_string(object, "key", &key, why)) {
        return false;
    }
    options->threshold = (uint8_t)threshold;
    if (!key) {
        return true;
    }
    const char *digits = key + (key[0] == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        return hm_reject(why, "\"key\" must be a colour such as \"#ff00ff\", not \"%.80s\"", key);
    }
    options->use_key = true;
    options->key = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

bool hm_sheet_read(const hm_node *object, hm_sheet *sheet, hm_failure *why) {
    *sheet = (hm_sheet){0};
    if (hm_node_get(object, "grid") && hm_node_get(object, "cell")) {
        return hm_reject(why, "give either \"grid\" or \"cell\", not both");
    }
    if (!hm_node_get(object, "grid") && !hm_node_get(object, "cell")) {
        const char *stray = hm_node_get(object, "frame")     ? "frame"
                            : hm_node_get(object, "margin")  ? "margin"
                            : hm_node_get(object, "spacing") ? "spacing"
                                                             : NULL;
        return !stray ||
               hm_reject(why, "\"%s\" needs \"grid\" or \"cell\" to chop the image", stray);
    }
    sheet->size = sizeof *sheet;
    return hm_field_size(object, "grid", "[columns, rows]", &sheet->columns, &sheet->rows, why) &&
           hm_field_size(object, "cell", "[width, height]", &sheet->cell_width, &sheet->cell_height,
                         why) &&
           hm_field_integer(object, "margin", 0, INT32_MAX, &sheet->margin, why) &&
           hm_field_integer(object, "spacing", 0, INT32_MAX, &sheet->spacing, why);
}

static bool load_image_mask(hm_reader *reader, const char *path, const hm_node *object,
                            hm_mask_options options, hm_file_shape *into, hm_failure *why) {
    hm_sheet sheet;
    int32_t frame = 0;
    if (!hm_sheet_read(object, &sheet, why) ||
        (sheet.size && !hm_need_field(object, "frame", why)) ||
        !hm_field_integer(object, "frame", 0, INT32_MAX, &frame, why)) {
        return false;
    }
    hm_entry *entry = hm_reader_entry(reader, path, &why->library);
    const hm_pixels *image =
        entry ? hm_fetch_image(reader, entry, path, false, &why->library) : NULL;
    if (!image) {
        return false;
    }
    options.region = (hm_region){0, 0, image->width, image->height};
    if (sheet.size && !hm_sheet_frame_region(&sheet, image->width, image->height, frame,
                                             &options.region, &why->library)) {
        return hm_reject_in(why, "%s", path);
    }
    into->art = (hm_frame){.page = image, .page_path = entry->path, .region = options.region};
    into->shape = hm_fetch_mask(reader, entry, options, false, &why->library);
    return into->shape != NULL;
}

/* Reads a field that names one of `count` things, or gives its index. `*name` is NULL for that. */
static bool read_choice(const hm_node *object, const char *key, int32_t count, const char **name,
                        int32_t *index, hm_failure *why) {
    const hm_node *field = hm_node_get(object, key);
    *name = text_of(field);
    if (*name || !is_number(field)) {
        return *name || (field ? hm_reject(why, "\"%s\" must be a name or an index", key)
                               : hm_need_field(object, key, why));
    }
    if (!hm_field_integer(object, key, 0, INT32_MAX, index, why)) {
        return false;
    }
    return *index < count ||
           fail_at(&why->library, HM_ERROR_NOT_FOUND, whole_file(NULL),
                   "no %s has the index %d; there are %d", key, (int)*index, (int)count);
}

static bool load_atlas_frame(hm_reader *reader, const char *path, const hm_node *object,
                             hm_mask_options options, hm_file_shape *into, hm_failure *why) {
    const hm_entry *entry = hm_need_field(object, "frame", why)
                                ? hm_load_file(reader, path, ATLAS_FILE, &why->library)
                                : NULL;
    const char *name = NULL;
    int32_t index = 0;
    if (!entry ||
        !read_choice(object, "frame", hm_atlas_frame_count(entry->atlas), &name, &index, why)) {
        return false;
    }
    const hm_frame *frame = name ? hm_atlas_find_frame(entry->atlas, name, &why->library)
                                 : hm_atlas_frame(entry->atlas, index);
    if (frame) {
        into->art = *frame;
        into->shape = hm_fetch_frame_mask(reader, frame, options, &why->library);
    }
    return into->shape != NULL;
}

static bool read_solid(const hm_node *object, int32_t *solid, hm_failure *why) {
    static const char *const names[] = {"tiles", "pixels", "shapes", "shapes_or_tiles"};
    const char *name = names[HM_SOLID_TILES];
    if (!hm_field_string(object, "solid", &name, why)) {
        return false;
    }
    for (*solid = HM_SOLID_TILES; *solid <= HM_SOLID_SHAPES_OR_TILES; ++*solid) {
        if (strcmp(name, names[*solid]) == 0) {
            return true;
        }
    }
    return hm_reject_unknown(why, "kind of solid", name, "tiles pixels shapes shapes_or_tiles");
}

static bool read_classes(const hm_node *object, hm_layer_options *options, hm_arena *arena,
                         hm_failure *why) {
    const hm_node *field = hm_node_get(object, "class");
    if (!field) {
        return true;
    }
    options->class_count = is_array(field) ? hm_array_size(field) : 1;
    const char **names = hm_arena_array(arena, options->class_count, sizeof *names, &why->library);
    if (!names) {
        return false;
    }
    options->classes = names;
    const hm_node *item = is_array(field) ? field->first : field;
    bool ok = options->class_count > 0;
    for (size_t i = 0; ok && i < options->class_count; i++, item = item->next) {
        names[i] = text_of(item);
        ok = names[i] != NULL;
    }
    return ok || hm_reject(why, "\"class\" must be a name, or a list of one or more");
}

static bool read_value(const hm_node *object, hm_layer_options *options, hm_arena *arena,
                       hm_failure *why) {
    const hm_node *field = hm_node_get(object, "value");
    if (!field) {
        return true;
    }
    if (!options->property) {
        return hm_reject(why, "\"value\" needs \"property\"");
    }
    if (is_number(field)) {
        char digits[32];
        (void)snprintf(digits, sizeof digits, "%.17g", field->number);
        /* The decimal point follows the locale. */
        digits[strcspn(digits, ",")] = strchr(digits, ',') ? '.' : '\0';
        options->value = hm_arena_text(arena, digits, strlen(digits), &why->library);
        return options->value != NULL;
    }
    options->value =
        field->type == HM_NODE_BOOL ? (field->number != 0 ? "true" : "false") : text_of(field);
    return options->value || hm_reject(why, "\"value\" must be a string, a number, true or false");
}

const hm_layer *hm_layer_read(const hm_map *map, const hm_node *object, hm_failure *why) {
    const char *name = NULL;
    int32_t index = 0;
    if (!read_choice(object, "layer", map->layer_count, &name, &index, why)) {
        return NULL;
    }
    return name ? hm_map_find_layer(map, name, &why->library) : hm_map_layer(map, index);
}

static hm_shape *build_layer(const hm_map *map, const hm_node *object,
                             const hm_layer_options *options, hm_failure *why) {
    const hm_layer *layer = hm_layer_read(map, object, why);
    const char *name = NULL;
    int32_t index = 0;
    if (!layer || !hm_node_get(object, "object")) {
        return layer ? hm_build_map_shape(layer, NULL, options, &why->library) : NULL;
    }
    if (!read_choice(object, "object", layer->object_count, &name, &index, why)) {
        return NULL;
    }
    const hm_object *chosen =
        name ? hm_layer_find_object(layer, name, &why->library) : hm_layer_object(layer, index);
    return chosen ? hm_build_map_shape(layer, chosen, options, &why->library) : NULL;
}

static bool load_layer(hm_reader *reader, const char *path, const hm_node *object,
                       hm_mask_options pixels, hm_file_shape *into, hm_failure *why) {
    hm_layer_options options = {.size = sizeof options,
                                .threshold = pixels.threshold,
                                .use_key = pixels.use_key,
                                .key = pixels.key};
    hm_arena arena = {0};
    bool ok = hm_need_field(object, "layer", why) && read_solid(object, &options.solid, why) &&
              hm_field_string(object, "one_way", &options.one_way_property, why) &&
              read_classes(object, &options, &arena, why) &&
              hm_field_string(object, "property", &options.property, why) &&
              read_value(object, &options, &arena, why) &&
              hm_field_bool(object, "invert", &options.invert, why);
    const hm_entry *entry = ok ? hm_load_file(reader, path, MAP_FILE, &why->library) : NULL;
    into->shape = entry ? build_layer(entry->map, object, &options, why) : NULL;
    hm_arena_free(&arena);
    return into->shape != NULL;
}

static bool load(hm_reader *reader, const char *kind, const hm_node *object, hm_file_shape *into,
                 hm_failure *why) {
    const char *name = "";
    hm_mask_options options;
    if (!hm_field_string(object, kind, &name, why) ||
        !hm_mask_options_read(object, &options, why)) {
        return false;
    }
    if (!name[0]) {
        return hm_reject(why, "\"%s\" is empty; it must be a file's path", kind);
    }
    const char *base = hm_path_is_absolute(name) ? "" : reader->base_path;
    hm_path path;
    if ((size_t)snprintf(path.text, sizeof path.text, "%.*s%s", (int)(hm_path_name(base) - base),
                         base, name) >= sizeof path.text) {
        return fail_at(&why->library, HM_ERROR_LIMIT, whole_file(NULL),
                       "the path is longer than the limit of %zu bytes", sizeof path.text - 1);
    }
    if (strcmp(kind, "image") == 0) {
        return load_image_mask(reader, path.text, object, options, into, why);
    }
    return strcmp(kind, "atlas") == 0
               ? load_atlas_frame(reader, path.text, object, options, into, why)
               : load_layer(reader, path.text, object, options, into, why);
}

/* All of a shape but its placement, as a text that no other shape has. */
typedef struct {
    char text[2 * sizeof(hm_path)];
    size_t length; /* at least the room, if it does not fit */
} description;

static void describe_value(description *into, const hm_node *value) {
    if (into->length >= sizeof into->text) {
        return;
    }
    into->length +=
        (size_t)snprintf(into->text + into->length, sizeof into->text - into->length,
                         "%s %d %a %zu %zu:%s", value->name, (int)value->type, value->number,
                         hm_array_size(value), strlen(value->text), value->text);
    for (const hm_node *item = value->first; item; item = item->next) {
        describe_value(into, item);
    }
}

/* Where memory runs out, the shape is only made again when it is next wanted. */
static void keep(hm_shape_cache *cache, const description *described, const hm_file_shape *made) {
    int64_t pixels = (int64_t)hm_mask_width(made->shape) * hm_mask_height(made->shape) +
                     (int64_t)hm_shape_member_count(made->shape) * 4;
    if (cache->shapes.count == KEPT_SHAPES || cache->pixels + pixels > KEPT_PIXELS) {
        hm_shape_cache_clear(cache);
    }
    hm_arena *arena = &cache->arena;
    hm_file_shape *kept = hm_arena_array(arena, 1, sizeof *kept, NULL);
    hm_file_shape **listed = kept ? hm_list_add(&cache->shapes, arena, sizeof kept, NULL) : NULL;
    if (!listed) {
        return;
    }
    *kept = (hm_file_shape){hm_shape_retain(made->shape), made->art};
    *listed = kept;
    cache->pixels += pixels;
    const char *key = described->length < sizeof described->text
                          ? hm_arena_text(arena, described->text, described->length, NULL)
                          : NULL;
    if (key) {
        hm_names_put(&cache->by_description, arena, key, kept, NULL);
    }
}

hm_shape *hm_file_shape_read(hm_reader *reader, const char *kind, const hm_node *object,
                             hm_failure *why) {
    description described;
    described.length = 0;
    for (const hm_node *field = object->first; field; field = field->next) {
        if (!hm_is_one_of(field->name, PLACEMENT_KEYS)) {
            describe_value(&described, field);
        }
    }
    const hm_file_shape *kept = described.length < sizeof described.text
                                    ? hm_names_get(&reader->cache.by_description, described.text)
                                    : NULL;
    if (kept) {
        return hm_shape_retain(kept->shape);
    }
    hm_file_shape made = {0};
    if (load(reader, kind, object, &made, why)) {
        keep(&reader->cache, &described, &made);
    }
    return made.shape;
}

const hm_frame *hm_file_shape_art(const hm_reader *reader, const hm_shape *mask) {
    hm_file_shape *const *kept = reader->cache.shapes.items;
    for (int32_t i = reader->cache.shapes.count - 1; i >= 0; i--) {
        if (kept[i]->shape == mask && kept[i]->art.page) {
            return &kept[i]->art;
        }
    }
    return NULL;
}
