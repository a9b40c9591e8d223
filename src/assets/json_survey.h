/* What is done to JSON text before jansson parses it. */
#ifndef HM_ASSETS_JSON_SURVEY_H
#define HM_ASSETS_JSON_SURVEY_H

#include "text.h"

/* Starts a marked key, before a serial number and a space. jansson would keep only one of a key
 * that is repeated, as Aseprite's frame names may be. */
#define KEY_MARK '\x7F'

/* The text between the brackets of a "data" array. jansson would spend 40 bytes on each cell. */
typedef struct {
    hm_bytes text;
    int32_t line;
} hm_cell_list;

/* Start it with the first four fields, and free its arena at the end. */
typedef struct {
    hm_place place;
    hm_json_limits limits;
    bool takes_cells, marks_keys;
    hm_arena arena;
    hm_bytes text;        /* on the same lines, with each cell list as [its index] */
    hm_list cell_lists;   /* these borrow the original text */
    hm_list object_lines; /* where each "{" is, in file order; jansson keeps no lines */
} hm_json_survey;

/* Checks the limits before it allocates anything. */
bool hm_survey_json(hm_json_survey *survey, hm_bytes text, hm_error *error);

#endif
