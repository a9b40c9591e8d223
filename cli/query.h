/* Answering questions that come as lines of JSON. */
#ifndef HITMASK_CLI_QUERY_H
#define HITMASK_CLI_QUERY_H

#include "library.h"

#include <stdio.h>

/* Writes a line for each line that is not blank. False if any of them is an error. */
bool answer_queries(hm_assets *files, FILE *in, FILE *out);

#endif
