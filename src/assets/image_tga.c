/* TGA, with the parts of its header that stb does not heed. */
#include "image.h"

#include <string.h>

/* Offsets into the file. */
enum {
    TGA_ID_LENGTH = 0,
    TGA_TYPE = 2,
    TGA_PALETTE_LENGTH = 5,
    TGA_PALETTE_DEPTH = 7,
    TGA_SIZE = 12,
    TGA_DEPTH = 16,
    TGA_DESCRIPTOR = 17,
    TGA_HEADER_BYTES = 18
};

enum {
    TGA_INDEXED = 1,
    TGA_GREY = 3,
    TGA_RUNS = 8,
    TGA_ALPHA_BITS = 0x0F,
    TGA_FROM_RIGHT = 0x10
};

static void mirror_row(uint8_t *row, size_t width) {
    for (uint8_t *left = row, *right = row + 4 * (width - 1); left < right; left += 4, right -= 4) {
        uint8_t pixel[4];
        memcpy(pixel, left, 4);
        memcpy(left, right, 4);
        memcpy(right, pixel, 4);
    }
}

/* Some writers use alpha without declaring it, and some declare a 16-bit colour's spare bit as
 * alpha without using it. So an alpha that is 0 throughout is padding. */
static void fill_unused_alpha(uint8_t *rgba, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (rgba[4 * i + 3]) {
            return;
        }
    }
    for (size_t i = 0; i < count; i++) {
        rgba[4 * i + 3] = 255;
    }
}

/* From its lowest bit, a colour has five bits each of blue, green and red, then one of alpha. */
static void widen_colour(uint32_t colour, uint8_t *blue, uint8_t *green, uint8_t *red,
                         uint8_t *alpha) {
    *blue = (uint8_t)((colour & 31) * 255 / 31);
    *green = (uint8_t)((colour >> 5 & 31) * 255 / 31);
    *red = (uint8_t)((colour >> 10 & 31) * 255 / 31);
    *alpha = colour >> 15 ? 255 : 0;
}

/* stb drops the alpha bit of a 16-bit colour. So a palette is widened before stb sees it, and other
 * pixels are passed off as grey with alpha, which stb leaves whole, and widened after. */
static bool decode_with_alpha_bit(const hm_image_file *file, bool is_indexed, hm_pixels *image,
                                  hm_error *error) {
    hm_bytes bytes = file->bytes;
    size_t start = TGA_HEADER_BYTES + (size_t)bytes.data[TGA_ID_LENGTH];
    size_t colours = is_indexed ? get_little(bytes, TGA_PALETTE_LENGTH, 2) : 0;
    size_t rest = start + 2 * colours;
    if (rest > bytes.count) {
        return hm_image_cut_off(file, error);
    }
    uint8_t *copy = hm_heap_alloc(bytes.count + 2 * colours);
    if (!copy) {
        return fail_at(error, HM_ERROR_MEMORY, whole_file(file->name), "out of memory");
    }
    memcpy(copy, bytes.data, start);
    for (uint8_t *out = copy + start; start < rest; start += 2, out += 4) {
        widen_colour(get_little(bytes, start, 2), out, out + 1, out + 2, out + 3);
    }
    memcpy(copy + rest + 2 * colours, bytes.data + rest, bytes.count - rest);
    copy[is_indexed ? TGA_PALETTE_DEPTH : TGA_TYPE] =
        is_indexed ? 32 : (bytes.data[TGA_TYPE] & TGA_RUNS) | TGA_GREY;
    hm_image_file rewritten = *file;
    rewritten.bytes = (hm_bytes){copy, bytes.count + 2 * colours};
    bool decoded = hm_decode_stb(&rewritten, image, error);
    hm_heap_free(copy);
    size_t count = decoded && !is_indexed ? (size_t)image->width * (size_t)image->height : 0;
    for (uint8_t *at = (uint8_t *)image->data; count > 0; count--, at += 4) {
        widen_colour(at[0] | (uint32_t)at[3] << 8, at + 2, at + 1, at, at + 3);
    }
    return decoded;
}

bool hm_decode_tga(const hm_image_file *file, hm_pixels *image, hm_error *error) {
    const uint32_t pixels_per_byte = 64; /* a run of 128 takes two */
    if (file->bytes.count <= TGA_DESCRIPTOR) {
        return hm_image_cut_off(file, error);
    }
    const uint8_t *header = file->bytes.data;
    uint8_t descriptor = header[TGA_DESCRIPTOR];
    int type = header[TGA_TYPE] & ~TGA_RUNS;
    bool has_alpha_bit = (descriptor & TGA_ALPHA_BITS) && type != TGA_GREY &&
                         header[type == TGA_INDEXED ? TGA_PALETTE_DEPTH : TGA_DEPTH] == 16;
    if (!hm_check_image_size(file, get_little(file->bytes, TGA_SIZE, 2),
                             get_little(file->bytes, TGA_SIZE + 2, 2), pixels_per_byte, error) ||
        !(has_alpha_bit ? decode_with_alpha_bit(file, type == TGA_INDEXED, image, error)
                        : hm_decode_stb(file, image, error))) {
        return false;
    }
    uint8_t *rgba = (uint8_t *)image->data;
    size_t width = (size_t)image->width;
    for (size_t y = 0; (descriptor & TGA_FROM_RIGHT) && y < (size_t)image->height; y++) {
        mirror_row(rgba + 4 * width * y, width);
    }
    if (!(descriptor & TGA_ALPHA_BITS) || has_alpha_bit) {
        fill_unused_alpha(rgba, width * (size_t)image->height);
    }
    return true;
}
