/* The picture that `hitmask test` draws. */
#ifndef HITMASK_CLI_PAIR_PICTURE_H
#define HITMASK_CLI_PAIR_PICTURE_H

#include "command.h"
#include "output.h"

/* Draws a pair whose questions have all been answered in `answers`. */
bool draw_pair(const hm_query_pair *two, const json_t *answers, const char *verdict,
               const arguments *given, hm_assets *files, hm_failure *why);

#endif
