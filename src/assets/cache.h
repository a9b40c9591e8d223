/* The cache: a reader whose needs are met at once, from files and codecs. */
#ifndef HM_ASSETS_CACHE_H
#define HM_ASSETS_CACHE_H

#include "file.h"
#include "formats/reader.h"

struct hm_assets {
    hm_reader reader; /* first, so that a codec can find the cache */
    hm_assets_options options;
};

/* As hm_assets_load, but a large PNG is not decoded yet. */
hm_file_kind hm_assets_identify(hm_assets *assets, const char *path, hm_error *error);

/* As hm_codecs.inflate. */
bool hm_inflate(const hm_need *need, uint8_t *out, size_t *count, hm_error *error);

#endif
