/* The game's state and rules. They use no SDL, clock or libm angle, so the same keys always give
 * the same game. */
#ifndef SHOOTER_GAME_H
#define SHOOTER_GAME_H

#include <hitmask/hitmask.h>

enum {
    WIDTH = 800,
    HEIGHT = 600,
    STEPS_A_SECOND = 60,
    MAX_FRAMES = 6,
    MAX_THINGS = 128,
    MAX_SPARKS = 512
};

enum {
    KEY_LEFT = 1,
    KEY_RIGHT = 2,
    KEY_THRUST = 4,
    KEY_FIRE = 8
};

typedef enum {
    PLAYER,
    BULLET,
    RAIDER,
    ROCK,
    BAT,
    GROUND,
    SPRITE_KINDS = GROUND
} thing_kind;

/* A sheet whose frames lie in one row. */
typedef struct {
    hm_pixels *image;
    int frame_count;
    hm_region regions[MAX_FRAMES];
    hm_shape *masks[MAX_FRAMES];
} sprite;

typedef struct {
    hm_id id; /* 0 while the slot is free; the body's user value is the slot */
    thing_kind kind;
    hm_vec at, speed;
    double angle, spin, scale;
    int age;
} thing;

typedef struct {
    hm_vec at, speed;
    uint32_t colour;
    int life;
} spark;

typedef struct {
    sprite sprites[SPRITE_KINDS];
    hm_world *world;
    hm_shape *ground;
    hm_region ground_changed; /* since it was last drawn */
    thing things[MAX_THINGS];
    thing *player; /* NULL once the last life is lost */
    spark sparks[MAX_SPARKS];
    int next_spark;
    int step, score, lives;
    int reload, shield, shake, mourning; /* steps left of each */
    bool thrusting;
    uint32_t luck;
    hm_error error;
} game;

/* game.c. A call that returns false has filled game->error. */
bool game_open(game *self, const char *art_folder);
bool game_step(game *self, unsigned keys);
void game_close(game *self);

/* things.c */
double random_between(uint32_t *luck, double low, double high);
hm_vec heading(double angle, double length);
int frame_of(const game *self, const thing *it);
hm_pose pose_of(const game *self, const thing *it);
/* Gives false only on failure: when every slot is taken, it adds nothing. */
bool spawn(game *self, thing it);
bool despawn(game *self, thing *it);
bool move_things(game *self);
void burst(game *self, hm_vec at, uint32_t colour, int count);

/* ground.c */
bool raise_ground(game *self);
bool dig(game *self, hm_vec at, double radius);

/* hits.c */
bool settle_hits(game *self);

#endif
