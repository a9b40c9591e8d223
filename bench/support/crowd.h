/* Crowds of moving bodies. The same arguments give the same crowd, frame after frame. */
#ifndef BENCH_SUPPORT_CROWD_H
#define BENCH_SUPPORT_CROWD_H

#include "support/harness.h"

typedef enum {
    EVEN,         /* sides of 8 to 64, one in a hundred four times that; 0.9 pairs a body */
    CLUSTERS,     /* twenty of them, each ten times as dense */
    POWER_LAW,    /* twice the size is a quarter as common */
    THIN,         /* 200 to 1,000 long and 2 to 8 across, lying either way */
    COLUMN,       /* 64 wide */
    OUTLIER,      /* one body at 1e8 */
    COVERED,      /* one body over all the others */
    MOSTLY_STILL, /* 1% move */
    ERRATIC,      /* each takes a new velocity every frame */
    BULLETS,      /* one cluster, 200 times as dense, that ignores itself; 50 targets inside it */
    BULLETS_WIDE, /* the same, widened to the even crowd's 0.9 pairs a body */
    BULLETS_AFAR, /* as dense as the first, with the targets spread over the whole square */
    SPRITES,      /* medium ones, axis-aligned */
    TURNING,      /* medium sprites, each turning about its middle */
    CROWD_KIND_COUNT
} crowd_kind;

static inline bool crowd_is_of_bullets(crowd_kind kind) {
    return kind >= BULLETS && kind <= BULLETS_AFAR;
}

extern const char *const crowd_names[CROWD_KIND_COUNT];

typedef struct {
    hm_vec at, velocity;
    hm_vec size;
} crowd_body;

typedef struct {
    crowd_kind kind;
    size_t count;
    size_t moving; /* the first so many; the rest are still */
    crowd_body *bodies;
    hm_box pens[20]; /* body i bounces inside pens[i % pen_count] */
    size_t pen_count;
    hm_box field;      /* the whole square */
    size_t targets;    /* among bullets, the first so many are not bullets */
    hm_shape **shapes; /* one for each body */
    hm_vec *headings;  /* with TURNING: each body's cosine and sine */
    hm_vec *spins;     /* and those of its turn each frame */
} crowd;

/* A crowd of sprites needs a medium sprite. */
crowd crowd_new(crowd_kind kind, size_t count);
void crowd_free(crowd *self);
/* Moves every body that moves by one frame. */
void crowd_step(crowd *self);

static inline hm_pose crowd_pose(const crowd *self, size_t i) {
    const crowd_body *body = &self->bodies[i];
    if (!self->headings) {
        return (hm_pose){1, 0, 0, 1, body->at.x, body->at.y};
    }
    hm_vec h = self->headings[i];
    hm_vec half = {body->size.x / 2, body->size.y / 2};
    return (hm_pose){h.x,
                     h.y,
                     -h.y,
                     h.x,
                     body->at.x - h.x * half.x + h.y * half.y,
                     body->at.y - h.y * half.x - h.x * half.y};
}

/* The axis-aligned box round a body's rectangle or image. */
hm_box crowd_box(const crowd *self, size_t i);

#endif
