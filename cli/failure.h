/* Why something failed, with the trail of places that leads to it. */
#ifndef HITMASK_CLI_FAILURE_H
#define HITMASK_CLI_FAILURE_H

#include <hitmask/hitmask.h>

#if defined(__GNUC__)
#define PRINTF_LIKE __attribute__((format(printf, 2, 3)))
#else
#define PRINTF_LIKE
#endif

/* Start it as {0}, and give `library` to the library's calls. */
typedef struct {
    hm_error library;
    char text[2048];
} failure;

/* These return false, so that a caller can end with `return fail(…)`. */
bool fail(failure *why, const char *format, ...) PRINTF_LIKE;
/* Puts a place in front of the cause. */
bool fail_in(failure *why, const char *format, ...) PRINTF_LIKE;
bool fail_memory(failure *why);

const char *failure_text(const failure *why);
/* Whether the library's last answer of "none" was a failure. */
bool library_failed(const failure *why);

/* Refuses `word`, suggesting the nearest of the space-separated `choices`. */
bool fail_unknown(failure *why, const char *what, const char *word, const char *choices);
bool is_one_of(const char *word, const char *choices);

#endif
