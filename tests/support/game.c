#include "support/game.h"

#include "base/archive.h"
#include "world/world.h"

/* A body's role is its user value. The first three are also their bodies' slots. */
enum {
    LEVEL,
    LIFT,
    ZONE,
    CHARACTER,
    SHOT
};

enum {
    LEVEL_LAYER = 1,
    CHARACTER_LAYER = 2,
    SHOT_LAYER = 4,
    ZONE_LAYER = 8
};

/* Takes over the shape. */
static hm_id add_to_game(hm_world *world, hm_shape *shape, hm_pose pose, hm_body_options options) {
    options.size = sizeof options;
    hm_id id = hm_world_add(world, shape, &pose, &options, NULL);
    assert_int_not_equal(id, 0);
    hm_shape_release(shape);
    return id;
}

static hm_shape *level_new(void) {
    enum {
        COLUMNS = 19,
        ROWS = 9
    };
    uint32_t cells[COLUMNS * ROWS];
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        cells[i] = i >= COLUMNS * (ROWS - 2) ? 1 : i % 23 == 0 ? 2 | HM_TILE_FLIP_X : 0;
    }
    hm_shape *ramp = hm_polygon((hm_vec[]){{0, 16}, {16, 0}, {16, 16}}, 3, NULL);
    hm_shape *hill = hm_ellipse(100, 70, 110, 50, NULL);
    hm_shape *members[] = {
        hm_mask_new(203, 70, NULL),
        hm_tiles(&(hm_tiles_options){.columns = COLUMNS,
                                     .rows = ROWS,
                                     .cell_width = 16,
                                     .cell_height = 16,
                                     .cells = cells,
                                     .tiles = &(hm_tile){.id = 2, .shape = ramp, .one_way = true},
                                     .tile_count = 1,
                                     .editable = true},
                 NULL)};
    assert_true(hm_mask_paint(members[0], hill, NULL, NULL, NULL));
    hm_shape *level = hm_group((const hm_shape **)members,
                               (hm_pose[]){hm_pose_at(20, 42), hm_pose_at(0, 0)}, 2, NULL);
    hm_shape_release(members[0]);
    hm_shape_release(members[1]);
    hm_shape_release(hill);
    hm_shape_release(ramp);
    return level;
}

hm_world *game_new(void) {
    hm_world *world = hm_world_new(NULL, NULL);
    add_to_game(world, level_new(), hm_pose_at(0, 0),
                (hm_body_options){.flags = HM_BODY_STILL | HM_BODY_REPORT_MEMBERS, .user = LEVEL});
    add_to_game(world, hm_rect(0, 0, 60, 4, NULL), hm_pose_at(230, 60),
                (hm_body_options){.user = LIFT});
    add_to_game(
        world, hm_polygon((hm_vec[]){{0, 0}, {150, 0}, {150, 90}, {75, 60}, {0, 90}}, 5, NULL),
        hm_pose_at(30, 0),
        (hm_body_options){.flags = HM_BODY_REPORT_INSIDE, .layers = ZONE_LAYER, .user = ZONE});
    for (uint32_t i = 0; i < 8; i++) {
        add_to_game(world, i % 2 ? hm_rect(0, 0, 6, 10, NULL) : hm_capsule(3, 3, 3, 7, 3, NULL),
                    hm_pose_at(40 + 34 * i, 30),
                    (hm_body_options){.flags = i % 3 ? 0 : HM_BODY_FAST,
                                      .layers = CHARACTER_LAYER,
                                      .user = CHARACTER});
    }
    return world;
}

static hm_shape *level_member(const hm_world *world, int32_t index) {
    return (hm_shape *)hm_shape_member(world->state.cores[0].shape, index, NULL, NULL);
}

hm_shape *game_terrain(const hm_world *world) {
    return level_member(world, 0);
}

hm_shape *game_tiles(const hm_world *world) {
    return level_member(world, 1);
}

