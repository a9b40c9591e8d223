/* The world knows where every body is, so the view draws from it and keeps no list of its own. */
#include "view.h"

#include <stdio.h>

#define MAX_BODIES 256
#define STEPS_A_FRAME 8

static const struct {
    const char *file;
    int frame_count;
} sheets[BODY_KINDS] = {
    [LIFT] = {"platformer/lift.png", 1},          [CRUSHER] = {"platformer/crusher.png", 1},
    [COIN] = {"platformer/coin.png", 4},          [GOAL] = {"platformer/flag.png", 4},
    [HURT_BOX] = {"hero_sheet.png", HERO_FRAMES}, [FIREBALL] = {"platformer/fireball.png", 1}};

static SDL_Texture *load_texture(view *self, game *shown, const char *name) {
    const hm_pixels *image = load_image(shown, name);
    if (!image) {
        SDL_SetError("%s", shown->error.message);
        return NULL;
    }
    return rgba_texture(self->renderer, image->data, image->width, image->height);
}

static uint32_t sand_colour(const hm_shape *sand, int x, int y) {
    if (!hm_mask_get(sand, x, y)) {
        return 0;
    }
    if (!hm_mask_get(sand, x - 1, y) || !hm_mask_get(sand, x + 1, y) ||
        !hm_mask_get(sand, x, y - 1) || !hm_mask_get(sand, x, y + 1)) {
        return 0xFF94642F;
    }
    double speck = grain(x, y);
    return speck < 0.15 ? 0xFFD2A356 : speck < 0.9 ? 0xFFE8C170 : 0xFFF8E2A0;
}

static bool paint_sand(view *self, const hm_shape *sand, hm_region changed) {
    /* A pixel's colour depends on its neighbours, so one more is painted on each side. */
    SDL_Rect grown = {changed.x - 1, changed.y - 1, changed.width + 2, changed.height + 2};
    SDL_Rect whole = {0, 0, hm_mask_width(sand), hm_mask_height(sand)}, area;
    SDL_IntersectRect(&grown, &whole, &area);
    void *pixels;
    int pitch;
    if (SDL_LockTexture(self->sand, &area, &pixels, &pitch) != 0) {
        return false;
    }
    for (int y = 0; y < area.h; y++) {
        uint32_t *row = (uint32_t *)((char *)pixels + (ptrdiff_t)y * pitch);
        for (int x = 0; x < area.w; x++) {
            row[x] = sand_colour(sand, area.x + x, area.y + y);
        }
    }
    SDL_UnlockTexture(self->sand);
    return true;
}

bool view_open(view *self, SDL_Renderer *renderer, game *shown) {
    *self = (view){.renderer = renderer};
    for (int kind = 0; kind < BODY_KINDS; kind++) {
        if (sheets[kind].file) {
            self->sprites[kind] = load_texture(self, shown, sheets[kind].file);
            if (!self->sprites[kind]) {
                return false;
            }
        }
    }
    hm_region whole = {0, 0, hm_mask_width(shown->sand), hm_mask_height(shown->sand)};
    self->sky = load_texture(self, shown, "platformer/sky.png");
    self->tiles = load_texture(self, shown, "platformer/tiles.png");
    self->sand = blank_texture(renderer, whole.width, whole.height);
    return self->sky && self->tiles && self->sand && paint_sand(self, shown->sand, whole);
}

bool view_follow(view *self, const game *shown, unsigned keys) {
    if (keys & ~self->last_keys & KEY_OVERLAY) {
        self->shows_overlay = !self->shows_overlay;
    }
    self->last_keys = keys;
    int centred = (int)SDL_lround(shown->now.feet.x) - WIDTH / 2;
    self->scroll = SDL_max(0, SDL_min(centred, hm_mask_width(shown->sand) - WIDTH));
    for (size_t i = 0; i < shown->changed_count; i++) {
        if (!paint_sand(self, shown->changed[i].shape, shown->changed[i].region)) {
            return false;
        }
    }
    return true;
}

