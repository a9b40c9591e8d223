/* The reader's files and warnings. */
#include "reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_WARNINGS = 1000
};

static size_t lowered(size_t limit, size_t asked) {
    return asked && asked < limit ? asked : limit;
}

void hm_reader_init(hm_reader *reader, hm_reader_options options) {
    options.max_pixels = lowered(HM_MAX_IMAGE_PIXELS, options.max_pixels);
    options.max_cells = lowered(HM_MAX_MAP_CELLS, options.max_cells);
    *reader = (hm_reader){.options = options, .base_path = ""};
    hm_document_init(&reader->result);
}

hm_reader *hm_reader_new(const hm_reader_options *options, hm_error *error) {
    hm_reader_options chosen;
    if (!hm_copy_options(&chosen, sizeof chosen, HM_FIRST_READER_OPTIONS_SIZE, options, error)) {
        return NULL;
    }
    hm_reader *reader = hm_alloc(sizeof *reader, error);
    if (reader) {
        hm_reader_init(reader, chosen);
    }
    return reader;
}

void hm_shape_cache_clear(hm_shape_cache *cache) {
    for (int32_t i = 0; i < cache->shapes.count; i++) {
        hm_shape_release(((hm_file_shape **)cache->shapes.items)[i]->shape);
    }
    hm_arena_free(&cache->arena);
    *cache = (hm_shape_cache){0};
}

void hm_reader_clear(hm_reader *reader) {
    for (hm_entry *entry = reader->entries; entry; entry = entry->next) {
        hm_entry_drop_document(entry);
        hm_arena_free(&entry->arena);
    }
    hm_shape_cache_clear(&reader->cache);
    hm_document_clear(&reader->result);
    hm_arena_free(&reader->needs_arena);
    hm_arena_free(&reader->parts_arena);
    hm_arena_free(&reader->arena);
}

void hm_reader_free(hm_reader *reader) {
    if (reader) {
        hm_reader_clear(reader);
        hm_free(reader);
    }
}

static hm_entry *new_entry(hm_reader *reader, const char *name, hm_error *error) {
    hm_entry *entry = hm_arena_array(&reader->arena, 1, sizeof *entry, error);
    if (!entry) {
        return NULL;
    }
    entry->next = reader->entries;
    reader->entries = entry;
    entry->path = hm_arena_text(&reader->arena, name, strlen(name), error);
    return entry->path ? entry : NULL;
}

/* Puts a text at the end of a list and into its index, or into neither. */
static bool list_and_index(hm_reader *reader, hm_list *list, hm_names *index, const char *text,
                           void *value, hm_error *error) {
    const char **listed = hm_list_add(list, &reader->arena, sizeof *listed, error);
    if (!listed) {
        return false;
    }
    *listed = text;
    bool indexed = hm_names_put(index, &reader->arena, text, value, error);
    list->count -= !indexed;
    return indexed;
}

static const char *listed_text(const hm_list *list, int32_t index) {
    return index >= 0 && index < list->count ? ((const char *const *)list->items)[index] : NULL;
}

hm_entry *hm_reader_entry(hm_reader *reader, const char *path, hm_error *error) {
    hm_path key;
    if (!is_given(reader, "reader", error) || !is_given(path, "path", error) ||
        !hm_path_resolve(&key, NULL, path, error)) {
        return NULL;
    }
    hm_entry *entry = hm_names_get(&reader->by_path, key.text);
    if (entry) {
        return entry;
    }
    entry = new_entry(reader, key.text, error);
    return entry && list_and_index(reader, &reader->paths, &reader->by_path, entry->path, entry,
                                   error)
               ? entry
               : NULL;
}

int32_t hm_reader_path_count(const hm_reader *reader) {
    return reader ? reader->paths.count : 0;
}

const char *hm_reader_path(const hm_reader *reader, int32_t index) {
    return reader ? listed_text(&reader->paths, index) : NULL;
}

bool hm_entry_hold_bytes(hm_reader *reader, hm_entry *entry, hm_bytes bytes, hm_error *error) {
    const void *copy = hm_arena_text(&reader->arena, (const char *)bytes.data, bytes.count, error);
    entry->bytes = (hm_bytes){copy, bytes.count};
    return copy != NULL;
}

hm_entry *hm_reader_embed(hm_reader *reader, const char *name, hm_bytes bytes, hm_error *error) {
    hm_entry *entry = hm_names_get(&reader->embedded, name);
    if (entry) {
        return entry;
    }
    entry = new_entry(reader, name, error);
    return entry && hm_entry_hold_bytes(reader, entry, bytes, error) &&
                   hm_names_put(&reader->embedded, &reader->arena, entry->path, entry, error)
               ? entry
               : NULL;
}

void hm_entry_drop_document(hm_entry *entry) {
    hm_document_free(entry->document);
    entry->document = NULL;
}

const hm_node *hm_entry_root(hm_entry *entry, hm_error *error) {
    const hm_node *root = hm_document_root(entry->document, error);
    if (entry->document->error.code == HM_ERROR_MEMORY) {
        hm_entry_drop_document(entry);
    }
    return root;
}

hm_document *hm_entry_new_document(hm_reader *reader, hm_entry *entry, hm_error *error) {
    hm_document *document = hm_document_new(error);
    if (document) {
        document->reader = reader;
        document->path = entry->path;
        hm_entry_drop_document(entry);
        entry->document = document;
    }
    return document;
}

bool hm_warn_at(hm_reader *reader, hm_error *error, hm_place place, const char *format, ...) {
    /* What follows a lack may be its fault. If it is not, it comes up again in the next call. */
    if (reader->is_lacking || reader->warnings.count > MAX_WARNINGS) {
        return true;
    }
    hm_error warning;
    char cause[2 * sizeof warning.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    hm_report_at(&warning, HM_OK, place, "%s", cause);
    if (hm_names_get(&reader->warned, warning.message)) {
        return true;
    }
    if (reader->warnings.count == MAX_WARNINGS) {
        hm_report_at(&warning, HM_OK, whole_file(NULL), "there are more than these %d warnings",
                     MAX_WARNINGS);
    }
    char *text = hm_arena_text(&reader->arena, warning.message, strlen(warning.message), error);
    return text && list_and_index(reader, &reader->warnings, &reader->warned, text, text, error);
}

bool hm_reader_warn(hm_reader *reader, const char *path, int32_t line, const char *cause,
                    hm_error *error) {
    return is_given(reader, "reader", error) && is_given(cause, "cause", error) &&
           hm_warn_at(reader, error, (hm_place){path, line}, "%s", cause);
}

int32_t hm_reader_warning_count(const hm_reader *reader) {
    return reader ? reader->warnings.count : 0;
}

const char *hm_reader_warning(const hm_reader *reader, int32_t index) {
    return reader ? listed_text(&reader->warnings, index) : NULL;
}
