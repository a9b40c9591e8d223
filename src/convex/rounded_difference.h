/* A Minkowski difference for the push search: a polygon grown by a radius, whose corners remember
 * the corners of b that made them, so that a point of its outline gives the contact. */
#ifndef HM_CONVEX_ROUNDED_DIFFERENCE_H
#define HM_CONVEX_ROUNDED_DIFFERENCE_H

#include "convex/convex.h"

#define HM_DIFFERENCE_VERTICES (2 * HM_CONVEX_CORNERS)
/* Points and segments are grown by this, since a seam between two pieces is no way out for them. */
#define HM_THIN_PADDING (2 * HM_TOUCH)

typedef struct {
    const hm_convex *a, *b;
    hm_vec moved; /* the move that a has already made */
    int32_t members[2];
} hm_piece_pair;

typedef struct {
    hm_vec corner;
    hm_vec normal; /* of the edge to the next corner */
    hm_vec on_b;
} hm_difference_vertex;

typedef struct {
    hm_difference_vertex *vertices;
    int32_t count;
    bool padded;
    double radius, radius_of_b;
    int32_t members[2];
} hm_rounded_difference;

typedef struct {
    hm_vec point, normal; /* on b, and out of it */
} hm_difference_contact;

/* Fills `vertices`, which must be set, and says whether the result holds `move` by over `depth`.
 * An ellipse gives way to a capsule inside it, which reaches as far where the pieces meet. */
bool hm_difference_round(hm_rounded_difference *difference, const hm_piece_pair *pair, hm_vec move,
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
