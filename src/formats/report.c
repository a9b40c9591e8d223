#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The end of `path`, in at most `room` bytes. */
static const char *path_end(const char *path, size_t room) {
    size_t length = strlen(path);
    const char *end = length > room ? path + length - room : path;
    while (continues_character(*end)) {
        end++;
    }
    return end;
}

/* Cuts a text that is too long between two characters, never within one. */
static void set_message(hm_error *error, const char *text) {
    size_t length = strlen(text);
    if (length >= sizeof error->message) {
        length = sizeof error->message - 1;
        while (length > 0 && continues_character(text[length])) {
            length--;
        }
    }
    memcpy(error->message, text, length);
    error->message[length] = '\0';
}

static void set_placed_message(hm_error *error, hm_place place, const char *cause) {
    if (!place.path) {
        set_message(error, cause);
        return;
    }
    const size_t least_room = 48;
    const size_t shared_room = sizeof error->message - sizeof "...:123456789: ";
    size_t used = strlen(cause);
    const char *path =
        path_end(place.path, used + least_room < shared_room ? shared_room - used : least_room);
    char line[16] = "";
    if (place.line > 0) {
        (void)snprintf(line, sizeof line, ":%d", (int)place.line);
    }
    char text[4 * sizeof error->message];
    (void)snprintf(text, sizeof text, "%s%s%s: %s", path == place.path ? "" : "...", path, line,
                   cause);
    set_message(error, text);
}

void hm_report_at(hm_error *error, int32_t code, hm_place place, const char *format, ...) {
    if (!error) {
        return;
    }
    char cause[2 * sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error->code = code;
    set_placed_message(error, place, cause);
}

void hm_blame(hm_error *error, hm_place place) {
    if (error) {
        hm_error cause = *error;
        set_placed_message(error, place, cause.message);
    }
}

void hm_blame_memory(hm_error *error, hm_place place) {
    const char cause[] = "out of memory";
    if (error->code == HM_ERROR_MEMORY && strncmp(error->message, cause, sizeof cause - 1) == 0) {
        hm_blame(error, place);
    }
}

bool hm_copy_options(void *out, size_t size, size_t first_size, const void *options,
                     hm_error *error) {
    const size_t largest_plausible = 4096;
    memset(out, 0, size);
    if (!options) {
        return true;
    }
    uint32_t stated = *(const uint32_t *)options;
    size_t given = stated ? stated : first_size;
    bool understood = given >= sizeof stated && given <= largest_plausible;
    for (size_t i = size; understood && i < given; i++) {
        understood = ((const unsigned char *)options)[i] == 0;
    }
    if (!understood) {
        return fail_at(error, HM_ERROR_ARGUMENT, whole_file(NULL),
                       "options.size is %zu, which hitmask %s does not know; set it to the "
                       "struct's sizeof",
                       given, hm_version());
    }
    memcpy(out, options, given < size ? given : size);
    return true;
}
