/* Pairs of shapes that are about to touch or just have, and the six questions asked of them. */
#ifndef BENCH_SUPPORT_ENCOUNTERS_H
#define BENCH_SUPPORT_ENCOUNTERS_H

#include "support/harness.h"

typedef enum {
    BODY_POINT,
    BODY_CIRCLE,
    BODY_BOX,
    BODY_CAPSULE,
    BODY_ELLIPSE,
    BODY_CONCAVE,
    BODY_SPRITE,
    BODY_GROUP,
    BODY_KINDS
} body_kind;

typedef enum {
    ASK_OVERLAPS, /* within 2 px of first contact, on either side */
    ASK_CONTAINS, /* these two and the area: up to 2 px deep */
    ASK_PUSH,
    ASK_AREA,
    ASK_DISTANCE, /* these two: 1 to 21 px away, and sweeping 16 */
    ASK_SWEEP,
    QUESTION_COUNT
} pair_question;

extern const char *const body_names[BODY_KINDS];
extern const char *const question_names[QUESTION_COUNT];

enum {
    BODY_VARIANTS = 16,
    ENCOUNTER_COUNT = 400
};

/* One of the variants, 16 to 100 px across. It lasts for the program's life. */
const hm_shape *bench_body(body_kind kind, size_t variant);

typedef struct {
    const hm_shape *a, *b;
    hm_pose touching, at_b;
    hm_vec step;   /* a pixel's length in the direction that a came in */
    double offset; /* from 0 to 1: where it lies in its question's range */
} encounter;

typedef struct {
    encounter pairs[ENCOUNTER_COUNT];
    pair_question question;
} encounters;

/* Both shapes are rotated at random. */
void encounters_of_bodies(encounters *made, body_kind a, body_kind b);
/* The level is scenery whose pixels are `unit` wide, and the bodies are scaled to match. */
void encounters_in_level(encounters *made, body_kind a, const hm_shape *level, double unit);
/* Puts both shapes of every pair under one more pose. */
void encounters_transform(encounters *all, const hm_pose *pose);

bench_job encounters_job(encounters *all, pair_question question);

#endif
