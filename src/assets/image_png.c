/* PNG, through libpng. */
#include "image.h"

#include <png.h>
#include <string.h>

typedef struct {
    const hm_image_file *file;
    size_t offset;
    bool out_of_memory;
    hm_error *error;
    uint8_t *row; /* of colours, on their way to bits */
} png_source;

/* The faults that people meet, known by how libpng words them. */
static const char *cause_of(const char *problem) {
    static const struct {
        const char *symptom, *cause;
    } faults[] = {
        {"CRC error", "a checksum is wrong, so the file is damaged"},
        {"data check", "a checksum is wrong, so the file is damaged"},
        {"ASCII conversion", "its line ends were changed as if it were text"},
        {"Not a PNG", "its start is damaged"},
        {"IHDR", "its header is damaged"},
        {"PLTE", "its palette is damaged or missing"},
        {"Not enough image data", "some of its rows are missing"},
        {"out of place", "its pixels are missing, or its chunks are out of order"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        if (strstr(problem, faults[i].symptom)) {
            return faults[i].cause;
        }
    }
    return "its data is damaged";
}

static void on_png_error(png_structp png, png_const_charp problem) {
    png_source *source = png_get_error_ptr(png);
    hm_image_damaged(source->file, cause_of(problem), source->error);
    png_longjmp(png, 1);
}

/* Whether a text starts with the name of a chunk that the pixels depend on. A true-colour image may
 * have a palette too, as a mere suggestion. */
static bool affects_pixels(hm_bytes file, const char *chunk) {
    const size_t colour_type_at = 25;
    if (strncmp(chunk, "PLTE", 4) == 0) {
        return file.data[colour_type_at] == PNG_COLOR_TYPE_PALETTE;
    }
    return strncmp(chunk, "IHDR", 4) == 0 || strncmp(chunk, "tRNS", 4) == 0 ||
           strncmp(chunk, "IDAT", 4) == 0;
}

/* A wrong checksum comes as a warning that starts with its chunk's name. */
static void on_png_warning(png_structp png, png_const_charp problem) {
    if (!strstr(problem, "CRC error") && !strstr(problem, "incorrect data check")) {
        return;
    }
    const png_source *source = png_get_error_ptr(png);
    if (affects_pixels(source->file->bytes, problem)) {
        on_png_error(png, problem);
    }
    hm_report_at(source->file->warning, HM_OK, whole_file(source->file->name),
                 "the %.4s chunk has a wrong checksum, and is skipped; it affects no pixel",
                 problem);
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

static bool read_colours(png_structp png, png_infop info, png_source *source, hm_pixels *image) {
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t stride = (size_t)image->width * 4;
    uint8_t *rgba = hm_heap_alloc(stride * (size_t)image->height);
    image->data = rgba;
    source->out_of_memory |= !rgba;
    for (int pass = 0; rgba && pass < passes; pass++) {
        for (size_t y = 0; y < (size_t)image->height; y++) {
            png_read_row(png, rgba + y * stride, NULL);
        }
    }
    return rgba != NULL;
}

/* The pixels that the file's rows hold: all of them, or one interlaced pass's share. */
typedef struct {
    size_t first_x, step_x, first_y, step_y;
} png_pass;

static png_pass interlaced_pass(int pass) {
    return (png_pass){(size_t)PNG_PASS_START_COL(pass), (size_t)PNG_PASS_COL_OFFSET(pass),
                      (size_t)PNG_PASS_START_ROW(pass), (size_t)PNG_PASS_ROW_OFFSET(pass)};
}

static void set_solid_bits(const uint8_t *rgba, png_pass pass, size_t width, hm_mask_options solid,
                           uint8_t *bits) {
    for (size_t x = pass.first_x; x < width; x += pass.step_x, rgba += 4) {
        bool is_key =
            solid.use_key && (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]) == solid.key;
        bits[x / 8] |= (uint8_t)((rgba[3] > solid.threshold && !is_key) << x % 8);
    }
}

static bool read_bits(png_structp png, png_infop info, png_source *source, hm_pixels *image) {
    png_read_update_info(png, info);
    size_t width = (size_t)image->width;
    size_t height = (size_t)image->height;
    size_t stride = (width + 7) / 8;
    uint8_t *bits = hm_heap_alloc(stride * height);
    *image = (hm_pixels){bits, image->width, image->height, stride, HM_PIXELS_BITS_LSB};
    source->row = hm_heap_alloc(width * 4);
    if (!bits || !source->row) {
        source->out_of_memory = true;
        return false;
    }
    memset(bits, 0, stride * height);
    bool is_interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    for (int i = 0; i < (is_interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); i++) {
        png_pass pass = is_interlaced ? interlaced_pass(i) : (png_pass){0, 1, 0, 1};
        for (size_t y = pass.first_y; y < height && pass.first_x < width; y += pass.step_y) {
            png_read_row(png, source->row, NULL);
            set_solid_bits(source->row, pass, width, *source->file->solid, bits + y * stride);
        }
    }
    return true;
}

static bool read_png_pixels(png_structp png, png_infop info, png_source *source, hm_pixels *image) {
    const uint32_t pixels_per_byte = 8 * 1032; /* one bit each, at deflate's best ratio */
    png_set_read_fn(png, source, on_png_read);
    png_set_crc_action(png, PNG_CRC_WARN_USE, PNG_CRC_WARN_DISCARD);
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
    image->width = (int32_t)width;
    image->height = (int32_t)height;
    if (!(source->file->solid ? read_bits : read_colours)(png, info, source, image)) {
        return false;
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
    hm_heap_free(source.row);
    if (source.out_of_memory) {
        return fail_at(error, HM_ERROR_MEMORY, whole_file(file->name), "out of memory");
    }
    return whole;
}

hm_pixels hm_png_size(hm_bytes bytes) {
    enum {
        SIGNATURE_BYTES = 8,
        WIDTH_AT = 16,
        HEIGHT_AT = 20
    };
    hm_pixels size = {.format = HM_PIXELS_RGBA};
    if (bytes.count < HEIGHT_AT + 4 || png_sig_cmp(bytes.data, 0, SIGNATURE_BYTES) != 0) {
        return size;
    }
    uint32_t width = png_get_uint_32(bytes.data + WIDTH_AT);
    uint32_t height = png_get_uint_32(bytes.data + HEIGHT_AT);
    if (width <= HM_MAX_SIDE && height <= HM_MAX_SIDE) {
        size.width = (int32_t)width;
        size.height = (int32_t)height;
    }
    return size;
}
