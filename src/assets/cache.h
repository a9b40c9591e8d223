/* The cache: where files come from, and what has been made of them. */
#ifndef HM_ASSETS_CACHE_H
#define HM_ASSETS_CACHE_H

#include "file.h"
#include "names.h"
#include "report.h"

typedef struct hm_entry {
    const char *path; /* resolved */
    hm_bytes added;   /* from hm_assets_add, or embedded in another file */
    hm_pixels *image;
    const hm_atlas *atlas;
    const hm_map *map;
    hm_arena arena; /* holds the atlas or the map */
    struct hm_entry *next;
} hm_entry;

struct hm_assets {
    hm_assets_options options; /* with the limits filled in */
    hm_names by_path, embedded;
    hm_list paths;
    hm_entry *entries;
    hm_arena arena;
};

/* The entry for a caller's path; a blank one if it is new. It checks the arguments. */
hm_entry *hm_cache_entry(hm_assets *assets, const char *path, hm_error *error);
/* The entry for an image that has no path. Equal names stand for equal bytes. */
hm_entry *hm_cache_embed(hm_assets *assets, const char *name, hm_bytes bytes, hm_error *error);

/* A file's bytes, from memory, the hook or the disk. `path` is the entry's, as it was written. */
bool hm_cache_read(hm_assets *assets, const hm_entry *entry, const char *path, size_t limit,
                   hm_bytes *bytes, hm_error *error);
void hm_cache_release(hm_assets *assets, const hm_entry *entry, hm_bytes bytes);

/* The image that a file names at `place`, with that place in any error. */
const hm_pixels *hm_cache_image(hm_assets *assets, hm_entry *entry, hm_place place,
                                hm_error *error);

#endif
