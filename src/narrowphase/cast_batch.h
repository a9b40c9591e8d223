/* Rays or sweeps in a batch, against a shape or a world. */
#ifndef HM_NARROWPHASE_CAST_BATCH_H
#define HM_NARROWPHASE_CAST_BATCH_H

#include <hitmask/hitmask.h>

#include <math.h>

#define HM_MOST_CASTS INT32_MAX

/* The caller's arrays. */
typedef struct {
    bool are_rays;
    const hm_vec *starts;          /* of rays */
    const hm_shape *const *shapes; /* of sweeps, */
    const hm_pose *poses;          /* and where they start; may be NULL */
    const hm_vec *moves;
    size_t count;
} hm_casts;

static inline hm_casts ray_casts(const hm_vec *starts, const hm_vec *moves, size_t count) {
    return (hm_casts){.are_rays = true, .starts = starts, .moves = moves, .count = count};
}

static inline hm_casts shape_casts(const hm_shape *const *shapes, const hm_pose *poses,
                                   const hm_vec *moves, size_t count) {
    return (hm_casts){.shapes = shapes, .poses = poses, .moves = moves, .count = count};
}

static inline hm_hit batch_miss(void) {
    return (hm_hit){.time = INFINITY};
}

/* Reports the first bad entry by its index, or a missing array. */
bool hm_check_casts(const hm_casts *casts, const void *hits, hm_error *error);

#endif
