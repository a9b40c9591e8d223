/* Everything that moves, and its body in the world. */
#include "game.h"

#define LAYER(kind) (1U << (kind))
#define ENEMIES (LAYER(RAIDER) | LAYER(ROCK) | LAYER(BAT))
#define MARGIN 90 /* past this, a thing has left the screen */

static const struct {
    uint32_t flags, meets;
} bodies[] = {[PLAYER] = {0, ENEMIES | LAYER(GROUND)},
              [BULLET] = {HM_BODY_FAST, ENEMIES | LAYER(GROUND)},
              [RAIDER] = {0, ~ENEMIES},
              [ROCK] = {0, ~ENEMIES},
              [BAT] = {0, ~ENEMIES},
              [GROUND] = {HM_BODY_STILL, ~0U}};

double random_between(uint32_t *luck, double low, double high) {
    *luck = *luck * 1664525U + 1013904223U;
    return low + (high - low) * (*luck / 4294967296.0);
}

/* The sprites point up. */
hm_vec heading(double angle, double length) {
    hm_pose turn = hm_pose_make(0, 0, angle, 1, 1, 0, 0);
    return hm_pose_apply(&turn, (hm_vec){0, -length});
}

int frame_of(const game *self, const thing *it) {
    const int low_flame = 2;
    bool coasting = it->kind == PLAYER && !self->thrusting;
    return coasting ? low_flame : it->age / 5 % self->sprites[it->kind].frame_count;
}

static const hm_shape *shape_of(const game *self, const thing *it) {
    return it->kind == GROUND ? self->ground : self->sprites[it->kind].masks[frame_of(self, it)];
}

hm_pose pose_of(const game *self, const thing *it) {
    if (it->kind == GROUND) {
        return hm_pose_at(0, 0);
    }
    hm_region frame = self->sprites[it->kind].regions[0];
    return hm_pose_make(it->at.x, it->at.y, it->angle, it->scale, it->scale, frame.width / 2.0,
                        frame.height / 2.0);
}

bool spawn(game *self, thing it) {
    for (uint64_t slot = 0; slot < MAX_THINGS; slot++) {
        if (!self->things[slot].id) {
            hm_pose pose = pose_of(self, &it);
            hm_body_options options = {.size = sizeof options,
                                       .flags = bodies[it.kind].flags,
                                       .layers = LAYER(it.kind),
                                       .ignores = ~bodies[it.kind].meets,
                                       .user = slot};
            it.id = hm_world_add(self->world, shape_of(self, &it), &pose, &options, &self->error);
            self->things[slot] = it;
            return it.id != 0;
        }
    }
    return true;
}

bool despawn(game *self, thing *it) {
    hm_id id = it->id;
    it->id = 0;
    return hm_world_remove(self->world, id, &self->error);
}

static void chase(thing *raider, const thing *prey) {
    raider->speed = heading(raider->angle, 2.2);
    raider->spin = 0;
    if (prey) {
        hm_vec way = {prey->at.x - raider->at.x, prey->at.y - raider->at.y};
        raider->spin = raider->speed.x * way.y > raider->speed.y * way.x ? 0.014 : -0.014;
    }
}

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static bool move_thing(game *self, thing *it) {
    if (it->kind == RAIDER) {
        chase(it, self->player);
    } else if (it->kind == BAT) {
        it->speed.y = heading(it->age * 0.06, 2).y;
    }
    it->at = (hm_vec){it->at.x + it->speed.x, it->at.y + it->speed.y};
    it->angle += it->spin;
    it->age++;
    if (it->kind == PLAYER) {
        it->at = (hm_vec){clamp(it->at.x, 20, WIDTH - 20), clamp(it->at.y, 20, HEIGHT - 20)};
    } else if (it->at.x < -MARGIN || it->at.x > WIDTH + MARGIN || it->at.y < -MARGIN ||
               it->at.y > HEIGHT + MARGIN) {
        return despawn(self, it);
    }
    hm_pose pose = pose_of(self, it);
    return hm_world_set_shape(self->world, it->id, shape_of(self, it), &self->error) &&
           hm_world_move(self->world, &it->id, &pose, 1, &self->error);
}

bool move_things(game *self) {
    for (spark *it = self->sparks; it < self->sparks + MAX_SPARKS; it++) {
        if (it->life > 0) {
            it->life--;
            it->speed.y += 0.08;
            it->at = (hm_vec){it->at.x + it->speed.x, it->at.y + it->speed.y};
        }
    }
    for (thing *it = self->things; it < self->things + MAX_THINGS; it++) {
        if (it->id && it->kind != GROUND && !move_thing(self, it)) {
            return false;
        }
    }
    return true;
}

void burst(game *self, hm_vec at, uint32_t colour, int count) {
    uint32_t luck = (uint32_t)self->next_spark * 2654435761U; /* sparks never sway the game */
    for (int i = 0; i < count; i++) {
        double angle = random_between(&luck, 0, hm_radians(360));
        hm_vec speed = heading(angle, random_between(&luck, 0.5, 4));
        self->sparks[self->next_spark] = (spark){at, speed, colour, 20 + i * 7 % 25};
        self->next_spark = (self->next_spark + 1) % MAX_SPARKS;
    }
}
