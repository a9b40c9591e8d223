/* Making polygons: what is accepted, what is refused, and that the parts are the polygon. */
#include "support/polygon_checks.h"

#include "base/orient.h"
#include "shape/shape.h"

typedef struct {
    const char *name;
    size_t sizes[3];
    hm_vec corners[16];
    double area;
    const char *fault;
} sample;

#define SQUARE                                                                                     \
    {0, 0}, {9, 0}, {9, 9}, {                                                                      \
        0, 9                                                                                       \
    }

/* clang-format off */
static const sample samples[] = {
    {"repeats", {7}, {{0, 0}, {3, 0}, {6, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}}, 36, NULL},
    {"spike out", {7}, {{0, 0}, {9, 0}, {9, 4}, {20, 4}, {9, 4}, {9, 9}, {0, 9}}, 81, NULL},
    {"spike through", {7}, {{0, 0}, {9, 0}, {9, 4}, {-5, 4}, {9, 4}, {9, 9}, {0, 9}}, 81, NULL},
    {"starts on a spike", {6}, {{-5, -7}, SQUARE, {0, 0}}, 81, NULL},
    {"notch", {8}, {{0, 0}, {12, 0}, {12, 10}, {8, 10}, {8, 4}, {4, 4}, {4, 10}, {0, 10}}, 96, NULL},
    {"pinched", {6}, {{0, 0}, {4, 0}, {2, 2}, {4, 4}, {0, 4}, {2, 2}}, 8, NULL},
    {"tip on its own edge", {5}, {{0, 0}, {9, 0}, {9, 9}, {3, 0}, {0, 9}}, 40.5, NULL},
    {"keyhole", {10}, {SQUARE, {0, 0}, {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}}, 72, NULL},
    {"hole", {4, 3}, {SQUARE, {1, 1}, {5, 1}, {1, 5}}, 73, NULL},
    {"flat hole", {4, 3}, {SQUARE, {1, 1}, {2, 2}, {5, 5}}, 81, NULL},
    {"hole at a point", {4, 3}, {SQUARE, {3, 0}, {5, 3}, {1, 3}}, 75, NULL},
    {"hole along an edge", {4, 3}, {SQUARE, {1, 0}, {7, 0}, {3, 3}}, 72, NULL},
    {"hole that parts it", {4, 4}, {SQUARE, {3, 0}, {7, 0}, {7, 9}, {3, 9}}, 45, NULL},
    {"hole that is all", {4, 4}, {SQUARE, SQUARE}, 0, NULL},
    {"holes side by side", {4, 3, 3}, {SQUARE, {1, 1}, {7, 1}, {1, 7}, {3, 5}, {5, 3}, {6, 6}}, 59, NULL},
    {"bow tie", {4}, {{0, 0}, {4, 4}, {4, 0}, {0, 4}}, 0, "polygon crosses itself"},
    {"bow tie by a corner", {6}, {{0, 0}, {2, 2}, {5, 6}, {5, 0}, {2, 2}, {0, 3}}, 0, "polygon crosses itself"},
    {"twice round", {8}, {SQUARE, SQUARE}, 0, "polygon crosses itself"},
    {"pentagram", {5}, {{0, 3}, {8, 3}, {1, 8}, {4, 0}, {7, 8}}, 0, "polygon crosses itself"},
    {"there and back", {4}, {{0, 0}, {5, 0}, {5, 5}, {5, 0}}, 0, "polygon has no area"},
    {"hole away", {4, 3}, {SQUARE, {11, 1}, {15, 1}, {11, 5}}, 0, "polygon's hole 0 goes outside"},
    {"hole across", {4, 3}, {SQUARE, {5, 1}, {15, 1}, {5, 5}}, 0, "polygon's hole 0 goes outside"},
    {"hole next door", {4, 3}, {SQUARE, {9, 1}, {15, 1}, {9, 5}}, 0, "polygon's hole 0 goes outside"},
    {"hole in a line", {2, 4}, {{0, 0}, {1, 1}, SQUARE}, 0, "polygon's hole 0 goes outside"},
    {"hole as a bow tie", {4, 4}, {SQUARE, {1, 1}, {4, 4}, {4, 1}, {1, 5}}, 0, "polygon's hole 0 crosses"},
    {"holes across", {4, 3, 3}, {SQUARE, {1, 1}, {5, 1}, {1, 5}, {2, 2}, {8, 2}, {2, 8}}, 0, "polygon's hole 1 overlaps"},
    {"hole in a hole", {4, 3, 3}, {SQUARE, {1, 1}, {8, 1}, {1, 8}, {2, 2}, {4, 2}, {2, 4}}, 0, "polygon's hole 1 overlaps"},
};
/* clang-format on */

