/* Shapes from files. Each is made once, and keeps a link to its art for drawing. */
#ifndef HITMASK_CLI_LIBRARY_H
#define HITMASK_CLI_LIBRARY_H

#include "failure.h"

#include <hitmask/assets.h>
#include <jansson.h>

typedef struct library library;

/* Takes over `assets`, and reports a NULL one as lack of memory. */
library *library_new(hm_assets *assets, failure *why);
void library_free(library *files);
hm_assets *library_assets(const library *files);
/* From now on, relative paths start in the folder of this file. Keeps the pointer. */
void library_look_beside(library *files, const char *path);

/* A new reference to the shape that `object` describes. `kind` is "image", "atlas" or "map". */
hm_shape *library_shape(library *files, const char *kind, const json_t *object, failure *why);
/* The same, for a frame that its name does not find. */
hm_shape *library_frame(library *files, const hm_frame *frame, const json_t *object, failure *why);
/* Where a mask's colours lie; NULL if it has none. Valid until the next library_shape. */
const hm_frame *library_art(const library *files, const hm_shape *mask);

/* A pixel of a loaded image, as 0xRRGGBBAA. */
uint32_t page_colour(const hm_pixels *page, int32_t x, int32_t y);

/* Loads a file, and gives "image", "atlas" or "map". */
const char *library_kind(library *files, const char *path, failure *why);

/* Refuses to write (at an optional path) over a file that has been loaded, or that one names. */
bool library_spares(const library *files, const char *output, failure *why);

/* How `object` chops its image. Leaves `sheet->size` 0 if it does not. */
bool sheet_read(const json_t *object, hm_sheet *sheet, failure *why);
bool mask_options_read(const json_t *object, hm_mask_options *options, failure *why);
bool layer_options_read(const json_t *object, hm_layer_options *options, failure *why);

#endif
