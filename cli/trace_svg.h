/* The drawing that `hitmask trace --svg` writes. */
#ifndef HITMASK_CLI_TRACE_SVG_H
#define HITMASK_CLI_TRACE_SVG_H

#include "operand.h"

#include <stdio.h>

/* Draws the "frames" of a trace, each in its own pixel coordinates. */
void print_trace_svg(FILE *out, const frame_list *list, const json_t *frames);

#endif
