/* A character for the length of one call: its options, its tolerances and its surroundings.
 * docs/mover.md describes the algorithm. Points are offsets from where the call found it. */
#ifndef HM_MOVER_CHARACTER_H
#define HM_MOVER_CHARACTER_H

#include "mover/obstacle.h"
#include "world/world.h"

#define NO_ITEM (-1)
/* A point or segment is rounded by this many touches, so that it has sides and no seam fits it. */
#define SEAM_CLOSING_TOUCHES 4

/* A placed shape that is no group. A one-way part is one platform. */
typedef struct {
    const hm_shape *shape;
    hm_pose pose;
    uint32_t slot;
    int32_t member;
    double pixel_size; /* 0 unless its stairs are to be read as slopes */
    bool one_way;
} hm_part;

/* A convex piece of a part: a box with rounded corners, or else any convex shape. */
typedef struct {
    hm_aabb core; /* its bounds without the radius */
    double radius;
    int32_t convex; /* in the list of convex shapes; NO_ITEM for a box */
    int32_t part;
    double lowest_so_far; /* of the character's own: the greatest y of this and those before */
} hm_part_piece;

typedef struct {
    hm_aabb bounds;
    double radius;       /* of a box */
    int32_t shape;       /* in the list of obstacle shapes; NO_ITEM for a box */
    int32_t ground, own; /* its two pieces */
    bool one_way;
} hm_obstacle;

/* The lists live in the world's `mover_lists`, so that a steady game allocates nothing. */
enum {
    LIST_BODIES, /* slots */
    LIST_PARTS,
    LIST_PIECES, /* the character's own come first */
    LIST_CONVEXES,
    LIST_OBSTACLES,
    LIST_OBSTACLE_SHAPES,
    LIST_UNDO, /* a batch's, which outlasts each character */
    LIST_COUNT
};

_Static_assert(LIST_COUNT == HM_MOVER_LISTS, "the world holds each of the mover's lists");

#define PIXEL_WINDOW_RADIUS 23

/* The pixels round a contact, one word a row. */
typedef struct {
    int32_t part; /* whose pixels these are, or NO_ITEM */
    int32_t left, top;
    uint64_t rows[2 * PIXEL_WINDOW_RADIUS + 1];
} hm_pixel_window;

typedef struct {
    hm_world *world;
    uint32_t slot;
    const hm_shape *shape;
    hm_pose start;
    hm_aabb bounds; /* at offset (0, 0) */

    hm_slide_options options; /* with the defaults filled in; `up` is (0, 0) for top_down */
    double floor_cosine;      /* the least that a floor's normal has along `up` */
    double grade;             /* how far the steepest floor rises in one unit */

    /* Every tolerance follows from the size. */
    double size;          /* the longer side of its bounds */
    double touch;         /* rounding error: an overlap no deeper is a touch */
    double slop;          /* it slips past a corner clipped by this, and stands across this gap */
    double skin;          /* it is pushed out of an overlap this deep without being stuck */
    double small_overlap; /* it is lifted out of its floor by up to this */

    bool grounded;     /* it is walking on a floor, so it may take steps */
    bool lifts_riders; /* its floor rose, so the characters that stand on it do not block it */

    /* What casts pass through. */
    uint32_t only_slot; /* all but this body, unless it is HM_NO_INDEX */
    uint32_t carriers[HM_MOST_FOOTHOLDS];
    int32_t carrier_count;
    hm_vec drop_point, drop_normal; /* the one-way surface that it is dropping through */

    hm_aabb region; /* the offsets for which the obstacles are complete */
    int32_t counts[LIST_COUNT];
    int32_t own_pieces;
    bool has_one_way; /* any obstacle is */
    hm_pixel_window window;

    bool out_of_memory;
    hm_error *error;
} hm_character;

/* Checks the options, and fills in their defaults. */
bool hm_character_read_options(hm_character *character, const hm_slide_options *options,
                               hm_error *error);
/* Readies a character whose options are read, as a body with this shape and pose. */
void hm_character_place(hm_character *character, hm_world *world, uint32_t slot,
                        const hm_shape *shape, const hm_pose *pose);
/* Whether a body is one that blocks it, wherever that is. */
bool hm_character_is_blocked_by(const hm_character *character, uint32_t slot);

/* Every body that blocks it is on one of these. */
static inline uint32_t character_layers(const hm_character *character) {
    return character->options.layers ? character->options.layers
                                     : ~character->world->state.cores[character->slot].ignores;
}

static inline void *character_list(const hm_character *character, int list) {
    return character->world->mover_lists[list].bytes;
}

static inline const hm_obstacle *obstacle_at(const hm_character *character, int32_t index) {
    return (const hm_obstacle *)character_list(character, LIST_OBSTACLES) + index;
}

static inline const hm_part_piece *piece_at(const hm_character *character, int32_t index) {
    return (const hm_part_piece *)character_list(character, LIST_PIECES) + index;
}

static inline const hm_convex *convex_at(const hm_character *character, int32_t index) {
    return (const hm_convex *)character_list(character, LIST_CONVEXES) + index;
}

static inline const hm_part *part_at(const hm_character *character, int32_t index) {
    return (const hm_part *)character_list(character, LIST_PARTS) + index;
}

static inline const hm_part_piece *ground_piece_of(const hm_character *character,
                                                   int32_t obstacle) {
    return piece_at(character, obstacle_at(character, obstacle)->ground);
}

static inline const hm_part *ground_part_of(const hm_character *character, int32_t obstacle) {
    return part_at(character, ground_piece_of(character, obstacle)->part);
}

static inline double character_rise(const hm_character *character, hm_vec v) {
    return vec_dot(v, character->options.up);
}

static inline hm_vec character_upward(const hm_character *character, double height) {
    return vec_scale(character->options.up, height);
}

static inline hm_vec character_level(const hm_character *character, hm_vec v) {
    return vec_along(v, character->options.up, -character_rise(character, v));
}

/* Its extent along a unit direction, by the bounds that it has in its own space. */
static inline double character_breadth(const hm_character *character, hm_vec direction) {
    const hm_pose *pose = &character->start;
    hm_aabb box = character->shape->box;
    hm_vec sides = aabb_is_none(box) ? vec(0, 0) : aabb_size(box);
    return fabs(vec_dot(vec(pose->a, pose->b), direction)) * sides.x +
           fabs(vec_dot(vec(pose->c, pose->d), direction)) * sides.y;
}

static inline bool character_stands_on(const hm_character *character, hm_vec normal) {
    return character_rise(character, normal) >= character->floor_cosine;
}

static inline bool character_is_dropping(const hm_character *character) {
    return !vec_equal(character->drop_normal, vec(0, 0));
}

#endif
