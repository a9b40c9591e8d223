#include "cache.h"

#include "image.h"
#include "text.h"

/* A PNG of more pixels than this is decoded to colours only when those are asked for. */
enum {
    LARGE_IMAGE_PIXELS = 1 << 24
};

/* What the cache keeps of an image. */
typedef struct {
    hm_pixels *colours;
    /* Of a large PNG: which pixels are solid by the latest threshold and key. */
    hm_pixels *bits;
    hm_mask_options bits_by;
} cached_image;

static hm_assets *cache_of(hm_reader *reader) {
    return (hm_assets *)reader;
}

static void release_bytes(hm_assets *assets, const hm_entry *entry, hm_bytes bytes) {
    if (bytes.data == entry->bytes.data) {
        return;
    }
    if (!assets->options.read) {
        hm_heap_free((void *)bytes.data);
    } else if (assets->options.release) {
        assets->options.release(assets->options.user, bytes.data);
    }
}

/* A file's bytes, from memory, the hook or the disk. */
static bool read_bytes(hm_assets *assets, const hm_entry *entry, const char *path, size_t limit,
                       hm_bytes *bytes, hm_error *error) {
    *bytes = entry->bytes;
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
        release_bytes(assets, entry, *bytes);
        return false;
    }
    return true;
}

static bool parse_document(hm_reader *reader, hm_entry *entry, hm_bytes bytes, hm_error *error) {
    hm_document *document = hm_entry_new_document(reader, entry, error);
    if (!document) {
        hm_blame(error, whole_file(entry->path));
        return false;
    }
    hm_parse_file(document, bytes);
    if (!hm_document_root(document, error)) {
        hm_entry_drop_document(entry);
    }
    return entry->document != NULL;
}

static bool supply_document(hm_reader *reader, hm_entry *entry, const char *path, hm_error *error) {
    hm_bytes bytes;
    if (!read_bytes(cache_of(reader), entry, path, HM_MAX_TEXT_BYTES, &bytes, error)) {
        return false;
    }
    entry->is_image = hm_image_format(bytes) != NULL;
    bool supplied = entry->is_image || parse_document(reader, entry, bytes, error);
    release_bytes(cache_of(reader), entry, bytes);
    return supplied;
}

/* With `solid`, it gives bits in place of colours. */
static hm_pixels *decode(hm_reader *reader, hm_bytes bytes, const char *path,
                         const hm_mask_options *solid, hm_error *error) {
    hm_error warning = {0};
    hm_image_file file = {bytes, path, NULL, reader->options.max_pixels, solid, &warning};
    hm_pixels *image = hm_decode_image(file, error);
    if (image && warning.message[0] &&
        !hm_warn_at(reader, error, whole_file(NULL), "%s", warning.message)) {
        hm_blame(error, whole_file(path));
        hm_image_free(image);
        return NULL;
    }
    return image;
}

static bool take_image(hm_reader *reader, hm_entry *entry, hm_bytes bytes, const char *path,
                       bool decoded, hm_error *error) {
    if (!entry->codecs_data) {
        entry->codecs_data = hm_arena_array(&reader->arena, 1, sizeof(cached_image), error);
    }
    cached_image *cached = entry->codecs_data;
    hm_pixels size = hm_png_size(bytes);
    size_t count = (size_t)size.width * (size_t)size.height;
    bool can_wait = !decoded && count > LARGE_IMAGE_PIXELS && count <= reader->options.max_pixels;
    if (!cached ||
        (can_wait && !entry->bytes.data && !hm_entry_hold_bytes(reader, entry, bytes, error))) {
        hm_blame(error, whole_file(path));
        return false;
    }
    cached->colours = can_wait ? NULL : decode(reader, bytes, path, NULL, error);
    if (!can_wait && !cached->colours) {
        return false;
    }
    entry->image = can_wait ? size : *cached->colours;
    entry->is_image = true;
    return true;
}

static bool supply_image(hm_reader *reader, hm_entry *entry, const char *path, bool decoded,
                         hm_error *error) {
    if (entry->image.data || (entry->image.width > 0 && !decoded)) {
        return true;
    }
    hm_bytes bytes;
    if (!read_bytes(cache_of(reader), entry, path, HM_MAX_FILE_BYTES, &bytes, error)) {
        return false;
    }
    bool taken = take_image(reader, entry, bytes, path, decoded, error);
    release_bytes(cache_of(reader), entry, bytes);
    return taken;
}

static hm_shape *supply_mask(hm_reader *reader, hm_entry *entry, const hm_mask_options *options,
                             hm_error *error) {
    cached_image *cached = entry->codecs_data;
    const hm_mask_options *by = &cached->bits_by;
    if (!cached->bits || by->threshold != options->threshold || by->use_key != options->use_key ||
        by->key != options->key) {
        hm_image_free(cached->bits);
        cached->bits = decode(reader, entry->bytes, entry->path, options, error);
        cached->bits_by = *options;
    }
    return cached->bits ? hm_mask_from_decoded(cached->bits, *options, error) : NULL;
}

