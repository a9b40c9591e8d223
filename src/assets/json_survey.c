#include "json_survey.h"

#include <stdio.h>
#include <string.h>

/* The text is walked twice: to check and measure it, and then to write it. */
typedef struct {
    hm_error *error;
    hm_json_survey *survey;
    hm_bytes text;
    hm_place place;
    uint8_t *out; /* NULL on the first walk */
    size_t out_count;
    size_t depth, values, objects;
    int32_t cell_list_count;
    hm_bytes string; /* the latest, with its quotes */
    uint8_t token;   /* the first byte of the latest token */
    bool in_object[MAX_QUERY_NESTING + 2];
} json_walk;

static void emit(json_walk *walk, const void *bytes, size_t count) {
    if (walk->out) {
        memcpy(walk->out + walk->out_count, bytes, count);
    }
    walk->out_count += count;
}

static void emit_serial(json_walk *walk, char before, size_t serial, char after) {
    char digits[32];
    emit(walk, digits, (size_t)snprintf(digits, sizeof digits, "%c%zu%c", before, serial, after));
}

static void note(json_walk *walk, hm_list *list, const void *item, size_t size) {
    void *noted = walk->out ? hm_list_add(list, &walk->survey->arena, size, walk->error) : NULL;
    if (noted) {
        memcpy(noted, item, size);
    }
}

static bool is_value_of(const json_walk *walk, const char *quoted_key) {
    return walk->token == ':' && walk->string.count == strlen(quoted_key) &&
           memcmp(walk->string.data, quoted_key, walk->string.count) == 0;
}

static bool is_blank(uint8_t byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static bool fits_cell_list(uint8_t byte) {
    return (byte >= '0' && byte <= '9') || byte == ',' || is_blank(byte) ||
           (byte && strchr(".eE+-", byte));
}

static void check_limits(const json_walk *walk) {
    const hm_json_limits *limits = &walk->survey->limits;
    if (walk->depth > limits->depth) {
        hm_report_at(walk->error, HM_ERROR_LIMIT, walk->place,
                     "nesting is over the limit of %zu levels", limits->depth);
    } else if (walk->values > limits->values) {
        hm_report_at(walk->error, HM_ERROR_LIMIT, walk->place, "it is over the limit of %zu %s",
                     limits->values, walk->place.path ? "items" : "JSON values");
    } else if (walk->objects > limits->objects) {
        hm_report_at(walk->error, HM_ERROR_LIMIT, walk->place,
                     "it is over the limit of %zu JSON objects", limits->objects);
    }
}

/* Each of these takes what starts at `at`, and gives the offset after it. */

static size_t take_string(json_walk *walk, size_t at) {
    size_t end = at + 1;
    while (end < walk->text.count && walk->text.data[end] != '"') {
        end += walk->text.data[end] == '\\' ? 2 : 1;
    }
    end = end < walk->text.count ? end + 1 : walk->text.count;
    walk->string = (hm_bytes){walk->text.data + at, end - at};
    emit(walk, "\"", 1);
    if (walk->survey->marks_keys && walk->in_object[walk->depth] && walk->token != ':') {
        emit_serial(walk, KEY_MARK, walk->values, ' ');
    }
    emit(walk, walk->string.data + 1, walk->string.count - 1);
    return end;
}

static size_t take_punctuation(json_walk *walk, size_t at) {
    uint8_t byte = walk->text.data[at];
    bool opens = byte == '{' || byte == '[';
    if (opens) {
        walk->in_object[++walk->depth] = byte == '{';
    }
    if (byte == '{') {
        walk->objects++;
        note(walk, &walk->survey->object_lines, &walk->place.line, sizeof walk->place.line);
    }
    if (opens || byte == ',') {
        walk->values++;
        check_limits(walk);
    }
    walk->depth -= (byte == '}' || byte == ']') && walk->depth > 0;
    walk->place.line += byte == '\n';
    emit(walk, &byte, 1);
    return at + 1;
}

static size_t take_data_array(json_walk *walk, size_t at) {
    const uint8_t *bytes = walk->text.data;
    size_t end = at + 1;
    while (end < walk->text.count && fits_cell_list(bytes[end])) {
        end++;
    }
    if (end == walk->text.count) {
        return end; /* jansson then finds the file cut off, without reading every cell */
    }
    if (bytes[end] != ']') {
        return take_punctuation(walk, at);
    }
    hm_cell_list cells = {{bytes + at + 1, end - at - 1}, walk->place.line};
    note(walk, &walk->survey->cell_lists, &cells, sizeof cells);
    emit_serial(walk, '[', (size_t)walk->cell_list_count++, ']');
    for (; at < end; at++) {
        if (bytes[at] == '\n') {
            take_punctuation(walk, at);
        }
    }
    return end + 1;
}

static bool walk_text(json_walk *walk) {
    for (size_t at = 0; at < walk->text.count && walk->error->code == HM_OK;) {
        uint8_t byte = walk->text.data[at];
        if (byte == '"') {
            at = take_string(walk, at);
        } else if (byte == '[' && walk->survey->takes_cells && is_value_of(walk, "\"data\"")) {
            at = take_data_array(walk, at);
        } else {
            at = take_punctuation(walk, at);
        }
        walk->token = is_blank(byte) ? walk->token : byte;
    }
    return walk->error->code == HM_OK;
}

bool hm_survey_json(hm_json_survey *survey, hm_bytes text, hm_error *error) {
    json_walk writing = {.error = error, .survey = survey, .text = text, .place = survey->place};
    json_walk measuring = writing;
    if (!walk_text(&measuring)) {
        return false;
    }
    writing.out = hm_arena_array(&survey->arena, measuring.out_count, 1, error);
    survey->text = (hm_bytes){writing.out, measuring.out_count};
    return walk_text(&writing);
}
