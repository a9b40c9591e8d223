/* JSON to a document, through jansson. */
#include "formats/loader.h"
#include "json_survey.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    hm_document *document;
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

static bool give_text(hm_document *document, hm_node *node, hm_bytes text) {
    const char *copy = node ? hm_arena_text(&document->arena, (const char *)text.data, text.count,
                                            &document->error)
                            : NULL;
    if (copy) {
        node->text = copy;
    }
    return copy != NULL;
}

/* The survey takes out any "data" list of numbers, and only now is it known whose that is. */
static bool convert_cells(const json_reader *reader, const char *name, const hm_cell_list *cells) {
    hm_document *document = reader->document;
    if (!hm_document_open(document, HM_NODE_ARRAY, name, cells->line)) {
        return false;
    }
    hm_node *array = document->open[document->depth].node;
    if (hm_document_holds_cells(document)) {
        array->type = HM_NODE_CELLS;
        return hm_document_close(document) && give_text(document, array, cells->text);
    }
    const char *at = (const char *)cells->text.data; /* its bracket ends the scan */
    double number = 0;
    for (bool more = *hm_skip_blanks(at) != ']'; more; more = *at++ == ',') {
        if (!hm_scan_number(&at, &number) || (*at != ',' && *at != ']')) {
            hm_report_at(&document->error, HM_ERROR_FORMAT,
                         (hm_place){reader->survey.place.path, cells->line},
                         "cannot be read as JSON: a list lacks a number or a comma");
            return false;
        }
        if (!hm_document_add_number(document, NULL, number)) {
            return false;
        }
    }
    return hm_document_close(document);
}

/* An integer keeps its digits where a double may not, for the sake of a query's echoed id. */
static bool convert_integer(hm_document *document, const char *name, json_int_t value) {
    const json_int_t largest_exact = (json_int_t)1 << 53;
    if (value >= -largest_exact && value <= largest_exact) {
        return hm_document_add_number(document, name, (double)value);
    }
    hm_node *node = hm_document_add(document, HM_NODE_NUMBER, name);
    if (node) {
        node->number = (double)value;
    }
    char digits[32];
    size_t length = (size_t)snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, value);
    return give_text(document, node, (hm_bytes){(const uint8_t *)digits, length});
}

static bool convert(json_reader *reader, const char *name, json_t *value);

static bool convert_object(json_reader *reader, const char *name, json_t *object) {
    const hm_list *lines = &reader->survey.object_lines;
    int32_t line =
        reader->objects_seen < lines->count ? ((int32_t *)lines->items)[reader->objects_seen++] : 0;
    bool ok = hm_document_open(reader->document, HM_NODE_OBJECT, name, line);
    for (void *at = json_object_iter(object); ok && at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        const char *space = reader->survey.marks_keys ? strchr(key, ' ') : NULL;
        ok = convert(reader, space ? space + 1 : key, json_object_iter_value(at));
    }
    return hm_document_close(reader->document);
}

static bool convert_array(json_reader *reader, const char *name, const json_t *array) {
    const hm_cell_list *cells = cells_of(reader, name, array);
    if (cells) {
        return convert_cells(reader, name, cells);
    }
    bool ok = hm_document_open(reader->document, HM_NODE_ARRAY, name, 0);
    for (size_t i = 0; ok && i < json_array_size(array); i++) {
        ok = convert(reader, "", json_array_get(array, i));
    }
    return hm_document_close(reader->document);
}

static bool convert(json_reader *reader, const char *name, json_t *value) {
    hm_document *document = reader->document;
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return convert_object(reader, name, value);
    case JSON_ARRAY:
        return convert_array(reader, name, value);
    case JSON_STRING:
        return hm_document_add_string(document, name, json_string_value(value));
    case JSON_INTEGER:
        return convert_integer(document, name, json_integer_value(value));
    case JSON_REAL:
        return hm_document_add_number(document, name, json_real_value(value));
    case JSON_NULL:
        return hm_document_add_null(document, name);
    default:
        return hm_document_add_bool(document, name, json_is_true(value));
    }
}

