/* The hero is two bodies. A box walks, so that a new animation frame never puts him in a wall, and
 * the frame's own pixels follow it to meet spikes and coins. */
#include "game.h"

#define BOX_WIDTH 12.0
#define BOX_HEIGHT 26.0
#define STEP_HEIGHT 4.0 /* enough for the ledges that pixels of sand make */
#define STEPS_A_FRAME 7

/* In pixels and steps. */
#define RUN_SPEED 2.0
#define CLIMB_SPEED 1.5
#define JUMP_SPEED 5.5
#define MAX_FALL_SPEED 7.0
#define GRAVITY 0.3

/* Puts the middle of the frame's bottom edge on the feet, and flips it to face left. */
static hm_pose sprite_pose(const game *self) {
    const hm_shape *mask = self->hero_masks[self->now.frame];
    return hm_pose_make(self->now.feet.x, self->now.feet.y, 0, self->now.facing, 1,
                        hm_mask_width(mask) / 2.0, hm_mask_height(mask));
}

bool add_hero(game *self) {
    const hm_pixels *image = load_image(self, "hero_sheet.png");
    hm_sheet sheet = {.size = sizeof sheet, .columns = HERO_FRAMES, .rows = 1};
    for (int i = 0; i < HERO_FRAMES; i++) {
        self->hero_masks[i] =
            image ? hm_mask_from_sheet(image, &sheet, i, NULL, &self->error) : NULL;
        if (!self->hero_masks[i]) {
            return false;
        }
    }
    self->now.facing = 1;
    hm_pose at_feet = hm_pose_at(self->now.feet.x, self->now.feet.y), at_sprite = sprite_pose(self);
    hm_shape *box = hm_rect(-BOX_WIDTH / 2, -BOX_HEIGHT, BOX_WIDTH, BOX_HEIGHT, &self->error);
    self->hero = box ? add_body(self, HERO, box, &at_feet) : 0;
    hm_shape_release(box);
    self->hurt_box = add_body(self, HURT_BOX, self->hero_masks[0], &at_sprite);
    self->grip = hm_rect(-2, -BOX_HEIGHT / 2, 4, BOX_HEIGHT / 2, &self->error);
    return self->hero && self->hurt_box && self->grip;
}

static int axis(unsigned keys, unsigned less, unsigned more) {
    return (keys & more ? 1 : 0) - (keys & less ? 1 : 0);
}

static void steer(game *self, unsigned keys) {
    game_state *now = &self->now;
    int run = axis(keys, KEY_LEFT, KEY_RIGHT), climb = axis(keys, KEY_UP, KEY_DOWN);

    /* Reaching a pixel down finds the ladder whose top he stands on. */
    hm_pose reach = hm_pose_at(now->feet.x, now->feet.y + (climb > 0));
    now->climbing = (climb || (now->climbing && !now->on_floor)) &&
                    hm_overlaps(self->ladders, NULL, self->grip, &reach);

    now->velocity.x = run * RUN_SPEED;
    if (keys & ~now->last_keys & KEY_JUMP && (now->on_floor || now->climbing)) {
        now->velocity.y = -JUMP_SPEED;
        now->climbing = false;
    } else if (now->climbing) {
        now->velocity.y = climb * CLIMB_SPEED;
    } else if (now->velocity.y < MAX_FALL_SPEED) {
        now->velocity.y += GRAVITY;
    }

    now->facing = run ? run : now->facing;
    bool strides = now->climbing ? climb : run;
    bool airborne = !now->on_floor && !now->climbing;
    now->frame = airborne ? 1 : strides ? now->step / STEPS_A_FRAME % HERO_FRAMES : 0;
}

static bool slide(game *self, bool drop_through) {
    game_state *now = &self->now;
    hm_slide_options options = {.size = sizeof options,
                                .step_height = STEP_HEIGHT,
                                .nudge_distance = 3,
                                .ladders = true,
                                .drop_through = drop_through};
    hm_slide_result slid;
    if (!hm_world_slide(self->world, self->hero, now->velocity, &options, &slid, &self->error)) {
        return false;
    }
    if (slid.stuck) { /* a lift or crusher has moved into him */
        hm_push_out_result pushed;
        if (!hm_world_push_out(self->world, self->hero, &options, &pushed, &self->error)) {
            return false;
        }
        if (pushed.crushed) {
            now->outcome = CRUSHED;
            return true;
        }
        if (!hm_world_slide(self->world, self->hero, now->velocity, &options, &slid,
                            &self->error)) {
            return false;
        }
    }
    now->feet = (hm_vec){slid.pose.x, slid.pose.y};
    now->on_floor = slid.on_floor;
    if (now->velocity.y > 0 ? slid.on_floor : slid.on_ceiling) {
        now->velocity.y = 0;
    }
    return true;
}

bool move_hero(game *self, unsigned keys) {
    steer(self, keys);
    if (!slide(self, keys & KEY_DOWN)) {
        return false;
    }
    hm_pose pose = sprite_pose(self);
    return hm_world_set_shape(self->world, self->hurt_box, self->hero_masks[self->now.frame],
                              &self->error) &&
           hm_world_move(self->world, &self->hurt_box, &pose, 1, &self->error);
}
