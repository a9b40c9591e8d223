/* Random edits beside a plain array of pixels. */
#include "support/affine_masks.h"
#include "support/polygon_checks.h"

enum {
    WIDEST = 150,
    TALLEST = 75
};

typedef struct {
    int32_t width, height;
    uint8_t pixels[TALLEST][WIDEST];
} picture;

static picture picture_of(const hm_shape *mask) {
    picture read = {.width = hm_mask_width(mask), .height = hm_mask_height(mask)};
    assert_true(hm_mask_read(mask, NULL, &read.pixels[0][0], WIDEST, NULL));
    return read;
}

static hm_shape *fixed_mask_of(const picture *from) {
    hm_pixels pixels = {from->pixels, from->width, from->height, WIDEST, HM_PIXELS_ALPHA};
    return hm_mask_from_pixels(&pixels, NULL, NULL);
}

static hm_shape *random_editable(dice *d, int32_t widest, int32_t tallest) {
    int32_t width = roll_int(d, 1, widest);
    int32_t height = roll_int(d, 1, tallest);
    hm_shape *fixed =
        patterned_mask(d, (mask_pattern)roll_int(d, 0, PATTERN_COUNT - 1), width, height);
    hm_shape *mask = hm_shape_copy(fixed, true, NULL);
    hm_shape_release(fixed);
    return mask;
}

static void check_edit(const hm_shape *mask, const picture *before, const picture *want,
                       hm_region changed) {
    picture got = picture_of(mask);
    assert_memory_equal(got.pixels, want->pixels, sizeof got.pixels);
    hm_aabb box = aabb_none();
    for (int32_t y = 0; y < got.height; y++) {
        for (int32_t x = 0; x < got.width; x++) {
            if (before->pixels[y][x] != want->pixels[y][x]) {
                box = aabb_union(box, (hm_aabb){{x, y}, {x + 1, y + 1}});
            }
        }
    }
    box = aabb_is_none(box) ? (hm_aabb){{0, 0}, {0, 0}} : box;
    assert_true(changed.x == box.min.x && changed.x + changed.width == box.max.x);
    assert_true(changed.y == box.min.y && changed.y + changed.height == box.max.y);
}

static hm_shape *random_brush(dice *d, int kinds);

static hm_shape *holder_of_brushes(dice *d, bool as_grid) {
    hm_shape *first = random_brush(d, 8);
    hm_shape *second = random_brush(d, 8);
    const hm_shape *members[] = {first, second};
    hm_pose poses[] = {hm_pose_at(-4, 2.5), hm_pose_make(5, 0, 1, -1, 0.5, 0, 0)};
    hm_tile tiles[] = {{.id = 1, .shape = first}, {.id = 2, .shape = second}};
    uint32_t cells[] = {1, 0, 3, 2 | HM_TILE_FLIP_X, 3, 1 | HM_TILE_FLIP_DIAGONAL};
    hm_tiles_options grid = {.columns = 3,
                             .rows = 2,
                             .cell_width = 9,
                             .cell_height = 7.5,
                             .cells = cells,
                             .tiles = tiles,
                             .tile_count = 2};
    hm_shape *holder = as_grid ? hm_tiles(&grid, NULL) : hm_group(members, poses, 2, NULL);
    hm_shape_release(first);
    hm_shape_release(second);
    return holder;
}

/* Sizes are in halves, so that centres often lie exactly on an edge. */
static hm_shape *random_brush(dice *d, int kinds) {
    double a = roll_int(d, 1, 40) / 2.0;
    double b = roll_int(d, 1, 40) / 2.0;
    int kind = roll_int(d, 0, kinds - 1);
    switch (kind) {
    case 0:
        return hm_point(a, b, NULL);
    case 1:
        return hm_segment(0, 0, a, roll_chance(d, 0.5) ? a : 0, NULL);
    case 2:
        return hm_circle(0, 0, a, NULL);
    case 3:
        return hm_ellipse(0, 0, a, b, NULL);
    case 4:
        return hm_capsule(0, 0, a, b, 2.5, NULL);
    case 5:
        return hm_rect(-3, -2, a, b, NULL);
    case 6:
        return hm_polygon((hm_vec[]){{-a, -b}, {0, 0}, {a, -b}, {0, a}}, 4, NULL);
    case 7:
        return random_editable(d, 80, 12);
    default:
        return holder_of_brushes(d, kind == 8);
    }
}

