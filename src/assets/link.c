/* The files that a file names, and the images that it embeds. */
#include "document.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static hm_entry *linked_entry(hm_loader *loader, hm_place place, const char *link) {
    if (!load_ok(loader)) {
        return NULL;
    }
    hm_path path;
    hm_entry *entry = hm_path_resolve(&path, place.path, link, &loader->error)
                          ? hm_cache_entry(loader->assets, path.text, &loader->error)
                          : NULL;
    if (!entry) {
        hm_blame(&loader->error, place);
    }
    return entry;
}

const hm_node *hm_document_linked(hm_loader *loader, const hm_node *link) {
    const hm_entry *entry = linked_entry(loader, link->place, link->text);
    const hm_node *root = entry ? hm_names_get(&loader->documents, entry->path) : NULL;
    if (!entry || root) {
        return root;
    }
    hm_bytes bytes;
    if (!hm_cache_read(loader->assets, entry, entry->path, HM_MAX_TEXT_BYTES, &bytes,
                       &loader->error)) {
        hm_blame(&loader->error, link->place);
        return NULL;
    }
    root = hm_document_parse(loader, entry->path, bytes);
    hm_cache_release(loader->assets, entry, bytes);
    return root && hm_names_put(&loader->documents, &loader->scratch, entry->path, (void *)root,
                                &loader->error)
               ? root
               : NULL;
}

hm_entry *hm_embedded_image(hm_loader *loader, hm_place place, const char *base64) {
    hm_bytes bytes;
    if (!hm_decode_base64(loader, place, base64, &bytes) || !load_ok(loader)) {
        return NULL;
    }
    /* Named by its content, so that maps which share a tileset share its image. */
    char name[40];
    (void)snprintf(name, sizeof name, "embedded image %016" PRIx64, hm_hash_text(base64));
    return hm_cache_embed(loader->assets, name, bytes, &loader->error);
}

hm_entry *hm_linked_image(hm_loader *loader, hm_place place, const char *link) {
    const char *comma = strncmp(link, "data:", 5) == 0 ? strchr(link, ',') : NULL;
    return comma ? hm_embedded_image(loader, place, comma + 1) : linked_entry(loader, place, link);
}
