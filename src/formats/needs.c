/* What the reader lacks, and how a host supplies it. */
#include "reader.h"

#include <string.h>

void hm_begin_call(hm_reader *reader) {
    reader->call++;
    reader->needs = (hm_list){0};
    hm_arena_free(&reader->needs_arena);
}

static bool report_need(const hm_need *need, hm_error *error) {
    return fail_at(error, HM_ERROR_NEEDS, whole_file(need->path), "the reader needs it");
}

bool hm_end_call(hm_reader *reader, hm_error *error) {
    if (reader->is_lacking) {
        reader->is_lacking = false;
        return report_need(reader->needs.items, error);
    }
    reader->parts_era++;
    hm_arena_free(&reader->parts_arena);
    return true;
}

int32_t hm_reader_need_count(const hm_reader *reader) {
    return reader ? reader->needs.count : 0;
}

const hm_need *hm_reader_need(const hm_reader *reader, int32_t index) {
    return index >= 0 && index < hm_reader_need_count(reader)
               ? (const hm_need *)reader->needs.items + index
               : NULL;
}

static hm_refusal *refusal_of(hm_entry *entry, int32_t kind) {
    return kind == HM_NEED_DOCUMENT ? &entry->document_refusal : &entry->other_refusal;
}

/* Lists a need, or reports the host's refusal of it at `path`. Always false. */
static bool ask_host(hm_reader *reader, hm_entry *entry, hm_need need, const char *path,
                     hm_error *error) {
    const hm_refusal *refusal = refusal_of(entry, need.kind);
    if (refusal->code != HM_OK) {
        return fail_at(error, refusal->code, (hm_place){path, refusal->line}, "%s", refusal->cause);
    }
    need.path = entry->path;
    need.compression = need.compression ? need.compression : "";
    if (entry->needed_in != reader->call) {
        hm_need *listed = hm_list_add(&reader->needs, &reader->needs_arena, sizeof need, error);
        if (!listed) {
            return false;
        }
        *listed = need;
        entry->needed_in = reader->call;
        entry->needed_as = need.kind;
        reader->is_lacking = true;
    }
    return report_need(&need, error);
}

bool hm_fetch_document(hm_reader *reader, hm_entry *entry, const char *path, hm_error *error) {
    if (entry->document || entry->is_image) {
        return true;
    }
    return reader->codecs
               ? reader->codecs->document(reader, entry, path, error)
               : ask_host(reader, entry, (hm_need){.kind = HM_NEED_DOCUMENT}, entry->path, error);
}

const hm_pixels *hm_fetch_image(hm_reader *reader, hm_entry *entry, const char *path, bool decoded,
                                hm_error *error) {
    hm_need need = {
        .kind = HM_NEED_IMAGE, .bytes = entry->bytes.data, .byte_count = entry->bytes.count};
    bool is_there = reader->codecs
                        ? reader->codecs->image(reader, entry, path, decoded, error)
                        : entry->is_image || ask_host(reader, entry, need, entry->path, error);
    return is_there ? &entry->image : NULL;
}

static hm_part *parts_of(const hm_reader *reader, const hm_entry *entry) {
    return entry->parts_era == reader->parts_era ? entry->parts : NULL;
}

static bool part_holds(const hm_part *part, hm_region region) {
    return region.x >= part->x && region.y >= part->y &&
           region.x - part->x + region.width <= part->pixels.width &&
           region.y - part->y + region.height <= part->pixels.height;
}

hm_shape *hm_fetch_mask(hm_reader *reader, hm_entry *entry, hm_mask_options options, bool whole,
                        hm_error *error) {
    if (entry->image.data || entry->image.width == 0 || entry->image.height == 0) {
        return hm_mask_from_pixels(&entry->image, &options, error);
    }
    if (reader->codecs) {
        return reader->codecs->mask(reader, entry, &options, error);
    }
    for (const hm_part *part = parts_of(reader, entry); part; part = part->next) {
        if (part_holds(part, options.region)) {
            options.region.x -= part->x;
            options.region.y -= part->y;
            return hm_mask_from_pixels(&part->pixels, &options, error);
        }
    }
    hm_need need = {.kind = HM_NEED_PIXELS};
    need.region =
        whole ? (hm_region){0, 0, entry->image.width, entry->image.height} : options.region;
    ask_host(reader, entry, need, entry->path, error);
    return NULL;
}

bool hm_fetch_inflated(hm_reader *reader, hm_need need, uint8_t *out, size_t *count,
                       hm_error *error) {
    if (reader->codecs) {
        return reader->codecs->inflate(&need, out, count, error);
    }
    hm_entry *entry = hm_reader_embed(reader, need.path, (hm_bytes){0}, error);
    const hm_part *part = entry ? parts_of(reader, entry) : NULL;
    if (part) {
        *count = part->bytes.count;
        memcpy(out, part->bytes.data, *count < need.inflated_count ? *count : need.inflated_count);
        return true;
    }
    need.bytes =
        entry ? hm_arena_text(&reader->needs_arena, need.bytes, need.byte_count, error) : NULL;
    return need.bytes && ask_host(reader, entry, need, NULL, error);
}

/* The entry that a need's path stands for. */
static hm_entry *needed_entry(hm_reader *reader, const char *path, hm_error *error) {
    hm_entry *entry = reader && path ? hm_names_get(&reader->embedded, path) : NULL;
    return entry ? entry : hm_reader_entry(reader, path, error);
}

/* The same, for a need that the host now meets. */
static hm_entry *supplied_entry(hm_reader *reader, const char *path, int32_t kind,
                                hm_error *error) {
    hm_entry *entry = needed_entry(reader, path, error);
    if (entry) {
        refusal_of(entry, kind)->code = HM_OK;
    }
    return entry;
}

