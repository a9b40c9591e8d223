/* BMP has many headers and two run-length codes. This rewrites each as the kind that stb reads. */
#include "image.h"

#include <string.h>

/* Offsets into the file. */
enum {
    BMP_PIXELS_START = 10,
    BMP_HEADER_SIZE = 14,
    BMP_WIDTH = 18,
    BMP_HEIGHT = 22,
    BMP_PLANES = 26,
    BMP_DEPTH = 28,
    BMP_COMPRESSION = 30,
    BMP_MASKS = 54,
    BMP_V4_PALETTE = 122
};

enum {
    BMP_PLAIN = 0,
    BMP_RLE8 = 1,
    BMP_RLE4 = 2,
    BMP_FIELDS = 3,
    BMP_ALPHA_FIELDS = 6
};

typedef struct {
    int32_t width, height; /* negative for one that is stored from the top */
    uint32_t depth, compression;
    hm_bytes masks, palette, pixels;
    size_t colour_bytes; /* of each entry in the palette */
} bmp_parts;

static void put_little(uint8_t *out, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        out[i] = (uint8_t)(value >> 8 * i);
    }
}

static int64_t row_count(const bmp_parts *bmp) {
    return bmp->height < 0 ? -(int64_t)bmp->height : bmp->height;
}

static bool has_runs(const bmp_parts *bmp) {
    return bmp->compression == BMP_RLE8 || bmp->compression == BMP_RLE4;
}

static bool depth_suits_compression(uint32_t depth, uint32_t compression) {
    switch (compression) {
    case BMP_PLAIN:
        return depth == 1 || depth == 4 || (depth > 0 && depth <= 32 && depth % 8 == 0);
    case BMP_RLE8:
        return depth == 8;
    case BMP_RLE4:
        return depth == 4;
    default:
        return (compression == BMP_FIELDS || compression == BMP_ALPHA_FIELDS) &&
               (depth == 16 || depth == 32);
    }
}

static bool find_parts(const hm_image_file *file, bmp_parts *bmp, hm_error *error) {
    hm_bytes bytes = file->bytes;
    uint32_t start = get_little(bytes, BMP_PIXELS_START, 4);
    uint32_t header = get_little(bytes, BMP_HEADER_SIZE, 4);
    if (bytes.count <= BMP_WIDTH || bytes.count <= start) {
        return hm_image_cut_off(file, error);
    }
    bool is_os2 = header == 12; /* its sizes have 16 bits, and its colours 24 */
    bmp->width = (int32_t)get_little(bytes, BMP_WIDTH, is_os2 ? 2 : 4);
    bmp->height = (int32_t)get_little(bytes, is_os2 ? BMP_WIDTH + 2 : BMP_HEIGHT, is_os2 ? 2 : 4);
    bmp->depth = get_little(bytes, is_os2 ? BMP_DEPTH - 4 : BMP_DEPTH, 2);
    bmp->compression = header >= 20 ? get_little(bytes, BMP_COMPRESSION, 4) : BMP_PLAIN;
    bmp->colour_bytes = is_os2 ? 3 : 4;
    size_t mask_bytes = header >= 56 || bmp->compression == BMP_ALPHA_FIELDS ? 16 : 12;
    mask_bytes = bmp->compression >= BMP_FIELDS ? mask_bytes : 0;
    size_t palette = (size_t)BMP_HEADER_SIZE + header;
    if (header < 12 || header > 124 || start < palette + (bmp->depth <= 8) ||
        (mask_bytes && start < BMP_MASKS + mask_bytes)) {
        return hm_image_damaged(file, "its header is damaged", error);
    }
    bmp->masks = (hm_bytes){bytes.data + (mask_bytes ? BMP_MASKS : 0), mask_bytes};
    bmp->palette = (hm_bytes){bytes.data + palette, start - palette};
    bmp->pixels = (hm_bytes){bytes.data + start, bytes.count - start};
    return depth_suits_compression(bmp->depth, bmp->compression) ||
           hm_image_damaged(file, "its depth or compression is unknown", error);
}

/* The palette index of step i in a run of this byte. */
static uint8_t index_in(const bmp_parts *bmp, uint32_t byte, size_t i) {
    return (uint8_t)(bmp->depth == 8 ? byte : i % 2 ? byte & 15 : byte >> 4);
}

