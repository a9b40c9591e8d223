/* Reporting failures, and the checks that every public call shares. */
#ifndef HM_BASE_ERROR_H
#define HM_BASE_ERROR_H

#include "no_contraction.h"
#include "option_sizes.h"

#include <hitmask/hitmask.h>

/* Fills `error`. The format knows %s, %d (int), %zu, %llu and %g, and no widths: the C library's
 * printf would make the WebAssembly build import from WASI. */
#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((format(printf, 3, 4)))
#endif
void hm_report(hm_error *error, int32_t code, const char *format, ...);

/* hm_report, as an expression that is false. */
#define hm_fail(...) (hm_report(__VA_ARGS__), false)

/* For calls that look for something, so that "none" differs from a failure. */
static inline void clear_error(hm_error *error) {
    if (error) {
        error->code = HM_OK;
        error->message[0] = '\0';
    }
}

/* Each check is true for a good value, and otherwise reports it under `name`. */
static inline bool hm_check_given(const void *pointer, const char *name, hm_error *error) {
    return pointer || hm_fail(error, HM_ERROR_ARGUMENT, "%s is NULL", name);
}

bool hm_check_number(double value, double limit, const char *name, hm_error *error);
bool hm_check_coordinate(double value, const char *name, hm_error *error);
/* A coordinate that is not negative. */
bool hm_check_length(double value, const char *name, hm_error *error);
/* A whole number that is not negative. */
static inline bool hm_check_count(int32_t value, const char *name, hm_error *error) {
    return value >= 0 ||
           hm_fail(error, HM_ERROR_ARGUMENT, "%s is %d, and must not be negative", name, value);
}

/* Pixels along a mask, or cells along a tile grid. */
static inline bool hm_check_side(int32_t value, const char *name, hm_error *error) {
    return hm_check_count(value, name, error) &&
           (value <= HM_MAX_SIDE || hm_fail(error, HM_ERROR_LIMIT, "%s is %d, past the limit of %d",
                                            name, value, HM_MAX_SIDE));
}

bool hm_check_point(hm_vec point, const char *name, hm_error *error);
bool hm_check_move(hm_vec move, const char *name, hm_error *error);
/* NULL passes. */
bool hm_check_pose(const hm_pose *pose, const char *name, hm_error *error);

/* Copies a caller's option struct (or NULL) into `out`, with 0 for the fields that it lacks.
 * A size of 0 stands for `first_size`, the struct's entry in option_sizes.h. */
bool hm_read_options(void *out, size_t size, size_t first_size, const void *options,
                     const char *name, hm_error *error);

#endif
