#include "cache.h"

#include "image.h"

#include <string.h>

static size_t lowered(size_t limit, size_t asked) {
    return asked && asked < limit ? asked : limit;
}

hm_assets *hm_assets_new(const hm_assets_options *options, hm_error *error) {
    hm_assets_options chosen;
    if (!hm_copy_options(&chosen, sizeof chosen, options, error)) {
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
    entry = hm_arena_array(&assets->arena, 1, sizeof *entry, error);
    if (!entry) {
        return NULL;
    }
    entry->path = hm_arena_text(&assets->arena, key.text, strlen(key.text), error);
    if (!entry->path ||
        !hm_names_put(&assets->by_path, &assets->arena, entry->path, entry, error)) {
        return NULL;
    }
    entry->next = assets->entries;
    assets->entries = entry;
    return entry;
}

bool hm_assets_add(hm_assets *assets, const char *path, const void *bytes, size_t byte_count,
                   hm_error *error) {
    hm_entry *entry = hm_cache_entry(assets, path, error);
    if (!entry || !is_given(bytes, "bytes", error) ||
        !hm_check_file_size(path, byte_count, HM_MAX_FILE_BYTES, error)) {
        return false;
    }
    if (entry->added.data || entry->image || entry->atlas || entry->map) {
        return fail_at(error, HM_ERROR_ARGUMENT, whole_file(path),
                       "the cache already holds this path");
    }
    const void *copy = hm_arena_text(&assets->arena, bytes, byte_count, error);
    entry->added = (hm_bytes){copy, byte_count};
    return copy != NULL;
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

static const hm_entry *image_entry(hm_assets *assets, const char *path, hm_error *error) {
    hm_entry *entry = hm_cache_entry(assets, path, error);
    if (!entry || entry->image) {
        return entry;
    }
    hm_bytes bytes;
    if (!hm_cache_read(assets, entry, path, HM_MAX_FILE_BYTES, &bytes, error)) {
        return NULL;
    }
    entry->image = hm_decode_image(bytes, path, assets->options.max_pixels, error);
    hm_cache_release(assets, entry, bytes);
    return entry->image ? entry : NULL;
}

const hm_pixels *hm_assets_image(hm_assets *assets, const char *path, hm_error *error) {
    const hm_entry *entry = image_entry(assets, path, error);
    return entry ? entry->image : NULL;
}

const hm_entry *hm_cache_linked_image(hm_assets *assets, hm_place place, const char *link,
                                      hm_error *error) {
    hm_path path;
    const hm_entry *entry = hm_path_resolve(&path, place.path, link, error)
                                ? image_entry(assets, path.text, error)
                                : NULL;
    if (!entry) {
        hm_blame(error, place);
    }
    return entry;
}
