/* JSON to a tree, through jansson. */
#include "json_survey.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    hm_loader *loader;
    hm_json_survey survey;
    int32_t objects_seen;
} json_reader;

/* The cells that the survey took out of this value, if it did. */
static const hm_cell_list *cells_of(const json_reader *reader, const char *name,
                                    const json_t *value) {
    const hm_list *lists = &reader->survey.cell_lists;
    const json_t *index = json_array_size(value) == 1 ? json_array_get(value, 0) : NULL;
    double at = json_is_number(index) ? json_number_value(index) : -1;
    return at >= 0 && at < lists->count && strcmp(name, "data") == 0
               ? (const hm_cell_list *)lists->items + (size_t)at
               : NULL;
}

static void convert_cells(hm_loader *loader, const hm_cell_list *cells, hm_node *node) {
    const char *text = hm_arena_text(&loader->scratch, (const char *)cells->text.data,
                                     cells->text.count, &loader->error);
    node->type = NODE_CELLS;
    node->text = text ? text : "";
    node->place.line = cells->line;
}

static const char *key_as_written(const char *key) {
    const char *space = *key == FRAME_KEY_MARK ? strchr(key, ' ') : NULL;
    return space ? space + 1 : key;
}

static hm_node **convert(json_reader *reader, hm_node **tail, hm_place place, const char *name,
                         json_t *value);

static void convert_object(json_reader *reader, json_t *object, hm_node *node) {
    const hm_list *lines = &reader->survey.object_lines;
    node->type = NODE_OBJECT;
    node->place.line =
        reader->objects_seen < lines->count ? ((int32_t *)lines->items)[reader->objects_seen++] : 0;
    hm_node **tail = &node->first;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        tail = convert(reader, tail, node->place, key_as_written(json_object_iter_key(at)),
                       json_object_iter_value(at));
    }
}

static void convert_array(json_reader *reader, const json_t *array, hm_node *node) {
    node->type = NODE_ARRAY;
    hm_node **tail = &node->first;
    for (size_t i = 0; i < json_array_size(array); i++) {
        tail = convert(reader, tail, node->place, "", json_array_get(array, i));
    }
}

/* Puts a value at `tail`, and gives the new tail. A null is as if it were not there. */
static hm_node **convert(json_reader *reader, hm_node **tail, hm_place place, const char *name,
                         json_t *value) {
    hm_loader *loader = reader->loader;
    if (json_is_null(value) || !load_ok(loader)) {
        return tail;
    }
    const char *text = json_string_value(value);
    hm_node *node =
        hm_node_new(loader, text ? NODE_TEXT : NODE_NUMBER, place, name, text ? text : "");
    if (!node) {
        return tail;
    }
    const hm_cell_list *cells = cells_of(reader, name, value);
    if (json_is_object(value)) {
        convert_object(reader, value, node);
    } else if (cells) {
        convert_cells(loader, cells, node);
    } else if (json_is_array(value)) {
        convert_array(reader, value, node);
    } else {
        node->number = json_is_true(value) ? 1 : json_number_value(value);
    }
    *tail = node;
    return &node->next;
}

static void report_json_error(hm_loader *loader, hm_place place, const json_error_t *problem) {
    /* jansson leaves no text when it runs out of memory. */
    if (!problem->text[0] || json_error_code(problem) == json_error_out_of_memory) {
        hm_report_at(load_error(loader), HM_ERROR_MEMORY, whole_file(place.path), "out of memory");
        return;
    }
    place.line += problem->line - 1;
    bool cut_off = json_error_code(problem) == json_error_premature_end_of_input;
    bool not_utf8 = json_error_code(problem) == json_error_invalid_utf8;
    (void)damaged(loader, place, "cannot be read as JSON: %s",
                  cut_off    ? "the file is cut off"
                  : not_utf8 ? NOT_UTF8
                             : problem->text);
}

hm_node *hm_parse_json(hm_loader *loader, hm_place place, hm_bytes text) {
    json_reader reader = {.loader = loader};
    if (!hm_survey_json(loader, place, text, &reader.survey)) {
        return NULL;
    }
    text = reader.survey.text;
    json_error_t problem;
    json_t *value = json_loadb((const char *)text.data, text.count,
                               JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &problem);
    if (!value) {
        report_json_error(loader, place, &problem);
        return NULL;
    }
    hm_node *root = NULL;
    convert(&reader, &root, place, "", value);
    json_decref(value);
    return root;
}
