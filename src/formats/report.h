/* Errors that say where in which file something is wrong. */
#ifndef HM_FORMATS_REPORT_H
#define HM_FORMATS_REPORT_H

#include "../option_sizes.h"

#include <hitmask/reader.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

static inline hm_place whole_file(const char *path) {
    return (hm_place){path, 0};
}

/* Fills `error` with "path:line: cause". A long path loses its start, so that the cause fits. */
PRINTF_LIKE(4)
void hm_report_at(hm_error *error, int32_t code, hm_place place, const char *format, ...);

/* hm_report_at, as an expression that is false. */
#define fail_at(...) (hm_report_at(__VA_ARGS__), false)

/* Puts `place` in front of an error that is already there. */
void hm_blame(hm_error *error, hm_place place);

/* The same, only for a lack of memory that has no place yet. */
void hm_blame_memory(hm_error *error, hm_place place);

static inline bool is_given(const void *pointer, const char *name, hm_error *error) {
    return pointer || fail_at(error, HM_ERROR_ARGUMENT, whole_file(NULL), "%s is NULL", name);
}

/* Copies a caller's option struct (or NULL) into `out`, with 0 for the fields that it lacks.
 * A size of 0 stands for `first_size`, the struct's entry in option_sizes.h. */
bool hm_copy_options(void *out, size_t size, size_t first_size, const void *options,
                     hm_error *error);

#endif
