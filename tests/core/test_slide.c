/* Walking: seams, slopes, steps and walls. */
#include "support/level.h"

/* Level at y = 300 up to x = 40, then rising. */
static hm_shape *pixel_hill(double degrees) {
    hm_shape *hill = hm_mask_new(200, 320, NULL);
    for (int x = 0; x < 200; x++) {
        for (int y = 0; y < 320; y++) {
            hm_mask_set(hill, x, y, y + 0.5 > 300 - fmax(x - 39.5, 0) * tan(hm_radians(degrees)),
                        NULL, NULL);
        }
    }
    return hill;
}

static hm_shape *smooth_hill(double degrees) {
    hm_vec corners[] = {
        {0, 300}, {40, 300}, {200, 300 - 160 * tan(hm_radians(degrees))}, {200, 320}, {0, 320}};
    return hm_polygon(corners, COUNT(corners), NULL);
}

TEST(it_crosses_seams_and_stops_in_a_corner) {
    for (int kind = 0; kind < 3; kind++) {
        level l = level_with_hero(kind, 8, -5);
        for (int i = 0; i < 10; i++) {
            add_box(&l, 16 * i, 0, 16, 16, HM_BODY_STILL);
            add_box(&l, 160, -16 * i, 16, 16, HM_BODY_STILL);
        }
        walk(&l, 2, 1, 50);
        assert_at(l, 108, 0);
        assert_true(l.last.on_floor && !l.last.on_wall);
        walk(&l, 2, 1, 50);
        assert_at(l, 156, 0);
        assert_true(l.last.on_floor && l.last.on_wall && l.last.contact_count == 2);
        walk(&l, 2, -2, 30);
        assert_at(l, 156, -60);
        walk(&l, -3, 2, 40);
        assert_at(l, 36, 0);
        hm_world_free(l.world);
    }
}

TEST(it_slips_past_joints_that_are_a_hair_out_of_line) {
    for (int i = 0; i < 24; i++) {
        bool bent = i % 2;
        bool pressed = i / 2 % 2;
        int way = i / 4 % 3; /* along a floor, along a wall from above, or down a wall */
        level l = level_with_hero(0, way ? -4 : 0, 0);
        l.options.top_down = way == 1;
        double out = 0;
        for (int part = -1; part < 6; part++) {
            double further = part < 1 ? 0 : part * (i < 12 ? 1e-5 : bent ? 0.02 : 6e-5);
            double from = bent ? out : out - further;
            out -= further;
            add_to(&l,
                   way ? hm_segment(from, 0, out, 16, NULL) : hm_segment(0, from, 16, out, NULL),
                   way ? 0 : 16 * part, way ? 16 * part : 0, 0);
        }
        walk(&l, way ? 0.5 * pressed : 3, way ? 3 : 0.5 * pressed, 25);
        assert_near(way ? l.last.pose.y : l.last.pose.x, 75, 0.2);
        hm_world_free(l.world);
    }
}

TEST(it_lands_diagonally_on_a_seam_without_snagging) {
    level l = level_with_hero(0, 9, -3);
    add_box(&l, 16, 0, 16, 16, 0);
    add_box(&l, 0, 0, 16, 16, 0);
    walk(&l, 6, 6, 1);
    assert_at(l, 15, 0);
    assert_false(l.last.on_wall);
    hm_world_free(l.world);
}

TEST(it_climbs_gentle_hills_only_and_keeps_to_them_downhill) {
    for (int i = 0; i < 12; i++) {
        bool steep = i / 6;
        level l = level_with_hero(i % 3, 20, 300);
        l.options.step_height = 4;
        add_to(&l, (i / 3 % 2 ? pixel_hill : smooth_hill)(steep ? 60 : 35), 0, 0, HM_BODY_STILL);
        walk(&l, 1.5, 0.5, 80);
        if (steep) {
            assert_true(l.last.pose.x < 45 && l.last.on_wall);
        } else {
            assert_near(l.last.pose.x, 140, 1);
            hm_pose rest = l.last.pose;
            walk(&l, 0, 0.5, 20);
            assert_at(l, rest.x, rest.y);
            for (int frame = 0; frame < 40; frame++) {
                walk(&l, -3, 0.1, 1);
                assert_true(l.last.on_floor);
            }
        }
        hm_world_free(l.world);
    }
}

