/* The running state of a shared area, and the inclusion-exclusion that takes off it what was
 * counted twice where a shape's children lie over each other. */
#ifndef HM_NARROWPHASE_AREA_TERMS_H
#define HM_NARROWPHASE_AREA_TERMS_H

#include "narrowphase/area.h"
#include "narrowphase/children.h"

/* Of a shape whose children may overlap. */
#define HM_MOST_SHARES 32

typedef struct area_term area_term;

/* A shape, a convex piece or a term. */
typedef struct {
    const hm_placed *shape;
    bool squares_only; /* of a tile grid: leaves out its children */
    const area_term *term;
    hm_convex hull; /* the piece; or else just the corners of a polygon round it */
} area_operand;

typedef struct area_tally area_tally;

typedef struct {
    /* Adds the area that two operands share. Only b may be a term. */
    void (*tally_pair)(area_tally *tally, const area_operand *a, const area_operand *b);
    int32_t terms;
    bool gave_up; /* on inclusion-exclusion; the sum of the pairs is still good */
    bool declined;
} area_progress;

struct area_tally {
    hm_area_sum sum;
    double counted_twice;
    area_progress *progress;
};

/* A child that added area. */
typedef struct {
    const hm_shape *shape; /* NULL for the squares of the shape that is split */
    const hm_convex *convex;
    hm_pose pose;
    hm_aabb bounds; /* of what it added */
} area_share;

/* A shape whose children are being measured against the other operand. */
typedef struct {
    const hm_placed *shape;
    const area_operand *other;
    area_tally *tally;
    int32_t count;
    area_share shares[HM_MOST_SHARES];
} area_split;

/* Leaves the corners unset, which an initialiser would spend time clearing. */
static inline void start_operand(area_operand *operand, const hm_placed *shape) {
    operand->shape = shape;
    operand->squares_only = false;
    operand->term = NULL;
    operand->hull.radius = 0;
    operand->hull.stretched = false;
}

/* False for a point or segment, which has no area. */
static inline bool make_operand(area_operand *operand, const hm_placed *shape,
                                const hm_convex *convex) {
    start_operand(operand, convex ? NULL : shape);
    if (!convex) {
        place_box_corners(shape->shape->box, shape->pose, &operand->hull);
    } else if (convex_is_thin(convex)) {
        return false;
    } else {
        hm_convex_place(convex, shape->pose, &operand->hull);
    }
    return true;
}

void hm_tally_piece_in_term(area_tally *tally, const hm_convex *piece, const area_term *term);
/* Adds to the tally's `counted_twice`, or gives up. */
void hm_discount_overlaps(const area_split *split);

#endif
