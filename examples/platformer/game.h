/* The game's state and rules. They use no SDL, clock or libm angle, so the same keys always give
 * the same game. */
#ifndef PLATFORMER_GAME_H
#define PLATFORMER_GAME_H

#include <hitmask/assets.h>

enum {
    STEPS_A_SECOND = 60,
    HISTORY_STEPS = 10 * STEPS_A_SECOND,
    HERO_FRAMES = 4,
    MAX_MOVERS = 16
};

enum {
    KEY_LEFT = 1,
    KEY_RIGHT = 2,
    KEY_UP = 4,
    KEY_DOWN = 8,
    KEY_JUMP = 16,
    KEY_FIRE = 32,
    KEY_REWIND = 64,
    KEY_OVERLAY = 128
};

/* A body's user value. */
typedef enum {
    GROUND,
    LADDERS,
    PLANKS,
    SPIKES,
    SAND,
    LIFT,
    CRUSHER,
    COIN,
    GOAL,
    HERO,     /* the box that walks */
    HURT_BOX, /* the hero's pixels, which meet spikes and coins */
    FIREBALL,
    BODY_KINDS
} body_kind;

typedef enum {
    PLAYING,
    SPIKED,
    CRUSHED,
    WON
} outcome;

/* All that changes outside the world. It holds no pointer, so an assignment saves it. */
typedef struct {
    int step, coins;
    outcome outcome;
    unsigned last_keys;
    hm_vec feet, velocity;
    int facing; /* 1 is right, and -1 left */
    int frame;  /* of the hero's sheet */
    bool on_floor, climbing;
    hm_id fireball; /* 0 while none flies */
    hm_vec fireball_at;
    double fireball_speed;
} game_state;

/* A lift or crusher, which goes out by `travel` and comes back in `period` steps. */
typedef struct {
    hm_id id;
    hm_vec travel;
    int period;
} mover;

typedef struct {
    hm_snapshot *world;
    game_state state;
} saved_step;

typedef struct {
    /* These stay the same once the level is loaded. */
    const char *art_folder;
    hm_assets *assets;
    const hm_layer *tiles;
    hm_shape *hero_masks[HERO_FRAMES], *grip, *ball, *blast;
    const hm_shape *ladders; /* the world holds it */
    hm_id hero, hurt_box;
    mover movers[MAX_MOVERS];
    int mover_count;

    /* These are rewound. */
    hm_world *world;
    hm_shape *sand; /* an editable mask the size of the map */
    game_state now;

    saved_step history[HISTORY_STEPS]; /* a ring, indexed by step */
    int history_count;

    /* What the last step or rewind changed in the sand, for redrawing. */
    const hm_shape_region *changed;
    size_t changed_count;
    hm_shape_region crater;

    hm_error error;
} game;

/* A call that returns false, 0 or NULL has filled game->error. */

/* game.c */
bool game_open(game *self, const char *art_folder);
bool game_step(game *self, unsigned keys);
void game_close(game *self);

/* level.c */
bool load_level(game *self);
const hm_pixels *load_image(game *self, const char *name);
hm_id add_body(game *self, body_kind kind, const hm_shape *shape, const hm_pose *pose);

/* hero.c */
bool add_hero(game *self);
bool move_hero(game *self, unsigned keys);

/* rewind.c */
bool save_step(game *self);
bool rewind_step(game *self);

#endif
