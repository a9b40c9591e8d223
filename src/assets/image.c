#include "image.h"

#include "formats/reader.h"

#include <string.h>

static bool has_at(hm_bytes bytes, size_t offset, const char *signature) {
    size_t length = strlen(signature);
    return bytes.count >= offset + length && memcmp(bytes.data + offset, signature, length) == 0;
}

/* TGA has no signature, but its second and third bytes are ones that no text has. */
static bool looks_like_tga(hm_bytes bytes) {
    if (bytes.count < 3 || bytes.data[1] > 1) {
        return false;
    }
    int image_type = bytes.data[2] & ~8; /* 8 adds run lengths */
    return image_type >= 1 && image_type <= 3 &&
           (bytes.count < 17 || bytes.data[16] % 8 == 0 || bytes.data[16] == 15);
}

const char *hm_image_format(hm_bytes bytes) {
    if (has_at(bytes, 0, "\x89PNG")) {
        return "PNG";
    }
    if (has_at(bytes, 0, "GIF87a") || has_at(bytes, 0, "GIF89a")) {
        return "GIF";
    }
    /* A libGDX atlas may start with "BM" too, but has no 0 among its bytes. */
    if (has_at(bytes, 0, "BM") && memchr(bytes.data, 0, bytes.count < 18 ? bytes.count : 18)) {
        return "BMP";
    }
    if (has_at(bytes, 0, "\xFF\xD8\xFF")) {
        return "JPEG";
    }
    if (has_at(bytes, 0, "RIFF") && has_at(bytes, 8, "WEBP")) {
        return "WebP";
    }
    if (has_at(bytes, 0, "8BPS") && bytes.count > 4 && bytes.data[4] == 0) {
        return "Photoshop's own format";
    }
    if (has_at(bytes, 4, "\xE0\xA5") && bytes.data[3] == 0) {
        return "Aseprite's own format";
    }
    return looks_like_tga(bytes) ? "TGA" : NULL;
}

bool hm_check_image_size(const hm_image_file *file, int64_t width, int64_t height,
                         uint32_t pixels_per_byte, hm_error *error) {
    if (width <= 0 || height <= 0) {
        return hm_image_damaged(file, "it has no pixels", error);
    }
    if (!hm_check_pixel_count(whole_file(file->name), width, height, file->max_pixels, error)) {
        return false;
    }
    return pixels_per_byte == 0 ||
           (size_t)(width * height) / pixels_per_byte <= file->bytes.count ||
           hm_image_cut_off(file, error);
}

static bool decode_by_format(const hm_image_file *file, hm_pixels *image, hm_error *error) {
    hm_place place = whole_file(file->name);
    if (file->bytes.count == 0) {
        return fail_at(error, HM_ERROR_FORMAT, place, "the file is empty");
    }
    if (has_at(file->bytes, 0, "version https://git-lfs")) {
        return fail_at(error, HM_ERROR_FORMAT, place,
                       "is a Git LFS pointer, not the image; run git lfs pull");
    }
    if (!file->format) {
        return fail_at(error, HM_ERROR_FORMAT, place,
                       "is not a PNG, BMP, GIF or TGA image, or its start is damaged");
    }
    static const struct {
        const char *format;
        bool (*decode)(const hm_image_file *file, hm_pixels *image, hm_error *error);
    } decoders[] = {{"PNG", hm_decode_png},
                    {"BMP", hm_decode_bmp},
                    {"GIF", hm_decode_gif},
                    {"TGA", hm_decode_tga}};
    for (size_t i = 0; i < sizeof decoders / sizeof *decoders; i++) {
        if (strcmp(file->format, decoders[i].format) == 0) {
            return decoders[i].decode(file, image, error);
        }
    }
    return fail_at(error, HM_ERROR_FORMAT, place, "%s is not supported; save it as PNG",
                   file->format);
}

hm_pixels *hm_decode_image(hm_image_file file, hm_error *error) {
    hm_pixels *image = hm_alloc(sizeof *image, error);
    if (!image) {
        hm_blame(error, whole_file(file.name));
        return NULL;
    }
    *image = (hm_pixels){.format = HM_PIXELS_RGBA};
    file.format = hm_image_format(file.bytes);
    if (!decode_by_format(&file, image, error)) {
        hm_image_free(image);
        return NULL;
    }
    if (image->format == HM_PIXELS_RGBA) {
        image->stride_bytes = (size_t)image->width * 4;
    }
    return image;
}

hm_pixels *hm_image_decode(const void *bytes, size_t byte_count, const char *name,
                           hm_error *error) {
    name = name ? name : "image";
    if (!is_given(bytes, "bytes", error) ||
        !hm_check_file_size(name, byte_count, HM_MAX_FILE_BYTES, error)) {
        return NULL;
    }
    hm_image_file file = {{bytes, byte_count}, name, NULL, HM_MAX_IMAGE_PIXELS, NULL, NULL};
    return hm_decode_image(file, error);
}

static hm_pixels *load_image(const char *path, const hm_mask_options *solid, hm_error *error) {
    hm_bytes bytes;
    if (!is_given(path, "path", error) || !hm_read_file(path, HM_MAX_FILE_BYTES, &bytes, error)) {
        return NULL;
    }
    hm_image_file file = {bytes, path, NULL, HM_MAX_IMAGE_PIXELS, solid, NULL};
    hm_pixels *image = hm_decode_image(file, error);
    hm_heap_free((void *)bytes.data);
    return image;
}

hm_pixels *hm_image_load(const char *path, hm_error *error) {
    return load_image(path, NULL, error);
}

void hm_image_free(hm_pixels *image) {
    if (image) {
        hm_heap_free((void *)image->data);
        hm_free(image);
    }
}

hm_shape *hm_mask_from_decoded(const hm_pixels *image, hm_mask_options options, hm_error *error) {
    options.size = sizeof options;
    if (image->format != HM_PIXELS_RGBA) {
        if (options.use_key && options.key > 0xFFFFFF) {
            hm_report_at(error, HM_ERROR_ARGUMENT, whole_file(NULL),
                         "key has bits set beyond 0xRRGGBB");
            return NULL;
        }
        options.threshold = 0;
        options.use_key = false;
    }
    return hm_mask_from_pixels(image, &options, error);
}

hm_shape *hm_mask_load(const char *path, const hm_mask_options *options, hm_error *error) {
    hm_mask_options chosen;
    hm_pixels *image =
        hm_copy_options(&chosen, sizeof chosen, HM_FIRST_MASK_OPTIONS_SIZE, options, error)
            ? load_image(path, &chosen, error)
            : NULL;
    if (!image) {
        return NULL;
    }
    hm_shape *mask = hm_mask_from_decoded(image, chosen, error);
    hm_image_free(image);
    if (!mask) {
        hm_blame(error, whole_file(path));
    }
    return mask;
}