static hm_pose random_place(dice *d, const hm_shape *mask) {
    double x = roll_int(d, -20, 2 * hm_mask_width(mask) + 10) / 2.0;
    double y = roll_int(d, -20, 2 * hm_mask_height(mask) + 10) / 2.0;
    if (roll_chance(d, 0.5)) {
        return hm_pose_at(x, y);
    }
    double angle = roll_chance(d, 0.3) ? roll_int(d, 0, 3) * HM_PI / 2 : roll(d, 0, 7);
    double scale = roll_chance(d, 0.5) ? -1 : roll(d, 0.2, 3);
    return hm_pose_make(x, y, angle, scale, 1, 0, 0);
}

static bool covers_centre(const hm_shape *brush, const hm_pose *pose, const hm_pose *at_mask,
                          int32_t x, int32_t y) {
    hm_shape *centre = hm_point(x + 0.5, y + 0.5, NULL);
    bool covers = hm_intersects(centre, at_mask, brush, pose);
    hm_shape_release(centre);
    return covers;
}

static void check_brush_stroke(hm_shape *mask, const hm_shape *brush, hm_pose pose, bool solid) {
    picture before = picture_of(mask);
    picture want = before;
    for (int32_t y = 0; y < want.height; y++) {
        for (int32_t x = 0; x < want.width; x++) {
            if (covers_centre(brush, &pose, NULL, x, y)) {
                want.pixels[y][x] = solid ? UINT8_MAX : 0;
            }
        }
    }
    hm_region changed;
    assert_true((solid ? hm_mask_paint : hm_mask_erase)(mask, brush, &pose, &changed, NULL));
    check_edit(mask, &before, &want, changed);
}

TEST(a_brush_changes_the_centres_that_it_covers) {
    dice d = {1};
    for (int round = 0; round < 600; round++) {
        hm_shape *mask = random_editable(&d, round % 2 ? WIDEST : 30, 30);
        hm_shape *brush = random_brush(&d, 10);
        check_brush_stroke(mask, brush, random_place(&d, mask), round % 3 != 0);
        hm_shape_release(brush);
        hm_shape_release(mask);
    }
}

TEST(the_brush_may_be_the_mask_or_hold_it) {
    dice d = {2};
    for (int round = 0; round < 60; round++) {
        hm_shape *mask = random_editable(&d, 90, 20);
        const hm_shape *twice[] = {mask, mask};
        hm_shape *group = hm_group(twice, (hm_pose[]){hm_pose_at(1, 0), hm_pose_at(0, 2)}, 2, NULL);
        hm_pose pose = round % 3 ? random_place(&d, mask) : hm_pose_at(3, 1);
        check_brush_stroke(mask, round % 2 ? mask : group, pose, round % 4 < 2);
        hm_shape_release(group);
        hm_shape_release(mask);
    }
}

TEST(huge_far_and_flat_brushes_are_safe) {
    hm_shape *mask = hm_mask_new(70, 9, NULL);
    hm_shape *pixel = patterned_mask(&(dice){1}, PATTERN_SOLID, 1, 1);
    hm_shape *circle = hm_circle(0, 0, 1, NULL);
    check_brush_stroke(mask, pixel, hm_pose_at(1e9, -1e9), true);
    check_brush_stroke(mask, circle, hm_pose_make(5.5, 5.5, 0, 0, 1, 0, 0), true);
    assert_int_equal(hm_mask_count(mask), 0);
    check_brush_stroke(mask, circle, hm_pose_make(9, 1e8 + 4, 0, 1e8, 1e8, 0, 0), true);
    assert_int_equal(hm_mask_count(mask), 70 * 5);
    check_brush_stroke(mask, pixel, hm_pose_make(10, -1e8, 0, 1e9, 1e9, 0, 0), false);
    assert_int_equal(hm_mask_count(mask), 10 * 5);
    hm_shape_release(circle);
    hm_shape_release(pixel);
    hm_shape_release(mask);
}

