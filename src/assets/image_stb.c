/* BMP, GIF and TGA, through a private copy of stb_image that cannot clash with a game's own. */
#include "image.h"

#include <string.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_MALLOC hm_heap_alloc
#define STBI_REALLOC hm_heap_resize
#define STBI_FREE hm_heap_free
#define STBI_ASSERT(condition) ((void)0)
#endif
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>

enum {
    GIF_SIZE = 6,
    GIF_FLAGS = 10,
    GIF_BACKGROUND = 11,
    GIF_HEADER_BYTES = 13
};

/* stb reads zeros past the end of a file without complaint. This notices. */
typedef struct {
    hm_bytes bytes;
    size_t offset;
    bool is_gif;
    const char *lookahead; /* stb's own buffer, which it tries to fill however little it needs */
    bool cut_off;
} stb_source;

static int on_stb_read(void *user, char *out, int wanted) {
    stb_source *source = user;
    size_t left = source->bytes.count - source->offset;
    size_t count = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(out, source->bytes.data + source->offset, count);
    memset(out + count, 0, (size_t)wanted - count);
    if (!source->lookahead) {
        source->lookahead = out;
        /* stb would paint the background colour round a small first frame. Viewers leave it clear.
         */
        if (source->is_gif) {
            out[GIF_BACKGROUND] = 0;
        }
    }
    source->cut_off |= out == source->lookahead ? count == 0 : count < (size_t)wanted;
    source->offset += count;
    return (int)count;
}

static void on_stb_skip(void *user, int count) {
    stb_source *source = user;
    if (count < 0 || (size_t)count > source->bytes.count - source->offset) {
        source->cut_off = true;
        source->offset = source->bytes.count;
    } else {
        source->offset += (size_t)count;
    }
}

static int on_stb_eof(void *user) {
    const stb_source *source = user;
    return source->offset == source->bytes.count;
}

static size_t gif_palette_bytes(uint8_t flags) {
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

/* Steps over every block to the end mark, since stb stops after the first frame. */
static bool gif_is_whole(hm_bytes gif) {
    if (gif.count < GIF_HEADER_BYTES) {
        return false;
    }
    size_t at = GIF_HEADER_BYTES + gif_palette_bytes(gif.data[GIF_FLAGS]);
    while (at + 9 < gif.count && (gif.data[at] == ',' || gif.data[at] == '!')) {
        at += gif.data[at] == ',' ? 11 + gif_palette_bytes(gif.data[at + 9]) : 2;
        while (at < gif.count && gif.data[at]) {
            at += 1U + gif.data[at];
        }
        at++;
    }
    return at < gif.count && memchr(gif.data + at, ';', gif.count - at) && gif.data[at] != ',';
}

bool hm_decode_stb(const hm_image_file *file, hm_pixels *image, hm_error *error) {
    const stbi_io_callbacks callbacks = {on_stb_read, on_stb_skip, on_stb_eof};
    stb_source source = {.bytes = file->bytes, .is_gif = strcmp(file->format, "GIF") == 0};
    int width = 0;
    int height = 0;
    int channels = 0;
    image->data = stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4);
    image->width = width;
    image->height = height;
    if (source.cut_off) {
        return hm_image_cut_off(file, error);
    }
    if (image->data) {
        return true;
    }
    if (stbi_failure_reason() && strcmp(stbi_failure_reason(), "outofmem") == 0) {
        return fail_at(error, HM_ERROR_MEMORY, whole_file(file->name), "out of memory");
    }
    return hm_image_damaged(file, "its data is damaged, or of a kind that is not supported", error);
}

bool hm_decode_gif(const hm_image_file *file, hm_pixels *image, hm_error *error) {
    if (!gif_is_whole(file->bytes)) {
        return hm_image_cut_off(file, error);
    }
    return hm_check_image_size(file, get_little(file->bytes, GIF_SIZE, 2),
                               get_little(file->bytes, GIF_SIZE + 2, 2), 0, error) &&
           hm_decode_stb(file, image, error);
}
