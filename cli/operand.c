#include "operand.h"

#include "input.h"
#include "output.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const hm_layer *flagged_layer(const hm_map *map, const hm_node *flags) {
    const char *name = text_of(hm_node_get(flags, "layer"));
    const hm_layer *named = hm_map_find_layer(map, name, NULL);
    return named || !name ? named : hm_map_layer(map, (int32_t)strtol(name, NULL, 10));
}

/* A frame, layer or object that is written in digits is an index, unless one has that name. */
static bool is_index(hm_assets *files, const char *path, const char *kind, const hm_node *flags,
                     const hm_node *flag) {
    const char *name = flag->text;
    bool is_frame = strcmp(flag->name, "frame") == 0;
    if (strcmp(kind, "image") == 0) {
        return is_frame;
    }
    if (!*name || name[strspn(name, "0123456789")]) {
        return false;
    }
    if (strcmp(kind, "atlas") == 0) {
        return is_frame && !hm_atlas_find_frame(hm_assets_atlas(files, path, NULL), name, NULL);
    }
    const hm_map *map = hm_assets_map(files, path, NULL);
    return strcmp(flag->name, "layer") == 0
               ? !hm_map_find_layer(map, name, NULL)
               : strcmp(flag->name, "object") == 0 &&
                     !hm_layer_find_object(flagged_layer(map, flags), name, NULL);
}

/* Adds the flags, then the file. Gives its kind. */
static const char *add_file(hm_document *into, hm_assets *files, const char *path,
                            const hm_node *flags, hm_failure *why) {
    const char *kind = library_kind(files, path, why);
    for (const hm_node *flag = kind ? flags->first : NULL; flag; flag = flag->next) {
        hm_node field = *flag;
        if (is_index(files, path, kind, flags, flag) && !flag_as_number(flag, &field, why)) {
            return NULL;
        }
        hm_document_add_copy(into, field.name, &field);
    }
    if (kind) {
        hm_document_add_string(into, kind, path);
    }
    return kind;
}

static bool is_chopped(const hm_node *flags) {
    return hm_node_get(flags, "grid") || hm_node_get(flags, "cell");
}

/* A file of many shapes needs the flag that picks one. */
static bool add_picked(hm_document *into, hm_assets *files, const char *path, const hm_node *flags,
                       hm_failure *why) {
    const char *kind = add_file(into, files, path, flags, why);
    if (!kind) {
        return false;
    }
    const char *part = strcmp(kind, "map") == 0                          ? "layer"
                       : strcmp(kind, "atlas") == 0 || is_chopped(flags) ? "frame"
                                                                         : NULL;
    return !part || hm_node_get(flags, part) ||
           hm_reject(why, "%s needs --%s; hitmask show lists its %ss", path, part, part);
}

/* Of two fields with one name, the first counts. */
static void add_fields(hm_document *into, const hm_node *object) {
    for (const hm_node *field = object->first; field; field = field->next) {
        hm_document_add_copy(into, field->name, field);
    }
}

static bool add_json(hm_document *into, const char *word, hm_failure *why) {
    hm_document parsed;
    hm_document_init(&parsed);
    const hm_node *shape =
        text_parse(&(text){.bytes = (char *)word, .length = strlen(word)}, &parsed, why);
    if (shape) {
        add_fields(into, shape);
    }
    hm_document_clear(&parsed);
    return shape != NULL;
}

static bool add_written(hm_document *into, hm_assets *files, const char *word, const hm_node *flags,
                        hm_failure *why) {
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz");
    /* One letter and a colon start a path on Windows. */
    bool is_plain = length >= 2 && word[length] == ':' && strchr("+-.0123456789", word[length + 1]);
    if (word[0] != '{' && !is_plain) {
        return add_picked(into, files, word, flags, why);
    }
    add_fields(into, flags);
    if (!is_plain) {
        return add_json(into, word, why);
    }
    char kind[32];
    snprintf(kind, sizeof kind, "%.*s", (int)length, word);
    if (!hm_is_one_of(kind, PLAIN_KINDS)) {
        return hm_reject_unknown(why, "shape", kind, PLAIN_KINDS);
    }
    hm_document_open(into, HM_NODE_ARRAY, kind, 0);
    bool ok = add_numbers(into, word + length + 1, strcmp(kind, "polygon") == 0, why);
    hm_document_close(into);
    return ok;
}

static bool close_fields(hm_document *fields, hm_failure *why) {
    return hm_document_close(fields) || hm_reject(why, "%s", fields->error.message);
}

