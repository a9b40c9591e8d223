/* Masks under any pose, held to a reference that goes pixel by pixel. */
#include "support/affine_masks.h"

#include "mask/affine.h"
#include "shape/shape.h"

static fast_answer meet(const mask_pair *pair, double gap) {
    mask_witness witness;
    return hm_affine_masks_meet(posed(pair->a, &pair->at_a), posed(pair->b, &pair->at_b), gap,
                                &witness);
}

/* Returns whether they overlap. */
static bool check_pair(const mask_pair *pair) {
    double least = least_pixel_gap(pair->a, &pair->at_a, pair->b, &pair->at_b);
    const mask_pair swapped = {pair->b, pair->a, pair->at_b, pair->at_a, pair->scale};
    for (int sign = -1; sign <= 1; sign += 2) {
        double gap = sign * HM_TOUCH;
        assert_true(hm_set_simd("plain", NULL));
        fast_answer plain = meet(pair, gap);
        assert_true(hm_set_simd("auto", NULL));
        assert_int_equal(meet(pair, gap), plain);
        assert_int_equal(meet(&swapped, gap), plain);
        if (fabs(least - gap) > 1e-7) {
            assert_int_equal(plain, least < gap ? FAST_YES : FAST_NO);
        }
    }
    if (fabs(fabs(least) - HM_TOUCH) > 0.9 * HM_TOUCH && (least < HM_TOUCH || least > 1e-5)) {
        assert_int_equal(hm_overlaps(pair->a, &pair->at_a, pair->b, &pair->at_b),
                         least < -HM_TOUCH);
        assert_int_equal(hm_intersects(pair->a, &pair->at_a, pair->b, &pair->at_b),
                         least < HM_TOUCH);
    }
    return least < -HM_TOUCH;
}

/* Moves a away until they part, and checks either side of that place and of the touching band. */
static void check_parting(dice *d, mask_pair pair) {
    double angle = roll(d, -HM_PI, HM_PI);
    hm_vec away = vec(cos(angle), sin(angle));
    hm_pose start = pair.at_a;
    double inside = 0;
    double outside = 8000 * pair.scale;
    for (int i = 0; i < 50; i++) {
        double middle = (inside + outside) / 2;
        pair.at_a = pose_moved(&start, vec_scale(away, middle));
        *(meet(&pair, -HM_TOUCH) == FAST_YES ? &inside : &outside) = middle;
    }
    const double nudges[] = {-2e-6, 0, 1.5e-6, 2e-5, roll(d, -2, 2) * pair.scale};
    for (size_t i = 0; i < COUNT(nudges); i++) {
        pair.at_a = pose_moved(&start, vec_scale(away, outside + nudges[i]));
        check_pair(&pair);
    }
}

/* Takes over both masks. Returns how many of the poses overlapped. */
static int check_poses(dice *d, hm_shape *a, hm_shape *b, int poses) {
    int overlaps = 0;
    for (int i = 0; i < poses; i++) {
        mask_pair pair = roll_placing(d, a, b);
        if (check_pair(&pair)) {
            overlaps++;
            check_parting(d, pair);
        }
    }
    hm_shape_release(a);
    hm_shape_release(b);
    return overlaps;
}

TEST(small_masks_agree_with_the_reference) {
    dice d = {1};
    int overlaps = 0;
    for (int i = 0; i < 500; i++) {
        hm_shape *a = roll_patterned(&d, 1, 24);
        overlaps += check_poses(&d, a, roll_patterned(&d, 1, 80), 8);
    }
    assert_in_range(overlaps, 500, 3000);
}

TEST(large_masks_agree_with_the_reference) {
    dice d = {2};
    int overlaps = 0;
    for (int i = 0; i < 24; i++) {
        hm_shape *a =
            i % 2 ? roll_patterned(&d, 60, 130) : patterned_mask(&d, PATTERN_LINES, 500, 300);
        overlaps += check_poses(&d, a, roll_patterned(&d, 200, 520), 4);
    }
    assert_in_range(overlaps, 20, 90);
}

TEST(masks_without_summaries_agree_with_the_reference) {
    dice d = {3};
    int overlaps = 0;
    for (int i = 0; i < 60; i++) {
        hm_shape *editable = made_editable(roll_patterned(&d, 1, 200));
        overlaps += check_poses(&d, roll_patterned(&d, 1, 40), editable, 8);
    }
    hm_shape *wide = patterned_mask(&d, PATTERN_FRAME, HM_FIELD_MAX_SIDE + 1, 30);
    assert_null(wide->as.mask.field.cells);
    overlaps += check_poses(&d, patterned_mask(&d, PATTERN_BLOBS, 30, 30), wide, 30);
    assert_in_range(overlaps, 60, 400);
}

