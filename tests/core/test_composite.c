/* Groups and concave polygons, answered leaf by leaf, against the general routines. */
#include "narrowphase/composite.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/leaf_search.h"
#include "support/agreement.h"
#include "support/specimen.h"

static const hm_leaf_questions ask = {hm_pair_intersects, hm_pair_overlaps, hm_pair_distance,
                                      hm_pair_sweep};

static hm_vec roll_move(dice *d) {
    hm_vec move = {roll_int(d, -3, 3) * 6, 0};
    move.y = roll_int(d, -3, 3) * 6;
    move.x += roll_chance(d, 0.3) ? roll(d, -3, 3) : 0;
    return move;
}

/* Returns how many of the three paths declined. */
static int check_pair(dice *d, hm_placed a, hm_placed b, long seed) {
    hm_vec move = roll_move(d);
    double limit = roll_chance(d, 0.5) ? HM_NO_LIMIT : roll(d, 0, 8);
    hm_pose pose;
    hm_placed start = placed_moved(a, vec_scale(move, roll_chance(d, 0.6) ? -0.5 : 0), &pose);
    assert_agrees(meet_disagreement(a, b), seed);
    assert_agrees(distance_disagreement(start, b, limit), seed);
    assert_agrees(sweep_disagreement(start, move, b), seed);
    hm_distance_result nearest;
    hm_hit hit;
    return (hm_composite_meet(&ask, &a, &b, -HM_TOUCH) == FAST_DECLINED) +
           (hm_composite_distance(&ask, &start, &b, limit, &nearest) == FAST_DECLINED) +
           (hm_composite_sweep(&ask, &start, move, &b, &hit) == FAST_DECLINED);
}

TEST(random_composites_agree_and_seldom_decline) {
    static specimen a;
    static specimen b;
    long asked = 0;
    long declined = 0;
    for (long seed = 0; seed < rounds_to_run(6000); seed++) {
        dice d = {(uint64_t)seed};
        roll_specimen_pair(&d, &a, &b);
        if (shape_is_composite(a.shape) || shape_is_composite(b.shape)) {
            asked += 3;
            declined += check_pair(&d, placed(a.shape, &a.pose), placed(b.shape, &b.pose), seed);
        }
        hm_shape_release(a.shape);
        hm_shape_release(b.shape);
    }
    print_message("%ld of %ld declined\n", declined, asked);
    assert_true(declined * 25 < asked);
}

/* Flush squares and ramps, enough of them that whole nodes are asked about. */
static hm_shape *roll_blocks(dice *d) {
    enum {
        SIDE = 6
    };
    hm_shape *kinds[] = {hm_rect(0, 0, 2, 2, NULL),
                         hm_polygon((hm_vec[]){{0, 2}, {2, 0}, {2, 2}}, 3, NULL)};
    const hm_shape *members[SIDE * SIDE];
    hm_pose poses[SIDE * SIDE];
    size_t count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (roll_chance(d, 0.55)) {
            int row = i / SIDE;
            members[count] = kinds[roll_chance(d, 0.25)];
            poses[count++] = hm_pose_at(2 * (i % SIDE) - SIDE, 2 * row - SIDE);
        }
    }
    hm_shape *group = hm_group(members, poses, count, NULL);
    hm_shape_release(kinds[0]);
    hm_shape_release(kinds[1]);
    return group;
}

TEST(seams_and_joints_of_flush_members_agree) {
    static specimen a;
    long rounds = rounds_to_run(2000);
    long declined = 0;
    for (long seed = 0; seed < rounds; seed++) {
        dice d = {(uint64_t)seed};
        hm_shape *blocks = roll_blocks(&d);
        roll_specimen(&d, true, &a);
        declined += check_pair(&d, placed(a.shape, &a.pose), placed(blocks, NULL), seed);
        hm_shape_release(a.shape);
        hm_shape_release(blocks);
    }
    print_message("%ld of %ld declined\n", declined, 3 * rounds);
    assert_true(declined * 10 < 3 * rounds);
}

TEST(a_ray_from_one_member_to_another_is_not_declined) {
    hm_shape *wall = hm_rect(0, 0, 2, 10, NULL);
    hm_shape *room = hm_group((const hm_shape *[]){wall, wall},
                              (hm_pose[]){hm_pose_at(0, 0), hm_pose_at(10, 0)}, 2, NULL);
    hm_shape *point = hm_point(2, 5, NULL);
    hm_placed a = placed(point, NULL);
    hm_placed b = placed(room, NULL);
    hm_hit hit;
    assert_int_equal(hm_composite_sweep(&ask, &a, vec(16, 1), &b, &hit), FAST_YES);
    assert_near(hit.time, 0.5, 1e-12);
    assert_int_equal(hit.member_b, 1);
    hm_shape_release(point);
    hm_shape_release(room);
    hm_shape_release(wall);
}

/* Each lands with its lowest right corner on the seam of a floor, or of a floor and a ramp. */
TEST(the_agreement_check_refuses_the_normal_of_a_seam) {
    hm_shape *block = hm_rect(0, 0, 4, 4, NULL);
    hm_shape *ramp = hm_polygon((hm_vec[]){{0, 0}, {4, 4}, {0, 4}}, 3, NULL);
    const hm_pose places[] = {hm_pose_at(0, 0), hm_pose_at(4, 0)};
    hm_tiles_options grid = {
        .columns = 2, .rows = 1, .cell_width = 4, .cell_height = 4, .cells = (uint32_t[]){1, 1}};
    hm_shape *floors[] = {hm_group((const hm_shape *[]){block, block}, places, 2, NULL),
                          hm_group((const hm_shape *[]){block, ramp}, places, 2, NULL),
                          hm_tiles(&grid, NULL), hm_mask_new(8, 4, NULL)};
    hm_shape *movers[] = {hm_point(3, -1, NULL), hm_segment(3, -3, 3, -1, NULL),
                          hm_segment(1, -1, 3, -1, NULL), hm_rect(1, -3, 2, 2, NULL),
                          hm_polygon((hm_vec[]){{3, -1}, {1, -2}, {3, -3}}, 3, NULL)};
    assert_true(hm_mask_fill(floors[3], true, NULL, NULL));
    for (size_t i = 0; i < COUNT(floors) * COUNT(movers); i++) {
        hm_placed a = placed(movers[i % COUNT(movers)], NULL);
        hm_placed b = placed(floors[i / COUNT(movers)], NULL);
        hm_hit hit = {.time = 1 / 3.0, .point = {4, 0}, .normal = {-1, 0}};
        assert_false(hit_has_true_normal(a, vec(3, 3), b, &hit));
        hit.normal = vec(0, -1);
        assert_true(hit_has_true_normal(a, vec(3, 3), b, &hit));
    }
    for (size_t i = 0; i < COUNT(floors); i++) {
        hm_shape_release(floors[i]);
    }
    for (size_t i = 0; i < COUNT(movers); i++) {
        hm_shape_release(movers[i]);
    }
    hm_shape_release(block);
    hm_shape_release(ramp);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_composites_agree_and_seldom_decline),
        cmocka_unit_test(seams_and_joints_of_flush_members_agree),
        cmocka_unit_test(a_ray_from_one_member_to_another_is_not_declined),
        cmocka_unit_test(the_agreement_check_refuses_the_normal_of_a_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
