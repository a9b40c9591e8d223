/* Image files to RGBA pixels. */
#ifndef HM_ASSETS_IMAGE_H
#define HM_ASSETS_IMAGE_H

#include "file.h"
#include "formats/report.h"

typedef struct {
    hm_bytes bytes;
    const char *name;
    const char *format; /* such as "PNG"; hm_decode_image fills it in */
    size_t max_pixels;
    /* Optional: a PNG is read by rows, and gives just a bit for each pixel that this makes solid.
     */
    const hm_mask_options *solid;
    hm_error *warning; /* optional: gets a message about what was skipped */
} hm_image_file;

/* The format that these bytes start like, even one that is not supported; else NULL. */
const char *hm_image_format(hm_bytes bytes);
hm_pixels *hm_decode_image(hm_image_file file, hm_error *error);
/* The mask of an image that was decoded with these options as `solid`. */
hm_shape *hm_mask_from_decoded(const hm_pixels *image, hm_mask_options options, hm_error *error);
/* The size that a PNG states, with no data. 0 for anything else, and for one past HM_MAX_SIDE. */
hm_pixels hm_png_size(hm_bytes bytes);

/* For the decoders. Each fills in the size and the data, which is from hm_heap_alloc. */
bool hm_decode_png(const hm_image_file *file, hm_pixels *image, hm_error *error);
bool hm_decode_bmp(const hm_image_file *file, hm_pixels *image, hm_error *error);
bool hm_decode_tga(const hm_image_file *file, hm_pixels *image, hm_error *error);
bool hm_decode_gif(const hm_image_file *file, hm_pixels *image, hm_error *error);
/* For the three above, once they have checked the size. */
bool hm_decode_stb(const hm_image_file *file, hm_pixels *image, hm_error *error);

/* Checks a stated size against the limits, and against the most that the format can pack into a
 * byte (0: any number), so that a few bytes cannot claim a gigabyte. */
bool hm_check_image_size(const hm_image_file *file, int64_t width, int64_t height,
                         uint32_t pixels_per_byte, hm_error *error);

/* These are always false. */
static inline bool hm_image_damaged(const hm_image_file *file, const char *cause, hm_error *error) {
    return fail_at(error, HM_ERROR_FORMAT, whole_file(file->name), "cannot be read as %s: %s",
                   file->format, cause);
}

static inline bool hm_image_cut_off(const hm_image_file *file, hm_error *error) {
    return hm_image_damaged(file, "the file is cut off", error);
}

/* A little-endian number of `count` bytes. Those past the end are 0. */
static inline uint32_t get_little(hm_bytes bytes, size_t at, size_t count) {
    uint32_t value = 0;
    while (count-- > 0) {
        value = value << 8 | (at + count < bytes.count ? bytes.data[at + count] : 0U);
    }
    return value;
}

#endif
