#include "output.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *vec_json(hm_vec vec) {
    return json_pack("[ff]", vec.x, vec.y);
}

json_t *box_json(hm_box box) {
    return json_pack("[ffff]", box.x, box.y, box.width, box.height);
}

json_t *bounds_json(const hm_shape *shape, const hm_pose *pose) {
    hm_box bounds;
    return hm_shape_bounds(shape, pose, &bounds, NULL) ? box_json(bounds) : json_null();
}

json_t *text_json(const char *text) {
    json_t *value = json_string(text);
    if (value) {
        return value;
    }
    size_t length = strlen(text);
    char *ascii = malloc(length + 1);
    for (size_t i = 0; ascii && i <= length; i++) {
        ascii[i] = (char)((unsigned char)text[i] < 0x80 ? text[i] : '?');
    }
    value = json_string(ascii);
    free(ascii);
    return value;
}

static json_t *children_json(const hm_node *node) {
    bool is_list = node->type == HM_NODE_ARRAY;
    json_t *all = is_list ? json_array() : json_object();
    for (const hm_node *child = node->first; all && child; child = child->next) {
        json_t *value = node_json(child);
        if (is_list ? json_array_append_new(all, value)
                    : json_object_set_new(all, child->name, value)) {
            json_decref(all);
            return NULL;
        }
    }
    return all;
}

json_t *node_json(const hm_node *node) {
    switch (node->type) {
    case HM_NODE_NULL:
        return json_null();
    case HM_NODE_BOOL:
        return json_boolean(node->number != 0);
    case HM_NODE_NUMBER:
    case HM_NODE_INTEGER:
        /* An integer that a double cannot hold has kept its digits. */
        return *node->text ? json_integer(strtoll(node->text, NULL, 10)) : json_real(node->number);
    case HM_NODE_TEXT:
        return text_json(node->text);
    default:
        return children_json(node);
    }
}

bool has_field(const json_t *object, const char *key) {
    return json_object_get(object, key) != NULL;
}

double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

bool put(json_t *object, const char *key, json_t *value, hm_failure *why) {
    return json_object_set_new(object, key, value) == 0 || hm_reject_memory(why);
}

bool append(json_t *list, json_t *value, hm_failure *why) {
    return json_array_append_new(list, value) == 0 || hm_reject_memory(why);
}

void print_number(FILE *out, double number) {
    if (number == floor(number) && fabs(number) < 1e15) {
        fprintf(out, "%lld", (long long)number);
        return;
    }
    /* %g drops trailing zeros, so 15 digits cover every shorter form of a normal number. */
    char digits[32];
    for (int count = fabs(number) < DBL_MIN ? 1 : 15; count <= 17; count++) {
        snprintf(digits, sizeof digits, "%.*g", count, number);
        if (strtod(digits, NULL) == number) {
            break;
        }
    }
    fputs(digits, out);
}

void print_words(const char *words, const double *numbers) {
    for (; *words; words++) {
        if (*words == '#') {
            /* A gap that the library can tell from touching must not read as 0. */
            double scale = fabs(*numbers) < 0.01 ? 1e7 : 1e3;
            print_number(stdout, round(*numbers++ * scale) / scale);
        } else {
            putchar(*words);
        }
    }
}

static void print_key(FILE *out, const char *key) {
    json_t *string = json_string_nocheck(key);
    json_dumpf(string, out, JSON_ENCODE_ANY);
    json_decref(string);
    putc(':', out);
}

static void print_value(FILE *out, json_t *value) {
    if (json_is_object(value)) {
        putc('{', out);
        for (void *at = json_object_iter(value); at;) {
            print_key(out, json_object_iter_key(at));
            print_value(out, json_object_iter_value(at));
            at = json_object_iter_next(value, at);
            fputs(at ? "," : "", out);
        }
        putc('}', out);
    } else if (json_is_array(value)) {
        putc('[', out);
        for (size_t i = 0; i < json_array_size(value); i++) {
            fputs(i ? "," : "", out);
            print_value(out, json_array_get(value, i));
        }
        putc(']', out);
    } else if (json_is_real(value)) {
        print_number(out, json_real_value(value));
    } else {
        json_dumpf(value, out, JSON_ENCODE_ANY);
    }
}

void print_json(FILE *out, json_t *value) {
    print_value(out, value);
    putc('\n', out);
}

void print_name(FILE *out, const char *name) {
    for (; *name; name++) {
        putc((unsigned char)*name < ' ' || *name == 0x7F ? '?' : *name, out);
    }
}

bool has_extension(const char *path, const char *choices) {
    const char *dot = strrchr(path, '.');
    char extension[8] = "";
    for (size_t i = 0; dot && dot[i + 1] && i + 1 < sizeof extension; i++) {
        extension[i] = (char)tolower((unsigned char)dot[i + 1]);
    }
    return hm_is_one_of(extension, choices);
}

FILE *output_open(const char *path, hm_failure *why) {
    FILE *file = path ? fopen(path, "wb") : stdout;
    if (!file) {
        hm_reject(why, "cannot write %s: %s", path, strerror(errno));
    }
    return file;
}

bool output_close(FILE *file, const char *path, hm_failure *why) {
    bool ok = fflush(file) == 0 && !ferror(file);
    if (path) {
        ok = fclose(file) == 0 && ok;
    }
    return ok || hm_reject(why, "cannot write %s: %s", path ? path : "the output", strerror(errno));
}
