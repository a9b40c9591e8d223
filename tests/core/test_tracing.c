/* From masks to shapes: pieces, centroid, hull and outlines. */
#include "support/affine_masks.h"
#include "support/polygon_checks.h"

enum {
    WIDEST = 140,
    TALLEST = 40
};

static hm_shape *random_mask(dice *d, int round) {
    int32_t width = roll_int(d, 1, round % 4 ? 24 : WIDEST);
    int32_t height = roll_int(d, 1, round % 4 ? TALLEST : 12);
    return patterned_mask(d, (mask_pattern)(round % PATTERN_COUNT), width, height);
}

typedef struct {
    const hm_shape *mask;
    bool diagonal;
    int32_t labels[TALLEST][WIDEST]; /* 0 for a clear pixel */
    int32_t count;
} labelling;

static void flood(labelling *found, int32_t x, int32_t y) {
    if (!hm_mask_get(found->mask, x, y) || found->labels[y][x]) {
        return;
    }
    found->labels[y][x] = found->count;
    for (int32_t i = 0; i < 9; i++) {
        if (found->diagonal || i % 2) {
            flood(found, x + i % 3 - 1, y + i / 3 - 1);
        }
    }
}

static void label_pieces(labelling *found) {
    for (int32_t y = 0; y < TALLEST; y++) {
        for (int32_t x = 0; x < WIDEST; x++) {
            found->count += hm_mask_get(found->mask, x, y) && !found->labels[y][x];
            flood(found, x, y);
        }
    }
}

TEST(pieces_agree_with_a_flood_fill) {
    dice d = {1};
    for (int round = 0; round < 300; round++) {
        hm_shape *mask = random_mask(&d, round);
        labelling want = {.mask = mask, .diagonal = roll_chance(&d, 0.5)};
        label_pieces(&want);
        hm_shape *pieces = hm_mask_pieces(mask, want.diagonal, NULL);
        assert_int_equal(hm_shape_member_count(pieces), want.count);
        int64_t total = 0;
        for (int32_t i = 0; i < want.count; i++) {
            total += hm_mask_count(hm_shape_member(pieces, i, NULL, NULL));
        }
        assert_int_equal(total, hm_mask_count(mask));
        for (int32_t i = 0; i < WIDEST * TALLEST; i++) {
            int32_t label = want.labels[i / WIDEST][i % WIDEST];
            hm_pose at;
            const hm_shape *piece = label ? hm_shape_member(pieces, label - 1, &at, NULL) : NULL;
            assert_true(!piece ||
                        hm_mask_get(piece, i % WIDEST - (int32_t)at.x, i / WIDEST - (int32_t)at.y));
        }
        hm_shape_release(pieces);
        hm_shape_release(mask);
    }
}

TEST(small_pieces_that_are_alike_share_one_mask) {
    hm_shape *mask = hm_mask_new(30, 3, NULL);
    hm_shape *domino = hm_rect(0, 0, 2, 1, NULL);
    for (int i = 0; i < 10; i++) {
        hm_pose pose = hm_pose_at(3 * i, i % 3);
        assert_true(hm_mask_paint(mask, domino, &pose, NULL, NULL));
    }
    hm_shape *pieces = hm_mask_pieces(mask, false, NULL);
    assert_int_equal(hm_shape_member_count(pieces), 10);
    assert_ptr_equal(hm_shape_member(pieces, 0, NULL, NULL),
                     hm_shape_member(pieces, 9, NULL, NULL));
    hm_shape_release(pieces);
    hm_shape_release(domino);
    hm_shape_release(mask);
}

/* A ninth column would fall on the next row's first bit, and give these two one pattern. */
TEST(pieces_too_wide_to_share_stay_distinct) {
    hm_pixels pixels = {"\xFF\x80\x80\0\0\0\xFF\0\x80\0", 9, 5, 0, HM_PIXELS_BITS_MSB};
    hm_shape *mask = hm_mask_from_pixels(&pixels, NULL, NULL);
    hm_shape *pieces = hm_mask_pieces(mask, false, NULL);
    assert_int_equal(hm_mask_count(hm_shape_member(pieces, 0, NULL, NULL)), 10);
    assert_int_equal(hm_mask_count(hm_shape_member(pieces, 1, NULL, NULL)), 9);
    hm_shape_release(pieces);
    hm_shape_release(mask);
}

static bool is_corner_of_solid(const hm_shape *mask, hm_vec at) {
    int32_t x = (int32_t)at.x;
    int32_t y = (int32_t)at.y;
    return hm_mask_get(mask, x, y) || hm_mask_get(mask, x - 1, y) || hm_mask_get(mask, x, y - 1) ||
           hm_mask_get(mask, x - 1, y - 1);
}

