/* Reading JSON text within the tool's limits. */
#ifndef HITMASK_CLI_INPUT_H
#define HITMASK_CLI_INPUT_H

#include "failure.h"
#include "reader.h"

#include <jansson.h>
#include <stdio.h>

/* For one query line or scene file. Together they keep the parsed form under 400 MB. */
enum {
    MAX_JSON_MEBIBYTES = 32,
    MAX_JSON_NESTING = 100,
    MAX_JSON_VALUES = 2000000,
    MAX_JSON_OBJECTS = 250000
};

/* Start it as {0}. It keeps its memory from one read to the next: free `bytes` at the end. */
typedef struct {
    char *bytes;
    size_t length, capacity;
    bool too_long, out_of_memory; /* the rest was dropped */
    bool ended_with_cr;
} text;

/* "-" is standard input. */
FILE *input_open(const char *path, failure *why);
/* Closes the file. False if reading it went wrong. */
bool input_close(FILE *file, const char *path, failure *why);

void text_read_all(text *into, reader *from);
/* A line ends with LF, CRLF or CR. False when the input has ended. */
bool text_read_line(text *into, reader *from);
bool text_is_blank(const text *source);
json_t *text_parse(const text *source, failure *why);
/* In a text that parses, the line of an item of the list at a top-level `key`. */
int text_line_of_item(const text *source, const char *key, size_t index);

#endif
