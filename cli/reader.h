/* A stream of text as UTF-8, also when it was saved as UTF-16, as Windows PowerShell does. */
#ifndef HITMASK_CLI_READER_H
#define HITMASK_CLI_READER_H

#include <stdbool.h>
#include <stdio.h>

/* Start it as {.file = file}. */
typedef struct {
    FILE *file;
    bool started, is_utf16, high_byte_first;
    int waiting[3]; /* the rest of a character, last byte first */
    int waiting_count;
} reader;

/* The next byte, or EOF. It never reads beyond the character that the byte is in. */
int reader_next(reader *from);

#endif
