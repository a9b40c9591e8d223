/* Draws a game with SDL. */
#ifndef PLATFORMER_VIEW_H
#define PLATFORMER_VIEW_H

#include "app.h"
#include "game.h"

enum {
    WIDTH = 480,
    HEIGHT = 272
};

typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *sky, *tiles, *sand, *sprites[BODY_KINDS];
    int scroll; /* the map's x at the screen's left edge */
    unsigned last_keys;
    bool shows_overlay;
} view;

/* A call that returns false has set SDL_GetError. */
bool view_open(view *self, SDL_Renderer *renderer, game *shown);
/* Call it after every step, drawn or not. */
bool view_follow(view *self, const game *shown, unsigned keys);
bool view_draw(view *self, const game *shown);

/* overlay.c */
bool draw_overlay(const view *self, const hm_world *world);

#endif
