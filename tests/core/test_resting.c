/* Shapes that have sunk into others by less than a touch, as a slide at a slight angle leaves them.
 */
#include "support/specimen.h"

#include "base/pose.h"

enum {
    FLOOR_KINDS = 4,
    MOVER_KINDS = 4
};

/* Its top is y = 0, from x = 0 to 64. */
static hm_shape *make_floor(int kind) {
    hm_tiles_options grid = {
        .columns = 2, .rows = 1, .cell_width = 32, .cell_height = 8, .cells = (uint32_t[]){1, 1}};
    if (kind == 0) {
        return hm_rect(0, 0, 64, 8, NULL);
    }
    if (kind == 1) {
        return hm_polygon((hm_vec[]){{0, 0}, {64, 0}, {64, 8}, {32, 4}, {0, 8}}, 5, NULL);
    }
    hm_shape *floor = kind == 2 ? hm_tiles(&grid, NULL) : hm_mask_new(64, 8, NULL);
    assert_true(kind == 2 || hm_mask_fill(floor, true, NULL, NULL));
    return floor;
}

/* Its lowest point is at y = 0, within 2 of x = 0. */
static hm_shape *make_mover(int kind) {
    return kind == 0   ? hm_rect(-2, -4, 4, 4, NULL)
           : kind == 1 ? hm_circle(0, -2, 2, NULL)
           : kind == 2 ? hm_capsule(-1, -1, 1, -1, 1, NULL)
                       : hm_polygon((hm_vec[]){{0, 0}, {-2, -3}, {2, -3}}, 3, NULL);
}

static void check_sunk_mover(dice *d, const hm_shape *mover, const hm_shape *floor) {
    double scale = roll_chance(d, 0.5) ? 1 : 1e4;
    hm_pose at_floor = hm_pose_make(0, 0, roll(d, 0, 7), scale, scale, 0, 0);
    double depth = roll(d, 0, 0.99) * HM_TOUCH / scale;
    hm_pose within = hm_pose_at(roll(d, 5, 20), depth);
    hm_pose at_mover = pose_compose(&at_floor, &within);
    hm_vec up = vec_unit(pose_vector(&at_floor, vec(0, -1)));
    hm_vec still = {0, 0};
    hm_hit hit;
    hm_vec away = pose_vector(&at_floor, vec(roll(d, -3, 3), -1));
    assert_false(hm_sweep(mover, &at_mover, away, floor, &at_floor, still, &hit, NULL));
    hm_vec along = pose_vector(&at_floor, vec(40, 0.8 * HM_TOUCH / scale));
    if (hm_sweep(mover, &at_mover, along, floor, &at_floor, still, &hit, NULL)) {
        assert_false(hit.starts_overlapping);
        assert_near(vec_dot(hit.normal, up), 1, 1e-6);
        hm_vec arrived = vec_along(pose_origin(&at_mover), along, hit.time);
        assert_true(vec_length(vec_sub(hit.point, arrived)) < 2.001 * scale);
    }
}

TEST(a_sunk_shape_leaves_freely_and_meets_only_the_face_under_it) {
    for (int kinds = 0; kinds < FLOOR_KINDS * MOVER_KINDS; kinds++) {
        hm_shape *floor = make_floor(kinds / MOVER_KINDS);
        hm_shape *mover = make_mover(kinds % MOVER_KINDS);
        dice d = {(uint64_t)kinds};
        for (long round = 0; round < rounds_to_run(400); round++) {
            check_sunk_mover(&d, mover, floor);
        }
        hm_shape_release(floor);
        hm_shape_release(mover);
    }
}

TEST(a_sprite_that_touches_a_tiny_cell_names_it) {
    const double scale = 2e-3;
    hm_tiles_options grid = {.columns = 8,
                             .rows = 1,
                             .cell_width = 0.1,
                             .cell_height = 4,
                             .cells = (uint32_t[]){1, 1, 1, 1, 1, 1, 1, 1}};
    hm_shape *level = hm_tiles(&grid, NULL);
    hm_shape *sprite = hm_mask_from_rgba((const uint8_t[]){0, 0, 0, 255}, 1, 1, 0, 0, NULL);
    hm_pose at_level = {scale, 0, 0, scale, 0, 0};
    dice d = {0};
    for (int round = 0; round < 400; round++) {
        hm_pose pose = pose_moved(&at_level, vec(round & 1 ? 0.8 * scale : -scale, 0));
        pose.x += roll(&d, -1, 1) * HM_TOUCH;
        pose.y = roll(&d, -1, 4) * scale;
        hm_distance_result nearest;
        assert_true(hm_distance(sprite, &pose, level, &at_level, HM_NO_LIMIT, &nearest, NULL));
        assert_int_equal(nearest.member_b, round & 1 ? 7 : 0);
    }
    hm_shape_release(level);
    hm_shape_release(sprite);
}

