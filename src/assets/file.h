/* Files on disk. */
#ifndef HM_ASSETS_FILE_H
#define HM_ASSETS_FILE_H

#include "formats/arena.h"
#include "formats/path.h"

#include <hitmask/assets.h>

/* The path with each accented Latin letter as one character, or else as a letter and a mark. */
void hm_path_respell(hm_path *respelled, const char *path, bool joined);

/* Checks the size of a file, wherever it is from. `limit` is one of the two HM_MAX_..._BYTES. */
bool hm_check_file_size(const char *path, size_t count, size_t limit, hm_error *error);

/* A whole file of at most `limit` bytes, or HM_MAX_TEXT_BYTES if it is no image.
 * Free its data with hm_heap_free. */
bool hm_read_file(const char *path, size_t limit, hm_bytes *bytes, hm_error *error);

#endif
