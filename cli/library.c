#include "library.h"

#include "fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Past either of these the shapes are forgotten, so that a long run stays small. The files stay. */
enum {
    KEPT_SHAPES = 4096,
    KEPT_PIXELS = 1 << 29
};

enum {
    MAX_PATH_BYTES = 4096
};

typedef struct {
    hm_shape *shape;
    hm_frame art;
} sprite;

struct library {
    hm_assets *assets;
    const char *folder;
    int folder_length;
    json_t *index; /* from a description to its place in `kept` */
    sprite kept[KEPT_SHAPES];
    size_t count;
    int64_t pixels;
};

library *library_new(hm_assets *assets, failure *why) {
    library *files = calloc(1, sizeof *files);
    json_t *index = json_object();
    if (!assets || !files || !index) {
        hm_assets_free(assets);
        free(files);
        json_decref(index);
        fail_memory(why);
        return NULL;
    }
    files->assets = assets;
    files->folder = "";
    files->index = index;
    return files;
}

static void forget_shapes(library *files) {
    while (files->count) {
        hm_shape_release(files->kept[--files->count].shape);
    }
    json_object_clear(files->index);
    files->pixels = 0;
}

void library_free(library *files) {
    if (files) {
        forget_shapes(files);
        json_decref(files->index);
        hm_assets_free(files->assets);
        free(files);
    }
}

hm_assets *library_assets(const library *files) {
    return files->assets;
}

void library_look_beside(library *files, const char *path) {
    size_t length = strlen(path);
    while (length && !strchr("/\\", path[length - 1])) {
        length--;
    }
    files->folder = path;
    files->folder_length = (int)length;
}

const hm_frame *library_art(const library *files, const hm_shape *mask) {
    for (const sprite *kept = files->kept; kept < files->kept + files->count; kept++) {
        if (kept->shape == mask && kept->art.page) {
            return &kept->art;
        }
    }
    return NULL;
}

uint32_t page_colour(const hm_pixels *page, int32_t x, int32_t y) {
    const uint8_t *rgba = page->data;
    rgba += ((size_t)y * (size_t)page->width + (size_t)x) * 4;
    return (uint32_t)rgba[0] << 24 | (uint32_t)rgba[1] << 16 | (uint32_t)rgba[2] << 8 | rgba[3];
}

const char *library_kind(library *files, const char *path, failure *why) {
    switch (hm_assets_load(files->assets, path, &why->library)) {
    case HM_FILE_IMAGE:
        return "image";
    case HM_FILE_ATLAS:
        return "atlas";
    case HM_FILE_MAP:
        return "map";
    default:
        return NULL;
    }
}

bool library_spares(const library *files, const char *output, failure *why) {
    struct stat target;
    if (!output || stat(output, &target) != 0) {
        return true;
    }
    for (int32_t i = 0; i < hm_assets_path_count(files->assets); i++) {
        const char *path = hm_assets_path(files->assets, i);
        struct stat input;
        /* Windows gives files no numbers. */
        if (target.st_ino ? stat(path, &input) == 0 && input.st_dev == target.st_dev &&
                                input.st_ino == target.st_ino
                          : strcmp(path, output) == 0) {
            return fail(why, "%s is one of the inputs; write to another file", output);
        }
    }
    return true;
}

