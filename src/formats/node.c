/* Reading values out of a tree. */
#include "loader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

const char *hm_skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t' || *text == '\r' || *text == '\n') {
        text++;
    }
    return text;
}

hm_place hm_place_within(hm_place place, const char *text, const char *at) {
    for (; place.line > 0 && text < at; text++) {
        place.line += *text == '\n';
    }
    return place;
}

static const char *scan_exponent(const char *at, long *exponent) {
    const long largest = 9999;
    if ((*at != 'e' && *at != 'E') || !is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        return at;
    }
    char *end = NULL;
    long stated = strtol(at + 1, &end, 10);
    *exponent += stated > largest ? largest : stated < -largest ? -largest : stated;
    return end;
}

/* strtod's decimal point follows the locale, so "1.25" is handed to it as "125e-2". */
bool hm_scan_number(const char **text, double *number) {
    enum {
        MOST_DIGITS = 80,
        EXACT_DIGITS = 15
    };
    const char *at = hm_skip_blanks(*text);
    double sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    char digits[MOST_DIGITS + 24];
    size_t count = 0;
    double whole = 0;
    long exponent = 0;
    bool past_point = false;
    for (; count < MOST_DIGITS && (is_digit(*at) || (*at == '.' && !past_point)); at++) {
        if (*at == '.') {
            past_point = true;
        } else {
            digits[count++] = *at;
            whole = whole * 10 + (*at - '0');
            exponent -= past_point;
        }
    }
    if (count == 0 || count == MOST_DIGITS) {
        return false;
    }
    *text = hm_skip_blanks(scan_exponent(at, &exponent));
    if (exponent != 0 || count > EXACT_DIGITS) {
        (void)snprintf(digits + count, sizeof digits - count, "e%ld", exponent);
        whole = strtod(digits, NULL);
    }
    *number = sign * whole;
    return true;
}

const hm_node *hm_node_get(const hm_node *node, const char *name) {
    const hm_node *child = node ? node->first : NULL;
    while (child && strcmp(child->name, name) != 0) {
        child = child->next;
    }
    return child;
}

const hm_node *hm_node_need(hm_loader *loader, const hm_node *node, const char *name) {
    const hm_node *child = hm_node_get(node, name);
    if (node && !child) {
        (void)damaged(loader, node->place, "\"%s\" is missing%s%s", name,
                      *node->name ? " from " : "", node->name);
    }
    return child;
}

bool hm_node_has_text(const hm_node *node, const char *name, const char *text) {
    const hm_node *child = hm_node_get(node, name);
    return child && strcmp(child->text, text) == 0;
}

static void report_value(hm_loader *loader, const hm_node *value, const char *wanted) {
    if (value->type == HM_NODE_NUMBER) {
        (void)damaged(loader, value->place, "\"%s\" must be %s, not %.15g", value->name, wanted,
                      value->number);
    } else if (value->type == HM_NODE_TEXT) {
        (void)damaged(loader, value->place, "\"%s\" must be %s, not \"%s\"", value->name, wanted,
                      value->text);
    } else {
        (void)damaged(loader, value->place, "\"%s\" must be %s", value->name, wanted);
    }
}

const char *hm_node_text(hm_loader *loader, const hm_node *node, const char *name) {
    const hm_node *value = hm_node_get(node, name);
    if (value && value->type != HM_NODE_TEXT) {
        report_value(loader, value, "a string");
    }
    return value ? value->text : "";
}

bool hm_node_as_number(const hm_node *node, double *number) {
    if (node->type == HM_NODE_NUMBER || node->type == HM_NODE_BOOL) {
        *number = node->number;
        return true;
    }
    const char *text = node->text;
    return hm_scan_number(&text, number) && *text == '\0';
}

double hm_node_number(hm_loader *loader, const hm_node *node, const char *name, double fallback) {
    const hm_node *value = hm_node_get(node, name);
    double number = fallback;
    if (value && !hm_node_as_number(value, &number)) {
        report_value(loader, value, "a number");
    } else if (value && !(fabs(number) <= HM_MAX_COORDINATE)) {
        (void)over_limit(loader, value->place, "\"%s\" is %.15g, over the limit of %.0f", name,
                         number, HM_MAX_COORDINATE);
    }
    return load_ok(loader) ? number : fallback;
}