static hm_shape *placed_sample(const sample *from, const hm_pose *pose, hm_error *error) {
    hm_vec corners[COUNT(from->corners)];
    for (size_t i = 0; i < COUNT(corners); i++) {
        corners[i] = hm_pose_apply(pose, from->corners[i]);
    }
    return hm_polygon_with_holes(corners, from->sizes, COUNT(from->sizes), error);
}

/* Turns and decimal scales make each touch a gap or a crossing of about 1e-16. */
static hm_pose rounding_pose(dice *d) {
    double reach = pow(10, roll_int(d, 0, 8));
    double x = roll(d, -reach, reach);
    double y = roll(d, -reach, reach);
    double angle = roll_chance(d, 0.5) ? roll(d, 0, 7) : roll_int(d, 0, 3) * HM_PI / 2 + 1e-15;
    double scale = roll_int(d, 1, 30) / 10.0;
    return hm_pose_make(x, y, angle, scale, roll_chance(d, 0.5) ? scale : -scale, 0, 0);
}

TEST(samples_are_judged_alike_under_any_pose) {
    dice d = {1};
    for (size_t i = 0; i < COUNT(samples) * 300; i++) {
        const sample *from = &samples[i % COUNT(samples)];
        hm_pose pose = i < COUNT(samples) ? identity_pose : rounding_pose(&d);
        hm_error error = {0};
        hm_shape *polygon = placed_sample(from, &pose, &error);
        if (!polygon != (from->fault != NULL)) {
            fail_msg("%s, round %zu: %s", from->name, i, polygon ? "accepted" : error.message);
        }
        if (polygon) {
            assert_int_equal(hm_shape_kind(polygon), HM_KIND_POLYGON);
            assert_near(checked_area(polygon), from->area * fabs(pose_determinant(&pose)), 1e-4);
        } else {
            assert_error(error, HM_ERROR_ARGUMENT, from->fault);
        }
        hm_shape_release(polygon);
    }
}

TEST(touching_holes_survive_rounding_in_long_rings) {
    dice d = {6};
    for (int round = 0; round < 100; round++) {
        hm_vec corners[4 + 3 * 40] = {{0, 0}, {40, 0}, {40, 9}, {0, 9}};
        size_t sizes[1 + 40] = {4};
        for (size_t i = 0; i < 40; i++) {
            hm_vec *tooth = corners + 4 + 3 * i;
            sizes[1 + i] = 3;
            tooth[0] = vec((double)i, i % 2 ? 0 : 1);
            tooth[1] = vec((double)i + 1, tooth[0].y);
            tooth[2] = vec((double)i + 0.5, 1 - tooth[0].y);
        }
        hm_pose pose = rounding_pose(&d);
        for (size_t i = 0; i < COUNT(corners); i++) {
            corners[i] = hm_pose_apply(&pose, corners[i]);
        }
        hm_shape *polygon = hm_polygon_with_holes(corners, sizes, COUNT(sizes), NULL);
        assert_near(checked_area(polygon), 340 * fabs(pose_determinant(&pose)), 1e-4);
        hm_shape_release(polygon);
    }
}

