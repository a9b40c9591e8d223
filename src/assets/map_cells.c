/* A tile layer's cells, from each of the encodings that Tiled writes. */
#include "map.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static bool check_cell_count(hm_loader *loader, hm_place place, size_t found, size_t count) {
    if (found > count) {
        return damaged(loader, place, "the data has more than the %zu cells of its size", count);
    }
    return found == count ||
           damaged(loader, place, "the data has %zu cells, but its size needs %zu", found, count);
}

static bool decode_csv(hm_loader *loader, const hm_node *data, uint32_t *cells, size_t count) {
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
    return check_cell_count(loader, data->place, found, count);
}

/* How unpacking went. It never writes past the room that the layer's size gives. */
typedef struct {
    size_t byte_count; /* more than the room if there was too much */
    const char *problem;
    bool out_of_memory;
} unpacked;

static void *on_zlib_alloc(void *user, unsigned count, unsigned size) {
    (void)user;
    return hm_alloc((size_t)count * size, NULL);
}

static void on_zlib_free(void *user, void *block) {
    (void)user;
    hm_free(block);
}

static unpacked unpack_zlib(hm_bytes packed, uint8_t *out, size_t room) {
    const int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream = {.next_in = (Bytef *)packed.data,
                       .avail_in = (uInt)packed.count,
                       .next_out = out,
                       .avail_out = (uInt)room,
                       .zalloc = on_zlib_alloc,
                       .zfree = on_zlib_free};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
        return (unpacked){.out_of_memory = true};
    }
    int status = inflate(&stream, Z_FINISH);
    unpacked result = {stream.total_out, NULL, status == Z_MEM_ERROR};
    if (status == Z_BUF_ERROR && stream.avail_in > 0) {
        result.byte_count = room + 1;
    } else if (status != Z_STREAM_END) {
        result.problem = stream.msg ? stream.msg : "it is cut off";
    }
    inflateEnd(&stream);
    return result;
}

static unpacked unpack_zstd(hm_bytes packed, uint8_t *out, size_t room) {
    size_t size = ZSTD_decompress(out, room, packed.data, packed.count);
    ZSTD_ErrorCode code = ZSTD_getErrorCode(size);
    if (code == ZSTD_error_dstSize_tooSmall) {
        return (unpacked){.byte_count = room + 1};
    }
    return (unpacked){size, ZSTD_isError(size) ? ZSTD_getErrorName(size) : NULL,
                      code == ZSTD_error_memory_allocation};
}

static unpacked unpack(const char *compression, hm_bytes packed, uint8_t *out, size_t room) {
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        return unpack_zlib(packed, out, room);
    }
    if (strcmp(compression, "zstd") == 0) {
        return unpack_zstd(packed, out, room);
    }
    if (*compression) {
        return (unpacked){.problem = "the compression must be zlib, gzip or zstd"};
    }
    memcpy(out, packed.data, packed.count < room ? packed.count : room);
    return (unpacked){.byte_count = packed.count};
}

static bool decode_words(hm_loader *loader, const hm_node *data, const char *compression,
                         uint32_t *cells, size_t count) {
    hm_bytes packed;
    if (!hm_decode_base64(loader, data->place, data->text, &packed)) {
        return false;
    }
    uint8_t *bytes = (uint8_t *)cells;
    unpacked result = unpack(compression, packed, bytes, count * 4);
    if (result.out_of_memory) {
        return fail_at(&loader->error, HM_ERROR_MEMORY, data->place, "out of memory");
    }
    if (result.problem) {
        return damaged(loader, data->place, "the data cannot be read as %s: %s", compression,
                       result.problem);
    }
    size_t found = result.byte_count > count * 4 ? count + 1 : result.byte_count / 4;
    if (!check_cell_count(loader, data->place, found, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++, bytes += 4) {
        cells[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                   (uint32_t)bytes[3] << 24;
    }
    return true;
}

bool hm_decode_cells(hm_loader *loader, const hm_node *data, hm_cell_coding coding, uint32_t *cells,
                     size_t count) {
    if (data->type == NODE_CELLS) {
        return decode_csv(loader, data, cells, count);
    }
    if (data->type != NODE_ELEMENT && data->type != NODE_TEXT) {
        return damaged(loader, data->place,
                       "\"data\" must hold whole numbers from 0 to 4294967295");
    }
    if (strcmp(coding.encoding, "base64") == 0) {
        return decode_words(loader, data, coding.compression, cells, count);
    }
    if (*coding.encoding && strcmp(coding.encoding, "csv") != 0) {
        return damaged(loader, data->place, "the encoding must be csv or base64, not \"%s\"",
                       coding.encoding);
    }
    return decode_csv(loader, data, cells, count);
}
