/* Reading JSON text within the tool's limits. */
#ifndef HITMASK_CLI_INPUT_H
#define HITMASK_CLI_INPUT_H

#include "formats/document.h"
#include "formats/failure.h"

#include <stdio.h>

/* For one query line or scene file. Together they keep the parsed form under 400 MB. */
enum {
    MAX_JSON_MEBIBYTES = 32,
    MAX_JSON_VALUES = 2000000,
    MAX_JSON_OBJECTS = 250000
};

/* Start it as {0}. It keeps its memory from one read to the next: free `bytes` at the end. */
typedef struct {
    char *bytes;
    size_t length, capacity;
    const char *encoding;         /* of UTF-16, as Windows PowerShell writes; else NULL */
    bool too_long, out_of_memory; /* the rest was dropped */
    bool started, ended_with_cr;
} text;

/* "-" is standard input. */
FILE *input_open(const char *path, hm_failure *why);
/* Closes the file. False if reading it went wrong. */
bool input_close(FILE *file, const char *path, hm_failure *why);

void text_read_all(text *into, FILE *from);
/* A line ends with LF, CRLF or CR. False when the input has ended. */
bool text_read_line(text *into, FILE *from);
/* Parses into an empty document, and gives its root. A blank text gives NULL and no failure. */
const hm_node *text_parse(const text *source, hm_document *into, hm_failure *why);

#endif
