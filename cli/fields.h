/* Checked reading of a JSON object's fields. A field that is absent leaves its output alone. */
#ifndef HITMASK_CLI_FIELDS_H
#define HITMASK_CLI_FIELDS_H

#include "failure.h"

#include <jansson.h>

bool has_field(const json_t *object, const char *key);
/* 0 where there is no such number. */
double number_at(const json_t *object, const char *key);
bool need_field(const json_t *object, const char *key, failure *why);
/* Wants an object whose keys are all among the space-separated `keys`. */
bool check_keys(json_t *object, const char *keys, failure *why);

/* Whether `list` is exactly `count` numbers. */
bool numbers_of(const json_t *list, double *numbers, size_t count);
/* `form` is how to write it, such as "[x, y]". */
bool field_numbers(const json_t *object, const char *key, const char *form, double *numbers,
                   size_t count, failure *why);
bool field_vec(const json_t *object, const char *key, hm_vec *vec, failure *why);
bool field_number(const json_t *object, const char *key, double *number, failure *why);
/* 16.0 counts as an integer. */
bool field_integer(const json_t *object, const char *key, int32_t least, int32_t most,
                   int32_t *integer, failure *why);
/* Two positive integers. */
bool field_size(const json_t *object, const char *key, const char *form, int32_t *across,
                int32_t *down, failure *why);
bool field_string(const json_t *object, const char *key, const char **string, failure *why);
bool field_bool(const json_t *object, const char *key, bool *value, failure *why);

#endif
