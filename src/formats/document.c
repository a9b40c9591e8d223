/* Building a tree. A file's is also tidied: it has no nulls, no repeated keys and packed cells. */
#include "document.h"

#include "reader.h"

#include <string.h>

void hm_document_init(hm_document *document) {
    *document = (hm_document){.max_items = SIZE_MAX};
    document->open[0].tail = &document->root;
}

void hm_document_clear(hm_document *document) {
    hm_arena_free(&document->arena);
    hm_heap_free(document->content);
    hm_document_init(document);
}

hm_document *hm_document_new(hm_error *error) {
    hm_document *document = hm_alloc(sizeof *document, error);
    if (document) {
        hm_document_init(document);
        document->max_items = HM_MAX_FILE_ITEMS;
    }
    return document;
}

void hm_document_free(hm_document *document) {
    if (document) {
        hm_document_clear(document);
        hm_free(document);
    }
}

const hm_node *hm_document_root(const hm_document *document, hm_error *error) {
    if (!is_given(document, "document", error)) {
        return NULL;
    }
    if (document->error.code != HM_OK) {
        if (error) {
            *error = document->error;
        }
        return NULL;
    }
    if (!document->root || document->depth > 0) {
        hm_report_at(error, HM_ERROR_FORMAT, whole_file(document->path), "the document is %s",
                     document->root ? "cut off" : "empty");
        return NULL;
    }
    return document->root;
}

static bool check_limits(hm_place place, size_t depth, size_t max_depth, size_t items,
                         size_t max_items, hm_error *error) {
    if (depth > max_depth) {
        return fail_at(error, HM_ERROR_LIMIT, place,
                       "nesting is over the limit of %zu: values are nested too deeply", max_depth);
    }
    return items <= max_items ||
           fail_at(error, HM_ERROR_LIMIT, place, "the %s is over the limit of %zu items",
                   place.path ? "file" : "document", max_items);
}

bool hm_check_nesting_and_items(hm_place place, size_t depth, size_t items, hm_error *error) {
    return check_limits(place, depth, HM_MAX_FILE_NESTING, items, HM_MAX_FILE_ITEMS, error);
}

static bool is_sound(const hm_document *document) {
    return document && document->error.code == HM_OK;
}

static bool misused(hm_document *document, const char *cause) {
    return fail_at(&document->error, HM_ERROR_ARGUMENT, whole_file(document->path), "%s", cause);
}

static hm_node *innermost(const hm_document *document) {
    return document->open[document->depth].node;
}

static const char *copy_text(hm_document *document, const char *text, size_t length) {
    const char *copy =
        length ? hm_arena_text(&document->arena, text, length, &document->error) : NULL;
    return copy ? copy : "";
}

hm_node *hm_document_add(hm_document *document, int32_t type, const char *name) {
    if (!is_sound(document)) {
        return NULL;
    }
    hm_open_node *parent = &document->open[document->depth];
    hm_place place = parent->node ? parent->node->place : whole_file(document->path);
    if (!check_limits(place, 0, 0, ++document->items, document->max_items, &document->error)) {
        return NULL;
    }
    hm_node *node = hm_arena_array(&document->arena, 1, sizeof *node, &document->error);
    if (!node) {
        return NULL;
    }
    *node = (hm_node){.type = type, .text = "", .place = place};
    node->name = copy_text(document, name, name ? strlen(name) : 0);
    if (parent->tail) {
        *parent->tail = node;
        parent->tail = &node->next;
    }
    return is_sound(document) ? node : NULL;
}

bool hm_document_add_content(hm_document *document, const char *text, size_t length) {
    if (!is_sound(document) || length == 0) {
        return is_sound(document);
    }
    if (!is_given(text, "text", &document->error)) {
        return false;
    }
    size_t needed = document->content_length + length;
    if (needed > document->content_capacity) {
        size_t capacity = needed * 2 + 256;
        if (needed <= document->file_bytes && capacity > document->file_bytes) {
            capacity = document->file_bytes;
        }
        char *grown = hm_heap_resize(document->content, capacity);
        if (!grown) {
            return fail_at(&document->error, HM_ERROR_MEMORY, whole_file(document->path),
                           "out of memory");
        }
        document->content = grown;
        document->content_capacity = capacity;
    }
    memcpy(document->content + document->content_length, text, length);
    document->content_length = needed;
    return true;
}

