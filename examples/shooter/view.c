#include "view.h"

#include <stdio.h>

static bool upload_sprites(view *self, const game *shown) {
    for (int kind = 0; kind < SPRITE_KINDS; kind++) {
        const hm_pixels *image = shown->sprites[kind].image;
        self->sprites[kind] =
            rgba_texture(self->renderer, image->data, image->width, image->height);
        if (!self->sprites[kind]) {
            return false;
        }
    }
    SDL_SetTextureColorMod(self->sprites[RAIDER], 255, 110, 70);
    return true;
}

bool view_open(view *self, SDL_Renderer *renderer, const game *shown) {
    *self = (view){.renderer = renderer};
    self->sky = blank_texture(renderer, WIDTH, HEIGHT);
    self->ground = blank_texture(renderer, WIDTH, HEIGHT);
    return self->sky && self->ground && paint_sky(self->sky) && upload_sprites(self, shown);
}

static void draw_dot(view *self, hm_vec at, float size) {
    SDL_FRect dot = {(float)at.x - size / 2, (float)at.y - size / 2, size, size};
    SDL_RenderFillRectF(self->renderer, &dot);
}

static void draw_trail(view *self, const thing *bullet) {
    for (int i = 0; i < 24; i++) {
        double back = i / 18.0;
        set_colour(self->renderer, 0xFFC857, 170 - 7 * i);
        draw_dot(
            self,
            (hm_vec){bullet->at.x - bullet->speed.x * back, bullet->at.y - bullet->speed.y * back},
            3);
    }
}

/* SDL turns about the centre and clockwise, as pose_of does. */
static void draw_thing(view *self, const game *shown, const thing *it) {
    hm_region frame = shown->sprites[it->kind].regions[frame_of(shown, it)];
    SDL_Rect from = {frame.x, frame.y, frame.width, frame.height};
    SDL_FRect to = {.w = (float)(frame.width * it->scale), .h = (float)(frame.height * it->scale)};
    to.x = (float)it->at.x - to.w / 2;
    to.y = (float)it->at.y - to.h / 2;
    if (it->kind == BULLET && it->age > 1) {
        draw_trail(self, it);
    }
    bool blinks = it == shown->player && shown->shield / 5 % 2;
    SDL_SetTextureAlphaMod(self->sprites[it->kind], blinks ? 110 : 255);
    SDL_RenderCopyExF(self->renderer, self->sprites[it->kind], &from, &to,
                      it->angle / hm_radians(1), NULL, SDL_FLIP_NONE);
}

static void draw_centred(view *self, const char *text, int y, int dot) {
    draw_text(self->renderer, text, (WIDTH - text_width(text, dot)) / 2, y, dot);
}

static void draw_status(view *self, const game *shown) {
    char score[16];
    snprintf(score, sizeof score, "%06d", shown->score);
    set_colour(self->renderer, 0xFFF4D6, 255);
    draw_text(self->renderer, score, 20, 20, 5);
    for (int i = 0; i < shown->lives; i++) {
        thing life = {.kind = PLAYER, .at = {WIDTH - 32 - 36 * i, 32}, .scale = 0.625};
        draw_thing(self, shown, &life);
    }
    if (!shown->player) {
        draw_centred(self, "GAME OVER", 190, 12);
        draw_centred(self, "FIRE TO PLAY AGAIN", 280, 4);
    } else if (shown->step < 4 * STEPS_A_SECOND) {
        draw_centred(self, "ARROWS TO FLY   SPACE TO FIRE", 200, 4);
    }
}

bool view_draw(view *self, game *shown) {
    if (!paint_ground(self->ground, shown->ground, shown->ground_changed)) {
        return false;
    }
    shown->ground_changed = (hm_region){0};
    set_colour(self->renderer, 0, 255);
    SDL_RenderClear(self->renderer);
    SDL_RenderCopy(self->renderer, self->sky, NULL, NULL);
    SDL_Rect shaken = {0, shown->shake % 4, WIDTH, HEIGHT};
    SDL_RenderCopy(self->renderer, self->ground, NULL, &shaken);
    for (const thing *it = shown->things; it < shown->things + MAX_THINGS; it++) {
        if (it->id && it->kind != GROUND) {
            draw_thing(self, shown, it);
        }
    }
    for (const spark *it = shown->sparks; it < shown->sparks + MAX_SPARKS; it++) {
        if (it->life > 0) {
            set_colour(self->renderer, it->colour, it->life * 14);
            draw_dot(self, it->at, it->life > 15 ? 4 : 2);
        }
    }
    draw_status(self, shown);
    return true;
}
