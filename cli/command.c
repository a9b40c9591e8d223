#include "command.h"

#include "output.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Any other flag takes text. */
#define SWITCHES "json svg hull pieces diagonal invert describe"
#define NUMERIC_FLAGS                                                                              \
    "at angle scale pivot matrix move grid cell threshold margin spacing tolerance convex width"

/* Reads a number and steps to the comma or the end that must follow it. */
static bool take_number(const char **rest, const char *text, double *number, hm_failure *why) {
    char *end = NULL;
    *number = strtod(*rest, &end);
    bool ok = end != *rest && isfinite(*number);
    *rest = end + strspn(end, " ");
    return (ok && (!**rest || **rest == ',')) ||
           hm_reject(why, "\"%.80s\" is not a finite number, or several with commas between", text);
}

bool add_numbers(hm_document *into, const char *text, bool pairs, hm_failure *why) {
    double numbers[2];
    size_t count = 0;
    for (const char *rest = text; count == 0 || *rest++; count++) {
        if (!take_number(&rest, text, &numbers[count % 2], why)) {
            return false;
        }
        if (!pairs) {
            hm_document_add_number(into, NULL, numbers[count % 2]);
        } else if (count % 2) {
            hm_document_add_numbers(into, NULL, numbers, 2);
        }
    }
    return !pairs || count % 2 == 0 ||
           hm_reject(why, "a polygon needs an x and a y for each corner");
}

bool flag_as_number(const hm_node *flag, hm_node *field, hm_failure *why) {
    const char *rest = flag->text;
    *field = (hm_node){.type = HM_NODE_NUMBER, .name = flag->name, .text = ""};
    return (take_number(&rest, flag->text, &field->number, why) &&
            (!*rest || hm_reject(why, "it must be one whole number"))) ||
           hm_reject_in(why, "--%s", flag->name);
}

static bool add_numeric_flag(hm_document *into, const char *name, const char *text,
                             hm_failure *why) {
    if (strchr(text, ',')) {
        hm_document_open(into, HM_NODE_ARRAY, name, 0);
        bool ok = add_numbers(into, text, false, why);
        hm_document_close(into);
        return ok;
    }
    double number = 0;
    const char *rest = text;
    if (!take_number(&rest, text, &number, why)) {
        return false;
    }
    if (strcmp(name, "scale") == 0) {
        hm_document_add_vec(into, name, (hm_vec){number, number});
    } else {
        hm_document_add_number(into, name, number);
    }
    return true;
}

static void add_names(hm_document *into, const char *name, const char *text) {
    hm_document_open(into, HM_NODE_ARRAY, name, 0);
    do {
        size_t length = strcspn(text, ",");
        hm_document_add_text(into, NULL, text, length);
        text += length;
    } while (*text++);
    hm_document_close(into);
}

/* `text` is NULL for a switch. */
static bool add_flag(hm_document *into, const char *name, const char *text, hm_failure *why) {
    if (!text) {
        hm_document_add_bool(into, name, true);
    } else if (strcmp(name, "class") == 0) {
        add_names(into, name, text);
    } else if (!hm_is_one_of(name, NUMERIC_FLAGS)) {
        hm_document_add_string(into, name, text);
    } else if (!add_numeric_flag(into, name, text, why)) {
        return hm_reject_in(why, "--%s", name);
    }
    return into->error.code == HM_OK || hm_reject_memory(why);
}

/* The object that a flag belongs in. */
static hm_document *flag_owner(const command *of, arguments *given, const char *name,
                               hm_failure *why) {
    if (hm_is_one_of(name, of->options) || strcmp(name, "simd") == 0) {
        return &given->option_fields;
    }
    if (!hm_is_one_of(name, of->shape_flags)) {
        char choices[512];
        snprintf(choices, sizeof choices, "%s%ssimd help", of->shape_flags, of->options);
        hm_reject_unknown(why, "flag", name, choices);
        return NULL;
    }
    if (given->count == 0 && of->most > 1) {
        hm_reject(why, "--%s must come after the shape that it is for", name);
        return NULL;
    }
    return &given->shape_fields[given->count ? given->count - 1 : 0];
}

/* Reads --name, --name=value or --name value, and steps `*at` to the last word that it used. */
static bool read_flag(const command *of, char ***at, char **end, arguments *given,
                      hm_failure *why) {
    if (strspn(**at, "-") != 2) {
        return hm_reject(why, "\"%.80s\" is no flag; flags start with two dashes", **at);
    }
    const char *word = **at + 2;
    const char *equals = strchr(word, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    hm_document *owner = flag_owner(of, given, name, why);
    if (!owner) {
        return false;
    }
    if (hm_node_get(owner->root, name)) {
        return hm_reject(why, "--%s is given twice", name);
    }
    if (hm_is_one_of(name, SWITCHES)) {
        return equals ? hm_reject(why, "--%s takes no value", name)
                      : add_flag(owner, name, NULL, why);
    }
    if (!equals && (*at + 1 == end || strncmp((*at)[1], "--", 2) == 0)) {
        return hm_reject(why, "--%s needs a value", name);
    }
    return add_flag(owner, name, equals ? equals + 1 : *++*at, why);
}

static bool check_picture(const arguments *given, hm_failure *why) {
    const char *path = option_text(given, "picture");
    if (!path) {
        const char *stray = has_option(given, "width") ? "width" : "mark";
        return !has_option(given, stray) || hm_reject(why, "--%s needs --picture", stray);
    }
    return (strcmp(path, "-") != 0 && !has_extension(path, "svg jpg jpeg gif bmp tga webp pdf")) ||
           hm_reject(why, "--picture writes a PNG file, so it cannot be \"%s\"", path);
}

static const hm_node *open_fields(hm_document *fields) {
    hm_document_init(fields);
    hm_document_open(fields, HM_NODE_OBJECT, NULL, 0);
    return fields->root;
}

bool arguments_read(const command *of, int count, char **words, arguments *given, hm_failure *why) {
    given->count = 0;
    given->options = open_fields(&given->option_fields);
    for (size_t i = 0; i < MAX_OPERANDS; i++) {
        given->shape_flags[i] = open_fields(&given->shape_fields[i]);
    }
    if (!given->options || !given->shape_flags[0] || !given->shape_flags[1]) {
        return hm_reject_memory(why);
    }
    for (char **at = words; at < words + count; at++) {
        if ((*at)[0] == '-' && (*at)[1]) {
            if (!read_flag(of, &at, words + count, given, why)) {
                return false;
            }
        } else if (given->count == of->most) {
            return hm_reject(why, "\"%s\" is one argument too many; usage: %s", *at, of->usage);
        } else {
            given->operands[given->count++] = *at;
        }
    }
    return check_picture(given, why) &&
           (given->count >= of->least ||
            hm_reject(why, "an argument is missing; usage: %s", of->usage));
}

void arguments_free(arguments *given) {
    hm_document_clear(&given->option_fields);
    for (size_t i = 0; i < MAX_OPERANDS; i++) {
        hm_document_clear(&given->shape_fields[i]);
    }
}

const char *option_text(const arguments *given, const char *name) {
    return text_of(hm_node_get(given->options, name));
}

bool has_option(const arguments *given, const char *name) {
    return hm_node_get(given->options, name) != NULL;
}
