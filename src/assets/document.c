/* From a file's bytes to its tree. */
#include "document.h"

#include <string.h>

void *hm_keep_array(hm_loader *loader, size_t count, size_t item_size) {
    return load_ok(loader) ? hm_arena_array(&loader->kept, count, item_size, &loader->error) : NULL;
}

void *hm_keep_item(hm_loader *loader, hm_list *list, size_t item_size) {
    return load_ok(loader) ? hm_list_add(list, &loader->kept, item_size, &loader->error) : NULL;
}

static const char *copy_text(hm_loader *loader, hm_arena *arena, const char *text) {
    const char *copy = *text ? hm_arena_text(arena, text, strlen(text), load_error(loader)) : NULL;
    return copy ? copy : "";
}

const char *hm_keep_text(hm_loader *loader, const char *text) {
    return copy_text(loader, &loader->kept, text);
}

hm_node *hm_node_new(hm_loader *loader, hm_node_type type, hm_place place, const char *name,
                     const char *text) {
    hm_node *node = hm_arena_array(&loader->scratch, 1, sizeof *node, load_error(loader));
    if (!node) {
        return NULL;
    }
    node->type = type;
    node->place = place;
    node->name = copy_text(loader, &loader->scratch, name);
    node->text = copy_text(loader, &loader->scratch, text);
    return load_ok(loader) ? node : NULL;
}

bool hm_check_document_size(hm_loader *loader, hm_place place, size_t depth, size_t items) {
    if (depth > HM_MAX_FILE_NESTING) {
        return over_limit(loader, place, "nesting is over the limit of %d", HM_MAX_FILE_NESTING);
    }
    return items <= HM_MAX_FILE_ITEMS ||
           over_limit(loader, place, "the file is over the limit of %d items", HM_MAX_FILE_ITEMS);
}

static uint8_t *put_utf8(uint8_t *out, uint32_t code) {
    static const uint8_t first_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (uint8_t)(first_bits[extra] | code >> (6 * extra));
    while (extra-- > 0) {
        *out++ = (uint8_t)(0x80 | ((code >> (6 * extra)) & 0x3F));
    }
    return out;
}

static bool is_utf16(hm_bytes bytes) {
    return bytes.count >= 2 &&
           (memcmp(bytes.data, "\xFF\xFE", 2) == 0 || memcmp(bytes.data, "\xFE\xFF", 2) == 0);
}

static uint32_t utf16_unit(hm_bytes bytes, size_t at) {
    size_t high = bytes.data[0] == 0xFF; /* the byte-order mark says which byte that is */
    return (uint32_t)bytes.data[at + high] << 8 | bytes.data[at + 1 - high];
}

static bool convert_utf16(hm_loader *loader, hm_bytes *bytes) {
    uint8_t *utf8 = hm_arena_array(&loader->scratch, bytes->count / 2, 3, load_error(loader));
    if (!utf8) {
        return false;
    }
    uint8_t *end = utf8;
    for (size_t at = 2; at + 1 < bytes->count; at += 2) {
        uint32_t code = utf16_unit(*bytes, at);
        if (code >> 10 == 0xD800 >> 10 && at + 3 < bytes->count) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (utf16_unit(*bytes, at) & 0x3FF);
        }
        end = put_utf8(end, code);
    }
    *bytes = (hm_bytes){utf8, (size_t)(end - utf8)};
    return true;
}

/* Steps over a byte-order mark and blank lines. */
static void skip_to_content(hm_bytes *text, hm_place *place) {
    size_t at = text->count >= 3 && memcmp(text->data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (; at < text->count && text->data[at] && strchr(" \t\r\n", text->data[at]); at++) {
        place->line += text->data[at] == '\n';
    }
    *text = (hm_bytes){text->data + at, text->count - at};
}

static hm_node *plain_text(hm_loader *loader, hm_place place, hm_bytes text) {
    hm_node *node = hm_node_new(loader, NODE_PLAIN, place, "", "");
    if (node) {
        node->text =
            hm_arena_text(&loader->scratch, (const char *)text.data, text.count, &loader->error);
    }
    return node;
}

const hm_node *hm_document_parse(hm_loader *loader, const char *path, hm_bytes bytes) {
    bool converted = is_utf16(bytes);
    if (!hm_check_file_size(path, bytes.count, HM_MAX_TEXT_BYTES, load_error(loader)) ||
        (converted && !convert_utf16(loader, &bytes))) {
        return NULL;
    }
    hm_place place = {path, 1};
    skip_to_content(&bytes, &place);
    hm_node *root = NULL;
    if (bytes.count == 0) {
        (void)damaged(loader, whole_file(path), "the file is empty");
    } else if (bytes.data[0] == '<') {
        root = hm_parse_xml(loader, place, bytes, converted);
    } else if (bytes.count > 2 && (!memcmp(bytes.data, "// ", 3) || !memcmp(bytes.data, "/*", 2))) {
        (void)damaged(loader, place, "JSON cannot have comments");
    } else if (bytes.data[0] == '{') {
        root = hm_parse_json(loader, place, bytes);
    } else {
        root = plain_text(loader, place, bytes);
    }
    return load_ok(loader) ? root : NULL;
}
