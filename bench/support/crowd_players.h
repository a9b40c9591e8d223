/* A crowd in a hitmask world, and in Chipmunk's tree of boxes. Each plays its own copy. */
#ifndef BENCH_SUPPORT_CROWD_PLAYERS_H
#define BENCH_SUPPORT_CROWD_PLAYERS_H

#include "support/crowd.h"

#include <chipmunk/chipmunk.h>

typedef struct {
    crowd crowd;
    hm_world *world;
    hm_id *ids;
    hm_pose *poses;
    uint64_t checksum; /* of all that was read */
} our_player;

our_player *our_player_new(crowd_kind kind, size_t count, int32_t threads);
void our_player_free(our_player *self);
/* A frame is: move the bodies, update, read every pair and event. Returns the number of pairs. */
size_t our_frame(void *player);

typedef struct {
    cpBB box;
    cpVect velocity;
    bool is_bullet;
} peer_body;

typedef struct {
    crowd crowd;
    peer_body *bodies;
    cpSpatialIndex *moving, *still;
    size_t pairs;
} peer_player;

peer_player *peer_player_new(crowd_kind kind, size_t count);
void peer_player_free(peer_player *self);
/* Gives the body the box that it now has in the crowd. */
void peer_follow(peer_player *self, size_t i);
size_t peer_frame(void *player);

#endif
