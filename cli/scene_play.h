/* Playing a scene in a world. */
#ifndef HITMASK_CLI_SCENE_PLAY_H
#define HITMASK_CLI_SCENE_PLAY_H

#include "scene_file.h"

typedef struct {
    const scene *script;
    int32_t frame; /* the last that was played */
    hm_world *world;
    hm_id *ids;
} player;

/* Call player_free whether or not it succeeds. */
bool player_start(player *into, const scene *script, hm_failure *why);
void player_free(player *playing);
/* Plays the next frame, and prints its events. */
bool player_step(player *playing, FILE *out, hm_failure *why);

#endif
