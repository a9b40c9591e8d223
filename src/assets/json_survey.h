/* What is done to JSON text before jansson parses it. */
#ifndef HM_ASSETS_JSON_SURVEY_H
#define HM_ASSETS_JSON_SURVEY_H

#include "document.h"

/* Starts each key of a "frames" object, before a serial number and a space. Aseprite may repeat a
 * frame's name, and jansson would keep only one of them. */
#define FRAME_KEY_MARK '\x7F'

/* The text between the brackets of a "data" array. jansson would spend 40 bytes on each cell. */
typedef struct {
    hm_bytes text;
    int32_t line;
} hm_cell_list;

typedef struct {
    hm_bytes text;        /* on the same lines, with each cell list as [its index] */
    hm_list cell_lists;   /* these borrow the original text */
    hm_list object_lines; /* where each "{" is, in file order; jansson keeps no lines */
} hm_json_survey;

/* Checks the limits before it allocates anything. The results are in scratch memory. */
bool hm_survey_json(hm_loader *loader, hm_place place, hm_bytes text, hm_json_survey *survey);

#endif
