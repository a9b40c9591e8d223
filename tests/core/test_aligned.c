/* Masks whose pixels line up, held to a comparison of pixels on each instruction path. */
#include "narrowphase/area.h"
#include "narrowphase/dispatch.h"
#include "support/check.h"

/* The pixel must be clear. */
static void set_pixel(hm_bitmap *bitmap, int32_t x, int32_t y, bool solid) {
    bitmap_strip(bitmap, x >> 6)[y] |= (uint64_t)solid << (x & 63);
}

/* A few solid and clear boxes with some specks: rows have no run, one or many. */
static hm_shape *random_mask(dice *d, int32_t width, int32_t height) {
    hm_bitmap bitmap;
    assert_true(hm_bitmap_init(&bitmap, width, height, NULL));
    for (int32_t boxes = width && height ? roll_int(d, 0, 12) : 0; boxes > 0; boxes--) {
        bool solid = boxes % 4 != 0;
        bool speck = roll_chance(d, 0.5);
        int32_t left = max_int(roll_int(d, -width / 4, width - 1), 0);
        int32_t top = max_int(roll_int(d, -height / 4, height - 1), 0);
        int32_t right = speck ? left : min_int(left + roll_int(d, 0, width / 2), width - 1);
        int32_t bottom = speck ? top : min_int(top + roll_int(d, 0, height / 2), height - 1);
        for (int32_t y = top; y <= bottom; y++) {
            for (int32_t x = left; x <= right; x++) {
                set_pixel(&bitmap, x, y, solid);
            }
        }
    }
    return hm_shape_from_bitmap(&bitmap, roll_chance(d, 0.1), NULL);
}

static hm_shape *mask_of_random_size(dice *d) {
    static const int32_t sides[] = {0,  1,  3,  15,  17,  31,  32,  33,
                                    63, 64, 65, 100, 127, 128, 129, 200};
    int32_t width = sides[roll_int(d, 0, COUNT(sides) - 1)];
    int32_t height = sides[roll_int(d, 0, COUNT(sides) - 1)];
    return random_mask(d, width, height);
}

/* Whether the corners of two solid pixels are under `reach` apart on both axes. */
static bool pixels_within(const hm_shape *a, const hm_shape *b, hm_vec offset, double reach) {
    const hm_bitmap *in_a = &a->as.mask.bitmap;
    const hm_bitmap *in_b = &b->as.mask.bitmap;
    for (int32_t dy = (int32_t)ceil(offset.y - reach); dy < offset.y + reach; dy++) {
        for (int32_t dx = (int32_t)ceil(offset.x - reach); dx < offset.x + reach; dx++) {
            for (int32_t y = max_int(dy, 0); y < min_int(in_a->height, in_b->height + dy); y++) {
                for (int32_t x = max_int(dx, 0); x < min_int(in_a->width, in_b->width + dx); x++) {
                    if (bitmap_get(in_a, x, y) && bitmap_get(in_b, x - dx, y - dy)) {
                        return true;
                    }
                }
            }
        }
    }
    return false;
}

static void check_answers(const hm_shape *a, hm_pose at_a, const hm_shape *b, hm_pose at_b,
                          bool overlaps, bool intersects) {
    for (int path = 0; path < 2; path++) {
        assert_true(hm_set_simd(path ? "auto" : "plain", NULL));
        assert_int_equal(hm_overlaps(a, &at_a, b, &at_b), overlaps);
        assert_int_equal(hm_overlaps(b, &at_b, a, &at_a), overlaps);
        assert_int_equal(hm_overlaps_batch(&a, &at_a, &b, &at_b, 1, &(bool){false}), overlaps);
        assert_int_equal(hm_intersects(a, &at_a, b, &at_b), intersects);
        assert_int_equal(hm_intersects(b, &at_b, a, &at_a), intersects);
    }
}

static bool check_offset(const hm_shape *a, const hm_shape *b, hm_pose at_a, hm_vec offset) {
    hm_pose at_b = pose_moved(&at_a, pose_vector(&at_a, offset));
    bool overlaps = pixels_within(a, b, offset, 1 - HM_TOUCH);
    check_answers(a, at_a, b, at_b, overlaps, pixels_within(a, b, offset, 1 + HM_TOUCH));
    return overlaps;
}

static hm_vec random_whole_offset(dice *d, const hm_shape *a, const hm_shape *b) {
    int32_t x = roll_int(d, -hm_mask_width(b) - 2, hm_mask_width(a) + 2);
    int32_t y = roll_int(d, -hm_mask_height(b) - 2, hm_mask_height(a) + 2);
    return vec(x, y);
}

