/* PNG, through libpng. */
#include "arena.h"
#include "image.h"
#include "report.h"

#include <png.h>
#include <string.h>

typedef struct {
    const hm_image_file *file;
    size_t offset;
    bool out_of_memory;
    hm_error *error;
} png_source;

static void on_png_error(png_structp png, png_const_charp cause) {
    png_source *source = png_get_error_ptr(png);
    hm_image_damaged(source->file, cause, source->error);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, png_const_charp cause) {
    /* libpng only warns of a wrong checksum that comes after the last row. */
    if (strstr(cause, "incorrect data check")) {
        on_png_error(png, cause);
    }
}

static png_voidp on_png_alloc(png_structp png, png_alloc_size_t bytes) {
    png_source *source = png_get_mem_ptr(png);
    void *block = hm_alloc(bytes, NULL);
    source->out_of_memory |= !block;
    return block;
}

static void on_png_free(png_structp png, png_voidp block) {
    (void)png;
    hm_free(block);
}

static void on_png_read(png_structp png, png_bytep out, size_t count) {
    png_source *source = png_get_io_ptr(png);
    if (count > source->file->bytes.count - source->offset) {
        hm_image_cut_off(source->file, source->error);
        png_longjmp(png, 1);
    }
    memcpy(out, source->file->bytes.data + source->offset, count);
    source->offset += count;
}

static bool read_png_pixels(png_structp png, png_infop info, png_source *source, hm_pixels *image) {
    const uint32_t pixels_per_byte = 8 * 1032; /* one bit each, at deflate's best ratio */
    png_set_read_fn(png, source, on_png_read);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Texts and colour profiles change no pixel, so they are checked but never inflated. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info);
    uint32_t height = png_get_image_height(png, info);
    if (!hm_check_image_size(source->file, width, height, pixels_per_byte, source->error)) {
        return false;
    }
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    size_t stride = (size_t)width * 4;
    uint8_t *rgba = hm_heap_alloc(stride * height);
    if (!rgba) {
        source->out_of_memory = true;
        return false;
    }
    *image = (hm_pixels){rgba, (int32_t)width, (int32_t)height, stride, HM_PIXELS_RGBA};
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++) {
            png_read_row(png, rgba + y * stride, NULL);
        }
    }
    png_read_end(png, NULL);
    return true;
}

/* libpng leaves by longjmp, so this function has no variables of its own to lose. */
static bool try_read_png(png_structp png, png_infop info, png_source *source, hm_pixels *image) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_png_pixels(png, info, source, image);
}

bool hm_decode_png(const hm_image_file *file, hm_pixels *image, hm_error *error) {
    png_source source = {.file = file, .error = error};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &source, on_png_error,
                                               on_png_warning, &source, on_png_alloc, on_png_free);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool whole = info ? try_read_png(png, info, &source, image)
                      : hm_image_damaged(file, "libpng did not start", error);
    png_destroy_read_struct(&png, &info, NULL);
    if (source.out_of_memory) {
        return fail_at(error, HM_ERROR_MEMORY, whole_file(file->name), "out of memory");
    }
    return whole;
}