hm_assets *hm_assets_new(const hm_assets_options *options, hm_error *error) {
    static const hm_codecs codecs = {supply_document, supply_image, supply_mask, hm_inflate};
    hm_assets_options chosen;
    if (!hm_copy_options(&chosen, sizeof chosen, HM_FIRST_ASSETS_OPTIONS_SIZE, options, error)) {
        return NULL;
    }
    hm_assets *assets = hm_alloc(sizeof *assets, error);
    if (assets) {
        assets->options = chosen;
        hm_reader_init(&assets->reader, (hm_reader_options){.max_pixels = chosen.max_pixels,
                                                            .max_cells = chosen.max_cells});
        assets->reader.codecs = &codecs;
    }
    return assets;
}

void hm_assets_free(hm_assets *assets) {
    if (!assets) {
        return;
    }
    for (const hm_entry *entry = assets->reader.entries; entry; entry = entry->next) {
        const cached_image *cached = entry->codecs_data;
        if (cached) {
            hm_image_free(cached->colours);
            hm_image_free(cached->bits);
        }
    }
    hm_reader_clear(&assets->reader);
    hm_free(assets);
}

static hm_entry *entry_for(hm_assets *assets, const char *path, hm_error *error) {
    return is_given(assets, "assets", error) ? hm_reader_entry(&assets->reader, path, error) : NULL;
}

bool hm_assets_add(hm_assets *assets, const char *path, const void *bytes, size_t byte_count,
                   hm_error *error) {
    hm_entry *entry = is_given(bytes, "bytes", error) ? entry_for(assets, path, error) : NULL;
    if (!entry || !hm_check_file_size(path, byte_count, HM_MAX_FILE_BYTES, error)) {
        return false;
    }
    if (entry->bytes.data || entry->image.data || entry->atlas || entry->map) {
        return fail_at(error, HM_ERROR_ARGUMENT, whole_file(path),
                       "the cache already holds this path");
    }
    entry->is_image = false;
    return hm_entry_hold_bytes(&assets->reader, entry, (hm_bytes){bytes, byte_count}, error);
}

const hm_pixels *hm_assets_image(hm_assets *assets, const char *path, hm_error *error) {
    hm_entry *entry = entry_for(assets, path, error);
    return entry ? hm_fetch_image(&assets->reader, entry, path, true, error) : NULL;
}

const hm_atlas *hm_assets_atlas(hm_assets *assets, const char *path, hm_error *error) {
    return is_given(assets, "assets", error) ? hm_reader_atlas(&assets->reader, path, error) : NULL;
}

const hm_map *hm_assets_map(hm_assets *assets, const char *path, hm_error *error) {
    return is_given(assets, "assets", error) ? hm_reader_map(&assets->reader, path, error) : NULL;
}

/* The file is read just once, since it may be a pipe. */
hm_file_kind hm_assets_identify(hm_assets *assets, const char *path, hm_error *error) {
    hm_entry *entry = entry_for(assets, path, error);
    if (!entry || entry->image.width > 0 || entry->atlas || entry->map) {
        return entry ? hm_entry_kind(entry) : ANY_FILE;
    }
    hm_reader *reader = &assets->reader;
    hm_bytes bytes;
    if (!read_bytes(assets, entry, path, HM_MAX_FILE_BYTES, &bytes, error)) {
        return ANY_FILE;
    }
    bool taken = hm_image_format(bytes) ? take_image(reader, entry, bytes, path, false, error)
                                        : parse_document(reader, entry, bytes, error);
    release_bytes(assets, entry, bytes);
    return taken && hm_load_file(reader, path, ANY_FILE, error) ? hm_entry_kind(entry) : ANY_FILE;
}

int32_t hm_assets_load(hm_assets *assets, const char *path, hm_error *error) {
    hm_file_kind kind = hm_assets_identify(assets, path, error);
    return kind != IMAGE_FILE || hm_assets_image(assets, path, error) ? (int32_t)kind : 0;
}

int32_t hm_assets_path_count(const hm_assets *assets) {
    return assets ? hm_reader_path_count(&assets->reader) : 0;
}

const char *hm_assets_path(const hm_assets *assets, int32_t index) {
    return assets ? hm_reader_path(&assets->reader, index) : NULL;
}

int32_t hm_assets_warning_count(const hm_assets *assets) {
    return assets ? hm_reader_warning_count(&assets->reader) : 0;
}

const char *hm_assets_warning(const hm_assets *assets, int32_t index) {
    return assets ? hm_reader_warning(&assets->reader, index) : NULL;
}
