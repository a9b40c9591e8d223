/* The sky and the ground, worked out pixel by pixel. */
#include "view.h"

#define OPAQUE 0xFF000000U
#define CRUST 6 /* how far below an edge the ground is lit */

typedef uint32_t shader(const hm_shape *ground, int x, int y);

static bool paint(SDL_Texture *texture, SDL_Rect area, shader *shade, const hm_shape *ground) {
    void *pixels;
    int pitch;
    if (SDL_LockTexture(texture, &area, &pixels, &pitch) != 0) {
        return false;
    }
    for (int y = 0; y < area.h; y++) {
        uint32_t *row = (uint32_t *)((char *)pixels + (ptrdiff_t)y * pitch);
        for (int x = 0; x < area.w; x++) {
            row[x] = shade(ground, area.x + x, area.y + y);
        }
    }
    SDL_UnlockTexture(texture);
    return true;
}

static uint32_t mix(uint32_t from, uint32_t to, double share) {
    uint32_t colour = OPAQUE;
    for (int shift = 0; shift < 24; shift += 8) {
        double channel = (from >> shift & 255) * (1 - share) + (to >> shift & 255) * share;
        colour |= (uint32_t)channel << shift;
    }
    return colour;
}

static double ridge(int x, double level, double length) {
    return level + 34 * SDL_sin(x / length + level) + 22 * SDL_fabs(SDL_sin(x / (length * 0.43)));
}

static uint32_t shade_sky(const hm_shape *ground, int x, int y) {
    (void)ground;
    double low = (double)y / HEIGHT;
    uint32_t sky = mix(mix(0x070920, 0x3B2470, low), 0xFF8A5C, low * low * low);
    if (y > ridge(x, 410, 83)) {
        return mix(0x35204F, 0x120B22, low * low);
    }
    if (y > ridge(x, 360, 121)) {
        return mix(sky, 0x40286A, 0.7);
    }
    double from_moon = SDL_sqrt((x - 630) * (x - 630) + (y - 150) * (y - 150));
    if (from_moon < 52) {
        return mix(0xFFE9C9, 0x9A7FB8, (x - y - 400) / 160.0);
    }
    sky = mix(sky, 0xC9A0FF, 700 / (from_moon * from_moon));
    return grain(x, y) > 0.9975 ? mix(sky, 0xFFFFFF, grain(y, x) * (1 - low)) : sky;
}

static uint32_t shade_ground(const hm_shape *ground, int x, int y) {
    if (!hm_mask_get(ground, x, y)) {
        return 0;
    }
    int layer = (int)(y + 9 * SDL_sin(x / 53.0) + 5 * grain(x, y)) / 18;
    uint32_t soil = mix(layer % 2 ? 0xA8623F : 0x8F4F38, 0x2B1620,
                        SDL_max(y - 420, 0) / 260.0 + 0.14 * grain(y, x));
    for (int depth = 1; depth <= CRUST; depth++) {
        if (!hm_mask_get(ground, x, y - depth)) {
            return mix(0xFFD9A0, soil, (depth - 1.0) / CRUST);
        }
    }
    return soil;
}

bool paint_sky(SDL_Texture *texture) {
    return paint(texture, (SDL_Rect){0, 0, WIDTH, HEIGHT}, shade_sky, NULL);
}

bool paint_ground(SDL_Texture *texture, const hm_shape *ground, hm_region changed) {
    SDL_Rect area = {changed.x, changed.y, changed.width,
                     SDL_min(changed.height + CRUST, HEIGHT - changed.y)};
    return changed.width == 0 || paint(texture, area, shade_ground, ground);
}
