/* The debug overlay: every body's outline as hitmask has it, coloured by what it does. */
#include "view.h"

#define MAX_EDGES 8192
#define CURVE_TOLERANCE 0.25 /* in pixels */

static uint32_t colour_of(const hm_body *body) {
    if (body->flags & HM_BODY_ONE_WAY) {
        return 0x4FE3F0;
    }
    switch (body->user) {
    case SPIKES:
    case HURT_BOX:
    case FIREBALL:
        return 0xFF5C7A;
    case COIN:
    case GOAL:
        return 0xFFE14D;
    default:
        return 0xFFFFFF;
    }
}

bool draw_overlay(const view *self, const hm_world *world) {
    static hm_body_edge edges[MAX_EDGES];
    hm_box seen = {self->scroll, 0, WIDTH, HEIGHT};
    hm_error error;
    size_t count = hm_world_edges(world, &seen, CURVE_TOLERANCE, NULL, edges, MAX_EDGES, &error);
    if (count == 0 && error.code != HM_OK) {
        SDL_SetError("%s", error.message);
        return false;
    }
    set_colour(self->renderer, 0x14162B, 130);
    SDL_RenderFillRect(self->renderer, NULL);

    /* The lines are drawn in the window's pixels, which are finer than the art's. */
    float zoom;
    SDL_RenderGetScale(self->renderer, &zoom, NULL);
    SDL_RenderSetScale(self->renderer, 1, 1);
    for (size_t i = 0; i < SDL_min(count, MAX_EDGES); i++) {
        hm_body body;
        if ((i == 0 || edges[i].id != edges[i - 1].id) &&
            hm_world_body(world, edges[i].id, &body, NULL)) {
            set_colour(self->renderer, colour_of(&body), 255);
        }
        hm_edge edge = edges[i].edge;
        SDL_RenderDrawLineF(self->renderer, (float)(edge.from.x - seen.x) * zoom,
                            (float)edge.from.y * zoom, (float)(edge.to.x - seen.x) * zoom,
                            (float)edge.to.y * zoom);
    }
    SDL_RenderSetScale(self->renderer, zoom, zoom);
    return true;
}