TEST(every_foot_walks_a_pixel_slope_at_its_pace_and_rests_on_it) {
    hm_shape *hill = pixel_hill(42);
    for (int i = 0; i < 12; i++) {
        double pace = (const double[]){0.5, 2.5, 6}[i / 4];
        level l = level_with_hero(i % 4, 20, 300);
        l.options.step_height = 2;
        add_to(&l, hm_shape_retain(hill), 0, 0, HM_BODY_STILL);
        walk(&l, pace, 0.5, (int)(60 / pace));
        assert_near(l.last.pose.x, 80, 1e-6);
        hm_pose rest = l.last.pose;
        walk(&l, 0, 0.5, 5);
        assert_at(l, rest.x, rest.y);
        assert_true(l.last.on_floor);
        hm_world_free(l.world);
    }
    hm_shape_release(hill);
}

TEST(it_is_still_while_it_presses_on_a_steep_slope) {
    for (int i = 0; i < 8; i++) {
        level l = level_with_hero(i % 4, 20, 300);
        l.options.step_height = 2;
        add_to(&l, (i / 4 ? pixel_hill : smooth_hill)(55), 0, 0, HM_BODY_STILL);
        walk(&l, 1, 0.5, 30);
        for (int frame = 0; frame < 4; frame++) {
            walk(&l, 1, 0.5, 1);
            assert_near(hypot(l.last.moved.x, l.last.moved.y), 0, 1e-6);
        }
        hm_world_free(l.world);
    }
}

TEST(it_cannot_cling_to_a_steep_slope) {
    level l = level_with_hero(0, -4, 0);
    add_to(&l, hm_segment(-50, 100, 50, -100, NULL), 0, 0, 0);
    walk(&l, 2, 1, 10);
    assert_at(l, -8, 8);
    hm_world_free(l.world);
}

TEST(it_turns_into_a_corridor_of_exactly_its_width) {
    for (int side = -1; side <= 1; side += 2) {
        level l = level_with_hero(0, 0, 0);
        l.options.top_down = true;
        add_box(&l, side * 8 - 4, -24, 8, 12, 0);
        add_box(&l, side * 8 - 4, -12, 8, 12, 0);
        add_box(&l, -side * 8 - 4, -24, 8, 12, 0);
        add_box(&l, -20, 0, 40, 12, 0);
        walk(&l, 2 * side, -1, 10);
        assert_at(l, 0, -10);
        hm_world_free(l.world);
    }
}

TEST(it_walks_onto_a_ramp_of_several_bodies_without_a_step) {
    hm_vec corners[] = {{0, 0}, {20, -10}, {20, 30}, {0, 30}};
    level l = level_with_hero(0, -10, 0);
    add_to(&l, hm_polygon(corners, COUNT(corners), NULL), 0, 0, 0);
    add_to(&l, hm_polygon(corners, COUNT(corners), NULL), 20, -10, 0);
    add_box(&l, -20, 0, 20, 30, 0);
    walk(&l, 1, 0.5, 36);
    assert_at(l, 26, -15);
    hm_world_free(l.world);
}

TEST(it_steps_up_to_its_step_height) {
    for (int kind = 0; kind < 3; kind++) {
        level l = level_with_hero(kind, 0, 0);
        l.options.step_height = 3;
        add_box(&l, -20, 0, 200, 5, 0);
        add_box(&l, 20, -3, 100, 3, 0);
        add_box(&l, 60, -9.5, 100, 6.5, 0);
        walk(&l, 0.7, 0.5, 120);
        assert_at(l, 56, -3);
        hm_world_free(l.world);
    }
}

TEST(a_round_foot_climbs_no_higher_than_a_flat_one) {
    for (int i = 0; i < 16; i++) {
        bool too_high = i / 4 % 2;
        level l = level_with_hero(i % 4, 0, 0);
        l.options.step_height = 3;
        add_box(&l, -20, 0, 200, 5, 0);
        add_box(&l, 20, too_high ? -3.9 : -3, 100, 5, 0);
        walk(&l, i < 8 ? 0.7 : 3, 0.5, i < 8 ? 60 : 14);
        assert_true(too_high ? l.last.pose.x < 20 && l.last.on_wall : l.last.pose.x > 35);
        assert_near(l.last.pose.y, too_high ? 0 : -3, 1e-6);
        hm_world_free(l.world);
    }
}

