/* A tile layer's cells, from each of the encodings that Tiled writes. */
#include "map.h"

#include <stdio.h>
#include <string.h>

static bool check_cell_count(hm_loader *loader, hm_place place, size_t found, hm_region size) {
    size_t count = (size_t)size.width * (size_t)size.height;
    if (found > count) {
        return damaged(loader, place,
                       "the data has more than the %zu cells that fill a grid of %d by %d cells",
                       count, (int)size.width, (int)size.height);
    }
    return found == count || damaged(loader, place,
                                     "the data has %zu cells, but its size needs %zu (%d x %d) to "
                                     "fill a grid of %d by %d cells",
                                     found, count, (int)size.width, (int)size.height,
                                     (int)size.width, (int)size.height);
}

static bool decode_csv(hm_loader *loader, const hm_node *data, uint32_t *cells, hm_region size) {
    size_t count = (size_t)size.width * (size_t)size.height;
    size_t found = 0;
    for (const char *at = hm_skip_blanks(data->text); *at && found <= count; found++) {
        const char *start = at;
        double gid = 0;
        if (!hm_scan_number(&at, &gid) || !hm_is_uint32(gid)) {
            return damaged(loader, hm_place_within(data->place, data->text, start),
                           "cell %zu is not a whole number from 0 to 4294967295", found + 1);
        }
        if (found < count) {
            cells[found] = (uint32_t)gid;
        }
        at = hm_skip_blanks(at + (*at == ','));
    }
    return check_cell_count(loader, data->place, found, size);
}

/* Never writes past `room`. `*count` is more than that if there was too much. */
static bool unpack(hm_map_reader *reader, hm_place place, const char *compression, hm_bytes packed,
                   uint8_t *out, size_t room, size_t *count) {
    hm_loader *loader = reader->loader;
    if (!*compression) {
        memcpy(out, packed.data, packed.count < room ? packed.count : room);
        *count = packed.count;
        return true;
    }
    static const char *const known[] = {"zlib", "gzip", "zstd"};
    hm_need need = {.kind = HM_NEED_INFLATED,
                    .bytes = packed.data,
                    .byte_count = packed.count,
                    .inflated_count = room};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        need.compression = strcmp(compression, known[i]) == 0 ? known[i] : need.compression;
    }
    if (!need.compression) {
        return damaged(loader, place, "the compression must be zlib, gzip or zstd, not \"%s\"",
                       compression);
    }
    char name[sizeof(hm_path) + sizeof "cells 18446744073709551615 of "];
    (void)snprintf(name, sizeof name, "cells %zu of %s", ++reader->packed_count, place.path);
    need.path = name;
    hm_error problem;
    *count = room; /* while the host has yet to give them, the cells stay empty */
    if (hm_fetch_inflated(loader->reader, need, out, count, &problem) ||
        problem.code == HM_ERROR_NEEDS) {
        return true;
    }
    return problem.code == HM_ERROR_MEMORY
               ? fail_at(&loader->error, HM_ERROR_MEMORY, place, "out of memory")
               : damaged(loader, place, "the data cannot be read as %s: %s", compression,
                         problem.message);
}

static bool decode_words(hm_map_reader *reader, const hm_node *data, const char *compression,
                         uint32_t *cells, hm_region size) {
    size_t count = (size_t)size.width * (size_t)size.height;
    hm_loader *loader = reader->loader;
    hm_bytes packed;
    uint8_t *bytes = (uint8_t *)cells;
    size_t byte_count = 0;
    if (!hm_decode_base64(loader, data->place, data->text, &packed) ||
        !unpack(reader, data->place, compression, packed, bytes, count * 4, &byte_count) ||
        !check_cell_count(loader, data->place, byte_count > count * 4 ? count + 1 : byte_count / 4,
                          size)) {
        return false;
    }
    for (size_t i = 0; i < count; i++, bytes += 4) {
        cells[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                   (uint32_t)bytes[3] << 24;
    }
    return true;
}

bool hm_decode_cells(hm_map_reader *reader, const hm_node *data, hm_cell_coding coding,
                     uint32_t *cells, hm_region size) {
    hm_loader *loader = reader->loader;
    if ((data->type == HM_NODE_CELLS || data->type == HM_NODE_ARRAY) && !data->first) {
        return decode_csv(loader, data, cells, size);
    }
    if (data->type != HM_NODE_ELEMENT && data->type != HM_NODE_TEXT) {
        return damaged(loader, data->place,
                       "\"data\" must hold whole numbers from 0 to 4294967295");
    }
    /* In JSON a list of cells is an array, so a string that does not name its encoding is base64.
     */
    bool is_unlabelled = data->type == HM_NODE_TEXT && !*coding.encoding &&
                         data->text[strspn(data->text, "0123456789, \t\r\n")];
    if (is_unlabelled || strcmp(coding.encoding, "base64") == 0) {
        return decode_words(reader, data, coding.compression, cells, size);
    }
    if (*coding.encoding && strcmp(coding.encoding, "csv") != 0) {
        return damaged(loader, data->place, "the encoding must be csv or base64, not \"%s\"",
                       coding.encoding);
    }
    return decode_csv(loader, data, cells, size);
}
