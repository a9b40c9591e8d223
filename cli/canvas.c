#include "canvas.h"

#include "output.h"

#include <math.h>
#include <png.h>
#include <stb_easy_font.h>
#include <stdlib.h>

colour colour_of(size_t index) {
    static const colour palette[] = {0x45C4FFFF, 0xFFB648FF, 0xB68CFFFF, 0x5FE3A1FF,
                                     0xFF8A70FF, 0xE9EE6AFF, 0x7C9BFFFF, 0x5EEAE0FF};
    return palette[index % (sizeof palette / sizeof *palette)];
}

colour colour_faded(colour base, double opacity) {
    return (base & 0xFFFFFF00) | (colour)((base & 0xFF) * opacity);
}

bool canvas_make(canvas *into, int32_t width, int32_t height, hm_failure *why) {
    *into = (canvas){width * SAMPLES, height * SAMPLES, NULL};
    size_t count = (size_t)into->width * (size_t)into->height;
    uint8_t *rgb = into->rgb = malloc(count * 3);
    if (!rgb) {
        return hm_reject_memory(why);
    }
    for (size_t i = 0; i < count; i++) {
        *rgb++ = COLOUR_BACKGROUND >> 24;
        *rgb++ = COLOUR_BACKGROUND >> 16 & 0xFF;
        *rgb++ = COLOUR_BACKGROUND >> 8 & 0xFF;
    }
    return true;
}

void canvas_free(canvas *picture) {
    free(picture->rgb);
}

static uint8_t *sample_at(const canvas *picture, size_t x, size_t y) {
    return picture->rgb + (y * (size_t)picture->width + x) * 3;
}

static void average_samples(const canvas *picture, size_t x, size_t y, uint8_t *pixel) {
    for (int channel = 0; channel < 3; channel++) {
        int sum = SAMPLES * SAMPLES / 2;
        for (size_t down = 0; down < SAMPLES; down++) {
            for (size_t across = 0; across < SAMPLES; across++) {
                sum += sample_at(picture, x * SAMPLES + across, y * SAMPLES + down)[channel];
            }
        }
        pixel[channel] = (uint8_t)(sum / (SAMPLES * SAMPLES));
    }
}

static bool write_png(png_image *image, const uint8_t *pixels, const char *path, hm_failure *why) {
    FILE *file = output_open(path, why);
    if (!file) {
        return false;
    }
    bool written = png_image_write_to_stdio(image, file, 0, pixels, 0, NULL);
    return output_close(file, path, why) &&
           (written || hm_reject(why, "cannot write %s: %s", path, image->message));
}

bool canvas_save(const canvas *picture, const char *path, hm_failure *why) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width / SAMPLES,
                       .height = (png_uint_32)picture->height / SAMPLES,
                       .format = PNG_FORMAT_RGB};
    uint8_t *pixels = malloc((size_t)image.width * image.height * 3);
    if (!pixels) {
        return hm_reject_memory(why);
    }
    for (size_t y = 0; y < image.height; y++) {
        for (size_t x = 0; x < image.width; x++) {
            average_samples(picture, x, y, pixels + (y * image.width + x) * 3);
        }
    }
    bool ok = write_png(&image, pixels, path, why);
    free(pixels);
    return ok;
}

static int32_t nearest_sample(double pixels, int32_t side, int32_t slack) {
    return (int32_t)fmin(fmax(floor(pixels * SAMPLES + 0.5), -slack), side + slack);
}

hm_region canvas_samples(const canvas *picture, hm_box box, int32_t slack) {
    int32_t left = nearest_sample(box.x, picture->width, slack);
    int32_t top = nearest_sample(box.y, picture->height, slack);
    return (hm_region){left, top, nearest_sample(box.x + box.width, picture->width, slack) - left,
                       nearest_sample(box.y + box.height, picture->height, slack) - top};
}

void canvas_blend(canvas *picture, int32_t x, int32_t y, colour ink) {
    if (!(ink & 0xFF) || x < 0 || y < 0 || x >= picture->width || y >= picture->height) {
        return;
    }
    uint8_t *rgb = sample_at(picture, (size_t)x, (size_t)y);
    colour alpha = ink & 0xFF;
    for (int channel = 0; channel < 3; channel++) {
        colour level = ink >> (24 - 8 * channel) & 0xFF;
        rgb[channel] = (uint8_t)((level * alpha + rgb[channel] * (255 - alpha) + 127) / 255);
    }
}

