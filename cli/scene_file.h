/* A scene as its file describes it: named bodies, and where each is on every frame. */
#ifndef HITMASK_CLI_SCENE_FILE_H
#define HITMASK_CLI_SCENE_FILE_H

#include "formats/placement.h"
#include "library.h"

#include <stdio.h>

enum {
    SCENE_VERSION = 1,
    MAX_SCENE_FRAMES = 1000000,
    MAX_SCENE_PAIRS = 1000000
};

typedef struct {
    const char *name;
    hm_figure *looks; /* one, or an animation's */
    size_t look_count;
    int32_t hold; /* how many frames each look lasts */
    hm_placement start, end;
    hm_body_options options;
} scene_body;

typedef struct {
    hm_document document; /* owns the names */
    int32_t frames;
    bool count_touching;
    scene_body *bodies;
    size_t body_count;
} scene;

/* Call scene_free whether or not it succeeds. */
bool scene_read(hm_assets *files, FILE *in, scene *into, hm_failure *why);
void scene_free(scene *script);

/* A body on one frame. The shape is borrowed. */
hm_figure scene_figure(const scene *script, size_t body, int32_t frame);

#endif