TEST(speed_does_not_pull_it_down_a_cliff) {
    level l = level_with_hero(0, 0, 0);
    add_box(&l, -20, 0, 30, 5, 0);
    add_box(&l, -20, 15, 200, 5, 0);
    walk(&l, 20, 0, 1);
    assert_at(l, 20, 0);
    assert_false(l.last.on_floor);
    hm_world_free(l.world);
}

TEST(it_keeps_to_the_ground_over_a_crest) {
    hm_vec roof[] = {{-100, 80}, {0, 0}, {100, 80}};
    for (int kind = 0; kind < 4; kind++) {
        level l = level_with_hero(kind, -50, 0);
        add_to(&l, hm_polygon(roof, COUNT(roof), NULL), 0, 0, 0);
        walk(&l, 0, 50, 1);
        for (int frame = 0; frame < 3; frame++) {
            walk(&l, 40, 0.1, 1);
            assert_true(l.last.on_floor);
        }
        hm_world_free(l.world);
    }
}

/* Hills from x = 0 to 160 in ten bodies: segments, polygons or masks. */
static void add_hills(level *l, dice *d, int form, hm_vec origin, uint32_t flags) {
    double left = 100;
    double rise = 0;
    bool smooth = roll_chance(d, 0.5); /* bends by as little as can be told from a line */
    for (int i = 0; i < 10; i++) {
        if (i > 2 && smooth) {
            rise += ldexp(1, -roll_int(d, 2, 24));
        } else if (i >= 2) {
            rise = roll_chance(d, 0.5) ? 8 * roll_int(d, -1, 1) : roll(d, -10, 10);
        }
        hm_vec corners[] = {{0, left}, {16, left - rise}, {16, 200}, {0, 200}};
        hm_shape *part = form == 0 ? hm_segment(0, left, 16, left - rise, NULL)
                                   : hm_polygon(corners, COUNT(corners), NULL);
        if (form == 2) {
            hm_shape *pixels = hm_mask_new(16, 200, NULL);
            assert_true(hm_mask_paint(pixels, part, NULL, NULL, NULL));
            hm_shape_release(part);
            part = hm_shape_copy(pixels, false, NULL);
            hm_shape_release(pixels);
        }
        add_to(l, part, origin.x + 16 * i, origin.y, flags);
        left -= rise;
    }
}

TEST(every_foot_keeps_its_pace_over_hills_of_many_bodies_solid_or_one_way) {
    dice d = {7};
    for (int run = 0; run < AWKWARD_HEROES * 60; run++) {
        int variant = run / AWKWARD_HEROES;
        hm_vec origin = variant / 6 % 2 ? (hm_vec){1e7, -1e7} : (hm_vec){0, 0};
        level l = {.world = hm_world_new(NULL, NULL)};
        bool has_pixels = run % AWKWARD_HEROES > 4 || variant % 3 == 2;
        l.options.step_height = has_pixels || variant % 2 ? 3 : 0;
        l.hero = add_to(&l, awkward_hero(run % AWKWARD_HEROES), origin.x + 16, origin.y + 70, 0);
        add_hills(&l, &d, variant % 3, origin, variant / 3 % 2 ? HM_BODY_ONE_WAY : 0);
        double pace = variant < 36 ? 2 : roll(&d, 1, 7);
        int frames = (int)(120 / pace);
        walk(&l, 0, 50, 1);
        for (int frame = 0; frame < 2 * frames; frame++) {
            double dx = frame % 9 == 8 ? 0 : frame < frames ? pace : -pace;
            walk(&l, dx, 0.5, 1);
            assert_near(l.last.moved.x, dx, 1e-3);
            assert_true(l.last.on_floor && !l.last.on_wall);
        }
        hm_world_free(l.world);
    }
}

TEST(it_reports_a_ceiling_and_rests_in_a_crease) {
    level l = level_with_hero(1, 3, -40);
    add_box(&l, -50, -70, 100, 5, 0);
    add_to(&l, hm_segment(-20, -60, 0, 0, NULL), 0, 0, 0);
    add_to(&l, hm_segment(20, -60, 0, 0, NULL), 0, 0, 0);
    walk(&l, 0, -30, 1);
    assert_true(l.last.on_ceiling && !l.last.on_floor);
    walk(&l, 0, 5, 30);
    assert_true(l.last.on_floor);
    assert_near(l.last.pose.x, 0, 1e-6);
    assert_near(hypot(l.last.moved.x, l.last.moved.y), 0, 1e-9);
    hm_world_free(l.world);
}

