#include "operand.h"

#include "fields.h"
#include "input.h"
#include "output.h"

#include <math.h>
#include <string.h>

static json_t *corners_of(const json_t *numbers, failure *why) {
    if (json_array_size(numbers) % 2) {
        fail(why, "a polygon needs an x and a y for each corner");
        return NULL;
    }
    json_t *corners = json_array();
    for (size_t i = 0; i < json_array_size(numbers); i += 2) {
        json_t *corner =
            json_pack("[OO]", json_array_get(numbers, i), json_array_get(numbers, i + 1));
        if (!append(corners, corner, why)) {
            json_decref(corners);
            return NULL;
        }
    }
    return corners;
}

static json_t *object_of(const char *key, json_t *value, failure *why) {
    json_t *object = json_object();
    if (!put(object, key, value, why)) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static json_t *plain_shape(const char *kind, const char *written, failure *why) {
    json_t *numbers = numbers_from_text(written, why);
    if (numbers && strcmp(kind, "polygon") == 0) {
        json_t *corners = corners_of(numbers, why);
        json_decref(numbers);
        numbers = corners;
    }
    return numbers ? object_of(kind, numbers, why) : NULL;
}

static json_t *file_shape(library *files, const char *path, json_t *flags, failure *why) {
    const char *kind = library_kind(files, path, why);
    if (!kind || (strcmp(kind, "image") == 0 && !flag_to_number(flags, "frame", why))) {
        return NULL;
    }
    return object_of(kind, json_string_nocheck(path), why);
}

/* A file of many shapes needs the flag that picks one. */
static json_t *picked_shape(library *files, const char *path, json_t *flags, failure *why) {
    json_t *shape = file_shape(files, path, flags, why);
    bool has_frames =
        has_field(shape, "atlas") ||
        (has_field(shape, "image") && (has_field(flags, "grid") || has_field(flags, "cell")));
    const char *part = has_field(shape, "map") ? "layer" : has_frames ? "frame" : NULL;
    if (part && !has_field(flags, part)) {
        fail(why, "%s needs --%s; hitmask show lists its %ss", path, part, part);
        json_decref(shape);
        return NULL;
    }
    return shape;
}

static json_t *written_shape(library *files, const char *word, json_t *flags, failure *why) {
    if (word[0] == '{') {
        return text_parse(&(text){.bytes = (char *)word, .length = strlen(word)}, why);
    }
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz");
    /* One letter and a colon start a path on Windows. */
    if (length < 2 || word[length] != ':' || !strchr("+-.0123456789", word[length + 1])) {
        return picked_shape(files, word, flags, why);
    }
    char kind[32];
    snprintf(kind, sizeof kind, "%.*s", (int)length, word);
    if (!is_one_of(kind, PLAIN_KINDS)) {
        fail_unknown(why, "shape", kind, PLAIN_KINDS);
        return NULL;
    }
    return plain_shape(kind, word + length + 1, why);
}

static json_t *with_flags(json_t *shape, json_t *flags, failure *why) {
    if (shape && json_object_update(shape, flags) != 0) {
        json_decref(shape);
        fail_memory(why);
        return NULL;
    }
    return shape;
}

json_t *operand_shape(library *files, const arguments *given, size_t index, failure *why) {
    json_t *flags = given->shape_flags[index];
    return with_flags(written_shape(files, given->operands[index], flags, why), flags, why);
}

static bool count_sheet_frames(frame_list *list, failure *why) {
    hm_sheet sheet;
    if (!sheet_read(list->source, &sheet, why)) {
        return false;
    }
    const hm_pixels *image = hm_assets_image(library_assets(list->files), list->path, NULL);
    list->count = hm_sheet_frame_count(&sheet, image->width, image->height, &why->library);
    hm_region region = {0};
    while (
        list->columns < list->count &&
        hm_sheet_frame_region(&sheet, image->width, image->height, list->columns, &region, NULL) &&
        region.y == sheet.margin) {
        list->columns++;
    }
    return list->count > 0 || fail_in(why, "%s", list->path);
}

bool frame_list_open(library *files, const arguments *given, frame_list *list, failure *why) {
    json_t *flags = given->shape_flags[0];
    *list = (frame_list){.files = files, .path = given->operands[0], .count = 1};
    list->source = with_flags(file_shape(files, list->path, flags, why), flags, why);
    if (!list->source) {
        return false;
    }
    list->kind = library_kind(files, list->path, why);
    if (has_field(list->source, "map")) {
        list->count = 0;
        return true;
    }
    if (has_field(list->source, "atlas")) {
        list->atlas = hm_assets_atlas(library_assets(files), list->path, NULL);
    }
    list->is_whole = !has_field(flags, "frame") &&
                     (list->atlas || has_field(flags, "grid") || has_field(flags, "cell"));
    if (list->is_whole && list->atlas) {
        list->count = hm_atlas_frame_count(list->atlas);
    } else if (list->is_whole && !count_sheet_frames(list, why)) {
        return false;
    }
    return list->count <= MAX_FRAMES || fail(why, "%s: %d frames are more than the limit of %d",
                                             list->path, list->count, MAX_FRAMES);
}

void frame_list_free(frame_list *list) {
    json_decref(list->source);
}

const hm_frame *frame_list_namesake(const frame_list *list, int32_t index) {
    const hm_frame *frame = list->is_whole ? hm_atlas_frame(list->atlas, index) : NULL;
    return frame && hm_atlas_find_frame(list->atlas, frame->name, NULL) != frame ? frame : NULL;
}

static bool read_frame(frame_list *list, int32_t index, figure *mask, failure *why) {
    const hm_frame *namesake = frame_list_namesake(list, index);
    if (!namesake) {
        return figure_read(list->files, list->source, mask, why);
    }
    *mask = (figure){library_frame(list->files, namesake, list->source, why), hm_pose_at(0, 0)};
    return mask->shape != NULL;
}

json_t *frame_list_get(frame_list *list, int32_t index, figure *mask, failure *why) {
    mask->shape = NULL;
    if (list->is_whole) {
        json_t *frame = list->atlas ? json_string_nocheck(hm_atlas_frame(list->atlas, index)->name)
                                    : json_integer(index);
        if (!put(list->source, "frame", frame, why)) {
            return NULL;
        }
    }
    if (!read_frame(list, index, mask, why)) {
        return NULL;
    }
    json_t *frame = json_object_get(list->source, "frame");
    json_t *entry =
        json_pack("{so*sisisI}", "frame",
                  json_is_string(frame) ? text_json(json_string_value(frame)) : json_incref(frame),
                  "width", hm_mask_width(mask->shape), "height", hm_mask_height(mask->shape),
                  "pixels", (json_int_t)hm_mask_count(mask->shape));
    const hm_frame *art = library_art(list->files, mask->shape);
    if (!entry || (art->has_pivot && !put(entry, "pivot", vec_json(art->pivot), why))) {
        json_decref(entry);
        fail_memory(why);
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