static void play_character(hm_world *world, hm_id id, dice *d, hm_archive *digest) {
    hm_slide_options options = {.size = sizeof options, .layers = LEVEL_LAYER, .step_height = 3};
    hm_slide_result slid;
    hm_vec move = {roll(d, -3, 3), 2};
    move.y = roll_chance(d, 0.05) ? -12 : move.y;
    assert_true(hm_world_slide(world, id, move, &options, &slid, NULL));
    assert_true(!slid.stuck || hm_world_unstick(world, id, &options, NULL, NULL));
    hm_archive_pose(digest, &slid.pose);
    archive_u64(digest, slid.floor);
    if (roll_chance(d, 0.02)) {
        hm_shape *crouched = hm_rect(0, 4, 6, roll(d, 4, 6), NULL);
        assert_true(hm_world_set_shape(world, id, crouched, NULL));
        hm_shape_release(crouched);
    }
}

static void play_body(hm_world *world, hm_id id, dice *d, hm_archive *digest) {
    hm_body body;
    assert_true(hm_world_body(world, id, &body, NULL));
    if (body.user == CHARACTER) {
        play_character(world, id, d, digest);
    } else if (body.user == SHOT && body.pose.y > 200) {
        assert_true(hm_world_remove(world, id, NULL));
    } else if (body.user == SHOT || body.user == LIFT) {
        body.pose.x += roll(d, -1, 1);
        body.pose.y += body.user == SHOT ? 25 : roll(d, -1, 1);
        assert_true(hm_world_move(world, &id, &body.pose, 1, NULL));
    }
}

static void explode(hm_world *world, hm_id shot, hm_vec at) {
    hm_shape *blast = hm_circle(at.x - 20, at.y - 42, 5, NULL);
    assert_true(hm_mask_erase(game_terrain(world), blast, NULL, NULL, NULL));
    hm_tiles_set(game_tiles(world), (int32_t)(at.x / 16), (int32_t)(at.y / 16), 0, NULL);
    hm_world_remove(world, shot, NULL);
    hm_shape_release(blast);
}

static void digest_results(const hm_world *world, hm_archive *digest) {
    size_t count;
    const hm_pair *pairs = hm_world_pairs(world, &count);
    for (size_t i = 0; i < count; i++) {
        archive_u64(digest, pairs[i].a * 3 + pairs[i].b);
    }
    for (int32_t kind = HM_EVENT_BEGAN; kind <= HM_EVENT_EXITED; kind++) {
        const hm_event *events = hm_world_events(world, kind, &count);
        for (size_t i = 0; i < count; i++) {
            archive_u64(digest, events[i].a * 3 + events[i].b + events[i].user_a);
            hm_archive_vec(digest, vec_scale(events[i].point, events[i].time));
            hm_contact contact = {0};
            hm_world_contact(world, events[i].a, events[i].b, &contact, NULL);
            hm_archive_vec(digest, vec_scale(contact.normal, contact.member_a + contact.depth));
        }
        const hm_member_event *member_events = hm_world_member_events(world, kind, &count);
        for (size_t i = 0; i < count; i++) {
            archive_u64(digest, member_events[i].b * 3 + (uint64_t)member_events[i].member_a);
            hm_archive_vec(digest, member_events[i].normal);
        }
    }
}

uint64_t game_frame(hm_world *world, uint64_t seed) {
    dice d = {seed};
    hm_archive digest = {.mode = ARCHIVE_HASH};
    digest_results(world, &digest);
    assert_true(hm_world_update(world, NULL));
    digest_results(world, &digest);
    size_t count;
    const hm_event *began = hm_world_events(world, HM_EVENT_BEGAN, &count);
    for (size_t i = 0; i < count; i++) {
        if (began[i].user_a == LEVEL && began[i].user_b == SHOT) {
            explode(world, began[i].b, began[i].point);
        }
    }
    while (roll_chance(&d, 0.4)) {
        hm_id shot = add_to_game(
            world, hm_circle(0, 0, 1.5, NULL), hm_pose_at(roll(&d, 0, 300), -10),
            (hm_body_options){.flags = HM_BODY_FAST, .layers = SHOT_LAYER, .user = SHOT});
        assert_true(hm_world_ignore_pair(world, shot, id_in_slot(&world->state, ZONE),
                                         roll_chance(&d, 0.5), NULL));
        archive_u64(&digest, shot);
    }
    for (uint32_t slot = 0; slot < world->state.slot_count; slot++) {
        hm_id id = id_in_slot(&world->state, slot);
        if (id_is_live(&world->state, id)) {
            play_body(world, id, &d, &digest);
        }
    }
    return hash_step(digest.hash, (uint64_t)hm_mask_count(game_terrain(world)));
}