TEST(a_crossing_is_located) {
    hm_error error;
    assert_null(hm_polygon((hm_vec[]){{0, 0}, {4, 4}, {4, 0}, {0, 4}}, 4, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "at (2, 2)");
}

TEST(a_hole_may_stray_by_a_touch_and_no_more) {
    for (int far = 0; far < 2; far++) {
        hm_vec corners[] = {SQUARE, {3, far ? -1e-5 : -1e-7}, {5, 3}, {1, 3}};
        hm_shape *polygon = hm_polygon_with_holes(corners, (size_t[]){4, 3}, 2, NULL);
        assert_int_equal(polygon == NULL, far);
        hm_shape_release(polygon);
    }
}

TEST(fine_detail_is_kept) {
    hm_vec corners[] = {{0, 0}, {9, 0}, {9, 2e-9}, {4, 1e-9}, {0, 2e-9}};
    hm_shape *polygon = hm_polygon(corners, COUNT(corners), NULL);
    assert_near(checked_area(polygon), 13.5e-9, 1e-15);
    hm_shape_release(polygon);
}

TEST(flat_polygons_collapse) {
    hm_vec line[] = {{0.2, 0.6}, {0.1, 0.3}, {0.7, 2.1}, {0.3, 0.9}};
    for (size_t count = 1; count <= COUNT(line); count++) {
        hm_shape *polygon = hm_polygon(line, count, NULL);
        assert_int_equal(polygon->form, FORM_CONVEX);
        assert_int_equal(polygon->as.convex.count, count == 1 ? 1 : 2);
        assert_near(polygon->box.min.x, count == 1 ? 0.2 : 0.1, 0);
        assert_near(polygon->box.max.x, count <= 2 ? 0.2 : 0.7, 0);
        hm_shape_release(polygon);
    }
}

TEST(convex_polygons_of_any_size_are_known) {
    hm_vec corners[600];
    for (size_t sides = 3; sides <= 200; sides += 1 + sides / 8) {
        for (size_t i = 0; i < sides; i++) {
            double angle = 2 * HM_PI * (double)i / (double)sides;
            corners[3 * i] = vec(0.1 + 7 * cos(angle), 7 * sin(angle));
        }
        for (size_t i = 0; i < sides; i++) {
            corners[3 * i + 1] = vec_between(corners[3 * i], corners[3 * ((i + 1) % sides)], 0.3);
            corners[3 * i + 2] = corners[3 * i + 1];
        }
        hm_shape *convex = hm_polygon(corners, 3 * sides, NULL);
        assert_true(convex->is_convex);
        assert_int_equal(convex->form == FORM_CONVEX, sides <= HM_CONVEX_CORNERS);
        corners[1] = vec_scale(corners[1], 1 - 1e-5);
        hm_shape *dented = hm_polygon(corners, 3 * sides, NULL);
        assert_false(dented->is_convex);
        hm_shape_release(convex);
        hm_shape_release(dented);
    }
}

/* Whether each ring winds once, in one direction, and the holes lie apart inside the outline. */
static bool samples_as_polygon(const hm_vec *corners, const size_t sizes[2], double *area) {
    int signs[2] = {0, 0};
    *area = 0;
    for (int i = 0; i < 60 * 60; i++) {
        hm_vec point = {(i % 60 + 0.3183) / 20, (floor(i / 60.0) + 0.5772) / 20};
        int windings[2] = {winding_number(corners, sizes[0], point),
                           winding_number(corners + sizes[0], sizes[1], point)};
        for (int ring = 0; ring < 2; ring++) {
            if (abs(windings[ring]) > 1 || windings[ring] * signs[ring] < 0) {
                return false;
            }
            signs[ring] = windings[ring] ? windings[ring] : signs[ring];
        }
        if (windings[1] && !windings[0]) {
            return false;
        }
    }
    *area = fabs(signed_area(corners, sizes[0])) - fabs(signed_area(corners + sizes[0], sizes[1]));
    return true;
}

/* Three edges through one point can cross and still leave every winding right. */
static bool has_crossing_edges(const hm_vec *corners, size_t count) {
    for (size_t i = 0; i < count * count; i++) {
        hm_vec a = corners[i / count];
        hm_vec b = corners[(i / count + 1) % count];
        hm_vec c = corners[i % count];
        hm_vec d = corners[(i + 1) % count];
        if (orientation(a, b, c) * orientation(a, b, d) < 0 &&
            orientation(c, d, a) * orientation(c, d, b) < 0) {
            return true;
        }
    }
    return false;
}

/* Moves each corner by less than a touch, which must change nothing. */
static void check_jiggled(dice *d, hm_vec *corners, const size_t sizes[2], double area) {
    double reach = 3e-8 * pow(10, -roll_int(d, 0, 8));
    for (size_t i = 0; i < sizes[0] + sizes[1]; i++) {
        corners[i].x += roll(d, -reach, reach);
        corners[i].y += roll(d, -reach, reach);
    }
    hm_shape *polygon = hm_polygon_with_holes(corners, sizes, 2, NULL);
    assert_near(checked_area(polygon), area, 1e-5);
    hm_shape_release(polygon);
}

/* On a lattice of 4 x 4, nearly every ring touches or crosses something. */
TEST(random_lattice_rings_agree_with_their_winding) {
    dice d = {2};
    int accepted = 0;
    for (int round = 0; round < 6000; round++) {
        size_t sizes[2] = {(size_t)roll_int(&d, 3, 8), round % 3 ? 0 : 3};
        hm_vec corners[11];
        for (size_t i = 0; i < COUNT(corners); i++) {
            corners[i].x = roll_int(&d, 0, 3);
            corners[i].y = roll_int(&d, 0, 3);
        }
        double area;
        bool valid = samples_as_polygon(corners, sizes, &area);
        hm_error error = {0};
        hm_shape *polygon = hm_polygon_with_holes(corners, sizes, 2, &error);
        bool may_refuse =
            !valid || has_crossing_edges(corners, sizes[0]) || strstr(error.message, "no area");
        if (polygon ? !valid : !may_refuse) {
            fail_msg("round %d: %s", round, polygon ? "accepted" : error.message);
        }
        if (polygon) {
            assert_near(checked_area(polygon), area, 1e-12);
            check_jiggled(&d, corners, sizes, area);
            accepted++;
        }
        hm_shape_release(polygon);
    }
    assert_true(accepted > 1000);
}

static void random_star(dice *d, hm_vec *corners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * HM_PI * ((double)i + roll(d, 0, 0.4)) / (double)count;
        corners[i] = vec_scale(vec(cos(angle), sin(angle)), roll(d, 2, 10));
    }
}

