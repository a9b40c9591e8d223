/* Draws a game with SDL. */
#ifndef SHOOTER_VIEW_H
#define SHOOTER_VIEW_H

#include "app.h"
#include "game.h"

typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *sky, *ground, *sprites[SPRITE_KINDS];
} view;

/* A call that returns false has set SDL_GetError. */
bool view_open(view *self, SDL_Renderer *renderer, const game *shown);
bool view_draw(view *self, game *shown);

/* scenery.c: textures of 0xAARRGGBB pixels, the size of the screen. */
bool paint_sky(SDL_Texture *texture);
bool paint_ground(SDL_Texture *texture, const hm_shape *ground, hm_region changed);

#endif
