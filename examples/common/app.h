/* What the example games share: an SDL window, and a fixed-step loop that takes its keys from the
 * keyboard or from a script. Nothing here is about collision. */
#ifndef EXAMPLES_APP_H
#define EXAMPLES_APP_H

#include <SDL.h>
#include <stdbool.h>

typedef struct {
    const char *name; /* in a script */
    unsigned bit;
    SDL_Scancode key, other_key;
} control;

typedef struct app {
    const char *name;
    int width, height; /* in the game's pixels */
    int zoom;          /* the window's pixels for each of those, at first */
    int steps_a_second;
    const control *controls; /* up to one with no name */
    /* These complain before they return false. */
    bool (*step)(const struct app *self, unsigned keys);
    bool (*draw)(const struct app *self);

    SDL_Window *window; /* app_open fills these */
    SDL_Renderer *renderer;
} app;

/* Prints a failure, and returns false. The next two calls do so for their own. */
bool app_complain(const app *self, const char *about, const char *cause);
bool app_open(app *self);
/* `paths` is the end of argv: nothing to play by hand, or a script and then maybe a screenshot. */
bool app_play(const app *self, char **paths);
void app_close(app *self);

/* draw.c. A call that returns NULL has set SDL_GetError. */
SDL_Texture *blank_texture(SDL_Renderer *renderer, int width, int height); /* of 0xAARRGGBB */
SDL_Texture *rgba_texture(SDL_Renderer *renderer, const void *rgba, int width, int height);
void set_colour(SDL_Renderer *renderer, uint32_t rgb, int alpha);
/* From 0 to 1, and the same over each square of two pixels. */
double grain(int x, int y);

/* text.c: capitals, digits and spaces in the draw colour, each dot `dot` pixels wide. */
int text_width(const char *text, int dot);
void draw_text(SDL_Renderer *renderer, const char *text, int x, int y, int dot);

#endif