TEST(shared_pixels_are_those_of_a_under_b) {
    dice d = {3};
    for (int round = 0; round < 60; round++) {
        hm_shape *mask = random_editable(&d, 90, 20);
        hm_shape *brush = random_brush(&d, 10);
        hm_pose at_mask = random_place(&d, mask);
        hm_pose within = random_place(&d, mask);
        hm_pose at_brush = hm_pose_compose(&at_mask, &within);
        hm_shape *shared = hm_mask_shared(mask, &at_mask, brush, &at_brush, NULL);
        assert_int_equal(hm_mask_width(shared), hm_mask_width(mask));
        for (int32_t i = 0; i < 90 * 20; i++) {
            assert_int_equal(hm_mask_get(shared, i % 90, i / 90),
                             hm_mask_get(mask, i % 90, i / 90) &&
                                 covers_centre(brush, &at_brush, &at_mask, i % 90, i / 90));
        }
        hm_shape_release(shared);
        hm_shape_release(brush);
        hm_shape_release(mask);
    }
}

/* The two masks' boxes overlap throughout, and their pixels only after a move or an edit. */
TEST(a_group_counts_the_pixels_that_its_masks_share_once) {
    hm_pixels pixels = {"\1\0\0\0\0\1", 3, 2, 0, HM_PIXELS_ALPHA};
    hm_shape *fixed = hm_mask_from_pixels(&pixels, NULL, NULL);
    hm_shape *editable = hm_shape_copy(fixed, true, NULL);
    const struct {
        const hm_shape *second;
        hm_pose pose;
        double area;
    } cases[] = {{fixed, {1, 0, 0, 1, 1, 0}, 4},     {fixed, {1, 0, 0, 1, -2, -1}, 3},
                 {fixed, {1, 0, 0, 1, 1.5, 1}, 3.5}, {fixed, {1, 0, 0, 1, 2, 0.5}, 3.5},
                 {fixed, {2, 0, 0, 1, 1, 1}, 5},     {editable, {1, 0, 0, 1, 1, 0}, 7}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        hm_shape *group = hm_group((const hm_shape *[]){fixed, cases[i].second},
                                   (hm_pose[]){hm_pose_at(0, 0), cases[i].pose}, 2, NULL);
        assert_true(hm_mask_fill(editable, cases[i].second == editable, NULL, NULL));
        double area;
        assert_true(hm_shape_area(group, NULL, &area, NULL));
        assert_near(area, cases[i].area, 1e-9);
        hm_shape_release(group);
    }
    hm_shape_release(editable);
    hm_shape_release(fixed);
}

static bool is_near_value(const picture *from, int32_t x, int32_t y, double radius, uint8_t value) {
    int32_t reach = (int32_t)fmin(radius, WIDEST);
    for (int32_t row = max_int(y - reach, -1); row <= min_int(y + reach, from->height); row++) {
        for (int32_t i = max_int(x - reach, -1); i <= min_int(x + reach, from->width); i++) {
            bool inside = i >= 0 && i < from->width && row >= 0 && row < from->height;
            if ((inside ? from->pixels[row][i] : 0) == value &&
                sqrt((i - x) * (i - x) + (row - y) * (row - y)) <= radius) {
                return true;
            }
        }
    }
    return false;
}

