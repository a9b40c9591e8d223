/* The quick rays against boxes are held to the general ray, and that to the library's sweep. */
#include "mover/obstacle.h"
#include "shape/shape.h"
#include "support/specimen.h"

#define TOUCH 1e-9

static hm_vec roll_direction(dice *d) {
    if (roll_chance(d, 0.3)) {
        double sign = roll_chance(d, 0.5) ? 1 : -1;
        return roll_chance(d, 0.5) ? vec(sign, 0) : vec(0, sign);
    }
    double angle = roll(d, 0, 2 * HM_PI);
    return vec(cos(angle), sin(angle));
}

TEST(a_ray_against_a_box_agrees_with_the_general_ray) {
    dice d = {1};
    long hits = 0;
    long rounds = rounds_to_run(100000);
    for (long i = 0; i < rounds; i++) {
        hm_aabb core = {{0, 0}, {roll(&d, 0.1, 5), 0}};
        core.max.y = roll(&d, 0.1, 5);
        double radius = i % 2 ? roll(&d, 0.1, 3) : 0;
        hm_obstacle_shape shape;
        hm_obstacle_from_box(&shape, core, radius);
        hm_vec from = {roll(&d, -5, 10), 0};
        from.y = roll(&d, -5, 10);
        hm_vec normal;
        double gap = hm_obstacle_separation(&shape, from, &normal);
        if (roll_chance(&d, 0.3) && (radius > 0 || normal.x == 0 || normal.y == 0)) {
            from = vec_along(from, normal, -gap);
        }
        hm_vec direction = roll_direction(&d);
        double length = roll(&d, 0.1, 12);
        hm_obstacle_hit slow;
        hm_obstacle_hit quick;
        bool found = hm_obstacle_ray(&shape, from, direction, length, TOUCH, &slow);
        assert_int_equal(
            found, radius > 0 ? hm_obstacle_rounded_box_ray(core, radius, from, direction, length,
                                                            TOUCH, &quick)
                              : hm_obstacle_box_ray(core, from, direction, length, TOUCH, &quick));
        if (found) {
            hits++;
            assert_near(quick.distance, slow.distance, 1e-7);
            assert_near(vec_dot(quick.normal, slow.normal), 1, 1e-7);
        }
    }
    assert_true(hits > rounds / 10);
}

static hm_shape *roll_convex(dice *d, hm_pose *pose) {
    double angle = roll(d, 0, 7);
    double stretch = roll_chance(d, 0.5) ? 1 : roll(d, 0.5, 2);
    *pose = hm_pose_make(0, 0, angle, stretch, 1, 0, 0);
    int kind = roll_int(d, 0, 3);
    return kind == 0   ? hm_rect(-2, -1, 4, 3, NULL)
           : kind == 1 ? hm_circle(0, 1, 2, NULL)
           : kind == 2 ? hm_capsule(-1, 0, 2, 1, 1, NULL)
                       : hm_polygon((hm_vec[]){{0, 0}, {3, 1}, {1, 4}}, 3, NULL);
}

TEST(a_ray_against_an_obstacle_agrees_with_a_sweep_of_its_pieces) {
    dice d = {2};
    long hits = 0;
    long rounds = rounds_to_run(3000);
    for (long i = 0; i < rounds; i++) {
        hm_pose poses[2];
        hm_shape *shapes[2];
        hm_convex pieces[2];
        for (int k = 0; k < 2; k++) {
            shapes[k] = roll_convex(&d, &poses[k]);
            hm_convex_place(&shapes[k]->as.convex, &poses[k], &pieces[k]);
        }
        hm_obstacle_shape shape;
        hm_obstacle_from_pair(&shape, &pieces[0], &pieces[1]);
        hm_vec from = vec_scale(roll_direction(&d), 15);
        hm_vec direction = vec_unit(vec_along(vec_negate(from), roll_direction(&d), 6));
        hm_pose start = pose_moved(&poses[1], from);
        hm_hit swept;
        hm_obstacle_hit hit;
        bool found = hm_sweep(shapes[1], &start, vec_scale(direction, 30), shapes[0], &poses[0],
                              vec(0, 0), &swept, NULL);
        if (hm_obstacle_ray(&shape, from, direction, 30, TOUCH, &hit)) {
            double closing = -vec_dot(hit.normal, direction);
            assert_true(closing < 0.05 ||
                        (found && fabs(swept.time * 30 - hit.distance) * closing < 0.01));
            hits++;
        } else {
            assert_true(!found || -vec_dot(swept.normal, direction) < 0.05);
        }
        hm_shape_release(shapes[0]);
        hm_shape_release(shapes[1]);
    }
    assert_true(hits > rounds / 4);
}

/* Round a long ellipse, the normals of distant parts of the surface cross. */
TEST(a_point_is_inside_an_obstacle_just_where_its_pieces_overlap) {
    dice d = {3};
    long inside = 0;
    long rounds = rounds_to_run(6000);
    for (long i = 0; i < rounds; i++) {
        hm_pose poses[2];
        hm_shape *shapes[2];
        hm_convex pieces[2];
        int oval = (int)(i % 2);
        double length = ldexp(1, roll_int(&d, 1, 7));
        shapes[!oval] = roll_convex(&d, &poses[!oval]);
        shapes[oval] = hm_ellipse(0, 0, 1, length, NULL);
        poses[oval] = hm_pose_make(0, 0, roll(&d, 0, 7), 1, 1, 0, 0);
        for (int k = 0; k < 2; k++) {
            hm_convex_place(&shapes[k]->as.convex, &poses[k], &pieces[k]);
        }
        hm_obstacle_shape shape;
        hm_obstacle_from_pair(&shape, &pieces[0], &pieces[1]);
        hm_vec at = {roll(&d, -6, 6), 0};
        at = pose_vector(&poses[oval], vec(at.x, roll(&d, -1, 1) * (length + 4)));
        hm_pose moved = pose_moved(&poses[1], at);
        hm_vec normal;
        double gap = hm_obstacle_separation(&shape, at, &normal);
        if (fabs(gap) > 0.01) {
            assert_int_equal(gap < 0, hm_overlaps(shapes[0], &poses[0], shapes[1], &moved));
        }
        inside += gap < 0;
        hm_shape_release(shapes[0]);
        hm_shape_release(shapes[1]);
    }
    assert_true(inside > rounds / 4 && inside < 3 * rounds / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_against_a_box_agrees_with_the_general_ray),
        cmocka_unit_test(a_ray_against_an_obstacle_agrees_with_a_sweep_of_its_pieces),
        cmocka_unit_test(a_point_is_inside_an_obstacle_just_where_its_pieces_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