TEST(from_above_everything_is_a_wall) {
    level l = level_with_hero(0, 0, 0);
    l.options.top_down = true;
    add_to(&l, hm_segment(-46, -50, 54, 50, NULL), 20, 0, 0);
    walk(&l, 30, 0, 1);
    assert_at(l, 19, 11);
    assert_true(l.last.on_wall && !l.last.on_floor);
    hm_world_free(l.world);
}

static void build_rough_level(level *l, dice *d) {
    uint32_t cells[12 * 6];
    hm_shape *ramp = hm_polygon((hm_vec[]){{0, 16}, {16, 0}, {16, 16}}, 3, NULL);
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = roll_chance(d, 0.75) ? 0 : (uint32_t)roll_int(d, 1, 2);
        cells[i] |= roll_chance(d, 0.5) ? HM_TILE_FLIP_X : 0;
    }
    hm_tiles_options grid = {.columns = 12,
                             .rows = 6,
                             .cell_width = 16,
                             .cell_height = 16,
                             .cells = cells,
                             .tiles = &(hm_tile){.id = 2, .shape = ramp},
                             .tile_count = 1};
    add_to(l, hm_tiles(&grid, NULL), -190, 210, HM_BODY_STILL);
    hm_shape_release(ramp);
    add_to(l, pixel_hill(30), 0, 0, HM_BODY_STILL);
    add_to(l, smooth_hill(20), 150, -40, HM_BODY_STILL);
    add_to(l, hm_circle(0, 0, 20, NULL), 90, 260, HM_BODY_STILL);
    add_box(l, -200, 306, 600, 20, 0);
    add_box(l, -200, 150, 600, 20, 0);
    add_box(l, -210, 150, 20, 170, 0);
    add_box(l, 330, 150, 20, 170, 0);
}

TEST(no_character_ends_overlapping_among_turned_shapes_of_every_kind) {
    dice d = {5};
    for (long round = 0; round < rounds_to_run(42); round++) {
        level l = {.world = hm_world_new(NULL, NULL), .options.size = sizeof l.options};
        l.hero = add_to(&l, awkward_hero((int)(round % AWKWARD_HEROES)), 0, 0, 0);
        l.options.step_height = roll_int(&d, 0, 4);
        l.options.nudge_distance = roll_chance(&d, 0.3) ? 3 : 0;
        l.options.top_down = roll_chance(&d, 0.3);
        turn_to(&l, l.hero, 0, 0, roll_chance(&d, 0.3) ? roll(&d, 0, 360) : 0);
        for (int i = 0; i < 40; i++) {
            int kind = roll_int(&d, 0, AWKWARD_HEROES);
            hm_shape *shape =
                kind < AWKWARD_HEROES ? awkward_hero(kind) : hm_segment(0, 0, 30, 0, NULL);
            double distance = roll(&d, 56, 70);
            double degrees = roll_chance(&d, 0.3) ? 0 : roll(&d, 0, 360);
            turn_to(&l, add_to(&l, shape, 0, 0, 0), distance * cos(i), distance * sin(i), degrees);
        }
        hm_body hero;
        assert_true(hm_world_body(l.world, l.hero, &hero, NULL));
        hm_vec move = {0, 0};
        for (int frame = 0; frame < 300; frame++) {
            move.x = frame % 20 ? move.x : roll(&d, -5, 5);
            move.y = frame % 20 ? move.y : roll(&d, -4, 5);
            walk(&l, move.x, move.y, 1);
            assert_int_equal(hm_world_overlapping(l.world, hero.shape, &l.last.pose,
                                                  &(hm_filter){.skip = l.hero}, NULL, 0, NULL),
                             0);
        }
        hm_world_free(l.world);
    }
}

