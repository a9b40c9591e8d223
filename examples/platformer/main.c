/* Joins the game and its view to the window and the keys. */
#include "view.h"

#include <stdio.h>
#include <stdlib.h>

static const char usage[] =
    "usage: platformer ART-FOLDER [SCRIPT [SCREENSHOT.bmp]]\n"
    "Arrows or W, A, S and D run and climb, space jumps, X fires, R rewinds, tab shows the\n"
    "outlines, and escape quits.\n"
    "Each line of a script is a number of steps and the keys held: left, right, up, down, jump,\n"
    "fire, rewind, overlay.\n";

static const control controls[] = {{"left", KEY_LEFT, SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
                                   {"right", KEY_RIGHT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
                                   {"up", KEY_UP, SDL_SCANCODE_UP, SDL_SCANCODE_W},
                                   {"down", KEY_DOWN, SDL_SCANCODE_DOWN, SDL_SCANCODE_S},
                                   {"jump", KEY_JUMP, SDL_SCANCODE_SPACE, SDL_SCANCODE_Z},
                                   {"fire", KEY_FIRE, SDL_SCANCODE_X, SDL_SCANCODE_RETURN},
                                   {"rewind", KEY_REWIND, SDL_SCANCODE_R, SDL_SCANCODE_BACKSPACE},
                                   {"overlay", KEY_OVERLAY, SDL_SCANCODE_TAB, SDL_SCANCODE_F1},
                                   {0}};

static game played;
static view screen;

static bool step(const app *self, unsigned keys) {
    return (game_step(&played, keys) || app_complain(self, "game", played.error.message)) &&
           (view_follow(&screen, &played, keys) || app_complain(self, "view", SDL_GetError()));
}

static bool draw(const app *self) {
    return view_draw(&screen, &played) || app_complain(self, "view", SDL_GetError());
}

static void report(void) {
    static const char *const outcomes[] = {
        [PLAYING] = "playing", [SPIKED] = "spiked", [CRUSHED] = "crushed", [WON] = "won"};
    const game_state *now = &played.now;
    printf("%s, step %d, x %.0f, y %.0f, coins %d, sand %lld, checksum %llu\n",
           outcomes[now->outcome], now->step, now->feet.x, now->feet.y, now->coins,
           (long long)hm_mask_count(played.sand),
           (unsigned long long)hm_world_checksum(played.world, NULL));
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 4 || argv[1][0] == '-') {
        fputs(usage, stderr);
        return 2;
    }
    app self = {.name = "platformer",
                .width = WIDTH,
                .height = HEIGHT,
                .zoom = 2,
                .steps_a_second = STEPS_A_SECOND,
                .controls = controls,
                .step = step,
                .draw = draw};
    bool ok = (game_open(&played, argv[1]) || app_complain(&self, "game", played.error.message)) &&
              app_open(&self) &&
              (view_open(&screen, self.renderer, &played) ||
               app_complain(&self, "view", SDL_GetError())) &&
              app_play(&self, argv + 2);
    if (ok) {
        report();
    }
    app_close(&self);
    game_close(&played);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