void canvas_box(canvas *picture, hm_box box, colour ink) {
    hm_region region = canvas_samples(picture, box, 0);
    for (int32_t y = region.y; y < region.y + region.height; y++) {
        for (int32_t x = region.x; x < region.x + region.width; x++) {
            canvas_blend(picture, x, y, ink);
        }
    }
}

void canvas_line(canvas *picture, hm_vec from, hm_vec to, double width, colour ink) {
    hm_vec along = {to.x - from.x, to.y - from.y};
    double length_squared = fmax(along.x * along.x + along.y * along.y, 1e-12);
    hm_box box = {fmin(from.x, to.x) - width, fmin(from.y, to.y) - width, fabs(along.x) + 2 * width,
                  fabs(along.y) + 2 * width};
    hm_region region = canvas_samples(picture, box, 0);
    for (int32_t y = region.y; y < region.y + region.height; y++) {
        for (int32_t x = region.x; x < region.x + region.width; x++) {
            hm_vec arm = {(x + 0.5) / SAMPLES - from.x, (y + 0.5) / SAMPLES - from.y};
            double part = (arm.x * along.x + arm.y * along.y) / length_squared;
            part = part < 0 ? 0 : part > 1 ? 1 : part;
            hm_vec off = {arm.x - along.x * part, arm.y - along.y * part};
            if (4 * (off.x * off.x + off.y * off.y) <= width * width) {
                canvas_blend(picture, x, y, ink);
            }
        }
    }
}

void canvas_dot(canvas *picture, hm_vec centre, colour ink) {
    canvas_line(picture, centre, centre, 12, COLOUR_PANEL);
    canvas_line(picture, centre, centre, 8, ink);
}

static void stroke_arrow(canvas *picture, hm_vec from, hm_vec to, double width, colour ink) {
    double length = hypot(to.x - from.x, to.y - from.y);
    double head = length > 20 ? 10 / length : 0.5;
    hm_vec back = {(from.x - to.x) * head, (from.y - to.y) * head};
    canvas_line(picture, from, to, width, ink);
    for (int side = -1; side <= 1; side += 2) {
        hm_vec barb = {to.x + back.x - back.y * side * 0.6, to.y + back.y + back.x * side * 0.6};
        canvas_line(picture, to, barb, width, ink);
    }
}

void canvas_arrow(canvas *picture, hm_vec from, hm_vec to, colour ink) {
    stroke_arrow(picture, from, to, 6, COLOUR_PANEL);
    stroke_arrow(picture, from, to, 3, ink);
}

/* Takes the next UTF-8 character, as a string that the font can draw. */
static bool take_glyph(const char **text, char glyph[2]) {
    unsigned char byte = (unsigned char)**text;
    if (!byte) {
        return false;
    }
    do {
        ++*text;
    } while (((unsigned char)**text & 0xC0) == 0x80);
    glyph[0] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    glyph[1] = 0;
    return true;
}

double text_width(const char *text, float zoom) {
    double width = 0;
    for (char glyph[2]; take_glyph(&text, glyph);) {
        width += (double)stb_easy_font_width(glyph) * zoom;
    }
    return width;
}

static void draw_glyph(canvas *picture, hm_vec at, char *glyph, float zoom) {
    struct {
        float x, y, z;
        uint8_t rgba[4];
    } quads[32][4];
    int count = stb_easy_font_print(0, 0, glyph, NULL, quads, sizeof quads);
    for (int i = 0; i < count; i++) {
        hm_box stroke = {at.x + quads[i][0].x * zoom, at.y + quads[i][0].y * zoom,
                         (quads[i][2].x - quads[i][0].x) * zoom,
                         (quads[i][2].y - quads[i][0].y) * zoom};
        canvas_box(picture, stroke, COLOUR_TEXT);
    }
}

void canvas_text(canvas *picture, hm_vec top_left, const char *text, float zoom, double room) {
    hm_vec at = {floor(top_left.x), floor(top_left.y)};
    for (char glyph[2]; take_glyph(&text, glyph) && text_width(glyph, zoom) <= room;) {
        draw_glyph(picture, at, glyph, zoom);
        at.x += text_width(glyph, zoom);
        room -= text_width(glyph, zoom);
    }
}
