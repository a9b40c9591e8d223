#include "input.h"

#include "assets/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

FILE *input_open(const char *path, hm_failure *why) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        hm_reject(why, "%s: %s", path, strerror(errno));
    }
    return file;
}

bool input_close(FILE *file, const char *path, hm_failure *why) {
    bool ok = !ferror(file) || hm_reject(why, "%s: %s", path, strerror(errno));
    if (file != stdin) {
        fclose(file);
    }
    return ok;
}

static bool text_grow(text *into) {
    into->too_long = into->capacity >= (size_t)MAX_JSON_MEBIBYTES << 20;
    if (into->too_long) {
        return false;
    }
    size_t capacity = into->capacity ? into->capacity * 2 : 4096;
    char *bytes = realloc(into->bytes, capacity);
    into->out_of_memory = !bytes;
    if (bytes) {
        into->bytes = bytes;
        into->capacity = capacity;
    }
    return bytes != NULL;
}

static bool text_add(text *into, int byte) {
    if (into->length == into->capacity && (into->out_of_memory || !text_grow(into))) {
        return false;
    }
    into->bytes[into->length++] = (char)byte;
    return true;
}

static size_t unit_bytes(const text *source) {
    return source->encoding ? 2 : 1;
}

/* Adds one code unit and gives its value, or EOF. The first two bytes may turn out to be one. */
static int read_unit(text *into, FILE *from) {
    uint8_t bytes[2] = {0};
    for (size_t i = 0; i < unit_bytes(into); i++) {
        int byte = getc(from);
        if (byte == EOF) {
            return EOF;
        }
        bytes[i] = (uint8_t)byte;
        text_add(into, byte);
    }
    bool is_big_endian = into->encoding && strcmp(into->encoding, "UTF-16BE") == 0;
    if (!into->started && into->length == 2) {
        into->started = true;
        into->encoding = hm_utf16_encoding((hm_bytes){(const uint8_t *)into->bytes, 2});
    }
    return is_big_endian ? bytes[0] << 8 | bytes[1] : bytes[1] << 8 | bytes[0];
}

void text_read_all(text *into, FILE *from) {
    while (read_unit(into, from) != EOF && !into->too_long && !into->out_of_memory) {
    }
}

/* Never reads ahead, not even for the LF after a CR: a script may be waiting for its answer. */
bool text_read_line(text *into, FILE *from) {
    into->length = 0;
    into->too_long = into->out_of_memory = false;
    int unit = read_unit(into, from);
    if (unit == '\n' && into->ended_with_cr) {
        into->length = 0;
        unit = read_unit(into, from);
    }
    bool any = unit != EOF;
    while (unit != EOF && unit != '\n' && unit != '\r') {
        unit = read_unit(into, from);
    }
    if (unit != EOF && into->length >= unit_bytes(into)) {
        into->length -= unit_bytes(into);
    }
    into->started = true;
    into->ended_with_cr = unit == '\r';
    return any;
}

static const hm_node *parse_utf8(hm_bytes bytes, hm_document *into, hm_failure *why) {
    const hm_json_limits limits = {MAX_QUERY_NESTING, MAX_JSON_VALUES, MAX_JSON_OBJECTS};
    int32_t line = 1;
    bytes = hm_skip_to_content(bytes, &line);
    if (bytes.count == 0) {
        return NULL;
    }
    if (hm_utf16_encoding(bytes) || memchr(bytes.data, 0, bytes.count)) {
        hm_reject(why,
                  "this is binary, or UTF-16 that does not start with its mark; save it as UTF-8");
        return NULL;
    }
    hm_parse_json(into, bytes, line, limits);
    return hm_document_root(into, &why->library);
}

const hm_node *text_parse(const text *source, hm_document *into, hm_failure *why) {
    if (source->too_long) {
        hm_reject(why, "longer than the limit of %d MiB", MAX_JSON_MEBIBYTES);
        return NULL;
    }
    if (source->out_of_memory) {
        hm_reject_memory(why);
        return NULL;
    }
    hm_bytes bytes = {(const uint8_t *)source->bytes, source->length};
    hm_arena arena = {0};
    bool is_utf8 =
        !source->encoding || hm_convert_to_utf8(&bytes, source->encoding, &arena, &why->library);
    const hm_node *root = is_utf8 ? parse_utf8(bytes, into, why) : NULL;
    hm_arena_free(&arena);
    return root;
}
