/* XML to a document, through expat. */
#include "text.h"

#include <expat.h>
#include <string.h>

typedef struct {
    hm_document *document;
    XML_Parser parser;
    int32_t first_line;
} xml_reader;

static hm_place current_place(const xml_reader *reader) {
    int32_t line = (int32_t)XML_GetCurrentLineNumber(reader->parser);
    return (hm_place){reader->document->path, reader->first_line - 1 + line};
}

static void stop_unless(const xml_reader *reader, bool ok) {
    if (!ok) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    const xml_reader *reader = user;
    bool ok = hm_document_open(reader->document, HM_NODE_ELEMENT, name, current_place(reader).line);
    for (; ok && *attributes; attributes += 2) {
        ok = hm_document_add_string(reader->document, attributes[0], attributes[1]);
    }
    stop_unless(reader, ok);
}

static void XMLCALL on_end(void *user, const char *name) {
    (void)name;
    const xml_reader *reader = user;
    stop_unless(reader, hm_document_close(reader->document));
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    const xml_reader *reader = user;
    stop_unless(reader, hm_document_add_content(reader->document, text, (size_t)length));
}

/* Entities and default attributes can make a small file huge, and no exporter declares any. */
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id,
                               const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    const xml_reader *reader = user;
    stop_unless(reader,
                !has_declarations ||
                    fail_at(&reader->document->error, HM_ERROR_FORMAT, current_place(reader),
                            "a DOCTYPE with its own declarations is not supported"));
}

static const char *cause_of(enum XML_Error code, uint8_t byte) {
    switch (code) {
    case XML_ERROR_NO_MEMORY:
        return "out of memory";
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_PARTIAL_CHAR:
    case XML_ERROR_UNCLOSED_CDATA_SECTION:
        return CUT_OFF;
    case XML_ERROR_TAG_MISMATCH:
        return "a closing tag does not match the tag that is open";
    case XML_ERROR_DUPLICATE_ATTRIBUTE:
        return "an attribute is repeated";
    case XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
        return "more follows its last closing tag";
    case XML_ERROR_UNDEFINED_ENTITY:
    case XML_ERROR_BAD_CHAR_REF:
        return "an & starts no known character; write it as &amp;";
    case XML_ERROR_INVALID_TOKEN:
        return byte >= 0x80 ? NOT_UTF8
                            : "a quote is missing, or a character such as < or & is stray";
    default:
        return "its markup is damaged";
    }
}

static void report_xml_error(const xml_reader *reader, hm_bytes text) {
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    size_t at = (size_t)XML_GetCurrentByteIndex(reader->parser);
    hm_report_at(&reader->document->error,
                 code == XML_ERROR_NO_MEMORY ? HM_ERROR_MEMORY : HM_ERROR_FORMAT,
                 current_place(reader), "cannot be read as XML: %s",
                 cause_of(code, at < text.count ? text.data[at] : 0));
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

bool hm_parse_xml(hm_document *document, hm_bytes text, int32_t line, bool is_utf8) {
    const XML_Memory_Handling_Suite memory = {hm_heap_alloc, hm_heap_resize, hm_heap_free};
    hm_place place = whole_file(document->path);
    if (!hm_check_nesting_and_items(place, 0, count_attributes(text), &document->error)) {
        return false;
    }
    xml_reader reader = {document, XML_ParserCreate_MM(is_utf8 ? "UTF-8" : NULL, &memory, NULL),
                         line};
    if (!reader.parser) {
        return fail_at(&document->error, HM_ERROR_MEMORY, place, "out of memory");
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
    if (!parsed && !misdeclared && document->error.code == HM_OK) {
        report_xml_error(&reader, text);
    }
    XML_ParserFree(reader.parser);
    return misdeclared ? hm_parse_xml(document, text, line, true) : document->error.code == HM_OK;
}
