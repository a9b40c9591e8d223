/* Axis-aligned boxes in single precision, always rounded outward. */
#ifndef HM_BROADPHASE_FBOX_H
#define HM_BROADPHASE_FBOX_H

#include "base/vec.h"

typedef struct {
    float min_x, min_y, max_x, max_y;
} hm_fbox;

/* A box is widened by this much, and by this part of each edge's value, before it is rounded. So
 * it only grows, and boxes that touch still meet. */
#define HM_FBOX_MARGIN (10 * HM_TOUCH)
#define HM_FBOX_ROUNDING 0x1p-23

static inline double fbox_padding(double edge) {
    return fabs(edge) * HM_FBOX_ROUNDING + HM_FBOX_MARGIN;
}

#define HM_FBOX_RANGE 1e30

/* The edges must be within ±HM_FBOX_RANGE. */
static inline hm_fbox fbox_around(hm_aabb box) {
    return (hm_fbox){
        (float)(box.min.x - fbox_padding(box.min.x)), (float)(box.min.y - fbox_padding(box.min.y)),
        (float)(box.max.x + fbox_padding(box.max.x)), (float)(box.max.y + fbox_padding(box.max.y))};
}

/* The empty box: it overlaps nothing, and adds nothing to a union. */
static inline hm_fbox fbox_none(void) {
    return (hm_fbox){1e38F, 1e38F, -1e38F, -1e38F};
}

static inline bool fbox_is_none(hm_fbox box) {
    return box.min_x > box.max_x;
}

static inline float lesser_float(float a, float b) {
    return a < b ? a : b;
}

static inline float greater_float(float a, float b) {
    return a > b ? a : b;
}

static inline hm_fbox fbox_union(hm_fbox a, hm_fbox b) {
    return (hm_fbox){lesser_float(a.min_x, b.min_x), lesser_float(a.min_y, b.min_y),
                     greater_float(a.max_x, b.max_x), greater_float(a.max_y, b.max_y)};
}

static inline bool fbox_overlaps(hm_fbox a, hm_fbox b) {
    return (a.min_x <= b.max_x) & (b.min_x <= a.max_x) & (a.min_y <= b.max_y) &
           (b.min_y <= a.max_y);
}

static inline bool fbox_contains(hm_fbox outer, hm_fbox inner) {
    return (outer.min_x <= inner.min_x) & (outer.min_y <= inner.min_y) &
           (outer.max_x >= inner.max_x) & (outer.max_y >= inner.max_y);
}

#define HM_FBOX_SURE_PART ((float)(4 * HM_FBOX_ROUNDING))
#define HM_FBOX_SURE_DEPTH ((float)(10 * HM_FBOX_MARGIN))

/* Whether the exact boxes that these were made from certainly overlap. The depth must exceed the
 * padding, the rounding and HM_TOUCH. */
static inline bool fbox_overlap_is_sure(hm_fbox a, hm_fbox b) {
    float right = lesser_float(a.max_x, b.max_x);
    float bottom = lesser_float(a.max_y, b.max_y);
    float depth = lesser_float(right - greater_float(a.min_x, b.min_x),
                               bottom - greater_float(a.min_y, b.min_y));
    return depth > (fabsf(right) + fabsf(bottom)) * HM_FBOX_SURE_PART + HM_FBOX_SURE_DEPTH;
}

#endif
