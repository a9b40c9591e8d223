/* A world with one character in it, for the tests of sliding. y grows downward. */
#ifndef TESTS_SUPPORT_LEVEL_H
#define TESTS_SUPPORT_LEVEL_H

#include "support/specimen.h"

#define GRAVITY 0.5

typedef struct {
    hm_world *world;
    hm_id hero;
    hm_slide_options options;
    hm_slide_result last;
    double fall; /* the downward speed that `run` keeps */
} level;

/* Takes over the shape. */
hm_id add_to(level *l, hm_shape *shape, double x, double y, uint32_t flags);
hm_id add_box(level *l, double x, double y, double width, double height, uint32_t flags);
void move_to(level *l, hm_id id, double x, double y);
void turn_to(level *l, hm_id id, double x, double y, double degrees);

/* A box, capsule, ellipse or large circle. Each stands on its own (0, 0). */
hm_shape *hero_shape(int kind);
level level_with_hero(int kind, double x, double y);

enum {
    AWKWARD_HEROES = 7
};

/* Those, and feet that meet a joint with a point and with the side of a pixel. */
hm_shape *awkward_hero(int kind);

/* Each is 12 wide and stands on its own (0, 0). The ball is 12 tall, and the others 20. */
enum {
    PLAYER_BOX,
    PLAYER_CAPSULE,
    PLAYER_BALL,
    PLAYER_SPRITE,
    PLAYER_KINDS
};

hm_shape *player_shape(int kind);
level level_with_player(int kind, double step_height, double x, double y);

/* The pixels of a shape, which it takes over. */
hm_shape *pixels_of(hm_shape *shape, int32_t width, int32_t height);
#define POLYGON(...) hm_polygon((hm_vec[]){__VA_ARGS__}, COUNT(((hm_vec[]){__VA_ARGS__})), NULL)

/* Slides that must not be stuck. */
void walk(level *l, double dx, double dy, int frames);
/* One move of a game's loop, which frees it if it is stuck. False if it is crushed. */
bool step(level *l, double dx, double dy);
/* Such moves under gravity. */
void run(level *l, double dx, int frames);
void jump(level *l, double dx, double speed);
void land(level *l);

#define assert_at(l, want_x, want_y)                                                               \
    do {                                                                                           \
        assert_near((l).last.pose.x, want_x, 2e-3);                                                \
        assert_near((l).last.pose.y, want_y, 2e-3);                                                \
    } while (0)

#endif
