#include "fields.h"

#include <math.h>

bool has_field(const json_t *object, const char *key) {
    return json_object_get(object, key) != NULL;
}

double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

bool need_field(const json_t *object, const char *key, failure *why) {
    return has_field(object, key) || fail(why, "\"%s\" is missing", key);
}

bool check_keys(json_t *object, const char *keys, failure *why) {
    if (!json_is_object(object)) {
        return fail(why, "expected a JSON object, {...}");
    }
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        if (!is_one_of(key, keys)) {
            return fail_unknown(why, "key", key, keys);
        }
    }
    return true;
}

bool numbers_of(const json_t *list, double *numbers, size_t count) {
    if (json_array_size(list) != count) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!json_is_number(json_array_get(list, i))) {
            return false;
        }
        numbers[i] = json_number_value(json_array_get(list, i));
    }
    return true;
}

bool field_numbers(const json_t *object, const char *key, const char *form, double *numbers,
                   size_t count, failure *why) {
    const json_t *list = json_object_get(object, key);
    return !list || numbers_of(list, numbers, count) ||
           fail(why, "\"%s\" must be %zu numbers, %s", key, count, form);
}

bool field_vec(const json_t *object, const char *key, hm_vec *vec, failure *why) {
    double numbers[2] = {vec->x, vec->y};
    if (!field_numbers(object, key, "[x, y]", numbers, 2, why)) {
        return false;
    }
    *vec = (hm_vec){numbers[0], numbers[1]};
    return true;
}

bool field_number(const json_t *object, const char *key, double *number, failure *why) {
    const json_t *value = json_object_get(object, key);
    if (json_is_number(value)) {
        *number = json_number_value(value);
        return true;
    }
    return !value || fail(why, "\"%s\" must be a number", key);
}

static bool is_integer_within(double number, int32_t least, int32_t most) {
    return number >= least && number <= most && number == floor(number);
}

bool field_integer(const json_t *object, const char *key, int32_t least, int32_t most,
                   int32_t *integer, failure *why) {
    const json_t *value = json_object_get(object, key);
    if (json_is_number(value) && is_integer_within(json_number_value(value), least, most)) {
        *integer = (int32_t)json_number_value(value);
        return true;
    }
    if (json_is_string(value)) {
        return fail(why, "\"%s\" must be a whole number, without quotes", key);
    }
    if (value && most == INT32_MAX) {
        return fail(why, "\"%s\" must be a whole number in the range from %d up", key, least);
    }
    return !value ||
           fail(why, "\"%s\" must be a whole number from %d to the limit of %d", key, least, most);
}

bool field_size(const json_t *object, const char *key, const char *form, int32_t *across,
                int32_t *down, failure *why) {
    const json_t *list = json_object_get(object, key);
    double numbers[2];
    if (numbers_of(list, numbers, 2) && is_integer_within(numbers[0], 1, INT32_MAX) &&
        is_integer_within(numbers[1], 1, INT32_MAX)) {
        *across = (int32_t)numbers[0];
        *down = (int32_t)numbers[1];
        return true;
    }
    return !list || fail(why, "\"%s\" must be 2 whole numbers above 0, %s", key, form);
}

bool field_string(const json_t *object, const char *key, const char **string, failure *why) {
    const json_t *value = json_object_get(object, key);
    if (json_is_string(value)) {
        *string = json_string_value(value);
        return true;
    }
    return !value || fail(why, "\"%s\" must be a string", key);
}

bool field_bool(const json_t *object, const char *key, bool *value, failure *why) {
    const json_t *field = json_object_get(object, key);
    if (json_is_boolean(field)) {
        *value = json_is_true(field);
        return true;
    }
    return !field || fail(why, "\"%s\" must be true or false", key);
}
