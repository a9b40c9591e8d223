#include "cache.h"

#include "image.h"

#include <string.h>

static size_t lowered(size_t limit, size_t asked) {
    return asked && asked < limit ? asked : limit;
}

hm_assets *hm_assets_new(const hm_assets_options *options, hm_error *error) {
    hm_assets_options chosen;
    if (!hm_copy_options(&chosen, sizeof chosen, HM_FIRST_ASSETS_OPTIONS_SIZE, options, error)) {
        return NULL;
    }
    chosen.max_pixels = lowered(HM_MAX_IMAGE_PIXELS, chosen.max_pixels);
    chosen.max_cells = lowered(HM_MAX_MAP_CELLS, chosen.max_cells);
    hm_assets *assets = hm_alloc(sizeof *assets, error);
    if (assets) {
        *assets = (hm_assets){.options = chosen};
    }
    return assets;
}

void hm_assets_free(hm_assets *assets) {
    if (!assets) {
        return;
    }
    for (hm_entry *entry = assets->entries; entry; entry = entry->next) {
        hm_image_free(entry->image);
        hm_arena_free(&entry->arena);
    }
    hm_arena_free(&assets->arena);
    hm_free(assets);
}

static hm_entry *new_entry(hm_assets *assets, const char *name, hm_error *error) {
    hm_entry *entry = hm_arena_array(&assets->arena, 1, sizeof *entry, error);
    if (!entry) {
        return NULL;
    }
    entry->next = assets->entries;
    assets->entries = entry;
    entry->path = hm_arena_text(&assets->arena, name, strlen(name), error);
    return entry->path ? entry : NULL;
}

hm_entry *hm_cache_entry(hm_assets *assets, const char *path, hm_error *error) {
    hm_path key;
    if (!is_given(assets, "assets", error) || !is_given(path, "path", error) ||
        !hm_path_resolve(&key, NULL, path, error)) {
        return NULL;
    }
    hm_entry *entry = hm_names_get(&assets->by_path, key.text);
    if (entry) {
        return entry;
    }
    entry = new_entry(assets, key.text, error);
    const char **listed =
        entry ? hm_list_add(&assets->paths, &assets->arena, sizeof *listed, error) : NULL;
    if (!listed) {
        return NULL;
    }
    *listed = entry->path;
    if (!hm_names_put(&assets->by_path, &assets->arena, entry->path, entry, error)) {
        assets->paths.count--;
        return NULL;
    }
    return entry;
}

int32_t hm_assets_path_count(const hm_assets *assets) {
    return assets ? assets->paths.count : 0;
}

const char *hm_assets_path(const hm_assets *assets, int32_t index) {
    return index >= 0 && index < hm_assets_path_count(assets)
               ? ((const char *const *)assets->paths.items)[index]
               : NULL;
}

static bool hold_bytes(hm_assets *assets, hm_entry *entry, hm_bytes bytes, hm_error *error) {
    const void *copy = hm_arena_text(&assets->arena, (const char *)bytes.data, bytes.count, error);
    entry->added = (hm_bytes){copy, bytes.count};
    return copy != NULL;
}

hm_entry *hm_cache_embed(hm_assets *assets, const char *name, hm_bytes bytes, hm_error *error) {
    hm_entry *entry = hm_names_get(&assets->embedded, name);
    if (entry) {
        return entry;
    }
    entry = new_entry(assets, name, error);
    return entry && hold_bytes(assets, entry, bytes, error) &&
                   hm_names_put(&assets->embedded, &assets->arena, entry->path, entry, error)
               ? entry
               : NULL;
}

bool hm_assets_add(hm_assets *assets, const char *path, const void *bytes, size_t byte_count,
                   hm_error *error) {
    hm_entry *entry = is_given(bytes, "bytes", error) ? hm_cache_entry(assets, path, error) : NULL;
    if (!entry || !hm_check_file_size(path, byte_count, HM_MAX_FILE_BYTES, error)) {
        return false;
    }
    if (entry->added.data || entry->image || entry->atlas || entry->map) {
        return fail_at(error, HM_ERROR_ARGUMENT, whole_file(path),
                       "the cache already holds this path");
    }
    return hold_bytes(assets, entry, (hm_bytes){bytes, byte_count}, error);
}

bool hm_cache_read(hm_assets *assets, const hm_entry *entry, const char *path, size_t limit,
                   hm_bytes *bytes, hm_error *error) {
    *bytes = entry->added;
    if (!bytes->data && !assets->options.read) {
        return hm_read_file(path, limit, bytes, error);
    }
    if (!bytes->data) {
        bytes->data = assets->options.read(assets->options.user, entry->path, &bytes->count);
    }
    if (!bytes->data) {
        return fail_at(error, HM_ERROR_FILE, whole_file(entry->path),
                       "cannot be opened: the read hook has no such file");
    }
    if (!hm_check_file_size(path, bytes->count, limit, error)) {
        hm_cache_release(assets, entry, *bytes);
        return false;
    }
    return true;
}

void hm_cache_release(hm_assets *assets, const hm_entry *entry, hm_bytes bytes) {
    if (entry->added.data) {
        return;
    }
    if (!assets->options.read) {
        hm_heap_free((void *)bytes.data);
    } else if (assets->options.release) {
        assets->options.release(assets->options.user, bytes.data);
    }
}

static const hm_pixels *entry_image(hm_assets *assets, hm_entry *entry, const char *path,
                                    hm_error *error) {
    hm_bytes bytes;
    if (!entry->image && hm_cache_read(assets, entry, path, HM_MAX_FILE_BYTES, &bytes, error)) {
        entry->image = hm_decode_image(bytes, path, assets->options.max_pixels, error);
        hm_cache_release(assets, entry, bytes);
    }
    return entry->image;
}

const hm_pixels *hm_assets_image(hm_assets *assets, const char *path, hm_error *error) {
    hm_entry *entry = hm_cache_entry(assets, path, error);
    return entry ? entry_image(assets, entry, path, error) : NULL;
}

const hm_pixels *hm_cache_image(hm_assets *assets, hm_entry *entry, hm_place place,
                                hm_error *error) {
    const hm_pixels *image = entry_image(assets, entry, entry->path, error);
    if (!image) {
        hm_blame(error, place);
    }
    return image;
}
