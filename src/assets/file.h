/* Paths, and files on disk. */
#ifndef HM_ASSETS_FILE_H
#define HM_ASSETS_FILE_H

#include <hitmask/assets.h>

typedef struct {
    const uint8_t *data;
    size_t count;
} hm_bytes;

typedef struct {
    char text[4096];
} hm_path;

/* Where `path` leads from the file `from` (optional), with forward slashes and with "." and ".."
 * resolved by name, as Tiled resolves them. */
bool hm_path_resolve(hm_path *resolved, const char *from, const char *path, hm_error *error);

/* The path with each accented Latin letter as one character, or else as a letter and a mark. */
void hm_path_respell(hm_path *respelled, const char *path, bool joined);
bool hm_path_is_absolute(const char *path);
/* The path's last name. */
const char *hm_path_name(const char *path);

/* The dot before the extension of the path's last name; the path's end if it has none. */
const char *hm_path_extension(const char *path);

/* Checks the size of a file, wherever it is from. `limit` is one of the two HM_MAX_..._BYTES. */
bool hm_check_file_size(const char *path, size_t count, size_t limit, hm_error *error);

/* A whole file of at most `limit` bytes, or HM_MAX_TEXT_BYTES if it is no image.
 * Free its data with hm_heap_free. */
bool hm_read_file(const char *path, size_t limit, hm_bytes *bytes, hm_error *error);

#endif