static void check_spread(hm_shape *mask, double radius, bool grow) {
    picture before = picture_of(mask);
    picture want = before;
    uint8_t value = grow ? UINT8_MAX : 0;
    for (int32_t y = 0; y < want.height; y++) {
        for (int32_t x = 0; x < want.width; x++) {
            if (is_near_value(&before, x, y, radius, value)) {
                want.pixels[y][x] = value;
            }
        }
    }
    hm_region changed;
    assert_true((grow ? hm_mask_grow : hm_mask_shrink)(mask, radius, &changed, NULL));
    check_edit(mask, &before, &want, changed);
}

TEST(growing_and_shrinking_measure_between_centres) {
    dice d = {4};
    for (int round = 0; round < 200; round++) {
        hm_shape *mask = random_editable(&d, round % 5 ? 30 : WIDEST, 30);
        double radius = round % 25 < 2 ? 1e9 : sqrt(roll_int(&d, 0, 40));
        check_spread(mask, radius, round % 2);
        hm_shape_release(mask);
    }
}

static void check_simple_edit(dice *d, hm_shape *mask) {
    picture before = picture_of(mask);
    picture want = before;
    hm_region changed;
    bool solid = roll_chance(d, 0.5);
    int choice = roll_int(d, 0, 5);
    if (choice > 2) {
        int32_t x = roll_int(d, 0, want.width - 1);
        int32_t y = roll_int(d, 0, want.height - 1);
        want.pixels[y][x] = solid ? UINT8_MAX : 0;
        assert_true(hm_mask_set(mask, x, y, solid, &changed, NULL));
    } else {
        for (int32_t i = 0; i < want.width * want.height; i++) {
            uint8_t *pixel = &want.pixels[i / want.width][i % want.width];
            *pixel = (choice ? !*pixel : solid) ? UINT8_MAX : 0;
        }
        assert_true(choice ? hm_mask_invert(mask, &changed, NULL)
                           : hm_mask_fill(mask, solid, &changed, NULL));
    }
    check_edit(mask, &before, &want, changed);
}

static void check_same_answers(dice *d, const hm_shape *edited, const hm_shape *fresh) {
    hm_shape *probe = random_brush(d, 7);
    hm_pose at = random_place(d, fresh);
    hm_vec move = {roll_int(d, -40, 40), 25};
    const hm_shape *both[2] = {edited, fresh};
    double answers[2][8];
    for (int i = 0; i < 2; i++) {
        hm_shared_result shared;
        hm_distance_result gap;
        hm_push_result push;
        hm_hit hit;
        hm_box bounds = {0};
        hm_error errors[2];
        hm_shared(probe, &at, both[i], NULL, &shared, &errors[0]);
        hm_distance(probe, &at, both[i], NULL, HM_NO_LIMIT, &gap, &errors[1]);
        assert_true(errors[0].code == HM_OK && errors[1].code == HM_OK);
        hm_shape_bounds(both[i], NULL, &bounds, NULL);
        bool hits = hm_sweep(probe, &at, move, both[i], NULL, vec(0, 0), &hit, NULL);
        double found[8] = {hm_relate(probe, &at, both[i], NULL, NULL),
                           hm_overlaps(probe, &at, both[i], NULL),
                           hm_push(probe, &at, both[i], NULL, &push, NULL),
                           shared.area,
                           gap.distance,
                           hits ? hit.time : -1,
                           bounds.x + WIDEST * bounds.y,
                           bounds.width * bounds.height};
        memcpy(answers[i], found, sizeof found);
    }
    for (size_t i = 0; i < COUNT(answers[0]); i++) {
        assert_near(answers[0][i], answers[1][i], 1e-3);
    }
    hm_shape_release(probe);
}

