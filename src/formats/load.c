/* Telling what a file is, and loading it as that. */
#include "atlas.h"
#include "map.h"

#include <string.h>

void *hm_keep_array(hm_loader *loader, size_t count, size_t item_size) {
    return load_ok(loader) ? hm_arena_array(&loader->kept, count, item_size, &loader->error) : NULL;
}

void *hm_keep_item(hm_loader *loader, hm_list *list, size_t item_size) {
    return load_ok(loader) ? hm_list_add(list, &loader->kept, item_size, &loader->error) : NULL;
}

const char *hm_keep_text(hm_loader *loader, const char *text) {
    const char *copy =
        *text ? hm_arena_text(&loader->kept, text, strlen(text), load_error(loader)) : NULL;
    return copy ? copy : "";
}

bool hm_check_document_size(hm_loader *loader, hm_place place, size_t depth, size_t items) {
    return hm_check_nesting_and_items(place, depth, items, load_error(loader));
}

hm_file_kind hm_entry_kind(const hm_entry *entry) {
    return entry->is_image ? IMAGE_FILE
           : entry->atlas  ? ATLAS_FILE
           : entry->map    ? MAP_FILE
                           : ANY_FILE;
}

static bool check_kind(const char *path, hm_file_kind kind, hm_file_kind wanted, hm_error *error) {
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

const char *hm_why_unparsed(const hm_node *root) {
    const char *text = root->type == HM_NODE_TEXT ? hm_skip_blanks(root->text) : NULL;
    if (text && !*text) {
        return "the file is empty";
    }
    return text && (strncmp(text, "//", 2) == 0 || strncmp(text, "/*", 2) == 0)
               ? "JSON cannot have comments"
               : NULL;
}

/* What to say of a file that people may take for an atlas or a map; else NULL. */
static const char *advice_for(const hm_node *root) {
    if (hm_why_unparsed(root)) {
        return hm_why_unparsed(root);
    }
    if (hm_is_tileset(root) || hm_node_get(root, "object")) {
        return "is a Tiled tileset or template; load the map that uses it";
    }
    return strcmp(root->name, "plist") == 0
               ? "a .plist atlas is not supported; export JSON or Starling XML"
               : NULL;
}

static bool read_document(hm_loader *loader, hm_entry *entry, hm_file_kind wanted) {
    const hm_node *root = hm_entry_root(entry, &loader->error);
    if (!root) {
        return false;
    }
    hm_file_kind kind = hm_is_map(root) ? MAP_FILE : hm_is_atlas(root) ? ATLAS_FILE : ANY_FILE;
    if (kind == ANY_FILE && advice_for(root)) {
        return damaged(loader,
                       root->type == HM_NODE_TEXT && *root->text ? root->place
                                                                 : whole_file(entry->path),
                       "%s", advice_for(root));
    }
    if (!check_kind(entry->path, kind, wanted, &loader->error)) {
        return false;
    }
    const hm_map *map = kind == MAP_FILE ? hm_read_map(loader, root) : NULL;
    const hm_atlas *atlas = kind == ATLAS_FILE ? hm_read_atlas(loader, root) : NULL;
    if (!load_ok(loader)) {
        return false;
    }
    if (loader->reader->is_lacking) {
        return fail_at(&loader->error, HM_ERROR_NEEDS, root->place, "the reader needs more");
    }
    entry->map = map;
    entry->atlas = atlas;
    entry->arena = loader->kept;
    loader->kept = (hm_arena){0};
    return true;
}

static bool load_document(hm_reader *reader, hm_entry *entry, hm_file_kind wanted,
                          hm_error *error) {
    hm_loader loader = {.reader = reader};
    bool loaded = read_document(&loader, entry, wanted);
    hm_close_files(&loader);
    /* A host's documents stay, since other files may name them. Nothing names a map. */
    if (reader->codecs || entry->map) {
        hm_entry_drop_document(entry);
    }
    hm_arena_free(&loader.scratch);
    hm_arena_free(&loader.kept);
    if (!loaded && error) {
        *error = loader.error;
        hm_blame_memory(error, whole_file(entry->path));
    }
    return loaded;
}

hm_entry *hm_load_file(hm_reader *reader, const char *path, hm_file_kind wanted, hm_error *error) {
    hm_entry *entry = hm_reader_entry(reader, path, error);
    if (!entry || (!hm_entry_kind(entry) && !hm_fetch_document(reader, entry, path, error))) {
        return NULL;
    }
    bool loaded = hm_entry_kind(entry)
                      ? check_kind(entry->path, hm_entry_kind(entry), wanted, error)
                      : load_document(reader, entry, wanted, error);
    return loaded ? entry : NULL;
}

static const hm_entry *load_in_call(hm_reader *reader, const char *path, hm_file_kind wanted,
                                    hm_error *error) {
    if (!is_given(reader, "reader", error)) {
        return NULL;
    }
    hm_begin_call(reader);
    const hm_entry *entry = hm_load_file(reader, path, wanted, error);
    return hm_end_call(reader, error) ? entry : NULL;
}

const hm_atlas *hm_reader_atlas(hm_reader *reader, const char *path, hm_error *error) {
    const hm_entry *entry = load_in_call(reader, path, ATLAS_FILE, error);
    return entry ? entry->atlas : NULL;
}

const hm_map *hm_reader_map(hm_reader *reader, const char *path, hm_error *error) {
    const hm_entry *entry = load_in_call(reader, path, MAP_FILE, error);
    return entry ? entry->map : NULL;
}