/* The specks have the longer boundary, so only their seeds can tell that one is inside the box. */
TEST(a_piece_wholly_inside_is_found) {
    dice d = {4};
    hm_shape *box = patterned_mask(&d, PATTERN_SOLID, 20, 20);
    int overlaps = 0;
    for (int i = 0; i < 20; i++) {
        hm_shape *specks = patterned_mask(&d, PATTERN_SPECKS, 150, 150);
        assert_true(specks->as.mask.boundary.chain_count > box->as.mask.boundary.chain_count);
        overlaps += check_poses(&d, hm_shape_retain(box), specks, 10);
    }
    hm_shape_release(box);
    assert_in_range(overlaps, 10, 150);
}

/* Floats are at their coarsest on the longest masks, under the most uneven poses. */
TEST(the_longest_masks_agree_under_the_hardest_poses) {
    dice d = {8};
    hm_shape *frame = patterned_mask(&d, PATTERN_FRAME, HM_FIELD_MAX_SIDE, 12);
    hm_shape *blob = patterned_mask(&d, PATTERN_BLOBS, 9, 9);
    for (int i = 0; i < 60; i++) {
        double size = i % 3 ? 15.9 : 1 / 15.9;
        double stretch = i % 2 ? sqrt(7.8) : 1;
        hm_pose at_frame = hm_pose_make(0, 0, roll(&d, 0, 7), stretch, 1 / stretch, 0, 0);
        hm_vec end = pose_point(&at_frame, vec(HM_FIELD_MAX_SIDE - 1, 6));
        mask_pair pair = {
            blob, frame,
            hm_pose_make(end.x, end.y, roll(&d, 0, 7), size / stretch, size * stretch, 4, 4),
            at_frame, 1};
        check_parting(&d, pair);
    }
    hm_shape_release(frame);
    hm_shape_release(blob);
}

TEST(flush_masks_touch_at_any_angle) {
    dice d = {5};
    hm_shape *box = patterned_mask(&d, PATTERN_SOLID, 70, 9);
    for (int degrees = 0; degrees < 360; degrees += 15) {
        mask_pair pair = {box, box, hm_pose_make(5, 7, hm_radians(degrees), 1, 1, 0, 0),
                          hm_pose_make(5, 7, hm_radians(degrees), 1, -1, degrees % 71, 0), 1};
        assert_int_equal(meet(&pair, HM_TOUCH), FAST_YES);
        assert_int_equal(meet(&pair, -HM_TOUCH), FAST_NO);
    }
    hm_shape_release(box);
}

TEST(extreme_poses_are_declined) {
    dice d = {6};
    hm_shape *box = patterned_mask(&d, PATTERN_SOLID, 4, 4);
    const hm_pose extremes[] = {{0, 0, 0, 0, 0, 0}, {1, 0, 0, 50, 0, 0}, {20, 0, 0, 20, 0, 0}};
    for (size_t i = 0; i < COUNT(extremes); i++) {
        assert_int_equal(meet(&(mask_pair){box, box, identity_pose, extremes[i], 1}, HM_TOUCH),
                         FAST_DECLINED);
    }
    hm_shape_release(box);
}

static double gap_to_solid(const hm_bitmap *bitmap, int32_t x, int32_t y) {
    int32_t least = INT32_MAX;
    for (int32_t j = 0; j < bitmap->height; j++) {
        for (int32_t i = 0; i < bitmap->width; i++) {
            int32_t across = max_int(abs(i - x) - 1, 0);
            int32_t down = max_int(abs(j - y) - 1, 0);
            least =
                bitmap_get(bitmap, i, j) ? min_int(least, across * across + down * down) : least;
        }
    }
    return sqrt(least);
}

TEST(the_field_is_cautious_and_close) {
    dice d = {7};
    for (int i = 0; i < 70; i++) {
        hm_shape *shape = roll_patterned(&d, 1, i % 10 ? 70 : 300);
        const hm_mask *mask = &shape->as.mask;
        for (int sample = 0; sample < 60; sample++) {
            int32_t cell = roll_int(&d, 0, mask->solid.width * mask->solid.height - 1);
            int32_t x = mask->solid.x + cell % mask->solid.width;
            int32_t y = mask->solid.y + cell / mask->solid.width;
            int32_t value = mask->field.cells[cell];
            double bound = max_int(value - 1, 0) * (double)HM_FIELD_UNIT;
            double gap = gap_to_solid(&mask->bitmap, x, y);
            assert_int_equal(value == 0, bitmap_get(&mask->bitmap, x, y));
            assert_true(bound <= gap && bound >= 0.89 * min_of(gap, 110));
        }
        hm_shape_release(shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_masks_agree_with_the_reference),
        cmocka_unit_test(large_masks_agree_with_the_reference),
        cmocka_unit_test(masks_without_summaries_agree_with_the_reference),
        cmocka_unit_test(a_piece_wholly_inside_is_found),
        cmocka_unit_test(the_longest_masks_agree_under_the_hardest_poses),
        cmocka_unit_test(flush_masks_touch_at_any_angle),
        cmocka_unit_test(extreme_poses_are_declined),
        cmocka_unit_test(the_field_is_cautious_and_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
