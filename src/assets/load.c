/* Telling what a file is, and loading it as that. */
#include "atlas.h"
#include "image.h"
#include "map.h"

#include <string.h>

enum {
    ANY_FILE = 0
};

static int32_t entry_kind(const hm_entry *entry) {
    return entry->image   ? HM_FILE_IMAGE
           : entry->atlas ? HM_FILE_ATLAS
           : entry->map   ? HM_FILE_MAP
                          : 0;
}

static bool check_kind(const char *path, int32_t kind, int32_t wanted, hm_error *error) {
    static const char *const nouns[] = {"an image, an atlas or a Tiled map", "an image", "an atlas",
                                        "a Tiled map"};
    if (kind == ANY_FILE) {
        return fail_at(error, HM_ERROR_FORMAT, whole_file(path), "is not %s of a known format",
                       nouns[wanted]);
    }
    return wanted == ANY_FILE || kind == wanted ||
           fail_at(error, HM_ERROR_FORMAT, whole_file(path), "is %s, not %s", nouns[kind],
                   nouns[wanted]);
}

/* What to say of a file that people may take for an atlas or a map; else NULL. */
static const char *advice_for(const hm_node *root) {
    if (hm_is_tileset(root) || hm_node_get(root, "object")) {
        return "is a Tiled tileset or template; load the map that uses it";
    }
    return strcmp(root->name, "plist") == 0
               ? "a .plist atlas is not supported; export JSON or Starling XML"
               : NULL;
}

static bool read_document(hm_loader *loader, hm_entry *entry, const hm_node *root, int32_t wanted) {
    int32_t kind = hm_is_map(root) ? HM_FILE_MAP : hm_is_atlas(root) ? HM_FILE_ATLAS : ANY_FILE;
    if (kind == ANY_FILE && advice_for(root)) {
        return damaged(loader, whole_file(entry->path), "%s", advice_for(root));
    }
    if (!check_kind(entry->path, kind, wanted, &loader->error) ||
        !hm_names_put(&loader->documents, &loader->scratch, entry->path, (void *)root,
                      &loader->error)) {
        return false;
    }
    const hm_map *map = kind == HM_FILE_MAP ? hm_read_map(loader, root) : NULL;
    const hm_atlas *atlas = kind == HM_FILE_ATLAS ? hm_read_atlas(loader, root) : NULL;
    if (!load_ok(loader)) {
        return false;
    }
    entry->map = map;
    entry->atlas = atlas;
    entry->arena = loader->kept;
    loader->kept = (hm_arena){0};
    return true;
}

static bool load_text(hm_assets *assets, hm_entry *entry, hm_bytes bytes, int32_t wanted,
                      hm_error *error) {
    hm_loader loader = {.assets = assets};
    const hm_node *root = hm_document_parse(&loader, entry->path, bytes);
    bool loaded = root && read_document(&loader, entry, root, wanted);
    hm_arena_free(&loader.scratch);
    hm_arena_free(&loader.kept);
    if (!loaded && error) {
        *error = loader.error;
        hm_blame_memory(error, whole_file(entry->path));
    }
    return loaded;
}

static bool load_bytes(hm_assets *assets, hm_entry *entry, hm_bytes bytes, int32_t wanted,
                       hm_error *error) {
    if (!hm_image_format(bytes)) {
        return load_text(assets, entry, bytes, wanted, error);
    }
    if (!check_kind(entry->path, HM_FILE_IMAGE, wanted, error)) {
        return false;
    }
    entry->image = hm_decode_image(bytes, entry->path, assets->options.max_pixels, error);
    return entry->image != NULL;
}

/* The entry of a file that is of the wanted kind, loaded. */
static const hm_entry *loaded_entry(hm_assets *assets, const char *path, int32_t wanted,
                                    hm_error *error) {
    hm_entry *entry = hm_cache_entry(assets, path, error);
    if (!entry) {
        return NULL;
    }
    if (entry_kind(entry)) {
        return check_kind(entry->path, entry_kind(entry), wanted, error) ? entry : NULL;
    }
    hm_bytes bytes;
    size_t limit = wanted == ANY_FILE ? HM_MAX_FILE_BYTES : HM_MAX_TEXT_BYTES;
    if (!hm_cache_read(assets, entry, path, limit, &bytes, error)) {
        return NULL;
    }
    bool loaded = load_bytes(assets, entry, bytes, wanted, error);
    hm_cache_release(assets, entry, bytes);
    return loaded ? entry : NULL;
}

int32_t hm_assets_load(hm_assets *assets, const char *path, hm_error *error) {
    const hm_entry *entry = loaded_entry(assets, path, ANY_FILE, error);
    return entry ? entry_kind(entry) : 0;
}

const hm_atlas *hm_assets_atlas(hm_assets *assets, const char *path, hm_error *error) {
    const hm_entry *entry = loaded_entry(assets, path, HM_FILE_ATLAS, error);
    return entry ? entry->atlas : NULL;
}

const hm_map *hm_assets_map(hm_assets *assets, const char *path, hm_error *error) {
    const hm_entry *entry = loaded_entry(assets, path, HM_FILE_MAP, error);
    return entry ? entry->map : NULL;
}
