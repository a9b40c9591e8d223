/* Random shapes of every kind, each with a plain description that shares no code with the library,
 * and slow answers from that description. */
#ifndef TESTS_SUPPORT_SPECIMEN_H
#define TESTS_SUPPORT_SPECIMEN_H

#include "support/check.h"

/* Up to four corners in either order, grown by a radius. */
typedef struct {
    int count;
    hm_vec corners[4];
    double radius;
} plain_piece;

typedef struct {
    hm_shape *shape;
    hm_pose pose;
    bool described; /* false where an ellipse is involved */
    bool convex, thin;
    int piece_count;
    plain_piece pieces[256]; /* before the pose */
} specimen;

/* On a lattice, sizes and places are whole and turns are quarters, so that much is flush. */
void roll_specimen(dice *d, bool lattice, specimen *out);
/* Near each other, sometimes far from the origin, and often within a hair of touching. Returns
 * whether that hair is in the touching band, where an answer may go either way. */
bool roll_specimen_pair(dice *d, specimen *a, specimen *b);
/* The same for a body at rest on a level of any kind, as a sweep or a push leaves it. */
bool roll_resting_pair(dice *d, specimen *body, hm_shape *level, specimen *ground);

/* The least signed distance between a piece of each: the gap, or minus some piece's depth. */
double slow_gap(const specimen *a, const specimen *b);
double slow_point_gap(const specimen *a, hm_vec point);
hm_vec roll_point_of(dice *d, const specimen *a);

/* `usual` times the HITMASK_SOAK of a long run. */
long rounds_to_run(long usual);

#endif
