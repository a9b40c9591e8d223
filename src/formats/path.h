/* Paths, as files name one another. */
#ifndef HM_FORMATS_PATH_H
#define HM_FORMATS_PATH_H

#include <hitmask/hitmask.h>

typedef struct {
    char text[4096];
} hm_path;

/* Where `path` leads from the file `from` (optional), with forward slashes and with "." and ".."
 * resolved by name, as Tiled resolves them. */
bool hm_path_resolve(hm_path *resolved, const char *from, const char *path, hm_error *error);

bool hm_path_is_absolute(const char *path);
/* The path's last name. */
const char *hm_path_name(const char *path);

/* The dot before the extension of the path's last name; the path's end if it has none. */
const char *hm_path_extension(const char *path);

#endif
