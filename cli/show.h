/* `hitmask show`, for each kind of file. */
#ifndef HITMASK_CLI_SHOW_H
#define HITMASK_CLI_SHOW_H

#include "operand.h"

/* These fill `report`, add to its "warnings", and draw the picture if one is wanted. */
bool inspect_frames(frame_list *list, const arguments *given, json_t *report, hm_failure *why);
bool inspect_map(const frame_list *list, const arguments *given, json_t *report, hm_failure *why);

/* Draws the masks that `entries` describe. */
bool draw_frames(frame_list *list, const json_t *entries, const arguments *given, hm_failure *why);

#endif