bool mask_options_read(const json_t *object, hm_mask_options *options, failure *why) {
    *options = (hm_mask_options){.size = sizeof *options};
    int32_t threshold = 0;
    const char *key = NULL;
    if (!field_integer(object, "threshold", 0, 255, &threshold, why) ||
        !field_string(object, "key", &key, why)) {
        return false;
    }
    options->threshold = (uint8_t)threshold;
    if (!key) {
        return true;
    }
    const char *digits = key + (key[0] == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        return fail(why, "\"key\" must be a colour such as \"#ff00ff\", not \"%.80s\"", key);
    }
    options->use_key = true;
    options->key = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

bool layer_options_read(const json_t *object, hm_layer_options *options, failure *why) {
    hm_mask_options pixels;
    const char *solid = "tiles";
    if (!mask_options_read(object, &pixels, why) || !field_string(object, "solid", &solid, why)) {
        return false;
    }
    *options = (hm_layer_options){
        .size = sizeof *options,
        .solid = strcmp(solid, "pixels") == 0   ? HM_SOLID_PIXELS
                 : strcmp(solid, "shapes") == 0 ? HM_SOLID_SHAPES
                                                : HM_SOLID_TILES,
        .threshold = pixels.threshold,
        .use_key = pixels.use_key,
        .key = pixels.key,
    };
    const char *choices = "tiles pixels shapes";
    return is_one_of(solid, choices) || fail_unknown(why, "kind of solid", solid, choices);
}

bool sheet_read(const json_t *object, hm_sheet *sheet, failure *why) {
    *sheet = (hm_sheet){0};
    if (has_field(object, "grid") && has_field(object, "cell")) {
        return fail(why, "give either \"grid\" or \"cell\", not both");
    }
    if (!has_field(object, "grid") && !has_field(object, "cell")) {
        const char *stray = has_field(object, "frame")     ? "frame"
                            : has_field(object, "margin")  ? "margin"
                            : has_field(object, "spacing") ? "spacing"
                                                           : NULL;
        return !stray || fail(why, "\"%s\" needs \"grid\" or \"cell\" to chop the image", stray);
    }
    sheet->size = sizeof *sheet;
    return field_size(object, "grid", "[columns, rows]", &sheet->columns, &sheet->rows, why) &&
           field_size(object, "cell", "[width, height]", &sheet->cell_width, &sheet->cell_height,
                      why) &&
           field_integer(object, "margin", 0, INT32_MAX, &sheet->margin, why) &&
           field_integer(object, "spacing", 0, INT32_MAX, &sheet->spacing, why);
}

static bool load_image(hm_assets *assets, const char *path, const json_t *object,
                       hm_mask_options options, sprite *into, failure *why) {
    hm_sheet sheet;
    int32_t frame = 0;
    if (!sheet_read(object, &sheet, why) || (sheet.size && !need_field(object, "frame", why)) ||
        !field_integer(object, "frame", 0, INT32_MAX, &frame, why)) {
        return false;
    }
    const hm_pixels *image = hm_assets_image(assets, path, &why->library);
    if (!image) {
        return false;
    }
    options.region = (hm_region){0, 0, image->width, image->height};
    if (!sheet.size || hm_sheet_frame_region(&sheet, image->width, image->height, frame,
                                             &options.region, &why->library)) {
        into->art = (hm_frame){.page = image, .region = options.region};
        into->shape = hm_mask_from_pixels(image, &options, &why->library);
    }
    return into->shape || fail_in(why, "%s", path);
}

static bool load_atlas_frame(hm_assets *assets, const char *path, const json_t *object,
                             hm_mask_options options, sprite *into, failure *why) {
    const char *name = NULL;
    if (!need_field(object, "frame", why) || !field_string(object, "frame", &name, why)) {
        return false;
    }
    const hm_atlas *atlas = hm_assets_atlas(assets, path, &why->library);
    const hm_frame *frame = atlas ? hm_atlas_find_frame(atlas, name, &why->library) : NULL;
    if (frame) {
        into->art = *frame;
        into->shape = hm_frame_mask(frame, &options, &why->library);
    }
    return into->shape != NULL;
}

static bool load_layer(hm_assets *assets, const char *path, const json_t *object, sprite *into,
                       failure *why) {
    const char *name = NULL;
    hm_layer_options options;
    if (!need_field(object, "layer", why) || !field_string(object, "layer", &name, why) ||
        !layer_options_read(object, &options, why)) {
        return false;
    }
    const hm_map *map = hm_assets_map(assets, path, &why->library);
    into->shape = map ? hm_map_shape(map, name, &options, &why->library) : NULL;
    return into->shape != NULL;
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

static bool load(const library *files, const char *kind, const json_t *object, sprite *into,
                 failure *why) {
    const char *name = "";
    hm_mask_options options;
    if (!field_string(object, kind, &name, why) || !mask_options_read(object, &options, why)) {
        return false;
    }
    if (!name[0]) {
        return fail(why, "\"%s\" is empty; it must be a file's path", kind);
    }
    char path[MAX_PATH_BYTES];
    int folder_length = is_absolute(name) ? 0 : files->folder_length;
    if (snprintf(path, sizeof path, "%.*s%s", folder_length, files->folder, name) >=
        MAX_PATH_BYTES) {
        return fail(why, "the path is longer than the limit of %d bytes", MAX_PATH_BYTES - 1);
    }
    if (strcmp(kind, "image") == 0) {
        return load_image(files->assets, path, object, options, into, why);
    }
    return strcmp(kind, "atlas") == 0
               ? load_atlas_frame(files->assets, path, object, options, into, why)
               : load_layer(files->assets, path, object, into, why);
}

/* Everything in `object` but its placement, as text. NULL where a flag's text is not UTF-8. */
static char *description_of(const char *kind, const json_t *object) {
    const char *keys[] = {kind,     "threshold", "key",   "grid",  "cell",
                          "margin", "spacing",   "frame", "layer", "solid"};
    json_t *source = json_object();
    bool ok = source != NULL;
    for (size_t i = 0; ok && i < sizeof keys / sizeof *keys; i++) {
        json_t *value = json_object_get(object, keys[i]);
        ok = !value || json_object_set(source, keys[i], value) == 0;
    }
    char *description = ok ? json_dumps(source, JSON_COMPACT) : NULL;
    json_decref(source);
    return description;
}

static void keep(library *files, const char *description, const sprite *made) {
    int64_t pixels = (int64_t)hm_mask_width(made->shape) * hm_mask_height(made->shape) +
                     (int64_t)hm_shape_member_count(made->shape) * 4;
    if (files->count == KEPT_SHAPES || files->pixels + pixels > KEPT_PIXELS) {
        forget_shapes(files);
    }
    /* If this fails, as with no description, the shape is only made again when it is next wanted.
     */
    json_object_set_new(files->index, description, json_integer((json_int_t)files->count));
    files->kept[files->count++] = (sprite){hm_shape_retain(made->shape), made->art};
    files->pixels += pixels;
}

hm_shape *library_frame(library *files, const hm_frame *frame, const json_t *object, failure *why) {
    hm_mask_options options;
    if (!mask_options_read(object, &options, why)) {
        return NULL;
    }
    sprite made = {hm_frame_mask(frame, &options, &why->library), *frame};
    if (made.shape) {
        keep(files, NULL, &made);
    }
    return made.shape;
}

hm_shape *library_shape(library *files, const char *kind, const json_t *object, failure *why) {
    char *description = description_of(kind, object);
    const json_t *place = json_object_get(files->index, description);
    sprite made = {0};
    if (place) {
        made.shape = hm_shape_retain(files->kept[json_integer_value(place)].shape);
    } else if (load(files, kind, object, &made, why)) {
        keep(files, description, &made);
    }
    free(description);
    return made.shape;
}
