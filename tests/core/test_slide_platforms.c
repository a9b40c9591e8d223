/* Moving and one-way platforms. */
#include "support/level.h"

TEST(it_lands_on_a_rising_platform) {
    for (uint32_t flags = 0; flags <= HM_BODY_ONE_WAY; flags += HM_BODY_ONE_WAY) {
        level l = level_with_hero(0, 10, -21.5);
        hm_id platform = add_box(&l, 0, 0, 40, 4, flags);
        for (int frame = 1; frame <= 20; frame++) {
            move_to(&l, platform, 0, -3 * frame);
            walk(&l, 0, 1, 1);
        }
        assert_at(l, 10, -60);
        assert_true(l.last.floor == platform);
        hm_world_free(l.world);
    }
}

TEST(it_stays_on_a_seesaw) {
    for (int i = 0; i < 8; i++) {
        level l = level_with_hero(i % 4, 30, 0);
        hm_id seesaw = add_to(&l, hm_rect(-60, 0, 120, 4, NULL), 0, 0, i / 4 ? HM_BODY_ONE_WAY : 0);
        for (int frame = 0; frame <= 120; frame++) {
            hm_pose pose = hm_pose_make(0, 0, 0.4 * sin(hm_radians(6 * frame)), 1, 1, 0, 0);
            assert_true(hm_world_move(l.world, &seesaw, &pose, 1, NULL));
            walk(&l, 0, 0.5, 1);
            assert_true(l.last.floor == seesaw);
        }
        assert_near(l.last.pose.x, 30, 0.5);
        hm_world_free(l.world);
    }
}

TEST(either_body_under_its_feet_lifts_it) {
    for (int rising = 1; rising <= 3; rising++) {
        level l = level_with_hero(0, 16, 0);
        hm_id left = add_box(&l, 0, 0, 16, 4, 0);
        hm_id right = add_box(&l, 16, 0, 16, 4, 0);
        for (int frame = 0; frame <= 10; frame++) {
            move_to(&l, left, 0, rising & 1 ? -2 * frame : 0);
            move_to(&l, right, 16, rising & 2 ? -2 * frame : 0);
            walk(&l, 0, 1, 1);
        }
        assert_at(l, 16, -20);
        hm_world_free(l.world);
    }
}

TEST(a_one_way_body_is_a_step_or_nothing_but_never_a_wall) {
    for (int i = 0; i < 10; i++) {
        int difference = i / 2;
        level l = level_with_hero(i % 2, 0, 0);
        l.options.step_height = 4;
        add_box(&l, -50, 0, 200, 4, 0);
        if (difference == 1) {
            add_box(&l, -50, -16, 200, 4, 0);
        }
        add_to(&l,
               difference < 2    ? hm_rect(10, -2, 30, 2, NULL)
               : difference == 2 ? hm_rect(10, -8, 30, 8, NULL)
               : difference == 3 ? hm_segment(10, 0, 20, -40, NULL)
                                 : hm_circle(16, 0, 6, NULL),
               0, 0, HM_BODY_ONE_WAY);
        walk(&l, 3, 0.5, 10);
        assert_at(l, 30, difference == 0 ? -2 : 0);
        hm_world_free(l.world);
    }
}

TEST(it_drops_through_flush_one_way_bodies_at_a_run) {
    level l = level_with_hero(0, 0, 2);
    l.options.step_height = 4;
    for (int i = -1; i < 5; i++) {
        add_to(&l, hm_segment(0, 0, 16, 0, NULL), 16 * i, 0, HM_BODY_ONE_WAY);
    }
    walk(&l, 6, 0.1, 8);
    assert_at(l, 48, 2.8);
    hm_world_free(l.world);
}

TEST(it_rides_and_hops_on_a_platform_of_many_bodies) {
    dice d = {9};
    for (int run = 0; run < AWKWARD_HEROES * 8; run++) {
        level l = {.world = hm_world_new(NULL, NULL), .options.step_height = 3};
        l.hero = add_to(&l, awkward_hero(run % AWKWARD_HEROES), 0, -20, 0);
        hm_id planks[12];
        for (int i = 0; i < 12; i++) {
            planks[i] = add_box(&l, 8 * i - 48, 0, 8, 8, run % 2 ? HM_BODY_ONE_WAY : 0);
        }
        walk(&l, 0, 50, 1);
        double rest = l.last.pose.y;
        double radius = roll(&d, 10, 35);
        double fall = 0.5;
        hm_vec at = {0, 0};
        for (int frame = 1; frame <= 200; frame++) {
            hm_vec next = {radius * sin(0.1 * frame), radius * (cos(0.1 * frame) - 1)};
            for (int i = 0; i < 12; i++) {
                move_to(&l, planks[i], next.x + 8 * i - 48, next.y);
            }
            bool stood = l.last.on_floor;
            fall = !stood ? fall + 0.5 : roll_chance(&d, 0.2) ? -roll(&d, 1, 5) : 0.5;
            double dx = stood ? (frame / 20 % 2 ? -1 : 1) : 0;
            double x = l.last.pose.x - at.x;
            walk(&l, stood ? dx : next.x - at.x, fall, 1);
            assert_true(l.last.pose.y - next.y < rest + 1e-5);
            if (stood && fall > 0) {
                assert_near(l.last.pose.x - next.x, x + dx, 1e-5);
                assert_true(l.last.on_floor);
            }
            at = next;
        }
        hm_world_free(l.world);
    }
}