/* It rests an overhang on the end of a wire, and then moves along it. */
TEST(a_wire_does_not_fit_between_two_rows_of_a_sprite) {
    const uint8_t alpha[] = {1, 1, 1, 1, 0, 0, 1, 1};
    const double angles[] = {0, 90, 180, 270, 30, 200};
    for (size_t i = 0; i < 2 * COUNT(angles); i++) {
        level l = {.world = hm_world_new(NULL, NULL), .options.size = sizeof l.options};
        hm_pose turned = hm_pose_make(0, 0, hm_radians(angles[i / 2]), 1, 1, 0, 0);
        hm_shape *sprite =
            hm_mask_from_pixels(&(hm_pixels){alpha, 4, 2, 0, HM_PIXELS_ALPHA}, NULL, NULL);
        l.hero = add_to(&l, sprite, 0, 0, 0);
        l.options.top_down = i % 2;
        turn_to(&l, l.hero, 0, 0, angles[i / 2]);
        turn_to(&l, add_to(&l, hm_segment(-20, 1.25, 1, 1.25, NULL), 0, 0, 0), 0, 0, angles[i / 2]);
        for (int frame = 0; frame < 12; frame++) {
            hm_vec move = {frame ? -0.5 : 0, 0.5};
            walk(&l, turned.a * move.x + turned.c * move.y, turned.b * move.x + turned.d * move.y,
                 1);
            assert_int_equal(hm_world_overlapping(l.world, sprite, &l.last.pose,
                                                  &(hm_filter){.skip = l.hero}, NULL, 0, NULL),
                             0);
        }
        hm_world_free(l.world);
    }
}

TEST(no_random_step_ends_overlapping) {
    dice d = {4};
    for (int run = 0; run < 20; run++) {
        level l = level_with_hero(run % 5 == 4 ? 1 + run / 5 % 2 : 0, roll(&d, -180, 300), 190);
        l.options.step_height = run % 4;
        build_rough_level(&l, &d);
        assert_true(hm_world_unstick(l.world, l.hero, NULL, NULL, NULL));
        hm_body hero;
        assert_true(hm_world_body(l.world, l.hero, &hero, NULL));
        hm_vec velocity = {0, 0};
        double travelled = 0;
        for (int step = 0; step < 5000; step++) {
            velocity.x = roll_chance(&d, 0.05) ? roll(&d, -5, 5) : velocity.x;
            velocity.y = !l.last.on_floor       ? fmin(velocity.y + 0.5, 9)
                         : roll_chance(&d, 0.1) ? -8
                                                : 0.5;
            walk(&l, velocity.x, velocity.y, 1);
            travelled += hypot(l.last.moved.x, l.last.moved.y);
            assert_int_equal(hm_world_overlapping(l.world, hero.shape, &l.last.pose,
                                                  &(hm_filter){.skip = l.hero}, NULL, 0, NULL),
                             0);
        }
        assert_true(travelled > 2000);
        hm_world_free(l.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_crosses_seams_and_stops_in_a_corner),
        cmocka_unit_test(it_slips_past_joints_that_are_a_hair_out_of_line),
        cmocka_unit_test(it_lands_diagonally_on_a_seam_without_snagging),
        cmocka_unit_test(it_climbs_gentle_hills_only_and_keeps_to_them_downhill),
        cmocka_unit_test(every_foot_walks_a_pixel_slope_at_its_pace_and_rests_on_it),
        cmocka_unit_test(it_is_still_while_it_presses_on_a_steep_slope),
        cmocka_unit_test(it_cannot_cling_to_a_steep_slope),
        cmocka_unit_test(it_turns_into_a_corridor_of_exactly_its_width),
        cmocka_unit_test(it_walks_onto_a_ramp_of_several_bodies_without_a_step),
        cmocka_unit_test(it_steps_up_to_its_step_height),
        cmocka_unit_test(a_round_foot_climbs_no_higher_than_a_flat_one),
        cmocka_unit_test(speed_does_not_pull_it_down_a_cliff),
        cmocka_unit_test(it_keeps_to_the_ground_over_a_crest),
        cmocka_unit_test(every_foot_keeps_its_pace_over_hills_of_many_bodies_solid_or_one_way),
        cmocka_unit_test(it_reports_a_ceiling_and_rests_in_a_crease),
        cmocka_unit_test(from_above_everything_is_a_wall),
        cmocka_unit_test(no_character_ends_overlapping_among_turned_shapes_of_every_kind),
        cmocka_unit_test(a_wire_does_not_fit_between_two_rows_of_a_sprite),
        cmocka_unit_test(no_random_step_ends_overlapping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
