#include "support/crowd_players.h"

#include <stdlib.h>

our_player *our_player_new(crowd_kind kind, size_t count, int32_t threads) {
    const uint32_t bullet_layer = 2;
    hm_error error;
    hm_world_options options = {.size = sizeof options, .threads = threads};
    our_player *self = bench_alloc(1, sizeof *self);
    self->crowd = crowd_new(kind, count);
    self->ids = bench_alloc(count, sizeof *self->ids);
    self->poses = bench_alloc(count, sizeof *self->poses);
    self->world = hm_world_new(&options, &error);
    for (size_t i = 0; i < count; i++) {
        hm_body_options body = {.size = sizeof body, .user = i};
        body.flags = i < self->crowd.moving ? 0 : HM_BODY_STILL;
        body.layers = body.ignores = i < self->crowd.targets ? 0 : bullet_layer;
        hm_pose pose = crowd_pose(&self->crowd, i);
        self->ids[i] = hm_world_add(self->world, self->crowd.shapes[i], &pose, &body, &error);
        if (!self->ids[i]) {
            bench_fail("%s", error.message);
        }
    }
    return self;
}

void our_player_free(our_player *self) {
    hm_world_free(self->world);
    crowd_free(&self->crowd);
    free(self->ids);
    free(self->poses);
    free(self);
}

size_t our_frame(void *player) {
    our_player *self = player;
    crowd_step(&self->crowd);
    for (size_t i = 0; i < self->crowd.moving; i++) {
        self->poses[i] = crowd_pose(&self->crowd, i);
    }
    hm_error error;
    if (!hm_world_move(self->world, self->ids, self->poses, self->crowd.moving, &error) ||
        !hm_world_update(self->world, &error)) {
        bench_fail("%s", error.message);
    }
    uint64_t sum = 0;
    size_t count;
    for (int32_t kind = HM_EVENT_BEGAN; kind <= HM_EVENT_ENDED; kind++) {
        const hm_event *events = hm_world_events(self->world, kind, &count);
        for (size_t i = 0; i < count; i++) {
            sum += events[i].user_a ^ events[i].user_b;
        }
    }
    const hm_pair *pairs = hm_world_pairs(self->world, &count);
    for (size_t i = 0; i < count; i++) {
        sum += pairs[i].a ^ pairs[i].b;
    }
    self->checksum += sum;
    return count;
}

static cpBB box_of_body(void *body) {
    return ((const peer_body *)body)->box;
}

static cpVect velocity_of_body(void *body) {
    return ((const peer_body *)body)->velocity;
}

void peer_follow(peer_player *self, size_t i) {
    hm_box box = crowd_box(&self->crowd, i);
    hm_vec velocity = self->crowd.bodies[i].velocity;
    self->bodies[i].box = cpBBNew(box.x, box.y, box.x + box.width, box.y + box.height);
    /* The tree pads a box by a tenth of a second's travel, and a frame is a sixtieth. */
    self->bodies[i].velocity = cpv(60 * velocity.x, 60 * velocity.y);
}

peer_player *peer_player_new(crowd_kind kind, size_t count) {
    peer_player *self = bench_alloc(1, sizeof *self);
    self->crowd = crowd_new(kind, count);
    self->bodies = bench_alloc(count, sizeof *self->bodies);
    self->still = cpBBTreeNew(box_of_body, NULL);
    self->moving = cpBBTreeNew(box_of_body, self->still);
    cpBBTreeSetVelocityFunc(self->moving, velocity_of_body);
    for (size_t i = 0; i < count; i++) {
        peer_follow(self, i);
        self->bodies[i].is_bullet = i >= self->crowd.targets;
        cpSpatialIndexInsert(i < self->crowd.moving ? self->moving : self->still, &self->bodies[i],
                             i);
    }
    return self;
}

void peer_player_free(peer_player *self) {
    cpSpatialIndexFree(self->moving);
    cpSpatialIndexFree(self->still);
    crowd_free(&self->crowd);
    free(self->bodies);
    free(self);
}

/* The tree's boxes are padded, so the true ones are tested here. */
static cpCollisionID count_if_overlapping(void *first, void *second, cpCollisionID id,
                                          void *player) {
    const peer_body *a = first;
    const peer_body *b = second;
    ((peer_player *)player)->pairs +=
        !(a->is_bullet && b->is_bullet) && cpBBIntersects(a->box, b->box);
    return id;
}

size_t peer_frame(void *player) {
    peer_player *self = player;
    crowd_step(&self->crowd);
    for (size_t i = 0; i < self->crowd.moving; i++) {
        peer_follow(self, i);
    }
    self->pairs = 0;
    cpSpatialIndexReindexQuery(self->moving, count_if_overlapping, self);
    return self->pairs;
}
