/* When a moving convex shape is stopped by an axis-aligned rectangle. As in the general routine,
 * only a rectangle that it would enter by more than touching stops it, and it stops at the touch.
 */
#ifndef HM_NARROWPHASE_RECT_SWEEP_H
#define HM_NARROWPHASE_RECT_SWEEP_H

#include "narrowphase/convex_rect.h"

/* What these give instead of a time. */
#define NEVER_STOPPED HM_FAR
#define STARTS_INSIDE (-HM_FAR)

typedef struct {
    convex_in_grid convex;
    hm_vec move;
    hm_vec per_unit;                    /* 1 ÷ move; huge along an axis where that is 0 */
    double per_side[HM_CONVEX_CORNERS]; /* likewise along each slanted side's normal */
    hm_vec heading;                     /* the move where the ellipse is the unit circle, */
    double per_heading_square;          /* and 1 ÷ its length squared */
} moving_convex;

/* The times between which something holds. */
typedef struct {
    double enter, leave;
} time_span;

/* Where the shape first touches a rectangle. */
typedef struct {
    hm_vec point;
    hm_vec normal;   /* out of the rectangle, of any length */
    bool at_corners; /* corner to corner, where the normal may be that of a hidden side */
} rect_contact;

HM_ALWAYS_INLINE double time_per_unit(double speed) {
    return fabs(speed) > 1e-100 ? 1 / speed : -1e100;
}

/* While a box that moves with the shape overlaps the rectangle. */
HM_ALWAYS_INLINE time_span box_overlap_times(const moving_convex *moving, hm_aabb box,
                                             hm_aabb rect) {
    hm_vec first = {(rect.min.x - box.max.x) * moving->per_unit.x,
                    (rect.min.y - box.max.y) * moving->per_unit.y};
    hm_vec second = {(rect.max.x - box.min.x) * moving->per_unit.x,
                     (rect.max.y - box.min.y) * moving->per_unit.y};
    return (time_span){max_of(min_of(first.x, second.x), min_of(first.y, second.y)),
                       min_of(max_of(first.x, second.x), max_of(first.y, second.y))};
}

/* The move and the convex shape must be set. */
void hm_moving_convex_prepare(moving_convex *moving);
/* The time, from 0 to 1, at which the rectangle stops the shape, if that is no later than `latest`.
 * `part` gets the index of the ellipse that touches it, or -1 for the polygon. */
double hm_time_stopped_by_rect(const moving_convex *moving, const hm_aabb *rect, double latest,
                               int32_t *part);
rect_contact hm_contact_with_rect(const moving_convex *moving, hm_aabb rect, double time,
                                  int32_t part);

#endif