TEST(a_ride_ends_at_a_thin_wall_or_a_one_way_floor) {
    for (int sinks = 0; sinks < 2; sinks++) {
        level l = level_with_hero(0, 0, 0);
        hm_id platform = add_box(&l, -100, 0, 200, 4, 0);
        add_to(&l, hm_segment(15, -1, 15, -50, NULL), 0, 0, 0);
        add_box(&l, -50, 21, 100, 2, HM_BODY_ONE_WAY);
        for (int frame = 0; frame <= (sinks ? 20 : 3); frame++) {
            move_to(&l, platform, sinks ? -100 : 25 * frame - 100, sinks ? 2 * frame : 0);
            walk(&l, 0, 0.5, 1);
        }
        assert_at(l, sinks ? 0 : 11, sinks ? 21 : 0);
        hm_world_free(l.world);
    }
}

TEST(a_platform_that_flips_does_not_throw_its_rider) {
    level l = level_with_hero(0, 30, 0);
    hm_id raft = add_to(&l, hm_rect(-50, 0, 100, 4, NULL), 0, 0, 0);
    walk(&l, 0, 0.5, 1);
    hm_pose flipped = hm_pose_make(2, 0, 0, -1, 1, 0, 0);
    assert_true(hm_world_move(l.world, &raft, &flipped, 1, NULL));
    walk(&l, 0, 0.5, 1);
    assert_at(l, 32, 0);
    hm_world_free(l.world);
}

TEST(a_seesaw_that_swings_up_to_its_foot_picks_it_up) {
    for (int side = -1; side <= 1; side += 2) {
        level l = level_with_hero(0, side * 30, -0.5);
        hm_id seesaw = add_to(&l, hm_rect(-60, 0, 120, 4, NULL), 0, 0, 0);
        walk(&l, 0, -0.01, 1);
        hm_pose tilted = hm_pose_make(0, 0, side * -0.15, 1, 1, 0, 0);
        assert_true(hm_world_move(l.world, &seesaw, &tilted, 1, NULL));
        walk(&l, 0, 0.5, 1);
        assert_true(l.last.floor == seesaw);
        hm_world_free(l.world);
    }
}

TEST(each_member_of_a_one_way_body_is_a_platform) {
    level l = level_with_hero(0, 10, -1);
    hm_shape *plank = hm_rect(0, 0, 40, 2, NULL);
    hm_pose rungs[] = {hm_pose_at(0, 0), hm_pose_at(0, -8)};
    hm_id ladder = add_to(&l, hm_group((const hm_shape *[]){plank, plank}, rungs, 2, NULL), 0, 0,
                          HM_BODY_ONE_WAY);
    hm_shape_release(plank);
    for (int frame = 0; frame < 5; frame++) {
        move_to(&l, ladder, frame, 0);
        walk(&l, 0, 2, 1);
        assert_at(l, 10 + frame, 0);
    }
    hm_world_free(l.world);
}

TEST(it_rides_a_platform_but_not_a_teleport) {
    for (uint32_t flags = 0; flags <= HM_BODY_ONE_WAY; flags += HM_BODY_ONE_WAY) {
        level l = level_with_hero(0, 10, 0);
        hm_id platform = add_box(&l, 0, 0, 40, 4, flags);
        walk(&l, 0, 1, 1);
        for (int frame = 1; frame <= 20; frame++) {
            hm_pose pose = hm_pose_at(3 * frame, 20 * sin(frame));
            assert_true(hm_world_move(l.world, &platform, &pose, 1, NULL));
            walk(&l, 0.5, 1, 1);
            assert_at(l, 10 + 3.5 * frame, pose.y);
            assert_true(l.last.floor == platform);
        }
        assert_true(hm_world_teleport(l.world, &platform, NULL, 1, NULL));
        walk(&l, 0, 0, 1);
        assert_at(l, 80, 20 * sin(20));
        assert_false(l.last.on_floor);
        hm_world_free(l.world);
    }
}

