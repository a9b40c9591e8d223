/* TGA, with the parts of its header that stb does not heed. */
#include "image.h"

#include <string.h>

enum {
    TGA_SIZE = 12,
    TGA_DESCRIPTOR = 17,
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

/* Some writers use alpha without declaring it, so only one that is 0 throughout is padding. */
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

bool hm_decode_tga(const hm_image_file *file, hm_pixels *image, hm_error *error) {
    const uint32_t pixels_per_byte = 64; /* a run of 128 takes two */
    if (file->bytes.count <= TGA_DESCRIPTOR) {
        return hm_image_cut_off(file, error);
    }
    if (!hm_check_image_size(file, get_little(file->bytes, TGA_SIZE, 2),
                             get_little(file->bytes, TGA_SIZE + 2, 2), pixels_per_byte, error) ||
        !hm_decode_stb(file, image, error)) {
        return false;
    }
    uint8_t descriptor = file->bytes.data[TGA_DESCRIPTOR];
    uint8_t *rgba = (uint8_t *)image->data;
    size_t width = (size_t)image->width;
    for (size_t y = 0; (descriptor & TGA_FROM_RIGHT) && y < (size_t)image->height; y++) {
        mirror_row(rgba + 4 * width * y, width);
    }
    if (!(descriptor & TGA_ALPHA_BITS)) {
        fill_unused_alpha(rgba, width * (size_t)image->height);
    }
    return true;
}