/* Halves the way from an offset that overlaps to one that does not, down to one pixel. */
static hm_vec offset_of_contact(const hm_shape *a, const hm_shape *b, hm_vec inside,
                                hm_vec outside) {
    for (int step = 0; step < 9; step++) {
        hm_vec middle = vec_between(inside, outside, 0.5);
        hm_pose pose = hm_pose_at(round(middle.x), round(middle.y));
        *(hm_overlaps(a, NULL, b, &pose) ? &inside : &outside) = middle;
    }
    return vec(round(inside.x), round(inside.y));
}

static hm_vec random_nudge(dice *d) {
    static const double nudges[] = {0, 0, 0, 1, -1, 0.5, -0.25, 2e-8, -2e-8, 5e-5, -5e-5, 1.5};
    double x = nudges[roll_int(d, 0, COUNT(nudges) - 1)];
    return vec(x, nudges[roll_int(d, 0, COUNT(nudges) - 1)]);
}

TEST(aligned_masks_agree_with_their_pixels) {
    static const hm_pose poses[] = {{1, 0, 0, 1, 0, 0},
                                    {1, 0, 0, 1, -1e8, 7e7},
                                    {1, -0.0, 0, 1, 0.1, -33.7},
                                    {-3, 0, 0, 0.5, 12, 5}};
    dice d = {2};
    int hits = 0;
    for (int pair = 0; pair < 500; pair++) {
        hm_shape *a = mask_of_random_size(&d);
        hm_shape *b = mask_of_random_size(&d);
        for (int i = 0; i < 30; i++) {
            hm_pose at_a = poses[roll_int(&d, 0, COUNT(poses) - 1)];
            hm_vec offset = random_whole_offset(&d, a, b);
            if (check_offset(a, b, at_a, offset)) {
                offset = offset_of_contact(a, b, offset, random_whole_offset(&d, a, b));
                hits++;
            }
            check_offset(a, b, at_a, vec_add(offset, random_nudge(&d)));
        }
        hm_shape_release(a);
        hm_shape_release(b);
    }
    assert_in_range(hits, 1500, 13500);
}

static void check_shared(hm_placed a, hm_placed b) {
    hm_shared_result want = {0};
    bool shares = hm_general_shared(a, b, &want);
    for (int path = 0; path < 2; path++) {
        hm_shared_result got;
        assert_true(hm_set_simd(path ? "auto" : "plain", NULL));
        assert_int_equal(hm_shared(a.shape, a.pose, b.shape, b.pose, &got, NULL), shares);
        assert_near(got.area, want.area, 1e-3);
        assert_near(got.bounds.x, want.bounds.x, 1e-6);
        assert_near(got.bounds.y, want.bounds.y, 1e-6);
        assert_near(got.bounds.width, want.bounds.width, 1e-6);
        assert_near(got.bounds.height, want.bounds.height, 1e-6);
        hm_shared_result dispatched = {0};
        hm_shared_result swapped;
        hm_pair_shared(a, b, &dispatched);
        assert_int_equal(hm_shared(b.shape, b.pose, a.shape, a.pose, &swapped, NULL), shares);
        assert_memory_equal(&got, &dispatched, sizeof got);
        assert_memory_equal(&got, &swapped, sizeof got);
    }
}

TEST(shared_areas_agree_with_the_general_routine) {
    dice d = {5};
    for (int pair = 0; pair < 400; pair++) {
        hm_shape *a = mask_of_random_size(&d);
        hm_shape *b = mask_of_random_size(&d);
        for (int i = 0; i < 6; i++) {
            hm_pose at_a = i % 2 ? hm_pose_at(0.1, -1e6) : (hm_pose){-3, 0, 0, 0.5, 12, 5};
            hm_vec offset = random_whole_offset(&d, a, b);
            offset = vec_add(offset, random_nudge(&d));
            if (i == 5) {
                /* Straight above or below, where y alone puts the pair in order. */
                at_a = hm_pose_at(0.1, 0.1);
                offset.x = 0;
            }
            hm_pose at_b = pose_moved(&at_a, pose_vector(&at_a, offset));
            check_shared(placed(a, &at_a), placed(b, &at_b));
        }
        hm_shape_release(a);
        hm_shape_release(b);
    }
}

/* Each kind of table holds the widest mask of its kind only just. */
TEST(the_far_ends_of_the_widest_masks_meet) {
    static const int32_t widths[] = {HM_NARROW_SIDE, HM_NARROW_SIDE + 1, HM_MAX_SIDE};
    for (size_t i = 0; i < COUNT(widths); i++) {
        hm_bitmap bitmap;
        assert_true(hm_bitmap_init(&bitmap, widths[i], 3, NULL));
        set_pixel(&bitmap, 0, 1, true);
        set_pixel(&bitmap, widths[i] - 1, 1, true);
        hm_shape *ends = hm_shape_from_bitmap(&bitmap, false, NULL);
        for (int halves = -5; halves <= 3; halves++) {
            for (int y = -2; y <= 2; y++) {
                check_offset(ends, ends, identity_pose, vec(widths[i] + halves / 2.0, y));
            }
        }
        check_answers(ends, hm_pose_at(-1e9, 0), ends, hm_pose_at(1e9, 0), false, false);
        check_answers(ends, hm_pose_at(0, -1e9), ends, hm_pose_at(0.5, 1e9), false, false);
        hm_shape_release(ends);
    }
}

