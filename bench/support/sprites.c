#define _POSIX_C_SOURCE 200809L
#include "support/sprites.h"

#include <hitmask/assets.h>

#include <glob.h>
#include <stdio.h>

static sprite_class classes[SPRITE_CLASS_COUNT] = {
    {.name = "small", .longest_side = 40},
    {.name = "medium", .longest_side = 128},
    {.name = "large", .longest_side = 512},
};

static sprite_class *class_of(const hm_pixels *image) {
    for (int i = 0; i < SPRITE_CLASS_COUNT; i++) {
        if (image->width <= classes[i].longest_side && image->height <= classes[i].longest_side) {
            return &classes[i];
        }
    }
    return NULL;
}

/* Passes over a file that is no image, is too large for any class, or has no solid pixel. */
static bool add_sprite(const char *path) {
    hm_pixels *image = hm_image_load(path, NULL);
    sprite_class *home = image ? class_of(image) : NULL;
    hm_shape *mask = home ? hm_mask_from_pixels(image, NULL, NULL) : NULL;
    if (!mask || hm_mask_count(mask) == 0) {
        hm_shape_release(mask);
        hm_image_free(image);
        return false;
    }
    home->sprites[home->count++] = (bench_sprite){*image, mask};
    return true;
}

static void load_sprites(const char *folder) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) {
        bench_fail("%s is no folder, or is empty", folder);
    }
    for (int i = 0; i < SPRITE_CLASS_COUNT; i++) {
        classes[i].sprites = bench_alloc(found.gl_pathc, sizeof(bench_sprite));
    }
    size_t added = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        added += add_sprite(found.gl_pathv[i]);
    }
    globfree(&found);
    if (!added) {
        bench_fail("%s holds no sprite of up to 512 pixels a side", folder);
    }
}

const sprite_class *bench_sprites(int size_class) {
    if (!classes[0].sprites) {
        load_sprites(bench_sprite_folder());
    }
    return &classes[size_class];
}