TEST(it_jumps_up_and_drops_down_through_one_way_bodies_and_tiles) {
    const uint32_t cells[] = {2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1};
    hm_tiles_options grid = {.columns = 3,
                             .rows = 5,
                             .cell_width = 8,
                             .cell_height = 8,
                             .cells = cells,
                             .tiles = &(hm_tile){.id = 2, .one_way = true},
                             .tile_count = 1};
    for (int tiled = 0; tiled < 2; tiled++) {
        level l = level_with_hero(0, 12, 32);
        if (tiled) {
            add_to(&l, hm_tiles(&grid, NULL), 0, 0, 0);
        } else {
            add_box(&l, 0, 0, 24, 8, HM_BODY_ONE_WAY);
            add_box(&l, 0, 32, 24, 8, 0);
        }
        walk(&l, 0, -4, 10);
        assert_at(l, 12, -8);
        walk(&l, 0.5, 3, 10);
        assert_at(l, 17, 0);
        assert_true(l.last.on_floor);
        l.options.drop_through = true;
        walk(&l, 0, 1, 1);
        l.options.drop_through = false;
        walk(&l, 0, 3, 20);
        assert_at(l, 17, 32);
        hm_world_free(l.world);
    }
}

TEST(a_press_squeezes_it_out_by_half_its_width_at_most) {
    for (int under = 4; under <= 12; under += 2) {
        level l = {.world = hm_world_new(NULL, NULL)};
        l.hero = add_box(&l, 0, -26, 12, 26, 0);
        add_box(&l, -100, 0, 200, 8, 0);
        hm_id press = add_box(&l, 12 - under, -66, 32, 40, 0);
        walk(&l, 0, 0.5, 1);
        move_to(&l, press, 12 - under, -65);
        assert_true(step(&l, 0, 0.5) == (under <= 6));
        assert_at(l, under <= 6 ? -under : 0, -26);
        hm_world_free(l.world);
    }
}

TEST(a_wall_pushes_it_over_steps_and_pixel_ground) {
    for (int i = 0; i < PLAYER_KINDS * 3; i++) {
        int ground = i / PLAYER_KINDS;
        level l = level_with_player(i % PLAYER_KINDS, 4, 20, 60);
        add_box(&l, 0, 60, 200, 8, 0);
        if (ground == 0) {
            add_to(&l, pixels_of(POLYGON({40, 60}, {200, 10}, {200, 60}), 200, 60), 0, 0, 0);
        } else {
            add_box(&l, 40, ground == 1 ? 58 : 50, 160, 10, 0);
        }
        hm_id wall = add_box(&l, -20, 0, 30, 57, 0);
        bool lives = true;
        for (int frame = 0; frame <= 50 && lives; frame++) {
            move_to(&l, wall, 2 * frame - 20, 0);
            lives = step(&l, 0, 0.5);
        }
        assert_true(lives == (ground < 2));
        assert_true(lives ? l.last.pose.x > 115 : l.last.pose.x < 36);
        hm_world_free(l.world);
    }
}

TEST(it_forgets_a_floor_that_the_game_moves_it_far_along) {
    level l = level_with_hero(0, 0, 0);
    hm_id floor = add_box(&l, -1000, 0, 2000, 4, 0);
    walk(&l, 0, 0.5, 1);
    /* As when a game shifts its origin. */
    move_to(&l, floor, -700, 0);
    move_to(&l, l.hero, 300, 0);
    walk(&l, 0, 0.5, 1);
    assert_at(l, 300, 0);
    hm_world_free(l.world);
}

TEST(a_stack_of_characters_rides_a_lift_in_any_order) {
    for (int first = 0; first < 3; first++) {
        level l = {.world = hm_world_new(NULL, NULL)};
        hm_id lift = add_box(&l, -50, 0, 100, 4, 0);
        hm_id stack[3];
        for (int i = 0; i < 3; i++) {
            stack[i] = add_box(&l, 0, -10 * (i + 1), 10, 10, 0);
        }
        for (int frame = 0; frame <= 24; frame++) {
            move_to(&l, lift, -50, -2 * (frame < 20 ? frame : 20));
            for (int i = 0; i < 3; i++) {
                int place = (first + i) % 3;
                l.hero = stack[place];
                walk(&l, 0, 0.5, 1);
                assert_true(l.last.on_floor);
                if (frame == 24) {
                    assert_at(l, 0, -50 - 10 * place);
                }
            }
        }
        hm_world_free(l.world);
    }
}

