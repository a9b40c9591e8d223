#include "text.h"

#include "file.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

static bool starts_with(hm_bytes text, const char *mark) {
    return text.count >= strlen(mark) && memcmp(text.data, mark, strlen(mark)) == 0;
}

const char *hm_utf16_encoding(hm_bytes text) {
    return starts_with(text, "\xFF\xFE")   ? "UTF-16LE"
           : starts_with(text, "\xFE\xFF") ? "UTF-16BE"
                                           : NULL;
}

bool hm_convert_to_utf8(hm_bytes *text, const char *encoding, hm_arena *arena, hm_error *error) {
    size_t room = text->count / 2 * 3;
    char *utf8 = hm_arena_array(arena, room, 1, error);
    if (!utf8) {
        return false;
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return fail_at(error, errno == ENOMEM ? HM_ERROR_MEMORY : HM_ERROR_FORMAT, whole_file(NULL),
                       "this system cannot convert %s; save it as UTF-8", encoding);
    }
    char *in = (char *)text->data;
    size_t left = text->count - text->count % 2;
    char *out = utf8;
    iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);
    *text = (hm_bytes){(const uint8_t *)utf8, (size_t)(out - utf8)};
    return left == 0 || fail_at(error, HM_ERROR_FORMAT, whole_file(NULL), "its UTF-16 is damaged");
}

hm_bytes hm_skip_to_content(hm_bytes text, int32_t *line) {
    size_t at = starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    for (; at < text.count && text.data[at] && strchr(" \t\r\n", text.data[at]); at++) {
        *line += text.data[at] == '\n';
    }
    return at ? (hm_bytes){text.data + at, text.count - at} : text;
}

static bool parse_utf8(hm_document *document, hm_bytes text, bool was_converted) {
    int32_t line = 1;
    text = hm_skip_to_content(text, &line);
    document->file_bytes = text.count;
    if (starts_with(text, "<")) {
        return hm_parse_xml(document, text, line, was_converted);
    }
    if (starts_with(text, "{")) {
        hm_json_limits limits = {HM_MAX_FILE_NESTING, HM_MAX_FILE_ITEMS, HM_MAX_FILE_ITEMS};
        return hm_parse_json(document, text, line, limits);
    }
    if (!hm_document_add_text(document, NULL, (const char *)text.data, text.count)) {
        return false;
    }
    ((hm_node *)document->root)->place.line = line;
    return true;
}

bool hm_parse_file(hm_document *document, hm_bytes bytes) {
    if (!hm_check_file_size(document->path, bytes.count, HM_MAX_TEXT_BYTES, &document->error)) {
        return false;
    }
    const char *encoding = hm_utf16_encoding(bytes);
    hm_arena arena = {0};
    if (encoding && !hm_convert_to_utf8(&bytes, encoding, &arena, &document->error)) {
        hm_blame(&document->error, whole_file(document->path));
    }
    bool parsed = document->error.code == HM_OK && parse_utf8(document, bytes, encoding != NULL);
    hm_arena_free(&arena);
    hm_blame_memory(&document->error, whole_file(document->path));
    return parsed;
}
