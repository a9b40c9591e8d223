/* Coincident, degenerate and enormous shapes: every question ends, and gives finite numbers. */
#include "support/specimen.h"

static double roll_extreme(dice *d) {
    const double sizes[] = {0, 0, 1e-300, 1e-20, 1e-7, 1e-6, 1e-3, 1, 1, 1, 3, 1e3, 1e8, 1e9};
    double size = sizes[roll_int(d, 0, COUNT(sizes) - 1)];
    return roll_chance(d, 0.5) ? size : -size;
}

static hm_shape *roll_extreme_shape(dice *d) {
    static specimen usual;
    double v[5];
    for (int i = 0; i < 5; i++) {
        v[i] = roll_extreme(d);
    }
    switch (roll_int(d, 0, 4)) {
    case 0:
        return hm_capsule(v[0], v[1], v[2], v[3], fabs(v[4]), NULL);
    case 1:
        return hm_ellipse(v[0], v[1], fabs(v[2]), fabs(v[3]), NULL);
    case 2:
        return hm_rect(v[0], v[1], v[2], v[3], NULL);
    default:
        roll_specimen(d, true, &usual);
        return usual.shape;
    }
}

static hm_pose roll_extreme_pose(dice *d) {
    double v[6];
    for (int i = 0; i < 6; i++) {
        v[i] = roll_extreme(d);
    }
    return roll_chance(d, 0.3)   ? hm_pose_at(v[4], v[5])
           : roll_chance(d, 0.7) ? hm_pose_make(v[4], v[5], 0.6, v[0], v[roll_int(d, 0, 1)], 0, 0)
                                 : (hm_pose){v[0], v[1], v[2], v[3], v[4], v[5]};
}

static double sum_of_hit(const hm_hit *hit) {
    assert_true(hit->time >= 0 && hit->time <= 1);
    return hit->point.x + hit->point.y + hit->normal.x + hit->normal.y;
}

static void ask_everything(dice *d, const hm_shape *a, const hm_pose *at_a, const hm_shape *b,
                           const hm_pose *at_b) {
    hm_shared_result shared;
    hm_distance_result near;
    hm_push_result push;
    hm_hit hit;
    hm_vec normal;
    hm_vec move = {roll_extreme(d), 0};
    move.y = roll_extreme(d);
    assert_int_not_equal(hm_relate(a, at_a, b, at_b, NULL), HM_INVALID);
    hm_shared(a, at_a, b, at_b, &shared, NULL);
    assert_true(shared.area >= 0 && isfinite(shared.area + shared.bounds.x + shared.bounds.height));
    hm_distance(a, at_a, b, at_b, HM_NO_LIMIT, &near, NULL);
    assert_true(near.distance >= 0 && isfinite(near.distance + near.on_a.x + near.on_b.y));
    hm_push(a, at_a, b, at_b, &push, NULL);
    assert_true(push.depth >= 0 && isfinite(push.push.x + push.push.y + push.contacts[0].x));
    hm_sweep(a, at_a, move, b, at_b, (hm_vec){0, 0}, &hit, NULL);
    assert_true(isfinite(sum_of_hit(&hit)));
    hm_motion motion = {move, roll_int(d, -9, 9), {1, 0}};
    hm_sweep_turning(a, at_a, &motion, b, at_b, roll_chance(d, 0.3) ? &motion : NULL, 0.01, &hit,
                     NULL);
    assert_true(isfinite(sum_of_hit(&hit)));
    hm_smooth_normal(a, at_a, move, fabs(roll_extreme(d)), &normal, NULL);
    assert_true(isfinite(normal.x + normal.y));
}

TEST(every_question_ends_with_finite_numbers) {
    for (long round = 0; round < rounds_to_run(1500); round++) {
        dice d = {(uint64_t)round};
        hm_shape *a = roll_extreme_shape(&d);
        hm_shape *b = roll_chance(&d, 0.2) ? hm_shape_retain(a) : roll_extreme_shape(&d);
        hm_pose at_a = roll_extreme_pose(&d);
        hm_pose at_b = roll_chance(&d, 0.3) ? at_a : roll_extreme_pose(&d);
        ask_everything(&d, a, &at_a, b, &at_b);
        hm_shape_release(a);
        hm_shape_release(b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_question_ends_with_finite_numbers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