/* A map has millions of cells, and a node for each would take gigabytes. So the numbers of a "data"
 * array, and XML's <tile gid> elements, become the CSV that a map may have anyway. */

/* A property or an animation may be called "data" too. */
static bool is_in_layer_or_chunk(const hm_document *document) {
    const hm_node *list = document->depth > 2 ? document->open[document->depth - 2].node : NULL;
    return list && (strcmp(list->name, "layers") == 0 || strcmp(list->name, "chunks") == 0);
}

bool hm_document_holds_cells(const hm_document *document) {
    const hm_node *array = innermost(document);
    return document->path && array &&
           (array->type == HM_NODE_CELLS ||
            (array->type == HM_NODE_ARRAY && !array->first && strcmp(array->name, "data") == 0 &&
             is_in_layer_or_chunk(document)));
}

static bool add_number_cell(hm_document *document, double value) {
    char digits[sizeof "4294967295,"];
    char *start = digits + sizeof digits;
    *--start = ',';
    if (hm_is_uint32(value)) {
        uint32_t rest = (uint32_t)value;
        do {
            *--start = (char)('0' + rest % 10);
        } while (rest /= 10);
    } else {
        *--start = '?'; /* whoever reads the cells reports it */
    }
    innermost(document)->type = HM_NODE_CELLS;
    return hm_document_add_content(document, start, (size_t)(digits + sizeof digits - start));
}

static bool is_cell_element(const hm_document *document, int32_t type, const char *name) {
    const hm_node *parent = innermost(document);
    return type == HM_NODE_ELEMENT && parent && name && strcmp(name, "tile") == 0 &&
           (strcmp(parent->name, "data") == 0 || strcmp(parent->name, "chunk") == 0);
}

static bool is_in_cell_element(const hm_document *document) {
    return document->depth > 0 && !innermost(document);
}

/* The cell was written as "0," when its element opened. */
static bool set_cell_attribute(hm_document *document, const char *name, const char *text,
                               size_t length) {
    if (!name || strcmp(name, "gid") != 0 || document->content_length < 2) {
        return true;
    }
    document->content_length -= 2;
    return hm_document_add_content(document, text, length) &&
           hm_document_add_content(document, ",", 1);
}

static bool add_value(hm_document *document, int32_t type, const char *name, double value) {
    hm_node *node = hm_document_add(document, type, name);
    if (node) {
        node->number = value;
    }
    return node != NULL;
}

bool hm_document_add_null(hm_document *document, const char *name) {
    return is_sound(document) && (document->path || add_value(document, HM_NODE_NULL, name, 0));
}

bool hm_document_add_bool(hm_document *document, const char *name, bool value) {
    return add_value(document, HM_NODE_BOOL, name, value);
}

bool hm_document_add_number(hm_document *document, const char *name, double value) {
    return is_sound(document) && hm_document_holds_cells(document)
               ? add_number_cell(document, value)
               : add_value(document, HM_NODE_NUMBER, name, value);
}

bool hm_document_add_integer(hm_document *document, const char *name, int64_t value) {
    return add_value(document, HM_NODE_INTEGER, name, (double)value);
}

bool hm_document_add_text(hm_document *document, const char *name, const char *text,
                          size_t length) {
    if (!is_sound(document) || (length > 0 && !is_given(text, "text", &document->error))) {
        return false;
    }
    if (is_in_cell_element(document)) {
        return set_cell_attribute(document, name, text, length);
    }
    hm_node *node = hm_document_add(document, HM_NODE_TEXT, name);
    if (node) {
        node->text = copy_text(document, text, length);
        node->place.line += document->depth == 0;
    }
    return is_sound(document);
}

bool hm_document_add_string(hm_document *document, const char *name, const char *text) {
    return hm_document_add_text(document, name, text, strlen(text));
}