/* Writes a byte for each pixel. Those that the runs skip keep index 0. False if they are cut off.
 */
static bool expand_runs(const bmp_parts *bmp, uint8_t *rows, size_t stride) {
    enum {
        END_ROW,
        END_IMAGE,
        SKIP
    };
    hm_bytes runs = bmp->pixels;
    size_t x = 0;
    size_t y = 0;
    for (size_t at = 0; at + 2 <= runs.count && y < (size_t)row_count(bmp);) {
        size_t repeats = runs.data[at++];
        uint8_t code = runs.data[at++];
        if (!repeats && code == END_IMAGE) {
            return true;
        }
        if (!repeats && code <= SKIP) {
            x = code == END_ROW ? 0 : x + get_little(runs, at, 1);
            y += code == END_ROW ? 1 : get_little(runs, at + 1, 1);
            at += code == END_ROW ? 0 : 2;
            continue;
        }
        size_t count = repeats ? repeats : code; /* with no repeats, that many pixels follow */
        for (size_t i = 0; i < count && x < (size_t)bmp->width; i++) {
            uint32_t byte = repeats ? code : get_little(runs, at + i * bmp->depth / 8, 1);
            rows[y * stride + x++] = index_in(bmp, byte, i);
        }
        at += repeats ? 0 : (count * bmp->depth + 15) / 16 * 2;
    }
    return y >= (size_t)row_count(bmp);
}

static void write_header(const bmp_parts *bmp, uint32_t depth, size_t start, uint8_t *out) {
    out[0] = 'B';
    out[1] = 'M';
    put_little(out + BMP_PIXELS_START, (uint32_t)start);
    put_little(out + BMP_HEADER_SIZE, BMP_V4_PALETTE - BMP_HEADER_SIZE);
    put_little(out + BMP_WIDTH, (uint32_t)bmp->width);
    put_little(out + BMP_HEIGHT, (uint32_t)bmp->height);
    put_little(out + BMP_PLANES, 1 | depth << 16);
    put_little(out + BMP_COMPRESSION, bmp->masks.count ? BMP_FIELDS : BMP_PLAIN);
    memcpy(out + BMP_MASKS, bmp->masks.data, bmp->masks.count);
    for (size_t i = 0; BMP_V4_PALETTE + 4 * i < start; i++) {
        put_little(out + BMP_V4_PALETTE + 4 * i,
                   get_little(bmp->palette, i * bmp->colour_bytes, 3));
    }
}

bool hm_decode_bmp(const hm_image_file *file, hm_pixels *image, hm_error *error) {
    bmp_parts bmp = {0};
    if (!find_parts(file, &bmp, error) ||
        !hm_check_image_size(file, bmp.width, row_count(&bmp), 0, error)) {
        return false;
    }
    uint32_t depth = has_runs(&bmp) ? 8 : bmp.depth;
    size_t stride = ((size_t)bmp.width * depth + 31) / 32 * 4;
    size_t pixel_bytes = stride * (size_t)row_count(&bmp);
    if (!has_runs(&bmp) && bmp.pixels.count < pixel_bytes) {
        return hm_image_cut_off(file, error);
    }
    size_t start = BMP_V4_PALETTE + (depth <= 8 ? (size_t)4 << depth : 0);
    uint8_t *plain = hm_heap_alloc(start + pixel_bytes);
    if (!plain) {
        return fail_at(error, HM_ERROR_MEMORY, whole_file(file->name), "out of memory");
    }
    write_header(&bmp, depth, start, memset(plain, 0, start + pixel_bytes));
    hm_image_file rewritten = *file;
    rewritten.bytes = (hm_bytes){plain, start + pixel_bytes};
    if (!has_runs(&bmp)) {
        memcpy(plain + start, bmp.pixels.data, pixel_bytes);
    }
    bool whole = !has_runs(&bmp) || expand_runs(&bmp, plain + start, stride);
    whole = whole ? hm_decode_stb(&rewritten, image, error) : hm_image_cut_off(file, error);
    hm_heap_free(plain);
    return whole;
}
