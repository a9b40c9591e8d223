/* The files that a command reads, and the shapes that it takes from them. */
#ifndef HITMASK_CLI_LIBRARY_H
#define HITMASK_CLI_LIBRARY_H

#include "assets/cache.h"
#include "formats/query.h"

/* Where a mask's colours lie; NULL if it has none. Valid until the next shape is read. */
const hm_frame *library_art(hm_assets *files, const hm_shape *mask);
/* A pixel of a loaded image, as 0xRRGGBBAA. */
uint32_t page_colour(const hm_pixels *page, int32_t x, int32_t y);

/* Loads a file, and gives "image", "atlas" or "map". */
const char *library_kind(hm_assets *files, const char *path, hm_failure *why);

/* Refuses to write (at an optional path) over a file that has been loaded, or that one names. */
bool library_spares(const hm_assets *files, const char *output, hm_failure *why);

/* The same shape, borrowed, after a move. */
hm_figure figure_moved(const hm_figure *placed, hm_vec move);

#endif
