/* One step: save, move the platforms and then the hero, update the world, act on what began. */
#include "game.h"

#define FIREBALL_RADIUS 4.0
#define FIREBALL_SPEED 9.0
#define FIREBALL_HEIGHT 13.0 /* above the feet */
#define BLAST_RADIUS 21.0

bool game_open(game *self, const char *art_folder) {
    *self = (game){.art_folder = art_folder};
    self->assets = hm_assets_new(NULL, &self->error);
    self->world = hm_world_new(NULL, &self->error);
    self->ball = hm_circle(0, 0, FIREBALL_RADIUS, &self->error);
    self->blast = hm_circle(0, 0, BLAST_RADIUS, &self->error);
    return self->assets && self->world && self->ball && self->blast && load_level(self) &&
           add_hero(self);
}

void game_close(game *self) {
    for (int i = 0; i < HISTORY_STEPS; i++) {
        hm_snapshot_free(self->history[i].world);
    }
    for (int i = 0; i < HERO_FRAMES; i++) {
        hm_shape_release(self->hero_masks[i]);
    }
    hm_shape_release(self->grip);
    hm_shape_release(self->ball);
    hm_shape_release(self->blast);
    hm_shape_release(self->sand);
    hm_world_free(self->world);
    hm_assets_free(self->assets);
}

/* Their places follow from the step alone, so they have no state to save. */
static bool move_platforms(game *self) {
    for (const mover *it = self->movers; it < self->movers + self->mover_count; it++) {
        double phase = 2.0 * (self->now.step % it->period) / it->period;
        double out = phase < 1 ? phase : 2 - phase;
        double eased = out * out * (3 - 2 * out);
        hm_pose pose = hm_pose_at(it->travel.x * eased, it->travel.y * eased);
        if (!hm_world_move(self->world, &it->id, &pose, 1, &self->error)) {
            return false;
        }
    }
    return true;
}

static bool move_fireball(game *self, unsigned keys) {
    game_state *now = &self->now;
    if (!now->fireball && keys & ~now->last_keys & KEY_FIRE) {
        now->fireball_at = (hm_vec){now->feet.x, now->feet.y - FIREBALL_HEIGHT};
        now->fireball_speed = now->facing * FIREBALL_SPEED;
        hm_pose start = hm_pose_at(now->fireball_at.x, now->fireball_at.y);
        now->fireball = add_body(self, FIREBALL, self->ball, &start);
        if (!now->fireball) {
            return false;
        }
    }
    if (!now->fireball) {
        return true;
    }
    now->fireball_at.x += now->fireball_speed;
    hm_pose pose = hm_pose_at(now->fireball_at.x, now->fireball_at.y);
    return hm_world_move(self->world, &now->fireball, &pose, 1, &self->error);
}

/* Whatever the fireball hit, the blast takes the sand near it. */
static bool explode(game *self, hm_vec point) {
    hm_id spent = self->now.fireball;
    self->now.fireball = 0;
    self->crater.shape = self->sand;
    self->changed = &self->crater;
    self->changed_count = 1;
    hm_pose at = hm_pose_at(point.x, point.y);
    return hm_mask_erase(self->sand, self->blast, &at, &self->crater.region, &self->error) &&
           hm_world_remove(self->world, spent, &self->error);
}

static bool touch(game *self, hm_id id, uint64_t kind) {
    if (kind == COIN) {
        self->now.coins++;
        return hm_world_remove(self->world, id, &self->error);
    }
    self->now.outcome = kind == GOAL ? WON : SPIKED;
    return true;
}

/* Swept begins come earliest first, so the fireball bursts on the first thing in its path. */
static bool act_on_begins(game *self) {
    size_t count;
    const hm_event *began = hm_world_events(self->world, HM_EVENT_BEGAN, &count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const hm_event *it = &began[i];
        if (it->a == self->now.fireball || it->b == self->now.fireball) {
            ok = explode(self, it->point);
        } else if (it->a == self->hurt_box) {
            ok = touch(self, it->b, it->user_b);
        } else if (it->b == self->hurt_box) {
            ok = touch(self, it->a, it->user_a);
        }
    }
    return ok;
}

bool game_step(game *self, unsigned keys) {
    self->changed_count = 0;
    if (keys & KEY_REWIND) {
        return rewind_step(self);
    }
    if (self->now.outcome != PLAYING) {
        return true; /* time stands still until it is rewound */
    }
    bool ok = save_step(self) && move_platforms(self) && move_hero(self, keys) &&
              move_fireball(self, keys) && hm_world_update(self->world, &self->error) &&
              act_on_begins(self);
    self->now.last_keys = keys;
    self->now.step++;
    return ok;
}