static void check_hull_edge(const hm_shape *mask, hm_vec from, hm_vec to) {
    for (int32_t y = 0; y <= hm_mask_height(mask); y++) {
        for (int32_t x = 0; x <= hm_mask_width(mask); x++) {
            assert_true(signed_area((hm_vec[]){from, to, {x, y}}, 3) >= 0 ||
                        !is_corner_of_solid(mask, vec(x, y)));
        }
    }
}

TEST(the_hull_is_tight_and_convex) {
    dice d = {2};
    for (int round = 0; round < 200; round++) {
        hm_shape *mask = random_mask(&d, round);
        hm_polygons *hull = hm_mask_hull(mask, NULL);
        assert_int_equal(hm_polygons_count(hull), 1);
        const size_t *size;
        const hm_vec *corners = hm_polygons_get(hull, 0, &size, NULL);
        for (size_t i = 0; i < *size; i++) {
            hm_vec turn[3] = {corners[i], corners[(i + 1) % *size], corners[(i + 2) % *size]};
            assert_true(signed_area(turn, 3) > 0 && is_corner_of_solid(mask, corners[i]));
            check_hull_edge(mask, turn[0], turn[1]);
        }
        hm_polygons_free(hull);
        hm_shape_release(mask);
    }
}

TEST(the_centroid_is_the_mean_of_the_centres) {
    dice d = {3};
    for (int round = 0; round < 50; round++) {
        hm_shape *mask = random_mask(&d, round);
        hm_vec sum = {0, 0};
        for (int32_t y = 0; y < TALLEST; y++) {
            for (int32_t x = 0; x < WIDEST; x++) {
                sum = vec_along(sum, vec(x + 0.5, y + 0.5), hm_mask_get(mask, x, y));
            }
        }
        hm_vec centroid;
        assert_true(hm_mask_centroid(mask, &centroid, NULL));
        assert_near(centroid.x, sum.x / (double)hm_mask_count(mask), 1e-12);
        assert_near(centroid.y, sum.y / (double)hm_mask_count(mask), 1e-12);
        hm_shape_release(mask);
    }
}

TEST(exact_outlines_make_the_mask_again) {
    dice d = {4};
    for (int round = 0; round < 200; round++) {
        hm_shape *mask = random_mask(&d, round);
        hm_shape *pieces = hm_mask_pieces(mask, false, NULL);
        hm_shape *canvas = hm_mask_new(WIDEST, TALLEST, NULL);
        hm_polygons *outlines = hm_mask_outlines(mask, 0, NULL);
        assert_int_equal(hm_polygons_count(outlines), hm_shape_member_count(pieces));
        for (size_t i = 0; i < hm_polygons_count(outlines); i++) {
            hm_shape *polygon = listed_polygon_shape(outlines, i);
            const hm_shape *piece = hm_shape_member(pieces, (int32_t)i, NULL, NULL);
            assert_near(checked_area(polygon), (double)hm_mask_count(piece), 1e-9);
            assert_true(hm_mask_paint(canvas, polygon, NULL, NULL, NULL));
            hm_shape_release(polygon);
        }
        for (int32_t i = 0; i < WIDEST * TALLEST; i++) {
            assert_int_equal(hm_mask_get(canvas, i % WIDEST, i / WIDEST),
                             hm_mask_get(mask, i % WIDEST, i / WIDEST));
        }
        hm_polygons_free(outlines);
        hm_shape_release(canvas);
        hm_shape_release(pieces);
        hm_shape_release(mask);
    }
}

static void check_simplified(const hm_polygons *exact, const hm_polygons *simple, size_t index,
                             double tolerance) {
    const size_t *exact_sizes;
    const size_t *sizes;
    size_t exact_ring_count;
    size_t ring_count;
    const hm_vec *original = hm_polygons_get(exact, index, &exact_sizes, &exact_ring_count);
    const hm_vec *corners = hm_polygons_get(simple, index, &sizes, &ring_count);
    assert_int_equal(ring_count, exact_ring_count);
    for (size_t ring = 0; ring < ring_count; corners += sizes[ring++]) {
        double area = signed_area(corners, sizes[ring]);
        assert_true(ring ? area < 0 : area > 0);
        for (size_t i = 0; i < exact_sizes[ring]; i++) {
            assert_true(distance_to_ring(corners, sizes[ring], *original++) <= tolerance + 1e-9);
        }
    }
}

