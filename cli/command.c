#include "command.h"

#include "fields.h"
#include "output.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Any other flag takes text. */
#define SWITCHES "json svg hull pieces diagonal"
#define NUMERIC_FLAGS                                                                              \
    "at angle scale pivot matrix move grid cell threshold margin spacing tolerance convex width"

json_t *numbers_from_text(const char *text, failure *why) {
    json_t *list = json_array();
    for (const char *rest = text;; rest++) {
        char *end = NULL;
        double number = strtod(rest, &end);
        bool ok = end != rest && isfinite(number);
        rest = end + strspn(end, " ");
        if (!ok || (*rest && *rest != ',')) {
            fail(why, "\"%.80s\" is not a finite number, or several with commas between", text);
            break;
        }
        if (!append(list, json_real(number), why)) {
            break;
        }
        if (!*rest) {
            return list;
        }
    }
    json_decref(list);
    return NULL;
}

static json_t *numeric_value(const char *name, const char *text, failure *why) {
    json_t *list = numbers_from_text(text, why);
    if (json_array_size(list) != 1) {
        return list;
    }
    json_t *number = json_incref(json_array_get(list, 0));
    json_decref(list);
    return strcmp(name, "scale") == 0 ? json_pack("[Oo]", number, number) : number;
}

bool flag_to_number(json_t *flags, const char *name, failure *why) {
    const char *text = json_string_value(json_object_get(flags, name));
    if (!text) {
        return true;
    }
    json_t *value = numeric_value(name, text, why);
    return value ? put(flags, name, value, why) : fail_in(why, "--%s", name);
}

/* The object that a flag belongs in. */
static json_t *flag_owner(const command *of, const arguments *given, const char *name,
                          failure *why) {
    if (is_one_of(name, of->options) || strcmp(name, "simd") == 0) {
        return given->options;
    }
    if (!is_one_of(name, of->shape_flags)) {
        char choices[512];
        snprintf(choices, sizeof choices, "%s%ssimd help", of->shape_flags, of->options);
        fail_unknown(why, "flag", name, choices);
        return NULL;
    }
    if (given->count == 0 && of->most > 1) {
        fail(why, "--%s must come after the shape that it is for", name);
        return NULL;
    }
    return given->shape_flags[given->count ? given->count - 1 : 0];
}

/* Reads --name, --name=value or --name value, and steps `*at` to the last word that it used. */
static bool read_flag(const command *of, char ***at, char **end, arguments *given, failure *why) {
    if (strspn(**at, "-") != 2) {
        return fail(why, "\"%.80s\" is no flag; flags start with two dashes", **at);
    }
    const char *word = **at + 2;
    const char *equals = strchr(word, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    json_t *owner = flag_owner(of, given, name, why);
    if (!owner) {
        return false;
    }
    if (has_field(owner, name)) {
        return fail(why, "--%s is given twice", name);
    }
    if (is_one_of(name, SWITCHES)) {
        return equals ? fail(why, "--%s takes no value", name) : put(owner, name, json_true(), why);
    }
    if (!equals && (*at + 1 == end || strncmp((*at)[1], "--", 2) == 0)) {
        return fail(why, "--%s needs a value", name);
    }
    /* A file's name need not be UTF-8. */
    return put(owner, name, json_string_nocheck(equals ? equals + 1 : *++*at), why) &&
           (!is_one_of(name, NUMERIC_FLAGS) || flag_to_number(owner, name, why));
}

static bool check_picture(const arguments *given, failure *why) {
    const char *path = option_text(given, "picture");
    if (!path) {
        const char *stray = has_field(given->options, "width") ? "width" : "mark";
        return !has_field(given->options, stray) || fail(why, "--%s needs --picture", stray);
    }
    return (strcmp(path, "-") != 0 && !has_extension(path, "svg jpg jpeg gif bmp tga webp pdf")) ||
           fail(why, "--picture writes a PNG file, so it cannot be \"%s\"", path);
}

bool arguments_read(const command *of, int count, char **words, arguments *given, failure *why) {
    *given = (arguments){.options = json_object(), .shape_flags = {json_object(), json_object()}};
    if (!given->options || !given->shape_flags[0] || !given->shape_flags[1]) {
        return fail_memory(why);
    }
    for (char **at = words; at < words + count; at++) {
        if ((*at)[0] == '-' && (*at)[1]) {
            if (!read_flag(of, &at, words + count, given, why)) {
                return false;
            }
        } else if (given->count == of->most) {
            return fail(why, "\"%s\" is one argument too many; usage: %s", *at, of->usage);
        } else {
            given->operands[given->count++] = *at;
        }
    }
    return check_picture(given, why) &&
           (given->count >= of->least || fail(why, "an argument is missing; usage: %s", of->usage));
}

void arguments_free(arguments *given) {
    json_decref(given->options);
    for (size_t i = 0; i < MAX_OPERANDS; i++) {
        json_decref(given->shape_flags[i]);
    }
}

const char *option_text(const arguments *given, const char *name) {
    return json_string_value(json_object_get(given->options, name));
}