bool hm_document_open(hm_document *document, int32_t type, const char *name, int32_t line) {
    if (!is_sound(document)) {
        return false;
    }
    if (type < HM_NODE_ARRAY || type > HM_NODE_ELEMENT) {
        return misused(document, "only an array, an object or an element can be opened");
    }
    size_t max_depth = document->path ? HM_MAX_FILE_NESTING : MAX_QUERY_NESTING;
    if (!check_limits((hm_place){document->path, line}, document->depth + 1, max_depth, 0, 0,
                      &document->error)) {
        return false;
    }
    if (is_cell_element(document, type, name)) {
        document->open[++document->depth] = (hm_open_node){0};
        return hm_document_add_content(document, "0,", 2);
    }
    hm_node *node = hm_document_add(document, type, name);
    if (!node) {
        return false;
    }
    node->place.line = line > 0 ? line : node->place.line;
    document->open[++document->depth] = (hm_open_node){node, &node->first};
    document->content_length = 0;
    return true;
}

static size_t count_children(const hm_node *node) {
    size_t count = 0;
    for (const hm_node *child = node->first; child; child = child->next) {
        count++;
    }
    return count;
}

/* The last value of a repeated key counts, as in the engines' parsers. */
static void drop_repeated_keys(hm_document *document, hm_node *object) {
    const size_t longest_scan = 64; /* a longer object's keys go into a hash table */
    bool is_long = count_children(object) > longest_scan;
    hm_names seen = {0};
    hm_arena arena = {0};
    for (const hm_node **link = &object->first; *link && is_sound(document);) {
        hm_node *member = (hm_node *)*link;
        if (is_long && !hm_names_put(&seen, &arena, member->name, member, &document->error)) {
            break;
        }
        hm_node *first = is_long ? hm_names_get(&seen, member->name)
                                 : (hm_node *)hm_node_get(object, member->name);
        if (first == member) {
            link = &member->next;
            continue;
        }
        hm_warn_at(document->reader, &document->error, object->place,
                   "the key \"%s\" is repeated, and the last one is used", member->name);
        *link = member->next;
        member->next = first->next;
        *first = *member;
    }
    hm_arena_free(&arena);
}

bool hm_document_close(hm_document *document) {
    if (!is_sound(document)) {
        return false;
    }
    if (document->depth == 0) {
        return misused(document, "no node is open");
    }
    hm_node *node = document->open[document->depth--].node;
    if (node) {
        node->text = copy_text(document, document->content, document->content_length);
        document->content_length = 0;
    }
    /* Frames may share a name. */
    if (node && node->type == HM_NODE_OBJECT && document->path &&
        strcmp(node->name, "frames") != 0) {
        drop_repeated_keys(document, node);
    }
    if (document->depth == 0) {
        hm_heap_free(document->content);
        document->content = NULL;
        document->content_length = document->content_capacity = 0;
    }
    return is_sound(document);
}

bool hm_document_add_numbers(hm_document *document, const char *name, const double *numbers,
                             size_t count) {
    hm_document_open(document, HM_NODE_ARRAY, name, 0);
    for (size_t i = 0; i < count; i++) {
        hm_document_add_number(document, NULL, numbers[i]);
    }
    return hm_document_close(document);
}

bool hm_document_add_vec(hm_document *document, const char *name, hm_vec vec) {
    return hm_document_add_numbers(document, name, (double[]){vec.x, vec.y}, 2);
}

bool hm_document_add_box(hm_document *document, const char *name, hm_box box) {
    return hm_document_add_numbers(document, name, (double[]){box.x, box.y, box.width, box.height},
                                   4);
}

bool hm_document_add_copy(hm_document *document, const char *name, const hm_node *node) {
    if (node->type >= HM_NODE_ARRAY) {
        hm_document_open(document, node->type, name, 0);
        for (const hm_node *child = node->first; child; child = child->next) {
            hm_document_add_copy(document, child->name, child);
        }
        return hm_document_close(document);
    }
    hm_node *copy = hm_document_add(document, node->type, name);
    if (copy) {
        copy->number = node->number;
        copy->text = copy_text(document, node->text, strlen(node->text));
    }
    return is_sound(document);
}