TEST(each_point_inside_is_in_one_part) {
    dice d = {3};
    for (int round = 0; round < 100; round++) {
        hm_vec corners[150];
        size_t count = (size_t)roll_int(&d, 4, COUNT(corners));
        random_star(&d, corners, count);
        hm_shape *polygon = hm_polygon(corners, count, NULL);
        assert_near(checked_area(polygon), signed_area(corners, count), 1e-9);
        for (int i = 0; i < 200; i++) {
            double x = roll(&d, -10, 10);
            hm_vec point = {x, roll(&d, -10, 10)};
            assert_int_equal(parts_at(polygon, point), winding_number(corners, count, point));
        }
        hm_shape_release(polygon);
    }
}

static bool is_among(const hm_vec *corners, size_t count, hm_vec corner) {
    while (count && !vec_equal(corners[count - 1], corner)) {
        count--;
    }
    return count > 0;
}

TEST(a_split_keeps_to_the_cap_and_the_corners) {
    dice d = {4};
    for (int round = 0; round < 100; round++) {
        hm_vec corners[100];
        size_t count = (size_t)roll_int(&d, 4, COUNT(corners));
        int32_t cap = round % 5 ? roll_int(&d, 3, 8) : 0;
        random_star(&d, corners, count);
        hm_shape *polygon = hm_polygon(corners, count, NULL);
        hm_polygons *parts = hm_polygon_split(polygon, cap, NULL);
        double area = 0;
        for (size_t index = 0; index < hm_polygons_count(parts); index++) {
            const size_t *size;
            const hm_vec *part = hm_polygons_get(parts, index, &size, NULL);
            assert_in_range(*size, 3, cap ? (size_t)cap : count);
            for (size_t i = 0; i < *size; i++) {
                assert_true(is_among(corners, count, part[i]));
                assert_true(orientation(part[i], part[(i + 1) % *size], part[(i + 2) % *size]) > 0);
            }
            area += signed_area(part, *size);
        }
        assert_near(area, signed_area(corners, count), 1e-9);
        hm_polygons_free(parts);
        hm_shape_release(polygon);
    }
}