double hm_node_need_number(hm_loader *loader, const hm_node *node, const char *name) {
    return hm_node_need(loader, node, name) ? hm_node_number(loader, node, name, 0) : 0;
}

hm_vec hm_node_point(hm_loader *loader, const hm_node *node, const char *x, const char *y) {
    hm_vec point;
    point.x = hm_node_number(loader, node, x, 0);
    point.y = hm_node_number(loader, node, y, 0);
    return point;
}

int32_t hm_node_int(hm_loader *loader, const hm_node *node, const char *name, int32_t least,
                    int32_t fallback) {
    const hm_node *value = hm_node_get(node, name);
    double number = hm_node_number(loader, node, name, fallback);
    if (value && number != floor(number)) {
        report_value(loader, value, "a whole number");
    } else if (value && number < least) {
        (void)damaged(loader, value->place, "\"%s\" must be at least %d, not %.0f", name,
                      (int)least, number);
    }
    return load_ok(loader) ? (int32_t)number : fallback;
}

int32_t hm_node_need_int(hm_loader *loader, const hm_node *node, const char *name, int32_t least) {
    hm_node_need(loader, node, name);
    return hm_node_int(loader, node, name, least, least > 0 ? least : 0);
}

static bool is_word(const char *text, const char *lower_case) {
    while (*lower_case && (*text | 0x20) == *lower_case) {
        text++;
        lower_case++;
    }
    return !*text && !*lower_case;
}

bool hm_node_as_number_or_flag(const hm_node *node, double *number) {
    *number = is_word(node->text, "true");
    return *number != 0 || is_word(node->text, "false") || hm_node_as_number(node, number);
}

bool hm_node_flag(hm_loader *loader, const hm_node *node, const char *name, bool fallback) {
    const hm_node *value = hm_node_get(node, name);
    double number = fallback;
    if (value && !hm_node_as_number_or_flag(value, &number)) {
        report_value(loader, value, "true or false");
    }
    return number != 0;
}

static void warn_of_type(hm_loader *loader, const hm_node *value) {
    warn(loader, value->place, "\"%s\" has a value of the wrong type, and is ignored", value->name);
}

const char *hm_node_optional_text(hm_loader *loader, const hm_node *node, const char *name) {
    const hm_node *value = hm_node_get(node, name);
    if (value && value->type != HM_NODE_TEXT) {
        warn_of_type(loader, value);
    }
    return value && value->type == HM_NODE_TEXT ? value->text : "";
}

double hm_node_optional_number(hm_loader *loader, const hm_node *node, const char *name,
                               double fallback) {
    const hm_node *value = hm_node_get(node, name);
    double number = fallback;
    if (value &&
        !(hm_node_as_number_or_flag(value, &number) && fabs(number) <= HM_MAX_COORDINATE)) {
        warn_of_type(loader, value);
        return fallback;
    }
    return number;
}

static const hm_node *element_from(const hm_node *node, const char *name) {
    while (node && (node->type != HM_NODE_ELEMENT || strcmp(node->name, name) != 0)) {
        node = node->next;
    }
    return node;
}

const hm_node *hm_node_first(hm_loader *loader, const hm_node *node, const char *key,
                             const char *element) {
    if (node && node->type == HM_NODE_ELEMENT) {
        return element_from(node->first, element);
    }
    const hm_node *list = hm_node_get(node, key);
    if (list && list->type != HM_NODE_ARRAY && list->type != HM_NODE_OBJECT) {
        report_value(loader, list, "a list");
    }
    return list ? list->first : NULL;
}

const hm_node *hm_node_next(const hm_node *item) {
    return item->type == HM_NODE_ELEMENT ? element_from(item->next, item->name) : item->next;
}

int32_t hm_node_count(const hm_node *first) {
    int32_t count = 0;
    for (const hm_node *item = first; item; item = hm_node_next(item)) {
        count++;
    }
    return count;
}
