/* Where a ray first is in a solid pixel, in the mask's own space. There is no touching band here:
 * a ray that runs exactly along a grid line or through a corner may count as on either side. */
#ifndef HM_MASK_MASK_RAY_H
#define HM_MASK_MASK_RAY_H

#include "mask/mask.h"

/* The points from + move × time, for times from `start` to `end`. */
typedef struct {
    hm_vec from, move;
    double start, end;
} hm_ray_span;

typedef struct {
    double time;
    bool crossed; /* it came in through `side`; else it was inside at the start */
    int32_t member;
    hm_vec side[2]; /* the ends of a side of one pixel, cell or polygon */
    hm_vec normal;  /* of that side: outward, and of length 1 */
} hm_ray_entry;

bool hm_mask_ray_entry(const hm_mask *mask, const hm_ray_span *span, hm_ray_entry *entry);

#define HM_RAY_PACKET 128

/* For at most HM_RAY_PACKET rays at a mask that has a distance field and lies at `origin`: a time
 * up to which each stays well clear of it, or 0. It is 1 or more for a ray that surely misses. */
void hm_mask_clear_times(const hm_mask *mask, hm_vec origin, const hm_vec *starts,
                         const hm_vec *moves, int32_t count, double *times);

/* The ray along one axis of a grid of unit squares. */
typedef struct {
    double from, move;
    double per_unit; /* the time that it takes to cross one */
    int32_t forward; /* 1 unless it runs toward 0 */
} ray_axis;

static inline ray_axis ray_axis_of(double from, double move) {
    double per_unit = fabs(move) > 1e-100 ? 1 / move : 1e200;
    return (ray_axis){from, move, per_unit, move >= -1e-100};
}

static inline double ray_time_at(const ray_axis *axis, double place) {
    return (place - axis->from) * axis->per_unit;
}

/* Narrows the times to those at which the ray is between two places. */
static inline void ray_clip(const ray_axis *axis, double low, double high, double *start,
                            double *end) {
    *start = max_of(*start, min_of(ray_time_at(axis, low), ray_time_at(axis, high)));
    *end = min_of(*end, max_of(ray_time_at(axis, low), ray_time_at(axis, high)));
}

static inline double ray_place_at(const ray_axis *axis, double time) {
    return axis->from + axis->move * time;
}

/* For a ray that enters a box through its side at constant x, or else at constant y. */
static inline void set_entry_side(hm_ray_entry *entry, hm_aabb box, const ray_axis *x,
                                  const ray_axis *y, bool through_x) {
    /* Indexing, because branches here could not be predicted. */
    const hm_vec corners[2] = {box.max, box.min};
    entry->normal = vec(through_x * (1 - 2 * x->forward), !through_x * (1 - 2 * y->forward));
    entry->side[0] = vec(corners[x->forward].x, corners[y->forward].y);
    entry->side[1] = vec(corners[x->forward ^ !through_x].x, corners[y->forward ^ through_x].y);
}

#endif
