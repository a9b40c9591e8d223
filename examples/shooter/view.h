/* Draws a game with SDL. */
#ifndef SHOOTER_VIEW_H
#define SHOOTER_VIEW_H

#include "game.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *sky, *ground, *sprites[SPRITE_KINDS];
} view;

/* A call that returns false has set SDL_GetError. */
bool view_open(view *self, const game *shown);
bool view_draw(view *self, game *shown);
bool view_save(view *self, const char *bmp_path);
void view_close(view *self);

/* scenery.c: textures of 0xAARRGGBB pixels, the size of the screen. */
bool paint_sky(SDL_Texture *texture);
bool paint_ground(SDL_Texture *texture, const hm_shape *ground, hm_region changed);

/* text.c: capitals, digits and spaces in the draw colour, each dot `dot` pixels wide. */
int text_width(const char *text, int dot);
void draw_text(SDL_Renderer *renderer, const char *text, int x, int y, int dot);

#endif
