/* The images of the sprite folder, in three classes by their longer side. */
#ifndef BENCH_SUPPORT_SPRITES_H
#define BENCH_SUPPORT_SPRITES_H

#include "support/harness.h"

typedef struct {
    hm_pixels pixels; /* RGBA, in packed rows */
    hm_shape *mask;
} bench_sprite;

typedef struct {
    const char *name;
    int32_t longest_side;
    bench_sprite *sprites;
    size_t count; /* may be 0 */
} sprite_class;

enum {
    SMALL_SPRITES,
    MEDIUM_SPRITES,
    LARGE_SPRITES,
    SPRITE_CLASS_COUNT
};

/* Loads the folder at the first call, and keeps it for the program's life. */
const sprite_class *bench_sprites(int size_class);

#endif