hm_document *hm_reader_add_document(hm_reader *reader, const char *path, hm_error *error) {
    hm_entry *entry = supplied_entry(reader, path, HM_NEED_DOCUMENT, error);
    return entry ? hm_entry_new_document(reader, entry, error) : NULL;
}

bool hm_check_pixel_count(hm_place place, int64_t width, int64_t height, size_t max_pixels,
                          hm_error *error) {
    return (width <= HM_MAX_SIDE && height <= HM_MAX_SIDE &&
            width * height <= (int64_t)max_pixels) ||
           fail_at(error, HM_ERROR_LIMIT, place,
                   "%.0f x %.0f pixels is over the limit of %d a side and %zu in all",
                   (double)width, (double)height, HM_MAX_SIDE, max_pixels);
}

static bool check_pixels(const hm_reader *reader, const hm_entry *entry, const hm_pixels *pixels,
                         hm_error *error) {
    hm_place place = whole_file(entry->path);
    if (pixels->width < 0 || pixels->height < 0 || pixels->format < HM_PIXELS_RGBA ||
        pixels->format > HM_PIXELS_BITS_LSB) {
        return fail_at(error, HM_ERROR_ARGUMENT, place, "the pixels have a bad size or format");
    }
    return hm_check_pixel_count(place, pixels->width, pixels->height, reader->options.max_pixels,
                                error);
}

bool hm_reader_add_image(hm_reader *reader, const char *path, const hm_pixels *image,
                         hm_error *error) {
    hm_entry *entry =
        is_given(image, "image", error) ? supplied_entry(reader, path, HM_NEED_IMAGE, error) : NULL;
    if (!entry || !check_pixels(reader, entry, image, error)) {
        return false;
    }
    if (entry->is_image &&
        (entry->image.width != image->width || entry->image.height != image->height)) {
        return fail_at(error, HM_ERROR_ARGUMENT, whole_file(entry->path),
                       "the reader already holds an image of another size");
    }
    entry->is_image = true;
    entry->image = *image;
    return true;
}

static hm_part *add_part(hm_reader *reader, hm_entry *entry, hm_bytes bytes, hm_error *error) {
    hm_arena *arena = &reader->parts_arena;
    const void *copy = hm_arena_text(arena, (const char *)bytes.data, bytes.count, error);
    hm_part *part = copy ? hm_arena_array(arena, 1, sizeof *part, error) : NULL;
    if (part) {
        *part = (hm_part){.bytes = {copy, bytes.count}, .next = parts_of(reader, entry)};
        entry->parts = part;
        entry->parts_era = reader->parts_era;
    }
    return part;
}

static size_t row_bytes(const hm_pixels *pixels) {
    size_t bits = pixels->format >= HM_PIXELS_BITS_MSB ? 1
                  : pixels->format == HM_PIXELS_ALPHA  ? 8
                  : pixels->format >= HM_PIXELS_RGB    ? 24
                                                       : 32;
    return ((size_t)pixels->width * bits + 7) / 8;
}

bool hm_reader_add_pixels(hm_reader *reader, const char *path, int32_t x, int32_t y,
                          const hm_pixels *pixels, hm_error *error) {
    hm_entry *entry = is_given(pixels, "pixels", error) && is_given(pixels->data, "data", error)
                          ? supplied_entry(reader, path, HM_NEED_PIXELS, error)
                          : NULL;
    if (!entry || !check_pixels(reader, entry, pixels, error)) {
        return false;
    }
    if (x < 0 || y < 0 || pixels->height == 0) {
        return fail_at(error, HM_ERROR_ARGUMENT, whole_file(entry->path),
                       "the pixels are no region of the image");
    }
    size_t stride = pixels->stride_bytes ? pixels->stride_bytes : row_bytes(pixels);
    hm_bytes bytes = {pixels->data, stride * (size_t)(pixels->height - 1) + row_bytes(pixels)};
    hm_part *part = add_part(reader, entry, bytes, error);
    if (part) {
        part->pixels = *pixels;
        part->pixels.data = part->bytes.data;
        part->x = x;
        part->y = y;
    }
    return part != NULL;
}

bool hm_reader_add_inflated(hm_reader *reader, const char *path, const void *bytes,
                            size_t byte_count, hm_error *error) {
    hm_entry *entry = byte_count == 0 || is_given(bytes, "bytes", error)
                          ? supplied_entry(reader, path, HM_NEED_INFLATED, error)
                          : NULL;
    return entry && add_part(reader, entry, (hm_bytes){bytes, byte_count}, error);
}

bool hm_reader_refuse(hm_reader *reader, const char *path, int32_t code, int32_t line,
                      const char *cause, hm_error *error) {
    if (code == HM_OK || code == HM_ERROR_NEEDS) {
        return fail_at(error, HM_ERROR_ARGUMENT, whole_file(NULL), "code %d is no failure",
                       (int)code);
    }
    hm_entry *entry = is_given(cause, "cause", error) ? needed_entry(reader, path, error) : NULL;
    const char *copy = entry ? hm_arena_text(&reader->arena, cause, strlen(cause), error) : NULL;
    if (!copy) {
        return false;
    }
    hm_refusal refusal = {code, line, copy};
    *refusal_of(entry, entry->needed_as) = refusal;
    if (entry->needed_as == 0 || entry->needed_as == HM_NEED_DOCUMENT) {
        entry->document_refusal = refusal;
        hm_entry_drop_document(entry);
    }
    return true;
}