TEST(simplified_outlines_stay_near_and_never_cross) {
    dice d = {5};
    for (int round = 0; round < 400; round++) {
        hm_shape *mask = random_mask(&d, round);
        double tolerance = round % 3 ? roll(&d, 0.3, 4) : 1000;
        hm_polygons *exact = hm_mask_outlines(mask, 0, NULL);
        hm_polygons *simple = hm_mask_outlines(mask, tolerance, NULL);
        hm_shape *taken = hm_mask_new(3 * WIDEST, 3 * TALLEST, NULL);
        hm_pose finer = hm_pose_make(0.123, 0.0456, 0, 3, 3, 0, 0);
        assert_int_equal(hm_polygons_count(simple), hm_polygons_count(exact));
        for (size_t i = 0; i < hm_polygons_count(exact); i++) {
            check_simplified(exact, simple, i, tolerance);
            hm_shape *polygon = listed_polygon_shape(simple, i);
            hm_region twice_covered;
            assert_true(hm_mask_erase(taken, polygon, &finer, &twice_covered, NULL));
            assert_int_equal(twice_covered.width, 0);
            assert_true(hm_mask_paint(taken, polygon, &finer, NULL, NULL));
            hm_shape_release(polygon);
        }
        hm_shape_release(taken);
        hm_polygons_free(simple);
        hm_polygons_free(exact);
        hm_shape_release(mask);
    }
}

static size_t corners_when_simplified(hm_shape *brush, double tolerance) {
    hm_shape *mask = hm_mask_new(100, 100, NULL);
    assert_true(hm_mask_paint(mask, brush, NULL, NULL, NULL));
    hm_polygons *outlines = hm_mask_outlines(mask, tolerance, NULL);
    const size_t *sizes;
    assert_non_null(hm_polygons_get(outlines, 0, &sizes, NULL));
    size_t count = sizes[0];
    hm_polygons_free(outlines);
    hm_shape_release(mask);
    hm_shape_release(brush);
    return count;
}

TEST(simplifying_takes_the_stairs_away) {
    hm_vec slope[] = {{0, 90}, {90, 90}, {90, 30}};
    assert_in_range(corners_when_simplified(hm_circle(50, 50, 45, NULL), 1.5), 12, 24);
    assert_in_range(corners_when_simplified(hm_polygon(slope, 3, NULL), 1.5), 3, 4);
    assert_in_range(corners_when_simplified(hm_capsule(5, 5, 90, 60, 1.5, NULL), 1.5), 3, 8);
    assert_int_equal(corners_when_simplified(hm_rect(3, 3, 40, 20, NULL), 1.5), 4);
}

TEST(an_empty_mask_traces_to_nothing) {
    for (int32_t side = 0; side < 10; side += 9) {
        hm_shape *mask = hm_mask_new(side, side, NULL);
        hm_error error = {HM_ERROR_FILE, ""};
        hm_vec centroid;
        assert_false(hm_mask_centroid(mask, &centroid, &error));
        assert_int_equal(error.code, HM_OK);
        hm_shape *pieces = hm_mask_pieces(mask, true, NULL);
        hm_polygons *hull = hm_mask_hull(mask, NULL);
        hm_polygons *outlines = hm_mask_outlines(mask, 1, NULL);
        assert_true(pieces && hull && outlines);
        assert_int_equal(hm_shape_member_count(pieces), 0);
        assert_int_equal(hm_polygons_count(hull) + hm_polygons_count(outlines), 0);
        hm_polygons_free(outlines);
        hm_polygons_free(hull);
        hm_shape_release(pieces);
        hm_shape_release(mask);
    }
}

TEST(bad_arguments_are_named) {
    hm_error error;
    hm_shape *circle = hm_circle(0, 0, 1, NULL);
    hm_shape *mask = hm_mask_new(1, 1, NULL);
    assert_null(hm_mask_pieces(circle, false, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "not a mask");
    assert_null(hm_mask_hull(NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "mask is NULL");
    assert_null(hm_mask_outlines(mask, -1, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "tolerance");
    assert_false(hm_mask_centroid(mask, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "centroid is NULL");
    hm_shape_release(mask);
    hm_shape_release(circle);
}

static bool trace_in_every_way(void *mask, hm_error *error) {
    hm_shape *pieces = hm_mask_pieces(mask, false, error);
    hm_polygons *hull = pieces ? hm_mask_hull(mask, error) : NULL;
    hm_polygons *outlines = hull ? hm_mask_outlines(mask, 1, error) : NULL;
    bool good = outlines != NULL;
    hm_polygons_free(outlines);
    hm_polygons_free(hull);
    hm_shape_release(pieces);
    return good;
}

TEST(any_allocation_may_fail) {
    hm_shape *mask = patterned_mask(&(dice){6}, PATTERN_NOISE, 14, 14);
    refuse_each_allocation(trace_in_every_way, mask);
    hm_shape_release(mask);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_agree_with_a_flood_fill),
        cmocka_unit_test(small_pieces_that_are_alike_share_one_mask),
        cmocka_unit_test(pieces_too_wide_to_share_stay_distinct),
        cmocka_unit_test(the_hull_is_tight_and_convex),
        cmocka_unit_test(the_centroid_is_the_mean_of_the_centres),
        cmocka_unit_test(exact_outlines_make_the_mask_again),
        cmocka_unit_test(simplified_outlines_stay_near_and_never_cross),
        cmocka_unit_test(simplifying_takes_the_stairs_away),
        cmocka_unit_test(an_empty_mask_traces_to_nothing),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
