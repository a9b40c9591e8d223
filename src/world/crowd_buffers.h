/* The memory that hm_world_separate works in. It is kept only so that a call need not allocate. */
#ifndef HM_WORLD_CROWD_BUFFERS_H
#define HM_WORLD_CROWD_BUFFERS_H

#include "broadphase/broadphase.h"

typedef struct {
    const hm_shape *shape;
    hm_vec centre;         /* of its bounds, from its pose's origin */
    hm_vec half_size;      /* of those bounds */
    double inverse_weight; /* 0 if nothing pushes it */
    double clearance;      /* it can go this far from its pose, any way, and meet no wall */
    uint32_t slot;
    bool is_circle;
    bool is_absent; /* disabled or empty, so it meets nothing */
} hm_crowd_body;

/* The constraint gap + normal · (push of a - push of b) >= 0. */
typedef struct {
    uint32_t a, b;
    hm_vec normal;     /* of length 1, out of b */
    double gap;        /* negative for an overlap */
    double share_of_a; /* in each correction; b takes the rest */
    double correction; /* the total so far, which is never negative */
} hm_crowd_contact;

typedef struct {
    /* By the caller's entry. */
    hm_crowd_body *bodies;
    hm_pose *poses;
    hm_vec *pushes; /* and one more, always (0, 0), for the walls */
    size_t body_capacity, pose_capacity, push_capacity;
    hm_broadphase *broadphase;
    uint32_t proxy_count;

    uint64_t *pair_keys;
    size_t pair_count, pair_capacity;
    hm_crowd_contact *contacts;
    size_t contact_count, contact_capacity;
} hm_crowd_buffers;

/* Allocates all that goes by entry, and empties the lists. */
bool hm_crowd_buffers_start(hm_crowd_buffers *buffers, uint32_t count, hm_scratch *scratch,
                            hm_error *error);
void hm_crowd_buffers_free(hm_crowd_buffers *buffers);

#endif