bool add_operand(hm_document *into, const char *name, hm_assets *files, const arguments *given,
                 size_t index, hm_failure *why) {
    hm_document_open(into, HM_NODE_OBJECT, name, 0);
    return (add_written(into, files, given->operands[index], given->shape_flags[index], why) &&
            close_fields(into, why)) ||
           hm_reject_in(why, "%s", name);
}

static bool count_sheet_frames(frame_list *list, hm_failure *why) {
    hm_sheet sheet;
    if (!hm_sheet_read(list->source, &sheet, why)) {
        return false;
    }
    const hm_pixels *image = &hm_reader_entry(&list->files->reader, list->path, NULL)->image;
    list->count = hm_sheet_frame_count(&sheet, image->width, image->height, &why->library);
    hm_region region = {0};
    while (
        list->columns < list->count &&
        hm_sheet_frame_region(&sheet, image->width, image->height, list->columns, &region, NULL) &&
        region.y == sheet.margin) {
        list->columns++;
    }
    return list->count > 0 || hm_reject_in(why, "%s", list->path);
}

bool frame_list_open(hm_assets *files, const arguments *given, frame_list *list, hm_failure *why) {
    const hm_node *flags = given->shape_flags[0];
    *list = (frame_list){.files = files, .path = given->operands[0], .count = 1};
    hm_document_init(&list->fields);
    hm_document_open(&list->fields, HM_NODE_OBJECT, NULL, 0);
    list->kind = add_file(&list->fields, files, list->path, flags, why);
    if (!list->kind || !close_fields(&list->fields, why)) {
        return false;
    }
    list->source = list->fields.root;
    if (hm_node_get(list->source, "map")) {
        list->count = 0;
        return true;
    }
    if (hm_node_get(list->source, "atlas")) {
        list->atlas = hm_assets_atlas(files, list->path, NULL);
    }
    list->is_whole = !hm_node_get(flags, "frame") && (list->atlas || is_chopped(flags));
    if (list->is_whole && list->atlas) {
        list->count = hm_atlas_frame_count(list->atlas);
    } else if (list->is_whole && !count_sheet_frames(list, why)) {
        return false;
    }
    return list->count <= MAX_FRAMES ||
           hm_reject(why, "%s: %d frames are more than the limit of %d", list->path, list->count,
                     MAX_FRAMES);
}

void frame_list_free(frame_list *list) {
    hm_document_clear(&list->fields);
}

json_t *frame_list_get(frame_list *list, int32_t index, hm_figure *mask, hm_failure *why) {
    hm_node by_index = {.type = HM_NODE_INTEGER, .name = "frame", .text = "", .number = index};
    hm_node shape = list->is_whole ? with_field(list->source, &by_index) : *list->source;
    if (!hm_figure_read(&list->files->reader, &shape, mask, why)) {
        return NULL;
    }
    const hm_frame *art = hm_file_shape_art(&list->files->reader, mask->shape);
    const hm_node *frame = hm_node_get(&shape, "frame");
    json_t *label = art && art->name ? text_json(art->name) : frame ? node_json(frame) : NULL;
    json_t *entry =
        json_pack("{so*sisisI}", "frame", label, "width", hm_mask_width(mask->shape), "height",
                  hm_mask_height(mask->shape), "pixels", (json_int_t)hm_mask_count(mask->shape));
    if (!entry || !art || (art->has_pivot && !put(entry, "pivot", vec_json(art->pivot), why))) {
        json_decref(entry);
        hm_reject_memory(why);
        return NULL;
    }
    return entry;
}

const char *frame_label(const json_t *entry, char digits[16]) {
    const json_t *frame = json_object_get(entry, "frame");
    if (json_is_number(frame)) {
        snprintf(digits, 16, "%d", (int)json_number_value(frame));
        return digits;
    }
    return frame ? json_string_value(frame) : "";
}

frame_grid frame_grid_of(const frame_list *list, const json_t *entries) {
    frame_grid grid = {.width = 1, .height = 1};
    size_t count = json_array_size(entries);
    for (size_t i = 0; i < count; i++) {
        grid.width = fmax(grid.width, number_at(json_array_get(entries, i), "width"));
        grid.height = fmax(grid.height, number_at(json_array_get(entries, i), "height"));
    }
    double wide = ceil(sqrt((double)count * 1.6 * grid.height / grid.width));
    /* A sheet keeps its own layout, unless that is a long strip. */
    bool keeps = list->columns >= wide / 2 && list->columns <= wide * 2;
    grid.columns = (size_t)fmax(1, fmin(keeps ? list->columns : wide, (double)count));
    grid.rows = (count + grid.columns - 1) / grid.columns;
    return grid;
}
