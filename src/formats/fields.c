#include "fields.h"

#include <math.h>

size_t hm_array_size(const hm_node *node) {
    size_t count = 0;
    for (const hm_node *item = is_array(node) ? node->first : NULL; item; item = item->next) {
        count++;
    }
    return count;
}

bool hm_need_field(const hm_node *object, const char *key, hm_failure *why) {
    return hm_node_get(object, key) || hm_reject(why, "\"%s\" is missing", key);
}

bool hm_check_keys(const hm_node *object, const char *keys, hm_failure *why) {
    if (!object || object->type != HM_NODE_OBJECT) {
        return hm_reject(why, "expected a JSON object, {...}");
    }
    for (const hm_node *field = object->first; field; field = field->next) {
        if (!hm_is_one_of(field->name, keys)) {
            return hm_reject_unknown(why, "key", field->name, keys);
        }
    }
    return true;
}

bool hm_numbers_of(const hm_node *list, double *numbers, size_t count) {
    const hm_node *item = is_array(list) ? list->first : NULL;
    for (size_t i = 0; i < count; i++, item = item->next) {
        if (!is_number(item)) {
            return false;
        }
        numbers[i] = item->number;
    }
    return !item;
}

bool hm_field_numbers(const hm_node *object, const char *key, const char *form, double *numbers,
                      size_t count, hm_failure *why) {
    const hm_node *list = hm_node_get(object, key);
    return !list || hm_numbers_of(list, numbers, count) ||
           hm_reject(why, "\"%s\" must be %zu numbers, %s", key, count, form);
}

bool hm_field_vec(const hm_node *object, const char *key, hm_vec *vec, hm_failure *why) {
    double numbers[2] = {vec->x, vec->y};
    if (!hm_field_numbers(object, key, "[x, y]", numbers, 2, why)) {
        return false;
    }
    *vec = (hm_vec){numbers[0], numbers[1]};
    return true;
}

bool hm_field_number(const hm_node *object, const char *key, double *number, hm_failure *why) {
    const hm_node *value = hm_node_get(object, key);
    if (is_number(value)) {
        *number = value->number;
        return true;
    }
    return !value || hm_reject(why, "\"%s\" must be a number", key);
}

static bool is_integer_within(double number, int32_t least, int32_t most) {
    return number >= least && number <= most && number == floor(number);
}

bool hm_field_integer(const hm_node *object, const char *key, int32_t least, int32_t most,
                      int32_t *integer, hm_failure *why) {
    const hm_node *value = hm_node_get(object, key);
    if (is_number(value) && is_integer_within(value->number, least, most)) {
        *integer = (int32_t)value->number;
        return true;
    }
    if (text_of(value)) {
        return hm_reject(why, "\"%s\" must be a whole number, without quotes", key);
    }
    if (value && most == INT32_MAX) {
        return hm_reject(why, "\"%s\" must be a whole number in the range from %d up", key, least);
    }
    return !value || hm_reject(why, "\"%s\" must be a whole number from %d to the limit of %d", key,
                               least, most);
}

bool hm_field_size(const hm_node *object, const char *key, const char *form, int32_t *across,
                   int32_t *down, hm_failure *why) {
    const hm_node *list = hm_node_get(object, key);
    double numbers[2];
    if (hm_numbers_of(list, numbers, 2) && is_integer_within(numbers[0], 1, INT32_MAX) &&
        is_integer_within(numbers[1], 1, INT32_MAX)) {
        *across = (int32_t)numbers[0];
        *down = (int32_t)numbers[1];
        return true;
    }
    return !list || hm_reject(why, "\"%s\" must be 2 whole numbers above 0, %s", key, form);
}

bool hm_field_string(const hm_node *object, const char *key, const char **string, hm_failure *why) {
    const hm_node *value = hm_node_get(object, key);
    if (text_of(value)) {
        *string = text_of(value);
        return true;
    }
    return !value || hm_reject(why, "\"%s\" must be a string", key);
}

bool hm_field_bool(const hm_node *object, const char *key, bool *value, hm_failure *why) {
    const hm_node *field = hm_node_get(object, key);
    if (field && field->type == HM_NODE_BOOL) {
        *value = field->number != 0;
        return true;
    }
    return !field || hm_reject(why, "\"%s\" must be true or false", key);
}