/* One of its pixels leaves a cell that it has sunk into, and the next in that row hits it. */
TEST(a_pixel_that_a_sprite_has_sunk_into_hides_no_other) {
    hm_shape *sprite = hm_mask_from_pixels(
        &(hm_pixels){(const uint8_t[]){1, 0, 0, 0, 1}, 5, 1, 0, HM_PIXELS_ALPHA}, NULL, NULL);
    hm_shape *level = hm_tiles(
        &(hm_tiles_options){
            .columns = 1, .rows = 1, .cell_width = 1, .cell_height = 1, .cells = (uint32_t[]){1}},
        NULL);
    for (int depth = 0; depth < 20; depth++) {
        hm_pose pose = hm_pose_at(-1 + depth * HM_TOUCH / 20, 0);
        hm_hit hit;
        assert_true(hm_sweep(sprite, &pose, vec(-4, 0), level, NULL, vec(0, 0), &hit, NULL));
        assert_near(hit.time, 0.5, 1e-6);
    }
    hm_shape_release(level);
    hm_shape_release(sprite);
}

TEST(a_ray_beside_a_concave_corner_stops_outside) {
    hm_shape *corner = hm_mask_from_pixels(
        &(hm_pixels){(const uint8_t[]){1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0}, 4, 4, 0,
                     HM_PIXELS_ALPHA},
        NULL, NULL);
    hm_shape *point = hm_point(0, 0, NULL);
    dice d = {0};
    for (int round = 0; round < 2000; round++) {
        hm_vec move = {roll(&d, -1, -0.01), 0};
        move.y = roll(&d, -1, -0.01);
        hm_pose pose = hm_pose_at(2 - move.x / 2 + roll(&d, -2, 2) * HM_TOUCH, 2 - move.y / 2);
        hm_hit hit;
        assert_true(hm_sweep(point, &pose, move, corner, NULL, vec(0, 0), &hit, NULL));
        pose = pose_moved(&pose, vec_scale(move, hit.time));
        assert_false(hm_overlaps(point, &pose, corner, NULL));
    }
    hm_shape_release(point);
    hm_shape_release(corner);
}

TEST(a_steep_segment_whose_end_is_in_a_seam_overlaps) {
    hm_shape *block = hm_rect(0, 0, 4, 4, NULL);
    hm_shape *floor = hm_group((const hm_shape *[]){block, block},
                               (hm_pose[]){hm_pose_at(-4, 0), hm_pose_at(0, 0)}, 2, NULL);
    for (int slope = 1; slope <= 30; slope++) {
        hm_shape *pole = hm_segment(0, 2e-5, slope * 1e-3, -1, NULL);
        assert_true(hm_overlaps(pole, NULL, floor, NULL));
        assert_false(hm_overlaps(pole, (hm_pose[]){hm_pose_at(0, -2e-5)}, floor, NULL));
        hm_shape_release(pole);
    }
    hm_shape_release(floor);
    hm_shape_release(block);
}

TEST(a_point_does_not_end_where_a_circle_meets_a_wall) {
    hm_shape *members[] = {hm_rect(-4, -8, 4, 16, NULL), hm_circle(4, 0, 4, NULL)};
    hm_shape *both = hm_group((const hm_shape **)members, NULL, 2, NULL);
    hm_shape *point = hm_point(0, -6, NULL);
    for (int short_by = 0; short_by < 10; short_by++) {
        hm_vec move = {0, 6 - short_by * 2e-4};
        hm_hit hit;
        assert_true(hm_sweep(point, NULL, move, both, NULL, vec(0, 0), &hit, NULL));
        assert_near(hit.time, 1, 1e-3);
        assert_false(hm_overlaps(point, (hm_pose[]){hm_pose_at(0, move.y * hit.time)}, both, NULL));
    }
    hm_shape_release(point);
    hm_shape_release(both);
    hm_shape_release(members[0]);
    hm_shape_release(members[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sunk_shape_leaves_freely_and_meets_only_the_face_under_it),
        cmocka_unit_test(a_sprite_that_touches_a_tiny_cell_names_it),
        cmocka_unit_test(a_pixel_that_a_sprite_has_sunk_into_hides_no_other),
        cmocka_unit_test(a_ray_beside_a_concave_corner_stops_outside),
        cmocka_unit_test(a_steep_segment_whose_end_is_in_a_seam_overlaps),
        cmocka_unit_test(a_point_does_not_end_where_a_circle_meets_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