TEST(an_edited_mask_answers_as_a_fresh_one) {
    dice d = {5};
    for (int round = 0; round < 12; round++) {
        hm_shape *mask = hm_mask_new(roll_int(&d, 60, WIDEST), TALLEST, NULL);
        hm_shape *group = hm_group((const hm_shape *[]){mask}, NULL, 1, NULL);
        for (int step = 0; step < 12; step++) {
            if (step % 3 == 2) {
                check_simple_edit(&d, mask);
            } else {
                hm_shape *brush = random_brush(&d, 10);
                hm_pose pose = random_place(&d, mask);
                assert_true(
                    (step % 3 ? hm_mask_erase : hm_mask_paint)(mask, brush, &pose, NULL, NULL));
                hm_shape_release(brush);
            }
            picture now = picture_of(mask);
            hm_shape *fresh = fixed_mask_of(&now);
            assert_int_equal(hm_mask_count(mask), hm_mask_count(fresh));
            check_same_answers(&d, mask, fresh);
            check_same_answers(&d, group, fresh);
            hm_shape_release(fresh);
        }
        hm_shape_release(group);
        hm_shape_release(mask);
    }
}

TEST(bad_arguments_are_named) {
    hm_error error;
    hm_shape *mask = hm_mask_new(4, 3, NULL);
    hm_shape *fixed = hm_shape_copy(mask, false, NULL);
    hm_shape *circle = hm_circle(0, 0, 1, NULL);
    assert_true(hm_shape_is_editable(mask) && !hm_shape_is_editable(fixed));
    assert_null(hm_mask_new(-1, 3, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "width is -1");
    assert_null(hm_mask_new(1, HM_MAX_SIDE + 1, &error));
    assert_error(error, HM_ERROR_LIMIT, "height");
    assert_null(hm_shape_copy(circle, true, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "not a mask or a tile grid");
    assert_null(hm_shape_copy(NULL, true, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "shape is NULL");
    assert_false(hm_mask_fill(fixed, true, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "not editable");
    assert_false(hm_mask_set(circle, 0, 0, true, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "not a mask");
    assert_false(hm_mask_set(mask, 4, 0, true, NULL, &error));
    assert_error(error, HM_ERROR_RANGE, "pixel (4, 0)");
    assert_false(hm_mask_grow(mask, NAN, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "radius");
    assert_false(hm_mask_paint(mask, NULL, NULL, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "brush is NULL");
    assert_false(hm_mask_paint(mask, circle, &(hm_pose){1, 0, 0, 1, NAN, 0}, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "pose.x");
    assert_null(hm_mask_shared(circle, NULL, mask, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "a is another kind");
    assert_int_equal(hm_mask_count(mask), 0);
    hm_shape_release(circle);
    hm_shape_release(fixed);
    hm_shape_release(mask);
}

static bool edit_in_every_way(void *original, hm_error *error) {
    hm_shape *mask = hm_shape_copy(original, true, error);
    bool good = mask != NULL;
    for (int step = 0; good && step < 2; step++) {
        int64_t count = hm_mask_count(mask);
        good = step ? hm_mask_grow(mask, 2, NULL, error)
                    : hm_mask_paint(mask, mask, &(hm_pose){1, 0, 0, 1, 1, 1}, NULL, error);
        assert_int_equal(hm_mask_count(mask) != count, good);
    }
    hm_shape *shared = good ? hm_mask_shared(mask, NULL, original, NULL, error) : NULL;
    hm_shape *blank = shared ? hm_mask_new(3, 3, error) : NULL;
    good = blank != NULL;
    hm_shape_release(blank);
    hm_shape_release(shared);
    hm_shape_release(mask);
    return good;
}

TEST(any_allocation_may_fail) {
    hm_shape *mask = patterned_mask(&(dice){6}, PATTERN_FRAME, 40, 40);
    refuse_each_allocation(edit_in_every_way, mask);
    hm_shape_release(mask);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brush_changes_the_centres_that_it_covers),
        cmocka_unit_test(the_brush_may_be_the_mask_or_hold_it),
        cmocka_unit_test(huge_far_and_flat_brushes_are_safe),
        cmocka_unit_test(shared_pixels_are_those_of_a_under_b),
        cmocka_unit_test(a_group_counts_the_pixels_that_its_masks_share_once),
        cmocka_unit_test(growing_and_shrinking_measure_between_centres),
        cmocka_unit_test(an_edited_mask_answers_as_a_fresh_one),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
