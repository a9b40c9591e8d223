/* XML to a tree, through expat. */
#include "document.h"

#include <expat.h>
#include <string.h>

typedef struct {
    hm_node *node; /* NULL for a cell, which gets no node */
    hm_node **tail;
} open_element;

typedef struct {
    hm_loader *loader;
    XML_Parser parser;
    hm_place start;
    hm_node *root;
    open_element open[HM_MAX_FILE_NESTING + 1]; /* the first stands for the file */
    size_t depth, items;
    char *text; /* what the innermost element has held since its last child */
    size_t text_length, text_capacity;
    size_t file_bytes;
} xml_reader;

static hm_place current_place(const xml_reader *reader) {
    int32_t line = (int32_t)XML_GetCurrentLineNumber(reader->parser);
    return (hm_place){reader->start.path, reader->start.line - 1 + line};
}

static void stop_on_error(const xml_reader *reader) {
    if (!load_ok(reader->loader)) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void append_text(xml_reader *reader, const char *text, size_t length) {
    if (reader->text_length + length >= reader->text_capacity) {
        size_t needed = reader->text_length + length;
        size_t capacity = needed * 2 + 256;
        if (needed < reader->file_bytes && capacity > reader->file_bytes) {
            capacity = reader->file_bytes;
        }
        char *grown = hm_heap_resize(reader->text, capacity);
        if (!grown) {
            hm_report_at(load_error(reader->loader), HM_ERROR_MEMORY, reader->start,
                         "out of memory");
            return;
        }
        reader->text = grown;
        reader->text_capacity = capacity;
    }
    memcpy(reader->text + reader->text_length, text, length);
    reader->text_length += length;
}

/* A map may spell each cell as <tile gid>. A million nodes would be too many, so they become CSV.
 */
static bool is_cell(const xml_reader *reader, const char *name) {
    const hm_node *parent = reader->open[reader->depth].node;
    return parent && strcmp(name, "tile") == 0 &&
           (strcmp(parent->name, "data") == 0 || strcmp(parent->name, "chunk") == 0);
}

static void append_cell(xml_reader *reader, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        gid = strcmp(attributes[0], "gid") == 0 ? attributes[1] : gid;
    }
    append_text(reader, gid, strlen(gid));
    append_text(reader, ",", 1);
}

static hm_node *add_child(xml_reader *reader, hm_node_type type, hm_place place, const char *name,
                          const char *text) {
    if (!hm_check_document_size(reader->loader, place, 0, ++reader->items)) {
        return NULL;
    }
    open_element *parent = &reader->open[reader->depth];
    hm_node *child = hm_node_new(reader->loader, type, place, name, text);
    if (child && parent->tail) {
        *parent->tail = child;
        parent->tail = &child->next;
    }
    return child;
}

static void open_node(xml_reader *reader, hm_place place, const char *name,
                      const char **attributes) {
    hm_node *node = add_child(reader, NODE_ELEMENT, place, name, "");
    reader->open[++reader->depth] = (open_element){node, node ? &node->first : NULL};
    reader->text_length = 0;
    for (; node && *attributes; attributes += 2) {
        add_child(reader, NODE_TEXT, place, attributes[0], attributes[1]);
    }
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    xml_reader *reader = user;
    hm_place place = current_place(reader);
    if (hm_check_document_size(reader->loader, place, reader->depth + 1, 0)) {
        if (is_cell(reader, name)) {
            append_cell(reader, attributes);
            reader->open[++reader->depth] = (open_element){0};
        } else {
            open_node(reader, place, name, attributes);
        }
    }
    stop_on_error(reader);
}

static void XMLCALL on_end(void *user, const char *name) {
    (void)name;
    xml_reader *reader = user;
    if (!load_ok(reader->loader)) {
        return;
    }
    hm_node *node = reader->open[reader->depth--].node;
    if (node && reader->text_length) {
        node->text = hm_arena_text(&reader->loader->scratch, reader->text, reader->text_length,
                                   &reader->loader->error);
        reader->text_length = 0;
    }
    stop_on_error(reader);
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    append_text(user, text, (size_t)length);
    stop_on_error(user);
}

/* Entities and default attributes can make a small file huge, and no exporter declares any. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id,
                               const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    xml_reader *reader = user;
    if (has_declarations) {
        (void)damaged(reader->loader, current_place(reader),
                      "a DOCTYPE with its own declarations is not supported");
    }
    stop_on_error(reader);
}

static void report_xml_error(const xml_reader *reader, hm_bytes text) {
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    size_t at = (size_t)XML_GetCurrentByteIndex(reader->parser);
    const char *cause = XML_ErrorString(code);
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN) {
        cause = "the file is cut off";
    } else if (code == XML_ERROR_INVALID_TOKEN && at < text.count && text.data[at] >= 0x80) {
        cause = NOT_UTF8;
    }
    hm_report_at(load_error(reader->loader),
                 code == XML_ERROR_NO_MEMORY ? HM_ERROR_MEMORY : HM_ERROR_FORMAT,
                 current_place(reader), "cannot be read as XML: %s", cause);
}

/* In pieces, since expat copies all that it is given. */
static bool feed(XML_Parser parser, hm_bytes text) {
    const size_t piece_bytes = 16 << 20;
    bool ok = true;
    for (size_t at = 0; ok && at < text.count; at += piece_bytes) {
        bool is_last = text.count - at <= piece_bytes;
        ok = XML_Parse(parser, (const char *)text.data + at,
                       (int)(is_last ? text.count - at : piece_bytes), is_last) == XML_STATUS_OK;
    }
    return ok;
}

/* expat gathers all of an element's attributes before it reports one. */
static size_t count_attributes(hm_bytes text) {
    size_t count = 0;
    for (size_t at = 1; at < text.count; at++) {
        count += text.data[at - 1] == '=' && (text.data[at] == '"' || text.data[at] == '\'') &&
                 !(at >= 4 && memcmp(text.data + at - 4, "gid", 3) == 0);
    }
    return count;
}

hm_node *hm_parse_xml(hm_loader *loader, hm_place place, hm_bytes text, bool is_utf8) {
    const XML_Memory_Handling_Suite memory = {hm_heap_alloc, hm_heap_resize, hm_heap_free};
    if (!hm_check_document_size(loader, whole_file(place.path), 0, count_attributes(text))) {
        return NULL;
    }
    xml_reader reader = {.loader = loader, .start = place, .file_bytes = text.count};
    reader.open[0].tail = &reader.root;
    reader.parser = XML_ParserCreate_MM(is_utf8 ? "UTF-8" : NULL, &memory, NULL);
    if (!reader.parser) {
        hm_report_at(load_error(loader), HM_ERROR_MEMORY, place, "out of memory");
        return NULL;
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    bool parsed = feed(reader.parser, text);
    /* Adobe Animate declares UTF-16, and editors save that as UTF-8 without changing the claim. */
    enum XML_Error code = XML_GetErrorCode(reader.parser);
    bool misdeclared =
        !is_utf8 && (code == XML_ERROR_INCORRECT_ENCODING || code == XML_ERROR_UNKNOWN_ENCODING);
    if (!parsed && !misdeclared) {
        report_xml_error(&reader, text);
    }
    XML_ParserFree(reader.parser);
    hm_heap_free(reader.text);
    return misdeclared ? hm_parse_xml(loader, place, text, true) : reader.root;
}
