/* A world beside a plain list of its bodies, which answers everything by trying every body. */
#ifndef TESTS_SUPPORT_WORLD_MODEL_H
#define TESTS_SUPPORT_WORLD_MODEL_H

#include "support/check.h"

typedef struct {
    hm_id id;
    hm_body body;
    hm_pose swept_from;
    bool removed; /* since the last update */
} model_body;

typedef struct {
    hm_event *items; /* sorted by a and then b */
    size_t count;
} model_events;

#define MODEL_BODIES 4096

typedef struct {
    hm_world *world;
    bool count_touching;
    bool trusting;   /* only adds the world's answers to the digest */
    uint64_t digest; /* of every answer, in order */
    model_body bodies[MODEL_BODIES];
    size_t count;
    model_events contacts, insides;
    size_t events_seen[4], swept_seen, answers_seen;
} world_model;

/* Makes a call, and makes it again if memory was refused. `error` is in scope for it. */
#define SUCCEED(call)                                                                              \
    do {                                                                                           \
        hm_error error = {0};                                                                      \
        (void)(call);                                                                              \
        if (error.code == HM_ERROR_MEMORY) {                                                       \
            error.code = HM_OK;                                                                    \
            (void)(call);                                                                          \
        }                                                                                          \
        assert_int_equal(error.code, HM_OK);                                                       \
    } while (0)

world_model *model_new(int32_t threads, bool count_touching);
void model_free(world_model *model);

/* Updates the world, and checks its pairs and events. A fast body must not have turned. */
void model_update(world_model *model);
/* Checks every kind of query. Rays and points start at the pose's origin. */
void model_ask(world_model *model, const hm_shape *shape, const hm_pose *pose, hm_vec move,
               const hm_filter *filter, size_t capacity);

#endif