static void draw_scenery(view *self, const game *shown) {
    for (int x = -(self->scroll / 4 % WIDTH); x < WIDTH; x += WIDTH) {
        SDL_RenderCopy(self->renderer, self->sky, NULL, &(SDL_Rect){x, 0, WIDTH, HEIGHT});
    }
    SDL_RenderCopy(self->renderer, self->sand, &(SDL_Rect){self->scroll, 0, WIDTH, HEIGHT}, NULL);
    int side = (int)hm_map_cell_size(shown->tiles->map).x;
    for (int row = 0; row * side < HEIGHT; row++) {
        for (int column = self->scroll / side; column * side < self->scroll + WIDTH; column++) {
            uint32_t cell = hm_layer_get(shown->tiles, column, row);
            if (cell) {
                SDL_Rect from = {((int)(cell & HM_TILE_ID_BITS) - 1) * side, 0, side, side};
                SDL_Rect to = {column * side - self->scroll, row * side, side, side};
                SDL_RenderCopyEx(self->renderer, self->tiles, &from, &to, 0, NULL,
                                 cell & HM_TILE_FLIP_X ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
            }
        }
    }
}

static void draw_body(view *self, const game *shown, const hm_body *body) {
    SDL_Rect from = {0};
    SDL_QueryTexture(self->sprites[body->user], NULL, NULL, &from.w, &from.h);
    int frame_count = sheets[body->user].frame_count;
    from.w /= frame_count;
    bool flipped = body->pose.a < 0;
    hm_box box;
    if (body->user == HURT_BOX) { /* a mask's bounds leave out the frame's clear margin */
        from.x = from.w * shown->now.frame;
        box = (hm_box){body->pose.x - (flipped ? from.w : 0), body->pose.y, from.w, from.h};
    } else {
        from.x = from.w * (shown->now.step / STEPS_A_FRAME % frame_count);
        hm_shape_bounds(body->shape, &body->pose, &box, NULL);
    }
    SDL_Rect to = {(int)SDL_lround(box.x) - self->scroll, (int)SDL_lround(box.y),
                   (int)SDL_lround(box.width), (int)SDL_lround(box.height)};
    SDL_RenderCopyEx(self->renderer, self->sprites[body->user], &from, &to, 0, NULL,
                     flipped ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

static void draw_bodies(view *self, const game *shown) {
    hm_id ids[MAX_BODIES];
    size_t count = hm_world_bodies(shown->world, ids, MAX_BODIES, NULL);
    for (size_t i = 0; i < SDL_min(count, MAX_BODIES); i++) {
        hm_body body;
        if (hm_world_body(shown->world, ids[i], &body, NULL) && self->sprites[body.user]) {
            draw_body(self, shown, &body);
        }
    }
}

static void draw_label(view *self, const char *text, int x, int y, int dot) {
    set_colour(self->renderer, 0x14162B, 255);
    draw_text(self->renderer, text, x + 1, y + 1, dot);
    set_colour(self->renderer, 0xFFF4D6, 255);
    draw_text(self->renderer, text, x, y, dot);
}

static void draw_centred(view *self, const char *text, int y, int dot) {
    draw_label(self, text, (WIDTH - text_width(text, dot)) / 2, y, dot);
}

static void draw_status(view *self, const game *shown) {
    static const char *const endings[] = {
        [SPIKED] = "OUCH", [CRUSHED] = "CRUSHED", [WON] = "WELL DONE"};
    if (self->last_keys & KEY_REWIND) {
        set_colour(self->renderer, 0x5F3A9E, 80);
        SDL_RenderFillRect(self->renderer, NULL);
    }
    char coins[24];
    snprintf(coins, sizeof coins, "COINS %d", shown->now.coins);
    draw_label(self, coins, 8, 8, 2);
    set_colour(self->renderer, 0x14162B, 160);
    SDL_RenderFillRect(self->renderer, &(SDL_Rect){8, 23, 54, 5});
    set_colour(self->renderer, 0xB78FF0, 255);
    SDL_RenderFillRect(self->renderer,
                       &(SDL_Rect){9, 24, 52 * shown->history_count / HISTORY_STEPS, 3});
    if (shown->now.outcome != PLAYING) {
        set_colour(self->renderer, 0x14162B, 170);
        SDL_RenderFillRect(self->renderer, &(SDL_Rect){0, 58, WIDTH, 76});
        draw_centred(self, endings[shown->now.outcome], 70, 6);
        draw_centred(self, "HOLD R TO REWIND", 112, 2);
    } else if (shown->now.step < 3 * STEPS_A_SECOND) {
        draw_centred(self, "SPACE JUMPS   X FIRES   R REWINDS   TAB OUTLINES", HEIGHT - 15, 2);
    }
}

bool view_draw(view *self, const game *shown) {
    set_colour(self->renderer, 0, 255);
    SDL_RenderClear(self->renderer);
    draw_scenery(self, shown);
    draw_bodies(self, shown);
    if (self->shows_overlay && !draw_overlay(self, shown->world)) {
        return false;
    }
    draw_status(self, shown);
    return true;
}