/* The usual slips, known by how jansson words them. */
static const char *cause_of(const json_error_t *problem, const char *cut_off) {
    static const struct {
        const char *symptom, *cause;
    } slips[] = {
        {"overflow", "a number is out of range"},
        {"decode byte", NOT_UTF8},
        {"duplicate", "a key is a duplicate of an earlier one"},
        {"u0000", "a string has the character \\u0000"},
        {"NUL byte", "a key has the character \\u0000"},
        {"near 'NaN'", "numbers must be finite"},
        {"near 'Infinity'", "numbers must be finite"},
        {"near '-'", "numbers must be finite"},
        {"invalid escape", "a backslash must be written \\\\, or in a path /"},
        {"near '/'", "JSON has no comments"},
        {"near '#'", "JSON has no comments"},
        {"near '''", "a string needs double quotes"},
        {"string or '}' expected near '}'", "a comma comes before a closing brace"},
        {"unexpected token near ']'", "a comma comes before a closing bracket"},
        {"string or '}' expected", "a key in double quotes is missing"},
        {"':' expected", "a colon is missing"},
        {"'}' expected", "a comma or a closing brace is missing"},
        {"']' expected", "a comma or a closing bracket is missing"},
        {"end of file expected", "more follows its end"},
        {"newline", "a string is not closed on its line"},
        {"control character", "a string has a control character"},
    };
    if (json_error_code(problem) == json_error_premature_end_of_input) {
        return cut_off;
    }
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        if (strstr(problem->text, slips[i].symptom)) {
            return slips[i].cause;
        }
    }
    return "a value is missing or misspelt";
}

static void report_problem(const json_reader *reader, const json_error_t *problem) {
    hm_error *error = &reader->document->error;
    hm_place place = reader->survey.place;
    hm_bytes text = reader->survey.text;
    /* jansson leaves no text when it runs out of memory. */
    if (!problem->text[0] || json_error_code(problem) == json_error_out_of_memory) {
        hm_report_at(error, HM_ERROR_MEMORY, whole_file(place.path), "out of memory");
        return;
    }
    bool is_one_line = place.line == 1 && !memchr(text.data, '\n', text.count);
    place.line += problem->line - 1;
    const char *cut_off = place.path    ? CUT_OFF
                          : is_one_line ? "it is cut off; a query must be all on one line"
                                        : "the text ends early (it is cut off)";
    const char *cause = cause_of(problem, cut_off);
    if (place.path) {
        hm_report_at(error, HM_ERROR_FORMAT, place, "cannot be read as JSON: %s", cause);
    } else if (is_one_line) {
        hm_report_at(error, HM_ERROR_FORMAT, place, "bad JSON at column %d: %s", problem->column,
                     cause);
    } else {
        hm_report_at(error, HM_ERROR_FORMAT, place, "line %d: bad JSON at column %d: %s",
                     (int)place.line, problem->column, cause);
    }
}

/* NULL for a problem, or for an error in the document. */
static json_t *survey_and_load(json_reader *reader, hm_bytes text, json_error_t *problem) {
    hm_json_survey *survey = &reader->survey;
    if (!hm_survey_json(survey, text, &reader->document->error)) {
        return NULL;
    }
    const char *surveyed = (const char *)survey->text.data;
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY;
    json_t *value = json_loadb(surveyed, survey->text.count, flags, problem);
    if (!value && problem->text[0] && json_error_code(problem) == json_error_numeric_overflow) {
        value = json_loadb(surveyed, survey->text.count, flags | JSON_DECODE_INT_AS_REAL, problem);
    }
    return value;
}

bool hm_parse_json(hm_document *document, hm_bytes text, int32_t line, hm_json_limits limits) {
    bool is_file = document->path != NULL;
    const hm_json_survey fresh = {
        .place = {document->path, line}, .limits = limits, .takes_cells = is_file};
    json_reader reader = {.document = document, .survey = fresh};
    json_error_t problem = {0};
    json_t *value = survey_and_load(&reader, text, &problem);
    if (!value && is_file && problem.text[0] &&
        json_error_code(&problem) == json_error_duplicate_key) {
        hm_arena_free(&reader.survey.arena);
        reader.survey = fresh;
        reader.survey.marks_keys = true;
        value = survey_and_load(&reader, text, &problem);
    }
    if (value) {
        convert(&reader, "", value);
    } else if (document->error.code == HM_OK) {
        report_problem(&reader, &problem);
    }
    json_decref(value);
    hm_arena_free(&reader.survey.arena);
    return document->error.code == HM_OK;
}
