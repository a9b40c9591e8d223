/* Feeds the game keys, from the keyboard or from a script. */
#include "view.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: shooter ART-FOLDER [SCRIPT [SCREENSHOT.bmp]]\n"
    "Arrows or W, A and D fly, space fires, and escape quits.\n"
    "Each line of a script is a number of steps and the keys held: left, right, thrust, fire.\n";

static const struct {
    const char *name;
    unsigned bit;
    SDL_Scancode key, other_key;
} controls[] = {{"left", KEY_LEFT, SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
                {"right", KEY_RIGHT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
                {"thrust", KEY_THRUST, SDL_SCANCODE_UP, SDL_SCANCODE_W},
                {"fire", KEY_FIRE, SDL_SCANCODE_SPACE, SDL_SCANCODE_RETURN}};

static bool complain(const char *about, const char *cause) {
    fprintf(stderr, "shooter: %s: %s\n", about, cause);
    return false;
}

static bool step(game *played, unsigned keys) {
    return game_step(played, keys) || complain("hitmask", played->error.message);
}

static bool draw(view *screen, game *played) {
    return view_draw(screen, played) || complain("SDL", SDL_GetError());
}

static unsigned keys_held(void) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    unsigned keys = 0;
    for (size_t i = 0; i < SDL_arraysize(controls); i++) {
        keys |= held[controls[i].key] || held[controls[i].other_key] ? controls[i].bit : 0;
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

static bool play_by_hand(view *screen, game *played) {
    const Uint64 step_ticks = SDL_GetPerformanceFrequency() / STEPS_A_SECOND;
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
            ok = step(played, keys_held());
        }
        ok = ok && draw(screen, played);
        SDL_RenderPresent(screen->renderer);
    }
    return ok;
}

static unsigned key_named(const char *name) {
    for (size_t i = 0; i < SDL_arraysize(controls); i++) {
        if (strcmp(name, controls[i].name) == 0) {
            return controls[i].bit;
        }
    }
    return 0;
}

static bool play_line(game *played, char *line) {
    const char *blanks = " \t\r\n";
    line[strcspn(line, "#")] = '\0';
    char *rest;
    long steps = strtol(line, &rest, 10);
    unsigned keys = 0;
    for (const char *name = strtok(rest, blanks); name; name = strtok(NULL, blanks)) {
        if (steps <= 0 || !key_named(name)) {
            return complain(name, "a line is a number of steps, then left, right, thrust or fire");
        }
        keys |= key_named(name);
    }
    bool ok = true;
    for (; ok && steps > 0; steps--) {
        ok = step(played, keys);
    }
    return ok;
}

/* It plays as fast as it can, and draws once a line. */
static bool play_script(view *screen, game *played, const char *path, const char *screenshot) {
    FILE *script = fopen(path, "r");
    if (!script) {
        return complain(path, strerror(errno));
    }
    char line[256];
    bool ok = true;
    while (ok && fgets(line, sizeof line, script)) {
        ok = play_line(played, line) && draw(screen, played);
    }
    fclose(script);
    return ok &&
           (!screenshot || view_save(screen, screenshot) || complain(screenshot, SDL_GetError()));
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 4 || argv[1][0] == '-') {
        fputs(usage, stderr);
        return 2;
    }
    static game played;
    view screen = {0};
    bool ok = (game_open(&played, argv[1]) || complain("hitmask", played.error.message)) &&
              (view_open(&screen, &played) || complain("SDL", SDL_GetError())) &&
              (argc > 2 ? play_script(&screen, &played, argv[2], argv[3])
                        : play_by_hand(&screen, &played));
    if (ok) {
        printf("score %d, lives %d, ground %lld, altitude %.0f\n", played.score, played.lives,
               (long long)hm_mask_count(played.ground),
               played.player ? HEIGHT - played.player->at.y : 0);
    }
    view_close(&screen);
    game_close(&played);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
