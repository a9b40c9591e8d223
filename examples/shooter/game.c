/* One step: steer, send in enemies, move, update the world, settle what it found. */
#include "game.h"

#include <hitmask/assets.h>

#include <stdio.h>
#include <string.h>

static const struct {
    const char *file;
    int frame_count;
} sheets[SPRITE_KINDS] = {[PLAYER] = {"ship_sheet.png", 4},
                          [BULLET] = {"bullet.png", 1},
                          [RAIDER] = {"ship_sheet.png", 4},
                          [ROCK] = {"rock.png", 1},
                          [BAT] = {"bat_sheet.png", 6}};

static bool load_sprite(sprite *it, const char *path, int frame_count, hm_error *error) {
    hm_sheet sheet = {.size = sizeof sheet, .columns = frame_count, .rows = 1};
    it->frame_count = frame_count;
    it->image = hm_image_load(path, error);
    for (int i = 0; it->image && i < frame_count; i++) {
        it->masks[i] = hm_mask_from_sheet(it->image, &sheet, i, NULL, error);
        if (!it->masks[i] || !hm_sheet_frame_region(&sheet, it->image->width, it->image->height, i,
                                                    &it->regions[i], error)) {
            return false;
        }
    }
    return it->image != NULL;
}

static bool start_round(game *self) {
    hm_world_free(self->world);
    memset(self->things, 0, sizeof self->things);
    self->step = self->score = 0;
    self->lives = 3;
    self->shield = STEPS_A_SECOND;
    self->player = &self->things[0];
    self->world = hm_world_new(NULL, &self->error);
    return self->world &&
           spawn(self, (thing){.kind = PLAYER, .at = {WIDTH / 2.0, 330}, .scale = 1}) &&
           raise_ground(self) && spawn(self, (thing){.kind = GROUND});
}

bool game_open(game *self, const char *art_folder) {
    *self = (game){.luck = 1};
    for (int kind = 0; kind < SPRITE_KINDS; kind++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", art_folder, sheets[kind].file);
        if (!load_sprite(&self->sprites[kind], path, sheets[kind].frame_count, &self->error)) {
            return false;
        }
    }
    self->ground = hm_mask_new(WIDTH, HEIGHT, &self->error);
    return self->ground && start_round(self);
}

void game_close(game *self) {
    hm_world_free(self->world);
    hm_shape_release(self->ground);
    for (int kind = 0; kind < SPRITE_KINDS; kind++) {
        hm_image_free(self->sprites[kind].image);
        for (int i = 0; i < MAX_FRAMES; i++) {
            hm_shape_release(self->sprites[kind].masks[i]);
        }
    }
}

static bool steer(game *self, unsigned keys) {
    thing *ship = self->player;
    self->thrusting = keys & KEY_THRUST;
    ship->spin = (keys & KEY_RIGHT ? 0.06 : 0) - (keys & KEY_LEFT ? 0.06 : 0);
    hm_vec thrust = heading(ship->angle, self->thrusting ? 0.16 : 0);
    ship->speed.x = (ship->speed.x + thrust.x) * 0.98;
    ship->speed.y = (ship->speed.y + thrust.y) * 0.98;
    if (!(keys & KEY_FIRE) || self->reload > 0) {
        return true;
    }
    self->reload = 7;
    hm_vec nose = heading(ship->angle, 26);
    /* Further in a step than a small rock is wide, which is why bullets are fast bodies. */
    return spawn(self, (thing){.kind = BULLET,
                               .at = {ship->at.x + nose.x, ship->at.y + nose.y},
                               .speed = heading(ship->angle, 36),
                               .angle = ship->angle,
                               .scale = 1});
}

static bool send_rock(game *self) {
    thing rock = {.kind = ROCK, .at.y = -60};
    rock.at.x = random_between(&self->luck, 40, WIDTH - 40);
    rock.speed.x = random_between(&self->luck, -0.6, 0.6);
    rock.speed.y = random_between(&self->luck, 0.8, 1.6);
    rock.spin = random_between(&self->luck, -0.04, 0.04);
    rock.scale = random_between(&self->luck, 1, 2.2);
    return spawn(self, rock);
}

static bool send_flier(game *self, thing_kind kind) {
    double way = random_between(&self->luck, -1, 1) < 0 ? -1 : 1;
    return spawn(self, (thing){.kind = kind,
                               .at = {WIDTH / 2.0 - way * (WIDTH / 2.0 + 40),
                                      random_between(&self->luck, 60, 280)},
                               .speed.x = way * 2,
                               .angle = kind == RAIDER ? hm_radians(way * 90) : 0,
                               .scale = kind == RAIDER ? 0.9 : 1.25});
}

static bool send_enemies(game *self) {
    int rock_gap = self->step < 5000 ? 75 - self->step / 100 : 25;
    return (self->step % rock_gap != 0 || send_rock(self)) &&
           (self->step % 170 != 60 || send_flier(self, BAT)) &&
           (self->step % 420 != 300 || send_flier(self, RAIDER));
}

static void count_down(int *steps) {
    *steps -= *steps > 0;
}

bool game_step(game *self, unsigned keys) {
    if (!self->player && self->mourning == 0 && keys & KEY_FIRE) {
        return start_round(self);
    }
    count_down(&self->reload);
    count_down(&self->shield);
    count_down(&self->shake);
    count_down(&self->mourning);
    bool ok = (!self->player || steer(self, keys)) && send_enemies(self) && move_things(self) &&
              hm_world_update(self->world, &self->error) && settle_hits(self);
    self->step++;
    return ok;
}
