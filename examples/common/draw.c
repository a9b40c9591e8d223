/* Textures and colours. */
#include "app.h"

static SDL_Texture *new_texture(SDL_Renderer *renderer, uint32_t format, int width, int height) {
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, format, SDL_TEXTUREACCESS_STREAMING, width, height);
    if (texture) {
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    }
    return texture;
}

SDL_Texture *blank_texture(SDL_Renderer *renderer, int width, int height) {
    return new_texture(renderer, SDL_PIXELFORMAT_ARGB8888, width, height);
}

SDL_Texture *rgba_texture(SDL_Renderer *renderer, const void *rgba, int width, int height) {
    SDL_Texture *texture = new_texture(renderer, SDL_PIXELFORMAT_RGBA32, width, height);
    return texture && SDL_UpdateTexture(texture, NULL, rgba, width * 4) == 0 ? texture : NULL;
}

void set_colour(SDL_Renderer *renderer, uint32_t rgb, int alpha) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb,
                           (Uint8)SDL_min(alpha, 255));
}

double grain(int x, int y) {
    uint32_t bits = (uint32_t)(x / 2) * 0x9E3779B1U + (uint32_t)(y / 2) * 0x85EBCA77U;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (bits ^ bits >> 13) / 4294967296.0;
}
