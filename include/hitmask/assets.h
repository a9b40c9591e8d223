/* hitmask-assets: shapes from images, texture atlases and Tiled maps.
 * SPDX-License-Identifier: MIT
 *
 * The conventions of hitmask.h hold, and these:
 * - A file is known by its content, never by its extension. Paths are UTF-8.
 * - An error names the file, the line where there is one, and the cause.
 * - A const pointer is borrowed from the cache, and lasts until hm_assets_free. A shape is yours to
 *   release, and outlives the cache.
 * - The structs that the library lends may gain fields at their end, so pass back the pointer that
 *   it gave, not a copy. Their strings are never NULL. An index past the end gives NULL.
 * - A cache, with its atlases and maps, serves one thread at a time. */
#ifndef HITMASK_ASSETS_H
#define HITMASK_ASSETS_H

#include <hitmask/formats.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Images ================================================================================== */

/* The mask of a PNG, BMP, GIF or TGA file, in one call. A PNG is read a row at a time. */
HM_API hm_shape *hm_mask_load(const char *path, const hm_mask_options *options, hm_error *error);

/* These give packed HM_PIXELS_RGBA rows, ready for hm_mask_from_pixels and hm_mask_from_sheet. */
HM_API hm_pixels *hm_image_load(const char *path, hm_error *error);
/* From a file's bytes. `name` (optional) is what errors call it. */
HM_API hm_pixels *hm_image_decode(const void *bytes, size_t byte_count, const char *name,
                                  hm_error *error);
HM_API void hm_image_free(hm_pixels *image);

/* ==== The cache =============================================================================== */

/* Loads each file once, and finds it again by its path. */
typedef struct hm_assets hm_assets;

typedef struct {
    uint32_t size;
    /* Stands in for the file system: gives a file's bytes, or NULL if there is no such file.
     * The path has forward slashes, and its "." and ".." are resolved as far as they can be. */
    const void *(*read)(void *user, const char *path, size_t *byte_count);
    void (*release)(void *user, const void *bytes); /* optional: called once for each read */
    void *user;
    size_t max_pixels; /* lowers HM_MAX_IMAGE_PIXELS, for files that are not trusted */
    size_t max_cells;  /* lowers HM_MAX_MAP_CELLS */
} hm_assets_options;

HM_API hm_assets *hm_assets_new(const hm_assets_options *options, hm_error *error);
HM_API void hm_assets_free(hm_assets *assets);

/* Copies a file from memory into the cache, under a path that it does not hold yet. */
HM_API bool hm_assets_add(hm_assets *assets, const char *path, const void *bytes, size_t byte_count,
                          hm_error *error);

HM_API const hm_pixels *hm_assets_image(hm_assets *assets, const char *path, hm_error *error);
HM_API const hm_atlas *hm_assets_atlas(hm_assets *assets, const char *path, hm_error *error);
HM_API const hm_map *hm_assets_map(hm_assets *assets, const char *path, hm_error *error);

enum {
    HM_FILE_IMAGE = 1,
    HM_FILE_ATLAS = 2,
    HM_FILE_MAP = 3
};

/* Loads a file as whichever it is, and gives that HM_FILE value; 0 on failure. */
HM_API int32_t hm_assets_load(hm_assets *assets, const char *path, hm_error *error);

/* Every path that the cache was given, or that a file names, whether or not it has been read. After
 * loading a level, these are the files to pack with it or to watch for changes. */
HM_API int32_t hm_assets_path_count(const hm_assets *assets);
HM_API const char *hm_assets_path(const hm_assets *assets, int32_t index);

/* What was skipped or assumed so far, each once, as "file:line: cause". Making a shape can add to
 * them, since that is when a map's images are read. */
HM_API int32_t hm_assets_warning_count(const hm_assets *assets);
HM_API const char *hm_assets_warning(const hm_assets *assets, int32_t index);

#ifdef __cplusplus
}
#endif

#endif
