/* Where the edges of two ellipses cross. */
#ifndef HM_CONVEX_ELLIPSE_CROSSINGS_H
#define HM_CONVEX_ELLIPSE_CROSSINGS_H

#include "base/pose.h"

/* The crossings cut the first ellipse into arcs that are inside and outside the second by turns. */
typedef struct {
    int32_t count;      /* 0, 2 or 4 */
    bool starts_inside; /* of the first arc, or with no crossing of the whole edge */
    struct {
        hm_vec through, normal; /* the normal points to the arc, and has any length */
    } chords[4];
} hm_crossings;

/* Each pose takes the unit circle to an ellipse, and does not flip. False if the second is so thin
 * beside the first that rounding would hide crossings. */
bool hm_ellipse_crossings(const hm_pose *first, const hm_pose *second, hm_crossings *crossings);

#endif
