/* Opens the window, and feeds a game keys from the keyboard or from a script. */
#include "app.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool app_complain(const app *self, const char *about, const char *cause) {
    fprintf(stderr, "%s: %s: %s\n", self->name, about, cause);
    return false;
}

bool app_open(app *self) {
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(self->width * self->zoom, self->height * self->zoom,
                                    SDL_WINDOW_RESIZABLE, &self->window, &self->renderer) != 0) {
        return app_complain(self, "SDL", SDL_GetError());
    }
    char title[64];
    snprintf(title, sizeof title, "hitmask %s", self->name);
    SDL_SetWindowTitle(self->window, title);
    SDL_RenderSetLogicalSize(self->renderer, self->width, self->height);
    SDL_SetRenderDrawBlendMode(self->renderer, SDL_BLENDMODE_BLEND);
    return true;
}

void app_close(app *self) {
    if (self->renderer) {
        SDL_DestroyRenderer(self->renderer); /* and its textures */
    }
    if (self->window) {
        SDL_DestroyWindow(self->window);
    }
    SDL_Quit();
}

static unsigned keys_held(const app *self) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    unsigned keys = 0;
    for (const control *it = self->controls; it->name; it++) {
        keys |= held[it->key] || held[it->other_key] ? it->bit : 0;
    }
    return keys;
}

static bool wants_to_quit(void) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return true;
        }
    }
    return false;
}

static bool play_by_hand(const app *self) {
    const Uint64 step_ticks = SDL_GetPerformanceFrequency() / (Uint64)self->steps_a_second;
    Uint64 due = SDL_GetPerformanceCounter();
    bool ok = true;
    while (ok && !wants_to_quit()) {
        Uint64 now = SDL_GetPerformanceCounter();
        if (now < due) {
            SDL_Delay(1);
            continue;
        }
        /* After a stall, carry on from now instead of racing to catch up. */
        for (due = now - due > 8 * step_ticks ? now : due; ok && due <= now; due += step_ticks) {
            ok = self->step(self, keys_held(self));
        }
        ok = ok && self->draw(self);
        SDL_RenderPresent(self->renderer);
    }
    return ok;
}

static unsigned key_named(const app *self, const char *name) {
    for (const control *it = self->controls; it->name; it++) {
        if (strcmp(name, it->name) == 0) {
            return it->bit;
        }
    }
    return 0;
}

static bool play_line(const app *self, char *line) {
    const char *blanks = " \t\r\n";
    line[strcspn(line, "#")] = '\0';
    char *rest;
    long steps = strtol(line, &rest, 10);
    unsigned keys = 0;
    for (const char *name = strtok(rest, blanks); name; name = strtok(NULL, blanks)) {
        if (steps <= 0 || !key_named(self, name)) {
            return app_complain(self, name,
                                "a line is a number of steps, then keys that --help names");
        }
        keys |= key_named(self, name);
    }
    bool ok = true;
    for (long i = 0; ok && i < steps; i++) {
        ok = self->step(self, keys);
    }
    return ok && (steps <= 0 || self->draw(self));
}

/* It plays as fast as it can, and draws once a line. */
static bool play_script(const app *self, const char *path) {
    FILE *script = fopen(path, "r");
    if (!script) {
        return app_complain(self, path, strerror(errno));
    }
    char line[256];
    bool ok = true;
    while (ok && fgets(line, sizeof line, script)) {
        ok = play_line(self, line);
    }
    fclose(script);
    return ok;
}

static bool save_screenshot(const app *self, const char *bmp_path) {
    int width, height;
    SDL_Surface *shot = NULL;
    if (SDL_GetRendererOutputSize(self->renderer, &width, &height) == 0) {
        shot = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_BGR24);
    }
    bool ok = shot &&
              SDL_RenderReadPixels(self->renderer, NULL, SDL_PIXELFORMAT_BGR24, shot->pixels,
                                   shot->pitch) == 0 &&
              SDL_SaveBMP(shot, bmp_path) == 0;
    SDL_FreeSurface(shot);
    return ok || app_complain(self, bmp_path, SDL_GetError());
}

bool app_play(const app *self, char **paths) {
    if (!paths[0]) {
        return play_by_hand(self);
    }
    return play_script(self, paths[0]) && (!paths[1] || save_screenshot(self, paths[1]));
}
