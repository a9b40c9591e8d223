/* Trial slides, batches, nudging, ladders, crushing and errors. */
#include "support/level.h"

TEST(a_stuck_body_is_freed_from_everything_at_once) {
    level l = level_with_hero(0, 16, 3);
    add_box(&l, 0, 0, 16, 16, 0);
    add_box(&l, 16, 0, 16, 16, 0);
    assert_true(hm_world_slide(l.world, l.hero, (hm_vec){1, 0}, NULL, &l.last, NULL));
    assert_true(l.last.stuck && l.last.pose.x == 16);
    hm_vec moved;
    hm_error error;
    heap_watch watch = {.refuse_call = 1};
    watch_heap(&watch);
    for (; !hm_world_unstick(l.world, l.hero, NULL, &moved, &error);
         watch.refuse_call++, watch.calls = 0) {
        assert_error(error, HM_ERROR_MEMORY, "memory");
    }
    watch_heap(NULL);
    assert_true(watch.live_blocks == 0);
    assert_near(moved.x, 0, 1e-9);
    assert_near(moved.y, -3, 1e-9);
    walk(&l, 1, 1, 1);
    assert_at(l, 17, 0);
    hm_world_free(l.world);
}

TEST(bad_arguments_are_named) {
    level l = level_with_hero(0, 0, 0);
    hm_error error;
    assert_false(hm_world_slide(l.world, l.hero, (hm_vec){NAN, 0}, NULL, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "move.x");
    assert_false(hm_world_slide(l.world, l.hero, (hm_vec){0, 0},
                                &(hm_slide_options){.max_slope = 45}, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "max_slope");
    assert_false(hm_world_unstick(l.world, l.hero + 1, NULL, NULL, &error));
    assert_int_equal(error.code, HM_ERROR_STALE_ID);
    hm_world_free(l.world);
}

TEST(walking_onto_new_bodies_allocates_nothing) {
    static heap_watch watch;
    watch_heap(&watch);
    level l = level_with_hero(0, 8, 0);
    for (int i = 0; i < 200; i++) {
        add_box(&l, 16 * i, 0, 16, 16, HM_BODY_STILL);
    }
    long calls = 0;
    for (int frame = 0; frame < 380; frame++) {
        walk(&l, 8, 0.5, 1);
        assert_true(l.last.on_floor && hm_world_update(l.world, NULL));
        calls = frame < 2 ? watch.calls : calls;
    }
    assert_int_equal(watch.calls, calls);
    hm_world_free(l.world);
    watch_heap(NULL);
}

TEST(bad_new_arguments_are_named_and_move_nothing) {
    level l = level_with_hero(0, 0, 0);
    hm_error error;
    hm_id ids[] = {l.hero, l.hero + 1};
    hm_vec moves[] = {{1, 1}, {0, INFINITY}};
    assert_false(hm_world_slide_batch(l.world, ids, moves, 2, NULL, NULL, &error));
    assert_error(error, HM_ERROR_STALE_ID, "ids[1]");
    ids[1] = l.hero;
    assert_false(hm_world_slide_batch(l.world, ids, moves, 2, NULL, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "moves[1].y");
    moves[0] = moves[1] = (hm_vec){0, 0.6 * HM_MAX_COORDINATE};
    assert_false(hm_world_slide_batch(l.world, ids, moves, 2, NULL, NULL, &error));
    assert_non_null(strstr(error.message, "the new pose"));
    hm_slide_options options = {.size = sizeof options, .nudge_distance = -1};
    assert_false(
        hm_world_try_slide(l.world, l.hero, NULL, NULL, moves[0], &options, &l.last, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "options.nudge_distance");
    assert_false(hm_world_push_out(l.world, l.hero, &options, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "options.nudge_distance");
    walk(&l, 0, 0, 1);
    assert_at(l, 0, 0);
    hm_world_free(l.world);
}

TEST(a_trial_slide_changes_nothing_and_foretells_the_real_one) {
    level l = level_with_player(PLAYER_BALL, 4, 0, 0);
    hm_id cart = add_box(&l, -50, 0, 100, 8, 0);
    add_box(&l, -50, -30, 70, 14, 0);
    land(&l);
    move_to(&l, cart, -47, 0);
    uint64_t before = hm_world_checksum(l.world, NULL);
    hm_shape *standing = player_shape(PLAYER_CAPSULE);
    hm_pose outside = hm_pose_at(40, 0);
    hm_slide_result trial;
    assert_true(hm_world_try_slide(l.world, l.hero, standing, NULL, (hm_vec){0, 0}, &l.options,
                                   &trial, NULL));
    assert_true(trial.stuck);
    assert_true(hm_world_try_slide(l.world, l.hero, standing, &outside, (hm_vec){0, 0}, &l.options,
                                   &trial, NULL));
    assert_true(!trial.stuck && trial.on_floor);
    assert_true(
        hm_world_try_slide(l.world, l.hero, NULL, NULL, (hm_vec){2, 1}, &l.options, &trial, NULL));
    assert_true(hm_world_checksum(l.world, NULL) == before);
    walk(&l, 2, 1, 1);
    assert_at(l, 5, 0);
    assert_memory_equal(&trial.pose, &l.last.pose, sizeof trial.pose);
    hm_shape_release(standing);
    hm_world_free(l.world);
}

TEST(a_batch_gives_what_single_slides_give) {
    enum {
        CROWD = 12
    };
    level levels[2];
    hm_id ids[CROWD];
    for (int k = 0; k < 2; k++) {
        levels[k] = level_with_player(PLAYER_BOX, 4, 0, -90);
        add_to(&levels[k],
               POLYGON({-90, -200}, {-80, 0}, {0, 20}, {80, 0}, {90, -200}, {99, 40}, {-99, 40}), 0,
               0, 0);
        for (int i = 0; i < CROWD; i++) {
            ids[i] = add_to(&levels[k], player_shape(i % PLAYER_KINDS), 13 * i - 72, -20,
                            i % 3 ? 0 : HM_BODY_FAST);
        }
    }
    dice d = {3};
    for (int frame = 0; frame < 100; frame++) {
        hm_vec moves[CROWD];
        hm_slide_result results[CROWD];
        for (int i = 0; i < CROWD; i++) {
            moves[i].x = roll(&d, -4, 4);
            moves[i].y = roll(&d, -2, 5);
        }
        assert_true(hm_world_slide_batch(levels[0].world, ids, moves, CROWD, &levels[0].options,
                                         results, NULL));
        for (int i = 0; i < CROWD; i++) {
            levels[1].hero = ids[i];
            walk(&levels[1], moves[i].x, moves[i].y, 1);
            assert_memory_equal(&levels[1].last.pose, &results[i].pose, sizeof(hm_pose));
            assert_true(levels[1].last.floor == results[i].floor);
        }
        assert_true(hm_world_checksum(levels[0].world, NULL) ==
                    hm_world_checksum(levels[1].world, NULL));
        assert_true(hm_world_update(levels[0].world, NULL) &&
                    hm_world_update(levels[1].world, NULL));
    }
    hm_world_free(levels[0].world);
    hm_world_free(levels[1].world);
}

TEST(a_head_is_nudged_round_a_corner_within_the_distance) {
    for (int i = 0; i < 2 * PLAYER_KINDS; i++) {
        bool within = i < PLAYER_KINDS;
        level l = level_with_player(i % PLAYER_KINDS, 0, 0, 0);
        l.options.nudge_distance = 4;
        add_box(&l, within ? 2.5 : -9, -60, 40, 30, 0);
        walk(&l, 0, -7, 6);
        assert_true(l.last.on_ceiling != within);
        assert_near(l.last.pose.x, within ? -3.5 : 0, 1e-6);
        assert_true(!within || fabs(l.last.pose.y + 42) < 1e-6);
        hm_world_free(l.world);
    }
}

TEST(it_is_nudged_into_an_opening_that_it_would_pass_in_mid_move) {
    for (int i = 0; i < 4; i++) {
        bool nudges = i % 2;
        level l = level_with_player(PLAYER_BOX, 0, 0, 0);
        l.options.top_down = i / 2;
        l.options.nudge_distance = nudges ? 1 : 0;
        add_box(&l, 6, -50, 50, 80.3, 0);
        add_box(&l, 6, 50.3, 50, 80, 0);
        walk(&l, 2, 9, 10);
        assert_at(l, nudges ? 10 : 0, nudges ? 50.3 : 90);
        hm_world_free(l.world);
    }
}

TEST(a_ladder_holds_only_at_its_top) {
    for (int i = 0; i < 4; i++) {
        level l = level_with_player(PLAYER_BOX, 0, 8, -5);
        l.options.ladders = i % 2;
        const uint32_t cells[] = {1, 1, 1, 1};
        hm_tiles_options grid = {.columns = 1,
                                 .rows = 4,
                                 .cell_width = 16,
                                 .cell_height = 16,
                                 .cells = cells,
                                 .tiles = &(hm_tile){.id = 1, .one_way = true},
                                 .tile_count = 1};
        for (int rung = 0; i < 2 && rung < 4; rung++) {
            add_box(&l, 0, 16 * rung, 16, 16, HM_BODY_ONE_WAY);
        }
        if (i >= 2) {
            add_to(&l, hm_tiles(&grid, NULL), 0, 0, 0);
        }
        add_box(&l, -50, 64, 100, 8, HM_BODY_ONE_WAY);
        land(&l);
        assert_at(l, 8, 0);
        l.options.drop_through = true;
        walk(&l, 0, 1, 1);
        l.options.drop_through = false;
        walk(&l, 0, 1.5, 60);
        assert_at(l, 8, l.options.ladders ? 64 : 16);
        hm_world_free(l.world);
    }
}

TEST(zero_can_be_given_for_the_snap_distance_and_the_slope) {
    for (int zero = 0; zero < 2; zero++) {
        level l = level_with_player(PLAYER_BOX, 4, 0, 0);
        l.options.snap_distance = l.options.max_slope = zero ? HM_SLIDE_ZERO : 0;
        add_box(&l, -50, 0, 50, 8, 0);
        add_box(&l, -50, 3, 100, 8, 0);
        add_to(&l, POLYGON({30, 3}, {130, -17}, {130, 3}), 0, 0, 0);
        walk(&l, 1, GRAVITY, 7);
        assert_true(l.last.on_floor != zero);
        run(&l, 1, 60);
        assert_near(l.last.pose.x, zero ? 24 : 67, 1e-6);
        hm_world_free(l.world);
    }
}

TEST(a_crush_names_both_sides_and_a_way_out_is_taken) {
    for (int near_edge = 0; near_edge < 2; near_edge++) {
        level l = level_with_player(PLAYER_BOX, 0, 0, 0);
        hm_id floor = add_box(&l, -100, 0, 200, 2, 0);
        hm_id press = add_box(&l, near_edge ? 1 : -12, -60, 24, 30, 0);
        land(&l);
        move_to(&l, press, near_edge ? 1 : -12, -48);
        hm_push_out_result freed;
        assert_true(hm_world_push_out(l.world, l.hero, NULL, &freed, NULL));
        assert_true(freed.crushed != near_edge);
        assert_near(freed.pose.x, near_edge ? -5 : 0, 1e-6);
        assert_near(freed.pose.y, 0, 1e-6);
        assert_int_equal(freed.body_count, near_edge ? 0 : 2);
        assert_true(near_edge || (freed.bodies[0] == press && freed.bodies[1] == floor));
        hm_world_free(l.world);
    }
}

TEST(a_body_of_an_ignored_pair_does_not_block) {
    level l = level_with_player(PLAYER_BOX, 0, 0, 0);
    hm_id wall = add_box(&l, 10, -50, 5, 100, 0);
    assert_true(hm_world_ignore_pair(l.world, l.hero, wall, true, NULL));
    walk(&l, 30, 0, 1);
    assert_at(l, 30, 0);
    hm_world_free(l.world);
}

TEST(a_very_long_move_over_terrain_lands) {
    for (int kind = 0; kind < PLAYER_KINDS; kind++) {
        level l = level_with_player(kind, 4, 1000, -5e8);
        add_to(&l, pixels_of(hm_circle(1000, 1000, 900, NULL), 2000, 2000), 0, 0, 0);
        walk(&l, 0, 1e9, 1);
        assert_at(l, 1000, 100);
        assert_near(l.last.contacts[0].hit.time * 1e9, 5e8 + 100, 1e-3);
        hm_world_free(l.world);
    }
}

TEST(a_ladder_of_bodies_holds_only_at_its_top_under_any_gravity) {
    for (int degrees = 0; degrees < 360; degrees += 35) {
        hm_vec down = {-sin(hm_radians(degrees)), cos(hm_radians(degrees))};
        level l = level_with_hero(0, 0, 0);
        l.options =
            (hm_slide_options){.size = sizeof l.options, .up = {-down.x, -down.y}, .ladders = true};
        turn_to(&l, l.hero, 0, 0, degrees);
        for (int i = 0; i < 4; i++) {
            hm_id rung = add_to(&l, hm_rect(-8, 16 * i, 16, 16, NULL), 0, 0, HM_BODY_ONE_WAY);
            turn_to(&l, rung, 0, 0, degrees);
        }
        walk(&l, down.x, down.y, 3);
        assert_at(l, 0, 0);
        l.options.drop_through = true;
        walk(&l, down.x, down.y, 1);
        l.options.drop_through = false;
        walk(&l, down.x, down.y, 59);
        assert_at(l, 60 * down.x, 60 * down.y);
        hm_world_free(l.world);
    }
}

TEST(a_round_foot_stays_in_an_opening_that_it_is_nudged_into) {
    for (int i = 0; i < 8; i++) {
        bool is_ball = i % 2;
        level l = level_with_player(is_ball ? PLAYER_BALL : PLAYER_CAPSULE, 0, 0, 3 * i);
        l.options.size = sizeof l.options;
        l.options.nudge_distance = 3;
        add_box(&l, 6, -100, 100, is_ball ? 188 : 180, 0);
        add_box(&l, 6, 100, 100, 200, 0);
        run(&l, 1, 40);
        assert_true(l.last.pose.x > 12);
        assert_near(l.last.pose.y, 100, 2e-3);
        hm_world_free(l.world);
    }
}

TEST(the_seams_of_a_steep_slope_are_no_floor) {
    for (int variant = 0; variant < 2 * PLAYER_KINDS; variant++) {
        level l = level_with_player(variant / 2, 0, -20, 10);
        l.options.size = sizeof l.options;
        l.options.nudge_distance = variant % 2 * 4;
        for (int i = 0; i < 10; i++) {
            add_to(&l, POLYGON({0, 0}, {50, 0}, {50, 16}, {-8, 16}), -8 * i, 16 * i, 0);
        }
        for (int frame = 0; frame < 25; frame++) {
            run(&l, 2, 1);
            assert_false(l.last.on_floor);
        }
        hm_world_free(l.world);
    }
}

TEST(it_does_not_hang_on_the_block_under_a_steep_slope_tile) {
    level l = level_with_player(PLAYER_BOX, 0, -6, 16);
    add_to(&l, POLYGON({8, 0}, {8, 16}, {0, 16}), 0, 0, 0);
    add_box(&l, 0, 16, 8, 16, 0);
    add_to(&l, POLYGON({0, 16}, {0, 32}, {-8, 32}), 0, 0, 0);
    walk(&l, 3, 2.5, 1);
    assert_at(l, -7, 18);
    hm_world_free(l.world);
}

TEST(a_fast_character_is_swept_along_the_slope_that_it_runs_down) {
    for (int kind = 0; kind < PLAYER_KINDS; kind++) {
        level l = level_with_player(kind, 4, -20, 0);
        l.options.layers = 1;
        add_to(&l, POLYGON({-50, 0}, {0, 0}, {120, 90}, {-50, 90}), 0, 0, 0);
        hm_shape *coin = hm_circle(0, 0, 2, NULL);
        hm_pose places[] = {hm_pose_at(60, 35), hm_pose_at(70, -5)};
        hm_id low = hm_world_add(l.world, coin, &places[0], &(hm_body_options){.layers = 2}, NULL);
        hm_world_add(l.world, coin, &places[1], &(hm_body_options){.layers = 2}, NULL);
        hm_shape_release(coin);
        walk(&l, 0, 0.5, 1);
        assert_true(hm_world_set_flags(l.world, l.hero, HM_BODY_FAST, true, NULL));
        assert_true(hm_world_update(l.world, NULL));
        walk(&l, 120, 0.5, 1);
        assert_true(l.last.on_floor && hm_world_update(l.world, NULL));
        size_t count;
        const hm_event *began = hm_world_events(l.world, HM_EVENT_BEGAN, &count);
        assert_int_equal(count, 1);
        assert_true(began[0].a == low || began[0].b == low);
        hm_world_free(l.world);
    }
}

/* The floor turns, flips, shrinks to nothing and comes back. */
TEST(a_character_with_no_area_can_slide_on_any_floor) {
    const uint8_t clear[4] = {0};
    const double scales[] = {1, 1, -1, 0, 1e-6, 1};
    for (int kind = 0; kind < 5; kind++) {
        level l = level_with_player(PLAYER_BOX, 4, 0, 0);
        hm_id floor = add_to(&l, hm_rect(-50, 0, 100, 5, NULL), 0, 0, 0);
        land(&l);
        hm_shape *shape =
            kind == 0   ? hm_mask_from_pixels(&(hm_pixels){clear, 2, 2, 0, HM_PIXELS_ALPHA}, 0, 0)
            : kind == 1 ? hm_mask_new(2, 2, NULL)
            : kind == 2 ? hm_point(0, 0, NULL)
                        : hm_segment(0, -9, 0, 0, NULL);
        assert_true(hm_world_set_shape(l.world, l.hero, shape, NULL));
        assert_true(kind < 4 || hm_world_move(l.world, &l.hero, &(hm_pose){0}, 1, NULL));
        for (size_t frame = 0; frame < COUNT(scales); frame++) {
            hm_pose pose = hm_pose_make(0, 0, 0.01 * (double)(frame + 1), scales[frame], 1, 0, 0);
            assert_true(hm_world_move(l.world, &floor, &pose, 1, NULL));
            step(&l, 0, 0.1);
            assert_true(hypot(l.last.pose.x, l.last.pose.y) < 10);
        }
        hm_shape_release(shape);
        hm_world_free(l.world);
    }
}

TEST(a_long_fall_lands_on_the_first_tile_of_a_wide_one_way_grid) {
    enum {
        SIDE = 200
    };
    static uint32_t cells[SIDE * SIDE];
    const int columns[] = {0, 63, 64, 127, 128, SIDE - 1};
    for (size_t i = 0; i < COUNT(columns); i++) {
        cells[(100 + i) * SIDE + (size_t)columns[i]] = 1;
    }
    hm_tiles_options grid = {
        .columns = SIDE, .rows = SIDE, .cell_width = 16, .cell_height = 16, .cells = cells};
    level l = level_with_player(PLAYER_BOX, 0, 0, 0);
    add_to(&l, hm_tiles(&grid, NULL), 0, 0, HM_BODY_ONE_WAY);
    for (int i = 0; i < (int)COUNT(columns); i++) {
        move_to(&l, l.hero, 16 * columns[i] + 8, 0);
        walk(&l, 0, 1e4, 1);
        assert_at(l, 16 * columns[i] + 8, 16 * (100 + i));
        assert_int_equal(l.last.contacts[0].hit.member_b, (100 + i) * SIDE + columns[i]);
    }
    hm_world_free(l.world);
}

/* Characters ride a lift of pixels under a roof, so that every list grows and one is stuck. */
static level level_with_riders(hm_id *ids, size_t count) {
    level l = level_with_player(PLAYER_CAPSULE, 4, 0, 0);
    hm_id lift = add_to(&l, pixels_of(hm_circle(200, 600, 600, NULL), 400, 60), -200, 0, 0);
    ids[0] = l.hero;
    land(&l);
    for (size_t i = 1; i < count; i++) {
        ids[i] = add_to(&l, player_shape((int)i % PLAYER_KINDS), 30 * (double)i, -5, HM_BODY_FAST);
    }
    move_to(&l, lift, -199, -1);
    add_to(&l, POLYGON({-3, -14}, {-40, -9}, {-40, -30}), 0, 0, 0);
    return l;
}

static bool call_mover(int which, level *l, const hm_id *ids, hm_error *error) {
    const hm_vec moves[] = {{1, 1}, {0, 1}, {2, 30}, {-40, 300}};
    switch (which) {
    case 0:
        return hm_world_slide_batch(l->world, ids, moves, COUNT(moves), &l->options, NULL, error);
    case 1:
        return hm_world_slide(l->world, ids[3], moves[3], &l->options, NULL, error);
    case 2:
        return hm_world_try_slide(l->world, ids[3], NULL, NULL, moves[3], &l->options, &l->last,
                                  error);
    default:
        return hm_world_push_out(l->world, ids[0], &l->options, NULL, error);
    }
}

TEST(a_refused_allocation_changes_nothing_that_a_character_remembers) {
    heap_watch watch = {0};
    watch_heap(&watch);
    for (int which = 0; which < 4; which++) {
        hm_id ids[4];
        level plain = level_with_riders(ids, COUNT(ids));
        uint64_t before = hm_world_checksum(plain.world, NULL);
        long calls = watch.calls;
        assert_true(call_mover(which, &plain, ids, NULL));
        calls = watch.calls - calls;
        assert_true(calls > 0);
        for (long call = 1; call <= calls; call++) {
            level l = level_with_riders(ids, COUNT(ids));
            hm_error error;
            watch.refuse_call = watch.calls + call;
            assert_false(call_mover(which, &l, ids, &error));
            assert_error(error, HM_ERROR_MEMORY, "memory");
            assert_true(hm_world_checksum(l.world, NULL) == before);
            assert_true(call_mover(which, &l, ids, NULL));
            assert_true(hm_world_checksum(l.world, NULL) == hm_world_checksum(plain.world, NULL));
            hm_world_free(l.world);
        }
        hm_world_free(plain.world);
    }
    assert_int_equal(watch.live_blocks, 0);
    watch_heap(NULL);
}

/* A slide leaves the indexes stale for layers that do not block it. */
TEST(a_slide_sees_every_change_to_its_layers_among_slides_on_others) {
    level l = level_with_player(PLAYER_BOX, 0, 0, 0);
    hm_shape *box = player_shape(PLAYER_BOX);
    hm_id others[2];
    for (int i = 0; i < 2; i++) {
        hm_pose far = hm_pose_at(1000 * (i + 1), 0);
        others[i] = hm_world_add(l.world, box, &far, &(hm_body_options){.layers = 2U << i}, NULL);
    }
    hm_shape_release(box);
    dice d = {11};
    double places[2] = {1000, 2000};
    for (int round = 0; round < 300; round++) {
        int moved = roll_int(&d, 0, 1);
        double to = 1000 * (moved + 1) + roll(&d, -400, 400);
        assert_true(hm_world_slide(l.world, others[moved], (hm_vec){to - places[moved], 0},
                                   &(hm_slide_options){.layers = 8}, NULL, NULL));
        places[moved] = to;
        int blocker = roll_int(&d, 0, 1);
        l.options.layers = 2U << blocker;
        move_to(&l, l.hero, places[blocker] - 20, 0);
        walk(&l, 10, 0, 1);
        assert_at(l, places[blocker] - 12, 0);
        assert_true(round % 7 || hm_world_update(l.world, NULL));
    }
    hm_world_free(l.world);
}

TEST(a_wall_changes_its_layers_or_goes_without_an_update) {
    level l = level_with_player(PLAYER_BOX, 0, 0, 0);
    hm_id wall = add_box(&l, 500, -50, 5, 100, 0);
    l.options.layers = 2;
    assert_true(hm_world_update(l.world, NULL));
    move_to(&l, wall, 10, -50);
    walk(&l, 1, 0, 1);
    assert_true(hm_world_set_layers(l.world, wall, 2, 0, NULL));
    walk(&l, 30, 0, 1);
    assert_at(l, 4, 0);
    assert_true(hm_world_remove(l.world, wall, NULL));
    walk(&l, 30, 0, 1);
    assert_at(l, 34, 0);
    hm_world_free(l.world);
}

TEST(a_contact_says_when_where_and_which_members_and_the_unused_ones_are_zero) {
    level l = {.world = hm_world_new(NULL, NULL)};
    hm_shape *box = hm_rect(0, 0, 10, 10, NULL);
    const hm_shape *boxes[] = {box, box, box};
    const hm_pose places[] = {hm_pose_at(0, -40), hm_pose_at(0, -20), hm_pose_at(0, 0)};
    l.hero = add_to(&l, hm_group(boxes, places, 3, NULL), 100, 200, 0);
    hm_id floor = add_to(&l, hm_group(boxes, places + 1, 2, NULL), 104, 240, 0);
    hm_shape_release(box);
    memset(&l.last, 1, sizeof l.last);
    walk(&l, 0, 40, 1);
    assert_true(l.last.contact_count == 1 && l.last.contacts[0].id == floor);
    hm_hit hit = l.last.contacts[0].hit;
    assert_near(hit.time, 0.25, 1e-9);
    assert_near(hit.point.x, 107, 1e-9);
    assert_near(hit.point.y, 220, 1e-9);
    assert_true(hit.normal.x == 0 && hit.normal.y == -1 && !hit.starts_overlapping);
    assert_true(hit.member_a == 2 && hit.member_b == 0);
    for (int i = 1; i < HM_SLIDE_CONTACTS; i++) {
        assert_true(l.last.contacts[i].id == 0 && l.last.contacts[i].hit.member_b == 0);
    }
    hm_world_free(l.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stuck_body_is_freed_from_everything_at_once),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(walking_onto_new_bodies_allocates_nothing),
        cmocka_unit_test(bad_new_arguments_are_named_and_move_nothing),
        cmocka_unit_test(a_trial_slide_changes_nothing_and_foretells_the_real_one),
        cmocka_unit_test(a_batch_gives_what_single_slides_give),
        cmocka_unit_test(a_head_is_nudged_round_a_corner_within_the_distance),
        cmocka_unit_test(it_is_nudged_into_an_opening_that_it_would_pass_in_mid_move),
        cmocka_unit_test(a_ladder_holds_only_at_its_top),
        cmocka_unit_test(zero_can_be_given_for_the_snap_distance_and_the_slope),
        cmocka_unit_test(a_crush_names_both_sides_and_a_way_out_is_taken),
        cmocka_unit_test(a_body_of_an_ignored_pair_does_not_block),
        cmocka_unit_test(a_very_long_move_over_terrain_lands),
        cmocka_unit_test(a_ladder_of_bodies_holds_only_at_its_top_under_any_gravity),
        cmocka_unit_test(a_round_foot_stays_in_an_opening_that_it_is_nudged_into),
        cmocka_unit_test(the_seams_of_a_steep_slope_are_no_floor),
        cmocka_unit_test(it_does_not_hang_on_the_block_under_a_steep_slope_tile),
        cmocka_unit_test(a_fast_character_is_swept_along_the_slope_that_it_runs_down),
        cmocka_unit_test(a_character_with_no_area_can_slide_on_any_floor),
        cmocka_unit_test(a_long_fall_lands_on_the_first_tile_of_a_wide_one_way_grid),
        cmocka_unit_test(a_refused_allocation_changes_nothing_that_a_character_remembers),
        cmocka_unit_test(a_slide_sees_every_change_to_its_layers_among_slides_on_others),
        cmocka_unit_test(a_wall_changes_its_layers_or_goes_without_an_update),
        cmocka_unit_test(a_contact_says_when_where_and_which_members_and_the_unused_ones_are_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
