/* A picture to draw on. It holds several samples a pixel, which smooths every edge when saved. */
#ifndef HITMASK_CLI_CANVAS_H
#define HITMASK_CLI_CANVAS_H

#include "formats/failure.h"

enum {
    SAMPLES = 3,    /* along each side of a pixel */
    TEXT_SMALL = 1, /* zooms of the font */
    TEXT_LARGE = 2,
    TEXT_HEIGHT = 16 /* of large text */
};

typedef uint32_t colour; /* 0xRRGGBBAA */

#define COLOUR_BACKGROUND 0x1B2136FFU
#define COLOUR_PANEL 0x12162AFFU
#define COLOUR_TEXT 0xDDE4F5FFU
#define COLOUR_SHARED 0xFF2E7EFFU

/* Well-separated colours, repeating. */
colour colour_of(size_t index);
colour colour_faded(colour base, double opacity);

typedef struct {
    int32_t width, height; /* in samples */
    uint8_t *rgb;
} canvas;

/* Sizes and places are in pixels, unless they are said to be in samples. */
bool canvas_make(canvas *into, int32_t width, int32_t height, hm_failure *why);
void canvas_free(canvas *picture);
bool canvas_save(const canvas *picture, const char *path, hm_failure *why);

/* The samples that `box` reaches, cut to the canvas and `slack` samples round it. */
hm_region canvas_samples(const canvas *picture, hm_box box, int32_t slack);
/* One sample, which may be off the canvas. */
void canvas_blend(canvas *picture, int32_t x, int32_t y, colour ink);

void canvas_box(canvas *picture, hm_box box, colour ink);
void canvas_line(canvas *picture, hm_vec from, hm_vec to, double width, colour ink);
/* These have a dark rim, so that they show on anything. */
void canvas_dot(canvas *picture, hm_vec centre, colour ink);
void canvas_arrow(canvas *picture, hm_vec from, hm_vec to, colour ink);

/* Draws as much as fits in `room`, with a question mark for each character outside ASCII. */
void canvas_text(canvas *picture, hm_vec top_left, const char *text, float zoom, double room);
double text_width(const char *text, float zoom);

#endif
