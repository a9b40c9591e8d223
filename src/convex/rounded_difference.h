/* A Minkowski difference for the push search: a polygon grown by a radius, whose corners remember
 * the corners of b that made them, so that a point of its outline gives the contact. */
#ifndef HM_CONVEX_ROUNDED_DIFFERENCE_H
#define HM_CONVEX_ROUNDED_DIFFERENCE_H

#include "convex/polygon_gap.h"

/* The most vectors that one difference stores. */
#define HM_DIFFERENCE_VECTORS (3 * 2 * HM_CONVEX_CORNERS)

typedef struct {
    const hm_convex *a, *b;
    hm_vec moved; /* the move that a has already made */
    int32_t members[2];
} hm_piece_pair;

typedef struct {
    hm_vec *corners, *normals, *on_b; /* one after another */
    int32_t count;
    double padding; /* within `radius` */
    double radius, radius_of_b;
    int32_t members[2];
} hm_rounded_difference;

typedef struct {
    hm_vec point, normal; /* on b, and out of it */
} hm_difference_contact;

static inline void difference_store_at(hm_rounded_difference *difference, hm_vec *vectors) {
    difference->corners = vectors;
    difference->normals = vectors + difference->count;
    difference->on_b = difference->normals + difference->count;
}

/* Of the polygon before it is grown. */
static inline hm_feature difference_feature(const hm_rounded_difference *difference, hm_vec move) {
    return nearest_feature(
        (convex_ring){difference->corners, difference->normals, difference->count}, move);
}

/* `corners` and `padding` must be set. Fills in the rest, and says whether the result holds `move`
 * by over `depth`. An ellipse gives way to a capsule inside it, which reaches as far where the
 * pieces meet. */
bool hm_difference_build(hm_rounded_difference *difference, const hm_piece_pair *pair, hm_vec move,
                         double depth);
bool hm_difference_holds(const hm_rounded_difference *difference, hm_vec move, double depth);
/* How far it is from a point inside to the outline, along a unit direction. */
double hm_difference_exit(const hm_rounded_difference *difference, hm_vec from, hm_vec direction);
/* Follows a circle from the unit normal `*from`, which is inside, toward `to`, at most half a turn
 * away. `side` is 1 to turn left and -1 to turn right. False if it does not get out. */
bool hm_difference_arc_exit(const hm_rounded_difference *difference, hm_vec centre, double radius,
                            double side, hm_vec *from, hm_vec to);
/* For a move on the outline. */
hm_difference_contact hm_difference_contact_at(const hm_rounded_difference *difference,
                                               hm_vec move);

#endif
