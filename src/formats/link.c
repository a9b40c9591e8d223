/* The files that a file names, and the images that it embeds. */
#include "loader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

hm_entry *hm_linked_entry(hm_loader *loader, hm_place place, const char *link) {
    if (!load_ok(loader)) {
        return NULL;
    }
    hm_path path;
    hm_entry *entry = hm_path_resolve(&path, place.path, link, &loader->error)
                          ? hm_reader_entry(loader->reader, path.text, &loader->error)
                          : NULL;
    if (!entry) {
        hm_blame(&loader->error, place);
    }
    return entry;
}

static const hm_node *linked_root(hm_loader *loader, hm_entry *entry, hm_place place) {
    bool is_new = !entry->document;
    if (!hm_fetch_document(loader->reader, entry, entry->path, &loader->error)) {
        hm_blame(&loader->error, place);
        return NULL;
    }
    if (!entry->document) {
        (void)damaged(loader, place, "%s is an image, where a text file belongs", entry->path);
        return NULL;
    }
    if (is_new) {
        hm_entry **listed =
            hm_list_add(&loader->linked, &loader->scratch, sizeof *listed, &loader->error);
        if (!listed) {
            return NULL;
        }
        *listed = entry;
    }
    const hm_node *root = hm_entry_root(entry, &loader->error);
    if (root && hm_why_unparsed(root)) {
        (void)damaged(loader, place, "%s: %s", entry->path, hm_why_unparsed(root));
        return NULL;
    }
    return root;
}

const hm_node *hm_linked_file(hm_loader *loader, const hm_node *link, hm_error *absence) {
    hm_entry *entry = hm_linked_entry(loader, link->place, link->text);
    if (!entry) {
        return NULL;
    }
    const hm_node *root = linked_root(loader, entry, link->place);
    if (is_absence(&loader->error)) {
        *absence = loader->error;
        loader->error = (hm_error){0};
    }
    return root;
}

void hm_close_files(hm_loader *loader) {
    for (int32_t i = 0; i < loader->linked.count; i++) {
        hm_entry_drop_document(((hm_entry **)loader->linked.items)[i]);
    }
}

hm_entry *hm_embedded_image(hm_loader *loader, hm_place place, const char *base64) {
    hm_bytes bytes;
    if (!hm_decode_base64(loader, place, base64, &bytes) || !load_ok(loader)) {
        return NULL;
    }
    /* Named by its content, so that maps which share a tileset share its image. */
    char name[40];
    (void)snprintf(name, sizeof name, "embedded image %016" PRIx64, hm_hash_text(base64));
    return hm_reader_embed(loader->reader, name, bytes, &loader->error);
}

hm_entry *hm_linked_image(hm_loader *loader, hm_place place, const char *link) {
    const char *comma = strncmp(link, "data:", 5) == 0 ? strchr(link, ',') : NULL;
    return comma ? hm_embedded_image(loader, place, comma + 1)
                 : hm_linked_entry(loader, place, link);
}