TEST(a_shorter_animation_frame_keeps_the_ride) {
    level l = level_with_player(PLAYER_BOX, 0, 0, 0);
    hm_id lift = add_box(&l, -50, 0, 100, 4, 0);
    walk(&l, 0, 0.5, 1);
    for (int frame = 1; frame <= 10; frame++) {
        hm_shape *shape = hm_rect(-6, -20, 12, 20 + frame % 2, NULL);
        assert_true(hm_world_set_shape(l.world, l.hero, shape, NULL));
        hm_shape_release(shape);
        move_to(&l, lift, 3 * frame - 50, 2 * frame);
        walk(&l, 0, 0.5, 1);
        assert_true(l.last.floor == lift);
        assert_at(l, 3 * frame, 2 * frame - frame % 2);
    }
    hm_world_free(l.world);
}

TEST(a_wide_foot_on_many_bodies_rides_the_one_under_its_middle) {
    level l = {.world = hm_world_new(NULL, NULL)};
    l.hero = add_box(&l, -100, -20, 200, 20, 0);
    for (int i = 0; i < 45; i++) {
        add_box(&l, 2 * i - 100, 0, 2, 4, 0);
    }
    hm_id cart = add_box(&l, -10, 0, 200, 4, 0);
    walk(&l, 0, 0.5, 1);
    assert_true(l.last.floor == cart);
    hm_world_free(l.world);
}

TEST(it_rides_the_whole_way_under_any_gravity) {
    for (int degrees = 0; degrees < 360; degrees += 35) {
        hm_vec down = {-sin(hm_radians(degrees)), cos(hm_radians(degrees))};
        level l = level_with_hero(0, 0, 0);
        l.options.up = (hm_vec){-down.x, -down.y};
        hm_id lift = add_to(&l, hm_rect(-50, 0, 100, 4, NULL), 0, 0, 0);
        turn_to(&l, l.hero, 0, 0, degrees);
        for (int frame = 0; frame < 4; frame++) {
            turn_to(&l, lift, 8 * frame, 0, degrees);
            walk(&l, down.x / 2, down.y / 2, 1);
            assert_at(l, 8 * frame, 0);
        }
        hm_world_free(l.world);
    }
}

/* A game need not slide a sleeping character, so no distance marks a move as a teleport. */
TEST(it_catches_up_with_a_floor_however_far_that_has_moved) {
    level l = level_with_hero(0, 10, 0);
    hm_id raft = add_box(&l, 0, 0, 40, 4, 0);
    walk(&l, 0, 0.5, 1);
    move_to(&l, raft, 5000, -300);
    walk(&l, 0, 0.5, 1);
    assert_at(l, 5010, -300);
    hm_world_free(l.world);
}

TEST(a_lift_as_fast_as_its_size_picks_it_up_among_any_number_of_still_bodies) {
    for (int kind = 0; kind < PLAYER_KINDS; kind++) {
        double size = kind == PLAYER_BALL ? 12 : 20;
        level l = level_with_player(kind, 0, 0, 0);
        for (int i = -10; i < 10; i++) {
            add_box(&l, 2 * i, 0, 2, 2, HM_BODY_ONE_WAY | HM_BODY_STILL);
        }
        hm_id lift = add_box(&l, -20, size - 0.1, 40, 2, HM_BODY_ONE_WAY);
        for (int frame = 1; frame >= -2; frame--) {
            move_to(&l, lift, -20, frame * size - 0.1);
            walk(&l, 0, 0.5, 1);
        }
        assert_at(l, 0, -2 * size - 0.1);
        hm_world_free(l.world);
    }
}

TEST(a_drop_ends_on_a_one_way_floor_over_a_sixth_of_its_size_below) {
    for (int kind = 0; kind < PLAYER_KINDS; kind++) {
        double gap = (kind == PLAYER_BALL ? 12 : 20) / 6.0 + 0.01;
        level l = level_with_player(kind, 4, 0, 0);
        add_box(&l, -50, 0, 100, 1, HM_BODY_ONE_WAY);
        hm_id lower = add_box(&l, -50, gap, 100, 1, HM_BODY_ONE_WAY);
        land(&l);
        l.options.drop_through = true;
        run(&l, 0, 1);
        l.options.drop_through = false;
        run(&l, 0, 20);
        assert_true(l.last.floor == lower);
        assert_at(l, 0, gap);
        hm_world_free(l.world);
    }
}

