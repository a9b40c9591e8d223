/* The picture that `hitmask test` draws. */
#ifndef HITMASK_CLI_PAIR_PICTURE_H
#define HITMASK_CLI_PAIR_PICTURE_H

#include "command.h"
#include "pair.h"

/* Draws a pair whose questions have all been answered in `answers`. */
bool draw_pair(const pair *two, const json_t *answers, const char *verdict, const arguments *given,
               const library *files, failure *why);

#endif