static size_t split_count(hm_shape *shape, int32_t cap, double least_area) {
    hm_polygons *parts = hm_polygon_split(shape, cap, NULL);
    assert_non_null(parts);
    size_t count = hm_polygons_count(parts);
    const size_t *size;
    size_t ring_count;
    for (size_t i = 0; i < count; i++) {
        const hm_vec *part = hm_polygons_get(parts, i, &size, &ring_count);
        assert_true(signed_area(part, *size) >= least_area);
    }
    assert_null(hm_polygons_get(parts, count, &size, &ring_count));
    assert_int_equal(ring_count, 0);
    hm_polygons_free(parts);
    hm_shape_release(shape);
    return count;
}

TEST(a_split_has_few_parts_and_no_needless_sliver) {
    hm_vec bent[] = {{0, 0}, {5, -1e-3}, {10, 0}, {5, 5}};
    assert_int_equal(split_count(hm_polygon(bent, 4, NULL), 3, 12), 2);
    assert_int_equal(split_count(hm_polygon(samples[4].corners, 8, NULL), 8, 16), 3);
    assert_int_equal(split_count(hm_rect(0, 0, 2, 3, NULL), 0, 6), 1);
    assert_int_equal(split_count(hm_polygon(bent, 2, NULL), 0, 0), 0);
    assert_int_equal(split_count(hm_polygon(bent, 1, NULL), 0, 0), 0);
}

TEST(orientation_is_exact) {
    for (int i = 0; i < 64 * 64; i++) {
        int across = i % 64;
        int down = i / 64;
        hm_vec point = {0.5 + across * 0x1p-53, 0.5 + down * 0x1p-53};
        assert_int_equal(orientation(point, vec(12, 12), vec(24, 24)),
                         (down > across) - (down < across));
    }
}

TEST(bad_arguments_are_named) {
    hm_error error;
    hm_vec corners[] = {{0, 0}, {1, NAN}, {2e9, 1}};
    assert_null(hm_polygon(NULL, 3, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "polygon's corners is NULL");
    assert_null(hm_polygon(corners, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "polygon has no corners");
    assert_null(hm_polygon(corners, 3, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "polygon's corners[1].y");
    assert_null(hm_polygon(corners + 2, 1, &error));
    assert_error(error, HM_ERROR_RANGE, "polygon's corners[0].x");
    assert_null(hm_polygon_with_holes(corners, NULL, 1, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "ring_sizes");
    assert_null(hm_polygon_with_holes(corners, (size_t[]){3, SIZE_MAX}, 2, &error));
    assert_error(error, HM_ERROR_LIMIT, "limit");
    hm_shape *circle = hm_circle(0, 0, 1, NULL);
    hm_shape *rect = hm_rect(0, 0, 1, 1, NULL);
    assert_null(hm_polygon_split(NULL, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "polygon is NULL");
    assert_null(hm_polygon_split(circle, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "not a polygon");
    assert_null(hm_polygon_split(rect, 2, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "max_corners is 2");
    hm_shape_release(circle);
    hm_shape_release(rect);
}

static bool make_and_split(void *corners, hm_error *error) {
    hm_shape *polygon = hm_polygon_with_holes(corners, (size_t[]){80, 3}, 2, error);
    hm_polygons *parts = polygon ? hm_polygon_split(polygon, 4, error) : NULL;
    bool good = parts != NULL;
    hm_polygons_free(parts);
    hm_shape_release(polygon);
    return good;
}

TEST(any_allocation_may_fail) {
    hm_vec corners[83] = {[81] = {1, 0}, {0, 1}};
    random_star(&(dice){5}, corners, 80);
    refuse_each_allocation(make_and_split, corners);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_are_judged_alike_under_any_pose),
        cmocka_unit_test(touching_holes_survive_rounding_in_long_rings),
        cmocka_unit_test(a_crossing_is_located),
        cmocka_unit_test(a_hole_may_stray_by_a_touch_and_no_more),
        cmocka_unit_test(fine_detail_is_kept),
        cmocka_unit_test(flat_polygons_collapse),
        cmocka_unit_test(convex_polygons_of_any_size_are_known),
        cmocka_unit_test(random_lattice_rings_agree_with_their_winding),
        cmocka_unit_test(each_point_inside_is_in_one_part),
        cmocka_unit_test(a_split_keeps_to_the_cap_and_the_corners),
        cmocka_unit_test(a_split_has_few_parts_and_no_needless_sliver),
        cmocka_unit_test(orientation_is_exact),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
