#define _POSIX_C_SOURCE 200809L

#include "streams.h"

#include "fuzz.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

void streams_open(streams *io, const uint8_t *data, size_t size) {
    io->files = fuzz_assets(data, size);
    io->in = fmemopen((void *)data, size, "r");
    io->out = open_memstream(&io->printed, &io->printed_size);
    REQUIRE(io->files && io->in && io->out);
}

static bool is_error(const char *line) {
    json_t *object = json_loads(line, JSON_DECODE_INT_AS_REAL, NULL);
    REQUIRE(json_is_object(object));
    const char *error = json_string_value(json_object_get(object, "error"));
    /* jansson refuses a NaN as it does an allocation, so this is how one would show. */
    const char *cause = error ? strchr(error, ':') : "";
    REQUIRE(cause && strcmp(cause, ": out of memory") != 0);
    json_decref(object);
    return error != NULL;
}

size_t streams_close(streams *io) {
    hm_assets_free(io->files);
    fclose(io->in);
    fclose(io->out);
    size_t errors = 0;
    for (char *line = io->printed; line < io->printed + io->printed_size;) {
        char *end = strchr(line, '\n');
        REQUIRE(end);
        *end = 0;
        errors += is_error(line);
        line = end + 1;
    }
    free(io->printed);
    return errors;
}
