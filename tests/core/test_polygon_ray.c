#include "narrowphase/polygon_ray.h"
#include "narrowphase/sweep.h"
#include "support/check.h"

static hm_vec draw_vec(dice *d, double reach, bool whole) {
    hm_vec v = {roll(d, -reach, reach), 0};
    v.y = roll(d, -reach, reach);
    return whole ? vec(floor(v.x), floor(v.y)) : v;
}

static void assert_same_hit(const hm_hit *got, const hm_hit *wanted, hm_vec move, bool whole) {
    assert_int_equal(got->starts_overlapping, wanted->starts_overlapping);
    assert_near((got->time - wanted->time) * vec_length(move), 0, 1e-4);
    assert_near(vec_length(vec_sub(got->point, wanted->point)), 0, 1e-4);
    assert_true(got->member_a == wanted->member_a && got->member_b == wanted->member_b);
    /* Whole numbers aim at corners, where either face's normal will do. */
    assert_true(whole || vec_length(vec_sub(got->normal, wanted->normal)) < 1e-9);
}

TEST(the_fast_path_agrees_with_the_general_sweep) {
    const hm_vec corners[] = {{-6, 0}, {0, -5}, {7, -1}, {4, 6}, {-3, 5}};
    const hm_vec sliver[] = {{-9, 0}, {9, 0}, {9, 0.01}};
    hm_shape *shapes[] = {hm_rect(-4, -3, 8, 6, NULL), hm_polygon(corners, 5, NULL),
                          hm_polygon(sliver, 3, NULL)};
    hm_shape *point = hm_point(0, 0, NULL);
    dice d = {1};
    int hits = 0;
    int misses = 0;
    for (int round = 0; round < 60000; round++) {
        bool whole = round % 2;
        hm_vec at = draw_vec(&d, round % 5 ? 10 : 1e8, whole);
        hm_vec from = vec_add(at, draw_vec(&d, 10, whole));
        hm_vec move = vec_scale(draw_vec(&d, 12, whole), round % 7 ? 1 : 1e6);
        hm_pose pose = hm_pose_at(at.x, at.y);
        hm_pose start = hm_pose_at(from.x, from.y);
        hm_placed target = placed(shapes[round % 3], &pose);
        hm_hit got;
        hm_hit wanted;
        fast_answer fast = hm_polygon_ray(from, move, target, &got);
        if (fast != FAST_DECLINED) {
            assert_int_equal(fast == FAST_YES,
                             hm_general_sweep(placed(point, &start), move, target, &wanted));
        }
        if (fast == FAST_YES) {
            assert_same_hit(&got, &wanted, move, whole);
        }
        hits += fast == FAST_YES;
        misses += fast == FAST_NO;
    }
    assert_true(hits > 5000 && misses > 5000);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        hm_shape_release(shapes[i]);
    }
    hm_shape_release(point);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_path_agrees_with_the_general_sweep)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
