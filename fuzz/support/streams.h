/* The tool's input and output, held in memory. */
#ifndef FUZZ_SUPPORT_STREAMS_H
#define FUZZ_SUPPORT_STREAMS_H

#include "library.h"

#include <stdio.h>

typedef struct {
    hm_assets *files; /* those of fuzz_assets */
    FILE *in, *out;
    char *printed;
    size_t printed_size;
} streams;

/* `size` must be above 0. */
void streams_open(streams *io, const uint8_t *data, size_t size);
/* Requires each printed line to be a JSON object, and gives how many of them are errors. */
size_t streams_close(streams *io);

#endif
