/* Shapes that make careless methods slow or wrong. */
#include "support/affine_masks.h"
#include "support/polygon_checks.h"

#include "shape/shape.h"

typedef hm_vec (*ring_curve)(size_t index, size_t count);

static hm_vec polar(double radius, double turns) {
    return vec(radius * cos(2 * HM_PI * turns), radius * sin(2 * HM_PI * turns));
}

/* Out along one side of a band and back along the other, with 200 corners to a turn. */
static hm_vec spiral(size_t index, size_t count) {
    bool outward = index < count / 2;
    double turns = (double)(outward ? index : count - 1 - index) / 200;
    return polar(2 + 2 * turns + outward, turns);
}

static hm_vec comb(size_t index, size_t count) {
    if (index + 2 >= count) {
        return vec(index + 2 == count ? (double)count / 2 - 2 : 0, 1001);
    }
    return vec(floor((double)index / 2), (index + 1) % 4 < 2 ? 1000 : 0);
}

static hm_vec star(size_t index, size_t count) {
    return polar(index % 2 ? 300 : 1000, (double)index / (double)count);
}

static hm_vec circle(size_t index, size_t count) {
    return polar(1000, (double)index / (double)count);
}

/* Thin petals that all touch in the middle. */
static hm_vec flower(size_t index, size_t count) {
    return polar(index % 3 ? 1000 : 0, (double)index / (double)count);
}

static hm_vec hills(size_t index, size_t count) {
    if (index + 2 >= count) {
        return vec(index + 2 == count ? (double)count : 0, 500);
    }
    return vec((double)index, 20 * sin((double)index / 9));
}

static void check_curve(ring_curve curve, size_t count, double offset) {
    hm_vec *corners = malloc(count * sizeof *corners);
    assert_non_null(corners);
    for (size_t i = 0; i < count; i++) {
        corners[i] = vec_add(curve(i, count), vec(offset, -offset));
    }
    hm_error error;
    hm_shape *polygon = hm_polygon(corners, count, &error);
    if (!polygon) {
        fail_msg("%s", error.message);
    }
    assert_near(checked_area(polygon) / signed_area(corners, count), 1, 1e-6);
    dice d = {count};
    for (int i = 0; i < 20; i++) {
        hm_vec at = corners[roll_int(&d, 0, (int32_t)count - 1)];
        at = vec_add(at, polar(0.4, roll(&d, 0, 1)));
        hm_shape *point = hm_point(at.x, at.y, NULL);
        assert_int_equal(hm_overlaps(polygon, NULL, point, NULL),
                         winding_number(corners, count, at));
        hm_shape_release(point);
    }
    hm_shape_release(polygon);
    free(corners);
}

TEST(a_spiral_of_100000_corners) {
    check_curve(spiral, 100000, 0);
}

TEST(long_rings_near_and_far) {
    const ring_curve curves[] = {spiral, comb, star, circle, flower, hills};
    for (size_t i = 0; i < COUNT(curves); i++) {
        check_curve(curves[i], 6002, 0);
        check_curve(curves[i], 6002, 1e8 - 1e4);
    }
}

TEST(parts_under_a_long_skyline_stay_local) {
    hm_vec corners[2000];
    for (size_t i = 0; i < COUNT(corners); i++) {
        corners[i] = hills(i, COUNT(corners));
    }
    hm_shape *polygon = hm_polygon(corners, COUNT(corners), NULL);
    const hm_parts *parts = &polygon->as.parts;
    int boxes_met = 0;
    for (size_t i = 0; i < parts->part_count; i++) {
        hm_aabb underground = {{1000, 200}, {1000, 200}};
        boxes_met += aabb_meets(hm_convex_bounds(&parts->parts[i]), underground);
    }
    assert_in_range(boxes_met, 1, 12);
    hm_shape_release(polygon);
}

TEST(edges_piled_on_one_another_are_refused) {
    enum {
        HOLES = 300
    };
    hm_vec corners[3 + 3 * HOLES] = {{0, 0}, {1000, 0}, {0, 1000}};
    size_t sizes[1 + HOLES] = {3};
    for (size_t i = 1; i <= HOLES; i++) {
        sizes[i] = 3;
        corners[3 * i] = vec((double)i, 1);
        corners[3 * i + 1] = vec((double)i + HOLES, 1);
        corners[3 * i + 2] = vec((double)i, 5);
    }
    hm_error error;
    assert_null(hm_polygon_with_holes(corners, sizes, COUNT(sizes), &error));
    assert_error(error, HM_ERROR_ARGUMENT, "polygon runs over itself");
}

static double outlined_area(const hm_shape *mask, double tolerance) {
    hm_polygons *outlines = hm_mask_outlines(mask, tolerance, NULL);
    double area = 0;
    for (size_t i = 0; i < hm_polygons_count(outlines); i++) {
        hm_shape *polygon = listed_polygon_shape(outlines, i);
        area += checked_area(polygon);
        hm_shape_release(polygon);
    }
    hm_polygons_free(outlines);
    return area;
}

TEST(noise_and_checkerboards_trace_soundly) {
    const mask_pattern patterns[] = {PATTERN_NOISE, PATTERN_CHECKERBOARD, PATTERN_LINES};
    dice d = {1};
    for (size_t i = 0; i < 2 * COUNT(patterns); i++) {
        hm_shape *fixed = patterned_mask(&d, patterns[i / 2], 130, 130);
        hm_shape *mask = hm_shape_copy(fixed, true, NULL);
        assert_true(i % 2 || hm_mask_invert(mask, NULL, NULL));
        assert_near(outlined_area(mask, 0), (double)hm_mask_count(mask), 1e-6);
        assert_true(outlined_area(mask, 2) > (double)hm_mask_count(mask) / 3);
        hm_shape_release(mask);
        hm_shape_release(fixed);
    }
}

TEST(the_longest_masks_are_edited_and_traced) {
    for (int tall = 0; tall < 2; tall++) {
        hm_shape *mask = hm_mask_new(tall ? 1 : HM_MAX_SIDE, tall ? HM_MAX_SIDE : 1, NULL);
        assert_true(hm_mask_set(mask, 0, 0, true, NULL, NULL));
        assert_true(hm_mask_grow(mask, HM_MAX_SIDE - 1, NULL, NULL));
        assert_near(outlined_area(mask, 0.5), HM_MAX_SIDE, 0);
        hm_shape *pieces = hm_mask_pieces(mask, false, NULL);
        assert_int_equal(hm_mask_count(hm_shape_member(pieces, 0, NULL, NULL)), HM_MAX_SIDE);
        hm_shape_release(pieces);
        hm_shape_release(mask);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spiral_of_100000_corners),
        cmocka_unit_test(long_rings_near_and_far),
        cmocka_unit_test(parts_under_a_long_skyline_stay_local),
        cmocka_unit_test(edges_piled_on_one_another_are_refused),
        cmocka_unit_test(noise_and_checkerboards_trace_soundly),
        cmocka_unit_test(the_longest_masks_are_edited_and_traced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
