/* Convex shapes against masks, held to the general routines. */
#include "support/affine_masks.h"

#include "mask/convex_scan.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"

static hm_shape *roll_convex(dice *d) {
    double x = roll_int(d, -20, 20) / 2.0;
    double y = roll_int(d, -20, 20) / 2.0;
    double size = roll_chance(d, 0.2) ? roll(d, 0.001, 1) : roll_int(d, 1, 40);
    hm_vec corners[HM_CONVEX_CORNERS];
    size_t count = (size_t)roll_int(d, 3, HM_CONVEX_CORNERS);
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * HM_PI * (double)i / (double)count;
        corners[i] = vec(x + size * cos(angle), y + 9 * sin(angle));
    }
    switch (roll_int(d, 0, 6)) {
    case 0:
        return hm_point(x, y, NULL);
    case 1:
        return hm_segment(x, y, x + size, roll_chance(d, 0.5) ? y : 0, NULL);
    case 2:
        return hm_circle(x, y, size, NULL);
    case 3:
        return hm_capsule(x, y, 0, roll_chance(d, 0.5) ? y : 15, size / 2, NULL);
    case 4:
        return hm_polygon(corners, count, NULL);
    default:
        return hm_rect(x, y, size, roll_int(d, 1, 30), NULL);
    }
}

static fast_answer scan(const mask_pair *pair, double gap) {
    return hm_convex_meets_mask(&pair->a->as.convex, &pair->at_a, posed(pair->b, &pair->at_b), gap);
}

/* Counts each fast_answer to "do they overlap?". */
static void check_scan(const mask_pair *pair, int *answers) {
    hm_placed a = placed(pair->a, &pair->at_a);
    hm_placed b = placed(pair->b, &pair->at_b);
    fast_answer overlaps = scan(pair, -HM_TOUCH);
    fast_answer intersects = scan(pair, HM_TOUCH);
    assert_true(overlaps == FAST_DECLINED || overlaps == hm_general_overlaps(a, b));
    assert_true(intersects == FAST_DECLINED || intersects == hm_general_intersects(a, b));
    assert_int_equal(hm_overlaps(b.shape, b.pose, a.shape, a.pose), hm_general_overlaps(a, b));
    assert_int_equal(hm_intersects(a.shape, a.pose, b.shape, b.pose), hm_general_intersects(a, b));
    answers[overlaps]++;
}

/* Brings a to touch b, and then a little nearer and further. */
static void check_touching(mask_pair pair, int *answers) {
    hm_distance_result apart;
    assert_true(hm_general_distance(placed(pair.a, &pair.at_a), placed(pair.b, &pair.at_b),
                                    HM_NO_LIMIT, &apart));
    hm_vec between = vec_sub(apart.on_b, apart.on_a);
    hm_pose start = pair.at_a;
    for (int i = -1; i <= 1 && apart.distance > 1e-3; i++) {
        pair.at_a = pose_moved(&start, vec_along(between, vec_unit(between), i * 1e-4));
        check_scan(&pair, answers);
    }
}

TEST(the_scan_agrees_with_the_general_routines) {
    dice d = {1};
    int answers[3] = {0};
    for (int i = 0; i < 500; i++) {
        hm_shape *mask = roll_patterned(&d, 1, i % 10 ? 70 : 300);
        for (int pose = 0; pose < 12; pose++) {
            hm_shape *convex = roll_convex(&d);
            mask_pair pair = roll_placing(&d, convex, mask);
            if (pose < 3) {
                double x = roll_int(&d, -10, 80);
                double y = roll_int(&d, -10, 80);
                /* Turned by what rounding leaves of a half turn. */
                pair.at_a = (hm_pose){1, pose * sin(HM_PI), -pose * sin(HM_PI), 1, x, y};
                pair.at_b = identity_pose;
            }
            check_scan(&pair, answers);
            if (!convex_is_round(&convex->as.convex) || scan(&pair, HM_TOUCH) != FAST_DECLINED) {
                check_touching(pair, answers);
            }
            hm_shape_release(convex);
        }
        hm_shape_release(mask);
    }
    assert_true(answers[FAST_YES] > 3000 && answers[FAST_NO] > 3000);
    assert_in_range(answers[FAST_DECLINED], 1, 3000);
}

TEST(huge_and_far_shapes_are_declined) {
    dice d = {2};
    hm_shape *mask = patterned_mask(&d, PATTERN_FRAME, 700, 700);
    hm_shape *circle = hm_circle(350, 350, 340, NULL);
    mask_pair pair = {circle, mask, identity_pose, identity_pose, 1};
    assert_int_equal(scan(&pair, HM_TOUCH), FAST_DECLINED);
    pair.at_a.x = 1e8;
    assert_int_equal(scan(&pair, HM_TOUCH), FAST_DECLINED);
    hm_shape_release(circle);
    hm_shape_release(mask);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scan_agrees_with_the_general_routines),
        cmocka_unit_test(huge_and_far_shapes_are_declined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
