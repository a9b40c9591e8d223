/* Checked reading of the fields of a query, a scene or a command. A field that is absent leaves its
 * output alone. */
#ifndef HM_FORMATS_FIELDS_H
#define HM_FORMATS_FIELDS_H

#include "document.h"
#include "failure.h"

/* How many items an array has; 0 for anything else. */
size_t hm_array_size(const hm_node *node);
/* These accept NULL. */
static inline bool is_array(const hm_node *node) {
    return node && node->type == HM_NODE_ARRAY;
}

static inline bool is_number(const hm_node *node) {
    return node && (node->type == HM_NODE_NUMBER || node->type == HM_NODE_INTEGER);
}

/* NULL unless the node is a text. */
static inline const char *text_of(const hm_node *node) {
    return node && node->type == HM_NODE_TEXT ? node->text : NULL;
}

/* A view of an object in which `field` comes first, and so overrides any of its name. */
static inline hm_node with_field(const hm_node *object, hm_node *field) {
    field->next = object->first;
    hm_node view = *object;
    view.first = field;
    return view;
}

bool hm_need_field(const hm_node *object, const char *key, hm_failure *why);
/* Wants an object whose keys are all among the space-separated `keys`. */
bool hm_check_keys(const hm_node *object, const char *keys, hm_failure *why);

/* Whether `list` is exactly `count` numbers. */
bool hm_numbers_of(const hm_node *list, double *numbers, size_t count);
/* `form` is how to write it, such as "[x, y]". */
bool hm_field_numbers(const hm_node *object, const char *key, const char *form, double *numbers,
                      size_t count, hm_failure *why);
bool hm_field_vec(const hm_node *object, const char *key, hm_vec *vec, hm_failure *why);
bool hm_field_number(const hm_node *object, const char *key, double *number, hm_failure *why);
/* 16.0 counts as an integer. */
bool hm_field_integer(const hm_node *object, const char *key, int32_t least, int32_t most,
                      int32_t *integer, hm_failure *why);
/* Two positive integers. */
bool hm_field_size(const hm_node *object, const char *key, const char *form, int32_t *across,
                   int32_t *down, hm_failure *why);
bool hm_field_string(const hm_node *object, const char *key, const char **string, hm_failure *why);
bool hm_field_bool(const hm_node *object, const char *key, bool *value, hm_failure *why);

#endif
