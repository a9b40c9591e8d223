/* Joins the game and its view to the window and the keys. */
#include "view.h"

#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "usage: shooter ART-FOLDER [SCRIPT [SCREENSHOT.bmp]]\n"
    "Arrows or W, A and D fly, space fires, and escape quits.\n"
    "Each line of a script is a number of steps and the keys held: left, right, thrust, fire.\n";

static const control controls[] = {{"left", KEY_LEFT, SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
                                   {"right", KEY_RIGHT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
                                   {"thrust", KEY_THRUST, SDL_SCANCODE_UP, SDL_SCANCODE_W},
                                   {"fire", KEY_FIRE, SDL_SCANCODE_SPACE, SDL_SCANCODE_RETURN},
                                   {0}};

static game played;
static view screen;

static bool step(const app *self, unsigned keys) {
    return game_step(&played, keys) || app_complain(self, "hitmask", played.error.message);
}

static bool draw(const app *self) {
    return view_draw(&screen, &played) || app_complain(self, "SDL", SDL_GetError());
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 4 || argv[1][0] == '-') {
        fputs(usage, stderr);
        return 2;
    }
    app self = {.name = "shooter",
                .width = WIDTH,
                .height = HEIGHT,
                .zoom = 1,
                .steps_a_second = STEPS_A_SECOND,
                .controls = controls,
                .step = step,
                .draw = draw};
    bool ok =
        (game_open(&played, argv[1]) || app_complain(&self, "hitmask", played.error.message)) &&
        app_open(&self) &&
        (view_open(&screen, self.renderer, &played) ||
         app_complain(&self, "SDL", SDL_GetError())) &&
        app_play(&self, argv + 2);
    if (ok) {
        printf("score %d, lives %d, ground %lld, altitude %.0f\n", played.score, played.lives,
               (long long)hm_mask_count(played.ground),
               played.player ? HEIGHT - played.player->at.y : 0);
    }
    app_close(&self);
    game_close(&played);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
