/* Moving a character by what the game asked for, sliding along what it meets. */
#ifndef HM_MOVER_WALK_H
#define HM_MOVER_WALK_H

#include "mover/footing.h"
#include "mover/report.h"

typedef struct {
    hm_vec at;
    bool on_floor;   /* as far as is known: it may be from the last slide */
    bool rests;      /* it is on_floor, and something is known to be right below it */
    bool is_covered; /* the obstacles are known to be complete for its move */
    hm_floor floor;
    hm_slide_result *result; /* gets the contacts and flags; may be NULL */
    hm_slid_path *path;      /* may be NULL */
    /* The part of a long move that is being walked, in fractions of the whole. */
    double part_start, part_share;
} hm_walker;

/* The offsets that a move from `at` may need. */
hm_aabb hm_walk_region(const hm_character *character, hm_vec at, hm_vec move);
/* Slides, with no regard for staying on the ground. The region must be covered. */
void hm_walk_freely(hm_character *character, hm_walker *walker, hm_vec move);
/* Slides, follows the ground, and finds the floor. A long move gathers more than once. */
void hm_walk(hm_character *character, hm_walker *walker, hm_vec move);

/* A move is split if gathering for it would give more pieces than this. */
#define WALK_MOST_PIECES 4096

#endif
