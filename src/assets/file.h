/* Files on disk. */
#ifndef HM_ASSETS_FILE_H
#define HM_ASSETS_FILE_H

#include "formats/arena.h"
#include "formats/path.h"

#include <hitmask/assets.h>
#include <stdio.h>

/* The path with each accented Latin letter as one character, or else as a letter and a mark. */
void hm_path_respell(hm_path *respelled, const char *path, bool joined);

/* For reading. It also tries what Windows or macOS would have found: backslashes, accents that are
 * spelled the other way, and an extension in the other case. */
FILE *hm_open_file(const char *path, hm_error *error);

/* Checks the size of a file, wherever it is from. `limit` is one of the two HM_MAX_..._BYTES. */
bool hm_check_file_size(const char *path, size_t count, size_t limit, hm_error *error);

/* A whole file of at most `limit` bytes, or HM_MAX_TEXT_BYTES if it is no image.
 * Free its data with hm_heap_free. */
bool hm_read_file(const char *path, size_t limit, hm_bytes *bytes, hm_error *error);

#endif
