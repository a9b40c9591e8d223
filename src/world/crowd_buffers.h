/* The memory that hm_world_separate works in. It is kept only so that a call need not allocate. */
#ifndef HM_WORLD_CROWD_BUFFERS_H
#define HM_WORLD_CROWD_BUFFERS_H

#include "base/vec.h"

/* Bodies get a contact while they are still apart, since a push may bring them together. Each adds
 * this part of its half size to that distance. */
#define CROWD_MARGIN 0.1

typedef struct {
    hm_vec centre;         /* of its bounds, from its pose's origin */
    hm_vec half_size;      /* of those bounds */
    double inverse_weight; /* 0 if nothing pushes it */
    double clearance;      /* it can go this far from its pose, any way, and meet no wall */
    uint32_t slot;
    uint32_t layers, ignores;
    bool is_circle;
    bool ignores_some; /* it may be in an ignored pair */
    bool is_absent;    /* disabled or empty, so it meets nothing */
    bool met_wall;     /* in its own move */
} hm_crowd_body;

static inline hm_vec crowd_body_centre(const hm_crowd_body *body, const hm_pose *pose) {
    return vec(pose->x + body->centre.x, pose->y + body->centre.y);
}

static inline hm_aabb crowd_body_box(const hm_crowd_body *body, const hm_pose *pose) {
    hm_vec centre = crowd_body_centre(body, pose);
    return (hm_aabb){vec_sub(centre, body->half_size), vec_add(centre, body->half_size)};
}

/* What a pair needs of a body, copied so that neighbours lie together in memory. */
typedef struct {
    hm_vec centre; /* in the world */
    hm_vec half_size;
    double inverse_weight;
    uint64_t cell;
    uint32_t entry;
    uint32_t layers, ignores;
    bool is_circle, ignores_some;
} hm_crowd_proxy;

/* The constraint gap + normal · (push of a - push of b) >= 0. */
typedef struct {
    uint32_t a, b;
    hm_vec normal;     /* of length 1, out of b */
    double gap;        /* negative for an overlap */
    double share_of_a; /* in each correction; b takes the rest */
    double correction; /* the total so far, which is never negative */
} hm_crowd_contact;

typedef struct {
    hm_crowd_contact *items;
    size_t count, capacity;
} hm_crowd_contacts;

typedef struct {
    /* By the caller's entry. */
    hm_crowd_body *bodies;
    hm_pose *poses;
    hm_vec *pushes; /* and one more, always (0, 0), for the walls */

    hm_crowd_proxy *proxies; /* and one more, to end a run */
    uint64_t *keys;          /* and as many spare, for sorting */
    size_t capacity;

    hm_crowd_contacts contacts, wall_contacts;
} hm_crowd_buffers;

/* Allocates all that goes by entry, and empties the lists. */
bool hm_crowd_buffers_start(hm_crowd_buffers *buffers, uint32_t count, hm_error *error);
void hm_crowd_buffers_free(hm_crowd_buffers *buffers);

#endif
