#include "input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

FILE *input_open(const char *path, failure *why) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        fail(why, "%s: %s", path, strerror(errno));
    }
    return file;
}

bool input_close(FILE *file, const char *path, failure *why) {
    bool ok = !ferror(file) || fail(why, "%s: %s", path, strerror(errno));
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

void text_read_all(text *into, reader *from) {
    int byte = reader_next(from);
    while (byte != EOF && text_add(into, byte)) {
        byte = reader_next(from);
    }
}

/* Never reads ahead, not even for the LF after a CR: a script may be waiting for its answer. */
bool text_read_line(text *into, reader *from) {
    int byte = reader_next(from);
    if (byte == '\n' && into->ended_with_cr) {
        byte = reader_next(from);
    }
    *into = (text){.bytes = into->bytes, .capacity = into->capacity};
    bool any = byte != EOF;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = reader_next(from)) {
        text_add(into, byte);
    }
    into->ended_with_cr = byte == '\r';
    return any;
}

static bool starts_with(const text *source, const char *mark) {
    size_t length = strlen(mark);
    return source->length >= length && memcmp(source->bytes, mark, length) == 0;
}

static size_t byte_order_mark_length(const text *source) {
    return starts_with(source, "\xEF\xBB\xBF") ? 3 : 0;
}

bool text_is_blank(const text *source) {
    for (size_t i = byte_order_mark_length(source); i < source->length; i++) {
        char byte = source->bytes[i];
        if (byte != ' ' && byte != '\t' && byte != '\r' && byte != '\n') {
            return false;
        }
    }
    return !source->too_long && !source->out_of_memory;
}

/* The index of the quote that closes the string opened at `start`. */
static size_t string_end(const text *source, size_t start) {
    size_t i = start + 1;
    while (i < source->length && source->bytes[i] != '"') {
        i += source->bytes[i] == '\\' ? 2 : 1;
    }
    return i;
}

/* Counts punctuation, so that a text past a limit is refused before anything is built from it. */
static bool check_structure(const text *source, failure *why) {
    long depth = 0;
    long values = 0;
    long objects = 0;
    for (size_t i = 0; i < source->length; i++) {
        char byte = source->bytes[i];
        if (byte == '"') {
            i = string_end(source, i);
        }
        bool opens = byte == '[' || byte == '{';
        depth += opens - (byte == ']' || byte == '}');
        values += opens || byte == ',';
        objects += byte == '{';
        if (depth > MAX_JSON_NESTING) {
            return fail(why, "nesting is deeper than the limit of %d levels", MAX_JSON_NESTING);
        }
    }
    if (objects > MAX_JSON_OBJECTS) {
        return fail(why, "more than the limit of %d JSON objects", MAX_JSON_OBJECTS);
    }
    return values <= MAX_JSON_VALUES ||
           fail(why, "more than the limit of %d JSON values", MAX_JSON_VALUES);
}

int text_line_of_item(const text *source, const char *key, size_t index) {
    int line = 1;
    int depth = 0;
    bool in_list = false;
    size_t marks = 0; /* the list's bracket and commas so far */
    for (size_t i = 0; i < source->length; i++) {
        char byte = source->bytes[i];
        line += byte == '\n';
        if (marks > index && !strchr(" \t\r\n", byte)) {
            break;
        }
        if (byte == '"') {
            const char *string = source->bytes + i + 1;
            size_t length = string_end(source, i) - i - 1;
            bool is_key = length == strlen(key) && memcmp(string, key, length) == 0;
            in_list = depth == 1 ? is_key : in_list;
            i += length + 1;
        }
        depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
        marks += in_list && depth == 2 && (byte == '[' || byte == ',');
    }
    return line;
}

static bool check_text(const text *source, failure *why) {
    if (source->too_long) {
        return fail(why, "longer than the limit of %d MiB", MAX_JSON_MEBIBYTES);
    }
    if (source->out_of_memory) {
        return fail_memory(why);
    }
    if (text_is_blank(source)) {
        return fail(why, "it is empty");
    }
    if (starts_with(source, "\xFF\xFE") || starts_with(source, "\xFE\xFF") ||
        memchr(source->bytes, 0, source->length)) {
        return fail(
            why, "this is binary, or UTF-16 that does not start with its mark; save it as UTF-8");
    }
    return check_structure(source, why);
}

/* What the usual slips look like in jansson's words. */
static const char *hint_for(const json_error_t *error) {
    static const struct {
        const char *symptom, *hint;
    } hints[] = {
        {"overflow", " (the number is out of range)"},
        {"decode byte", " (save the text as UTF-8)"},
        {"near 'NaN'", " (numbers must be finite)"},
        {"near 'Infinity'", " (numbers must be finite)"},
        {"near '-'", " (numbers must be finite)"},
        {"invalid escape", " (write a path's backslash as \\\\ or /)"},
        {"expected near '}'", " (is there a comma before it?)"},
        {"token near ']'", " (is there a comma before it?)"},
        {"near '/'", " (JSON has no comments; use \"note\")"},
        {"near '#'", " (JSON has no comments; use \"note\")"},
        {"near end of file", " (it is cut off; a query must be all on one line)"},
    };
    for (size_t i = 0; i < sizeof hints / sizeof *hints; i++) {
        if (strstr(error->text, hints[i].symptom)) {
            return hints[i].hint;
        }
    }
    return "";
}

json_t *text_parse(const text *source, failure *why) {
    if (!check_text(source, why)) {
        return NULL;
    }
    size_t start = byte_order_mark_length(source);
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY;
    json_error_t error;
    json_t *value = json_loadb(source->bytes + start, source->length - start, flags, &error);
    /* Integers stay exact where they can, for the sake of an echoed id. */
    if (!value && json_error_code(&error) == json_error_numeric_overflow) {
        flags |= JSON_DECODE_INT_AS_REAL;
        value = json_loadb(source->bytes + start, source->length - start, flags, &error);
    }
    if (value) {
        return value;
    }
    if (!error.text[0]) {
        fail_memory(why);
    } else if (memchr(source->bytes, '\n', source->length)) {
        bool cut_off = json_error_code(&error) == json_error_premature_end_of_input;
        fail(why, "line %d: bad JSON at column %d: %s%s", error.line, error.column, error.text,
             cut_off ? " (it is cut off)" : hint_for(&error));
    } else {
        fail(why, "bad JSON at column %d: %s%s", error.column, error.text, hint_for(&error));
    }
    return NULL;
}