/* A batch reads the rows a lot at a time. */
TEST(one_shared_pixel_is_found_in_any_row) {
    static const hm_pixel sizes[] = {{8, HM_NARROW_SIDE}, {HM_NARROW_SIDE + 1, 300}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        for (int32_t row = 0; row < sizes[i].y; row++) {
            hm_bitmap bitmap;
            assert_true(hm_bitmap_init(&bitmap, sizes[i].x, sizes[i].y, NULL));
            set_pixel(&bitmap, 3, row, true);
            hm_shape *dot = hm_shape_from_bitmap(&bitmap, false, NULL);
            check_answers(dot, identity_pose, dot, identity_pose, true, true);
            hm_shape_release(dot);
        }
    }
}

static hm_shape *one_pixel(void) {
    return hm_mask_from_rgba((const uint8_t[]){0, 0, 0, 255}, 1, 1, 0, 0, NULL);
}

TEST(bad_arguments_give_false) {
    hm_shape *dot = one_pixel();
    check_answers(dot, identity_pose, dot, identity_pose, true, true);
    check_answers(dot, identity_pose, NULL, identity_pose, false, false);
    const hm_pose bad[] = {hm_pose_at(NAN, 0),   hm_pose_at(0, INFINITY), hm_pose_at(2e9, 0),
                           {NAN, 0, 0, 1, 0, 0}, {2e9, 0, 0, 1, 0, 0},    {0, 0, 0, 0, 0, 0}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        check_answers(dot, bad[i], dot, bad[i], false, false);
        check_answers(dot, identity_pose, dot, bad[i], false, false);
    }
    hm_shape_release(dot);
}

TEST(a_batch_answers_as_single_calls_do) {
    enum {
        PAIRS = 1000
    };
    static const hm_shape *a[PAIRS], *b[PAIRS];
    static hm_pose at_a[PAIRS], at_b[PAIRS];
    static bool results[PAIRS];
    dice d = {3};
    hm_shape *shapes[24] = {NULL, hm_circle(0, 0, 9, NULL)};
    for (size_t i = 2; i < COUNT(shapes); i++) {
        shapes[i] = mask_of_random_size(&d);
    }
    for (size_t i = 0; i < PAIRS; i++) {
        a[i] = shapes[roll_int(&d, 0, COUNT(shapes) - 1)];
        b[i] = shapes[roll_int(&d, 0, COUNT(shapes) - 1)];
        hm_vec offset = random_whole_offset(&d, a[i], b[i]);
        at_a[i] = hm_pose_make(0, roll_chance(&d, 0.1) ? 0.5 : 0, i % 19 ? 0 : 1, 1, 1, 0, 0);
        at_b[i] = hm_pose_at(i % 97 ? offset.x / 2 : NAN, offset.y);
    }
    for (int form = 0; form < 8; form++) {
        assert_true(hm_set_simd(form & 4 ? "auto" : "plain", NULL));
        const hm_pose *first = form & 1 ? at_a : NULL;
        const hm_pose *second = form & 2 ? at_b : NULL;
        size_t hits = hm_overlaps_batch(a, first, b, second, PAIRS, results);
        assert_int_equal(hm_overlaps_batch(a, first, b, second, PAIRS, NULL), hits);
        assert_in_range(hits, 1, PAIRS - 1);
        for (size_t i = 0; i < PAIRS; i++) {
            assert_int_equal(results[i], hm_overlaps(a[i], first ? first + i : NULL, b[i],
                                                     second ? second + i : NULL));
            hits -= results[i];
        }
        assert_int_equal(hits, 0);
    }
    assert_int_equal(hm_overlaps_batch(NULL, NULL, b, NULL, PAIRS, results), 0);
    assert_null(memchr(results, true, sizeof results));
    for (size_t i = 0; i < COUNT(shapes); i++) {
        hm_shape_release(shapes[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aligned_masks_agree_with_their_pixels),
        cmocka_unit_test(shared_areas_agree_with_the_general_routine),
        cmocka_unit_test(the_far_ends_of_the_widest_masks_meet),
        cmocka_unit_test(one_shared_pixel_is_found_in_any_row),
        cmocka_unit_test(bad_arguments_give_false),
        cmocka_unit_test(a_batch_answers_as_single_calls_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
