#include "host.h"

#include "assets/cache.h"
#include "assets/image.h"
#include "assets/text.h"

#include <stdlib.h>
#include <string.h>

/* Passes on a failure of the host's, without the path and line that the reader puts in front again.
 */
static bool refuse(host *self, const hm_need *need, hm_error *error) {
    hm_error failure = *error;
    size_t length = strlen(need->path);
    const char *cause = failure.message;
    long line = 0;
    if (strncmp(cause, need->path, length) == 0 && cause[length] == ':') {
        line = strtol(cause + length + 1, NULL, 10);
        cause = strstr(cause + length, ": ") + 2;
    }
    return failure.code != HM_ERROR_MEMORY &&
           hm_reader_refuse(self->reader, need->path, failure.code, (int32_t)line, cause, error);
}

static bool meet_document(host *self, const hm_need *need, hm_error *error) {
    hm_bytes bytes = {0};
    if (self->files.read) {
        bytes.data = self->files.read(self->files.user, need->path, &bytes.count);
        if (!bytes.data) {
            return fail_at(error, HM_ERROR_FILE, whole_file(NULL), "cannot be opened");
        }
    } else if (!hm_read_file(need->path, HM_MAX_TEXT_BYTES, &bytes, error)) {
        return false;
    }
    bool is_text =
        !hm_image_format(bytes) || fail_at(error, HM_ERROR_FORMAT, whole_file(NULL), "is an image");
    hm_document *document =
        is_text ? hm_reader_add_document(self->reader, need->path, error) : NULL;
    if (document) {
        hm_parse_file(document, bytes);
    }
    if (!self->files.read) {
        hm_heap_free((void *)bytes.data);
    }
    return document && hm_document_root(document, error);
}

static bool meet_image(host *self, const hm_need *need, hm_error *error) {
    if (need->bytes &&
        !hm_assets_add(self->images, need->path, need->bytes, need->byte_count, error) &&
        error->code == HM_ERROR_MEMORY) {
        return false;
    }
    const hm_pixels *image = hm_assets_image(self->images, need->path, error);
    if (!image) {
        return false;
    }
    hm_pixels part = *image;
    if (need->kind == HM_NEED_IMAGE) {
        part.data = NULL;
        return hm_reader_add_image(self->reader, need->path, &part, error);
    }
    hm_region at = need->region;
    part.data =
        (const uint8_t *)image->data + (size_t)at.y * image->stride_bytes + (size_t)at.x * 4;
    part.width = at.width;
    part.height = at.height;
    self->pixels_read += (int64_t)at.width * at.height;
    return hm_reader_add_pixels(self->reader, need->path, at.x, at.y, &part, error);
}

static bool meet_inflated(host *self, const hm_need *need, hm_error *error) {
    uint8_t *out = hm_alloc(need->inflated_count + 1, error);
    size_t count = 0;
    bool met = out && hm_inflate(need, memset(out, 0, need->inflated_count + 1), &count, error) &&
               hm_reader_add_inflated(self->reader, need->path, out, count, error);
    hm_free(out);
    return met;
}

bool host_meets_needs(host *self, hm_error *error) {
    if (error->code != HM_ERROR_NEEDS) {
        return false;
    }
    self->images = self->images ? self->images : hm_assets_new(&self->files, error);
    self->rounds++;
    bool ok = self->images != NULL;
    for (int32_t i = 0; ok && i < hm_reader_need_count(self->reader); i++) {
        const hm_need *need = hm_reader_need(self->reader, i);
        bool met = need->kind == HM_NEED_DOCUMENT   ? meet_document(self, need, error)
                   : need->kind == HM_NEED_INFLATED ? meet_inflated(self, need, error)
                                                    : meet_image(self, need, error);
        ok = met || refuse(self, need, error);
    }
    return ok;
}

void host_free(host *self) {
    hm_reader_free(self->reader);
    hm_assets_free(self->images);
}

hm_document *document_of(const char *json, hm_error *error) {
    const hm_json_limits limits = {MAX_QUERY_NESTING, HM_MAX_FILE_ITEMS, HM_MAX_FILE_ITEMS};
    hm_document *document = hm_document_new(error);
    if (document &&
        !hm_parse_json(document, (hm_bytes){(const uint8_t *)json, strlen(json)}, 1, limits)) {
        hm_document_root(document, error);
        hm_document_free(document);
        return NULL;
    }
    return document;
}

static int32_t value_type(const hm_node *node) {
    return node->type == HM_NODE_INTEGER ? HM_NODE_NUMBER : node->type;
}

bool trees_equal(const hm_node *a, const hm_node *b) {
    if (value_type(a) != value_type(b) || a->number != b->number || strcmp(a->text, b->text) != 0) {
        return false;
    }
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next) {
        if (strcmp(a->name, b->name) != 0 || !trees_equal(a, b)) {
            return false;
        }
    }
    return !a && !b;
}
