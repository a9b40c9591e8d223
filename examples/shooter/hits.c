/* What happens when two things meet. */
#include "game.h"

static const struct {
    int points;
    uint32_t colour;
} prizes[] = {[RAIDER] = {100, 0xFF6A4D}, [ROCK] = {10, 0xD8C3A5}, [BAT] = {50, 0xB983FF}};

static bool destroy(game *self, thing *enemy) {
    burst(self, enemy->at, prizes[enemy->kind].colour, (int)(enemy->scale * 22));
    return despawn(self, enemy);
}

static bool split_rock(game *self, thing rock) {
    bool ok = true;
    for (int way = -1; ok && way <= 1; way += 2) {
        thing half = rock;
        half.scale *= 0.55;
        half.at.x += way * 12 * rock.scale;
        half.speed.x += way * 0.9;
        half.spin = way * 0.06;
        ok = spawn(self, half);
    }
    return ok;
}

static bool shoot(game *self, thing *bullet, thing *target, hm_vec at) {
    thing was = *target;
    burst(self, at, 0xFFE08A, 6);
    if (!despawn(self, bullet)) {
        return false;
    }
    if (was.kind == GROUND) {
        return dig(self, at, 14);
    }
    self->score += prizes[was.kind].points;
    return destroy(self, target) && (was.kind != ROCK || was.scale < 1 || split_rock(self, was));
}

static bool ram(game *self, thing *enemy) {
    if (self->shield == 0) {
        self->lives--;
        self->shield = 2 * STEPS_A_SECOND;
        self->shake = 18;
        burst(self, self->player->at, 0x8AD4FF, 60);
    }
    if (self->lives > 0) {
        return destroy(self, enemy);
    }
    thing *wreck = self->player;
    self->player = NULL;
    self->mourning = STEPS_A_SECOND;
    return destroy(self, enemy) && despawn(self, wreck);
}

static bool crash(game *self, thing *enemy) {
    self->shake += (int)(enemy->scale * 4);
    return dig(self, (hm_vec){enemy->at.x, enemy->at.y + 14 * enemy->scale}, 24 * enemy->scale) &&
           destroy(self, enemy);
}

static bool settle_event(game *self, const hm_event *event) {
    thing *a = &self->things[event->user_a];
    thing *b = &self->things[event->user_b];
    /* Hits come earliest first, so a bullet that is gone was stopped by something nearer. */
    if (a->id != event->a || b->id != event->b) {
        return true;
    }
    thing *first = a->kind < b->kind ? a : b;
    thing *second = a->kind < b->kind ? b : a;
    if (first->kind == BULLET) {
        return shoot(self, first, second, event->swept ? event->point : first->at);
    }
    if (first->kind == PLAYER) {
        return second->kind == GROUND || ram(self, second);
    }
    return crash(self, first);
}

/* The push frees the ship. It bounces by the smoothed normal, since the true edge is stairs. */
static bool bounce(game *self, thing *ship) {
    hm_body body;
    hm_push_result out;
    hm_vec normal;
    if (!hm_world_body(self->world, ship->id, &body, &self->error) ||
        !hm_push(body.shape, &body.pose, self->ground, NULL, &out, &self->error)) {
        return self->error.code == HM_OK;
    }
    ship->at = (hm_vec){ship->at.x + out.push.x, ship->at.y + out.push.y};
    if (!hm_smooth_normal(self->ground, NULL, out.contacts[0], 6, &normal, NULL)) {
        normal = out.normal;
    }
    double inward = ship->speed.x * normal.x + ship->speed.y * normal.y;
    if (inward < 0) {
        ship->speed.x -= 1.6 * inward * normal.x;
        ship->speed.y -= 1.6 * inward * normal.y;
    }
    return true;
}

static bool player_is_in_ground(const game *self) {
    size_t count;
    const hm_user_pair *pairs = hm_world_pair_users(self->world, &count);
    for (size_t i = 0; i < count; i++) {
        const thing *a = &self->things[pairs[i].a];
        const thing *b = &self->things[pairs[i].b];
        if ((a == self->player && b->kind == GROUND) || (b == self->player && a->kind == GROUND)) {
            return true;
        }
    }
    return false;
}

bool settle_hits(game *self) {
    size_t count;
    const hm_event *events = hm_world_events(self->world, HM_EVENT_BEGAN, &count);
    for (size_t i = 0; i < count; i++) {
        if (!settle_event(self, &events[i])) {
            return false;
        }
    }
    return !self->player || !player_is_in_ground(self) || bounce(self, self->player);
}
