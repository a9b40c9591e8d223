/* One question about a sprite and a level, which is another mask or a tile grid. The level is
 * searched as solid boxes, and one of two solvers tests each against the sprite. */
#ifndef HM_NARROWPHASE_SPRITE_QUERY_H
#define HM_NARROWPHASE_SPRITE_QUERY_H

#include "narrowphase/box_search.h"

/* The nearest point or the first impact. */
typedef struct {
    double score; /* the distance, or the length of travel; HM_FAR if there is none */
    double time;
    hm_vec point, normal; /* on the level, and out of it */
    int32_t member;
    bool at_corner; /* corner meets corner, so the normal may be that of a seam */
} sprite_contact;

typedef struct {
    box_search search; /* first, so that a visit can find the rest */
    hm_placed sprite, level;
    hm_pose to_sprite; /* from the level's space to the sprite's pixels */
    double gap;        /* under which they meet where they stand: HM_TOUCH or -HM_TOUCH */
    hm_vec move;
    double length;    /* of the move; 0 unless this is a sweep */
    bool meets;       /* where they stand, at the contact's point */
    bool only_meets;  /* no distance or impact is wanted, */
    bool skips_point; /* and nor is the point where they meet */
    sprite_contact contact;
    void *solver; /* the state of the one at work */
} sprite_query;

/* Ends the search. */
static inline void sprite_query_meets(sprite_query *query, hm_vec point, int32_t member) {
    query->meets = true;
    query->search.limit = -1;
    query->contact = (sprite_contact){.point = point, .member = member};
}

#endif
