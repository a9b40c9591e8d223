#include "failure.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_WORD = 32,
    LONGEST_PLACE = 512
};

bool hm_reject(hm_failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    return false;
}

bool hm_reject_in(hm_failure *why, const char *format, ...) {
    char place[LONGEST_PLACE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    hm_failure cause = *why;
    return hm_reject(why, "%s: %s", place, hm_failure_text(&cause));
}

bool hm_reject_memory(hm_failure *why) {
    why->library.code = HM_ERROR_MEMORY;
    return hm_reject(why, "out of memory");
}

bool hm_reject_range(hm_failure *why, const char *key, double number, double limit) {
    why->library.code = HM_ERROR_RANGE;
    return hm_reject(why, "\"%s\": %g is out of range; the limit is %g", key, number, limit);
}

const char *hm_failure_text(const hm_failure *why) {
    return why->text[0] ? why->text : why->library.message;
}

bool hm_library_failed(const hm_failure *why) {
    return why->library.code != HM_OK;
}

/* Steps past the word at `*choices` and gives its length. */
static size_t take_word(const char **choices) {
    size_t length = strcspn(*choices, " ");
    *choices += length;
    *choices += strspn(*choices, " ");
    return length;
}

bool hm_is_one_of(const char *word, const char *choices) {
    size_t length = strlen(word);
    while (*choices) {
        const char *choice = choices;
        if (take_word(&choices) == length && memcmp(word, choice, length) == 0) {
            return true;
        }
    }
    return false;
}

static size_t fewer_edits(size_t a, size_t b) {
    return a < b ? a : b;
}

/* How many letters must be added, dropped, changed or swapped to turn `word` into `choice`. */
static size_t edits_between(const char *word, const char *choice, size_t choice_length) {
    size_t length = strlen(word);
    if (length >= LONGEST_WORD || choice_length >= LONGEST_WORD) {
        return LONGEST_WORD;
    }
    size_t edits[LONGEST_WORD][LONGEST_WORD];
    for (size_t i = 0; i <= length; i++) {
        for (size_t j = 0; j <= choice_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            size_t change = tolower((unsigned char)word[i - 1]) != choice[j - 1];
            edits[i][j] = fewer_edits(edits[i - 1][j - 1] + change,
                                      fewer_edits(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && word[i - 1] == choice[j - 2] && word[i - 2] == choice[j - 1]) {
                edits[i][j] = fewer_edits(edits[i][j], edits[i - 2][j - 2] + 1);
            }
        }
    }
    return edits[length][choice_length];
}

bool hm_reject_unknown(hm_failure *why, const char *what, const char *word, const char *choices) {
    const char *nearest = NULL;
    size_t fewest = strlen(word) > 4 ? 3 : 2;
    for (const char *rest = choices; *rest;) {
        const char *choice = rest;
        size_t edits = edits_between(word, choice, take_word(&rest));
        if (edits < fewest) {
            fewest = edits;
            nearest = choice;
        }
    }
    if (!nearest) {
        return hm_reject(why, "unknown %s \"%.80s\"; the choices are: %s", what, word, choices);
    }
    return hm_reject(why, "unknown %s \"%s\"; did you mean \"%.*s\"?", what, word,
                     (int)strcspn(nearest, " "), nearest);
}
