/* Why a query, scene or command failed, with the trail of places that leads to it. */
#ifndef HM_FORMATS_FAILURE_H
#define HM_FORMATS_FAILURE_H

#include "report.h"

/* Start it as {0}, and give `library` to the library's calls. */
typedef struct {
    hm_error library;
    char text[2048];
} hm_failure;

/* These return false, so that a caller can end with `return hm_reject(…)`. */
bool hm_reject(hm_failure *why, const char *format, ...) PRINTF_LIKE(2);
/* Puts a place in front of the cause. */
bool hm_reject_in(hm_failure *why, const char *format, ...) PRINTF_LIKE(2);
bool hm_reject_memory(hm_failure *why);
bool hm_reject_range(hm_failure *why, const char *key, double number, double limit);

const char *hm_failure_text(const hm_failure *why);
/* Whether the library's last answer of "none" was a failure. */
bool hm_library_failed(const hm_failure *why);

/* Refuses `word`, suggesting the nearest of the space-separated `choices`. */
bool hm_reject_unknown(hm_failure *why, const char *what, const char *word, const char *choices);
bool hm_is_one_of(const char *word, const char *choices);

#endif