/* The wedge comes in by less than the skin, and its shortest push is down through the floor. */
TEST(a_point_or_segment_is_not_pressed_through_a_thin_floor) {
    for (int kind = 0; kind < 2; kind++) {
        level l = {.world = hm_world_new(NULL, NULL)};
        l.hero = add_to(&l, kind ? hm_segment(0, 0, 8, 0, NULL) : hm_point(0, 0, NULL), 0, -1, 0);
        add_to(&l, hm_segment(-50, 0, 50, 0, NULL), 0, 0, 0);
        hm_id wedge = add_to(&l, POLYGON({-10, 10}, {10, -10}, {-10, -10}), -1, 0, 0);
        walk(&l, 0, 2, 1);
        for (int frame = 1; frame <= 10; frame++) {
            move_to(&l, wedge, 0.001 * frame, 0);
            walk(&l, 0, 0.5, 1);
            assert_near(l.last.pose.x, 0.001 * frame, 1e-6);
            assert_near(l.last.pose.y, 0, 1e-6);
        }
        hm_world_free(l.world);
    }
}

TEST(a_lift_that_was_seen_to_move_is_watched_among_nearer_bodies) {
    level l = level_with_player(PLAYER_BOX, 0, 0, 0);
    add_box(&l, -1, 0, 2, 2, HM_BODY_ONE_WAY);
    hm_id lift = add_box(&l, -20, 18, 40, 2, HM_BODY_ONE_WAY);
    land(&l);
    for (int i = -10; i < 10; i++) {
        add_box(&l, 2 * i, 4, 2, 2, HM_BODY_ONE_WAY);
    }
    for (int frame = 0; frame < 2; frame++) {
        move_to(&l, lift, -20, 15 - 23 * frame);
        walk(&l, 0, 0.5, 1);
    }
    assert_at(l, 0, -8);
    hm_world_free(l.world);
}

TEST(a_press_crushes_it_on_a_one_way_floor_too) {
    level l = level_with_player(PLAYER_BOX, 0, 0, 0);
    add_box(&l, -100, 0, 200, 2, HM_BODY_ONE_WAY);
    hm_id press = add_box(&l, -50, -60, 100, 40, 0);
    land(&l);
    move_to(&l, press, -50, -55);
    assert_false(step(&l, 0, 0.5));
    hm_world_free(l.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lands_on_a_rising_platform),
        cmocka_unit_test(it_stays_on_a_seesaw),
        cmocka_unit_test(either_body_under_its_feet_lifts_it),
        cmocka_unit_test(a_one_way_body_is_a_step_or_nothing_but_never_a_wall),
        cmocka_unit_test(it_drops_through_flush_one_way_bodies_at_a_run),
        cmocka_unit_test(it_rides_and_hops_on_a_platform_of_many_bodies),
        cmocka_unit_test(a_ride_ends_at_a_thin_wall_or_a_one_way_floor),
        cmocka_unit_test(a_platform_that_flips_does_not_throw_its_rider),
        cmocka_unit_test(a_seesaw_that_swings_up_to_its_foot_picks_it_up),
        cmocka_unit_test(each_member_of_a_one_way_body_is_a_platform),
        cmocka_unit_test(it_rides_a_platform_but_not_a_teleport),
        cmocka_unit_test(it_jumps_up_and_drops_down_through_one_way_bodies_and_tiles),
        cmocka_unit_test(a_press_squeezes_it_out_by_half_its_width_at_most),
        cmocka_unit_test(a_wall_pushes_it_over_steps_and_pixel_ground),
        cmocka_unit_test(it_forgets_a_floor_that_the_game_moves_it_far_along),
        cmocka_unit_test(a_stack_of_characters_rides_a_lift_in_any_order),
        cmocka_unit_test(a_shorter_animation_frame_keeps_the_ride),
        cmocka_unit_test(a_wide_foot_on_many_bodies_rides_the_one_under_its_middle),
        cmocka_unit_test(it_rides_the_whole_way_under_any_gravity),
        cmocka_unit_test(it_catches_up_with_a_floor_however_far_that_has_moved),
        cmocka_unit_test(a_lift_as_fast_as_its_size_picks_it_up_among_any_number_of_still_bodies),
        cmocka_unit_test(a_drop_ends_on_a_one_way_floor_over_a_sixth_of_its_size_below),
        cmocka_unit_test(a_point_or_segment_is_not_pressed_through_a_thin_floor),
        cmocka_unit_test(a_lift_that_was_seen_to_move_is_watched_among_nearer_bodies),
        cmocka_unit_test(a_press_crushes_it_on_a_one_way_floor_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
