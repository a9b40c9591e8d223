/* JSON to a tree, through jansson. */
#include "document.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    hm_loader *loader;
    hm_list object_lines; /* where each "{" is, in file order; jansson keeps no lines */
    int32_t objects_seen;
    size_t items;
} json_reader;

/* The offset of the quote that ends the string which starts at `at`. */
static size_t string_end(hm_bytes text, size_t at) {
    for (at++; at < text.count && text.data[at] != '"'; at++) {
        at += text.data[at] == '\\';
    }
    return at;
}

static bool note_object(json_reader *reader, int32_t line) {
    hm_loader *loader = reader->loader;
    int32_t *noted =
        hm_list_add(&reader->object_lines, &loader->scratch, sizeof line, load_error(loader));
    if (noted) {
        *noted = line;
    }
    return noted != NULL;
}

/* Checks the limits before jansson allocates anything, and notes the lines of the objects. */
static bool survey(json_reader *reader, hm_place place, hm_bytes text) {
    size_t depth = 0;
    size_t items = 0;
    size_t commas = 0;
    for (size_t at = 0; at < text.count; at++) {
        uint8_t byte = text.data[at];
        place.line += byte == '\n';
        commas += byte == ',';
        depth -= (byte == '}' || byte == ']') && depth > 0;
        if (byte == '"' || byte == '{' || byte == '[') {
            at = byte == '"' ? string_end(text, at) : at;
            depth += byte != '"';
            if (!hm_check_document_size(reader->loader, place, depth, ++items) ||
                (byte == '{' && !note_object(reader, place.line))) {
                return false;
            }
        }
    }
    size_t max_cells = reader->loader->assets->options.max_cells;
    return commas <= max_cells + HM_MAX_FILE_ITEMS ||
           over_limit(reader->loader, whole_file(place.path),
                      "the file is over the limit of %zu cells", max_cells);
}

static bool holds_cells(const char *name, const json_t *array) {
    bool all = strcmp(name, "data") == 0 && json_is_array(array);
    for (size_t i = 0; all && i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        all = json_is_number(item) && hm_is_uint32(json_number_value(item));
    }
    return all;
}

static void pack_cells(hm_loader *loader, const json_t *array, hm_node *node) {
    size_t count = json_array_size(array);
    uint32_t *cells = hm_arena_array(&loader->scratch, count, sizeof *cells, load_error(loader));
    for (size_t i = 0; cells && i < count; i++) {
        cells[i] = (uint32_t)json_number_value(json_array_get(array, i));
    }
    node->type = NODE_CELLS;
    node->as.cells = cells;
    node->cell_count = (uint32_t)count;
}

static hm_node **convert(json_reader *reader, hm_node **tail, hm_place place, const char *name,
                         json_t *value);

static void convert_object(json_reader *reader, json_t *object, hm_node *node) {
    const int32_t *lines = reader->object_lines.items;
    node->type = NODE_OBJECT;
    node->place.line =
        reader->objects_seen < reader->object_lines.count ? lines[reader->objects_seen++] : 0;
    hm_node **tail = &node->first;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        tail = convert(reader, tail, node->place, json_object_iter_key(at),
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
    if (json_is_null(value) || !load_ok(loader) ||
        !hm_check_document_size(loader, place, 0, ++reader->items)) {
        return tail;
    }
    const char *text = json_string_value(value);
    hm_node *node =
        hm_node_new(loader, text ? NODE_TEXT : NODE_NUMBER, place, name, text ? text : "");
    if (!node) {
        return tail;
    }
    if (json_is_object(value)) {
        convert_object(reader, value, node);
    } else if (holds_cells(name, value)) {
        pack_cells(loader, value, node);
    } else if (json_is_array(value)) {
        convert_array(reader, value, node);
    } else {
        node->as.number = json_is_true(value) ? 1 : json_number_value(value);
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
    (void)damaged(loader, place, "cannot be read as JSON: %s",
                  cut_off ? "the file is cut off" : problem->text);
}

hm_node *hm_parse_json(hm_loader *loader, hm_place place, hm_bytes text) {
    json_reader reader = {.loader = loader};
    if (!survey(&reader, place, text)) {
        return NULL;
    }
    /* A repeated key would silently drop a frame, and shift every tag after it. */
    json_error_t problem;
    json_t *value =
        json_loadb((const char *)text.data, text.count, JSON_REJECT_DUPLICATES, &problem);
    if (!value) {
        report_json_error(loader, place, &problem);
        return NULL;
    }
    hm_node *root = NULL;
    convert(&reader, &root, place, "", value);
    json_decref(value);
    return root;
}
