/* Sweeps with small turns, which take the quick ways, against small steps and the general way. */
#include "support/specimen.h"

#define TOLERANCE 1e-3

/* Blobs with holes and specks, large enough for several levels of boundary. */
static hm_shape *roll_editable_mask(dice *d) {
    int32_t side = roll_chance(d, 0.2) ? 90 : 24;
    hm_shape *mask = hm_mask_new(side, side, NULL);
    for (int i = 0; i < 5; i++) {
        double x = roll(d, 0, side);
        double y = roll(d, 0, side);
        hm_shape *brush = i % 2 ? hm_rect(x, y, roll(d, 1, side / 2.0), 2, NULL)
                                : hm_circle(x, y, roll(d, 2, side / 3.0), NULL);
        assert_true((i == 3 ? hm_mask_erase : hm_mask_paint)(mask, brush, NULL, NULL, NULL));
        hm_shape_release(brush);
    }
    return mask;
}

typedef struct {
    hm_pose poses[2];
    hm_motion motions[2];
    double speed; /* no point is faster against the other shape */
} turning_case;

static turning_case roll_case(dice *d, double size) {
    turning_case c = {0};
    double most_turn = roll_chance(d, 0.7) ? 0.06 : 0.6;
    double unit = roll_chance(d, 0.2) ? 1.0 / 16 : 1;
    for (int i = 0; i < 2; i++) {
        hm_vec at = {unit * roll(d, -2, 2) * size, 0};
        at.y = unit * roll(d, -2, 2) * size;
        double angle = roll_chance(d, 0.2) ? 0 : roll(d, 0, 7);
        double stretch = roll_chance(d, 0.3) ? roll(d, -2, -0.5) : 1;
        c.poses[i] = hm_pose_make(at.x, at.y, angle, unit * stretch, unit, size / 2, size / 2);
        double part = roll(d, 0.5, 1.5);
        c.motions[i] = (hm_motion){
            {-at.x * part, -at.y * part}, roll(d, -most_turn, most_turn), {size / 2, size / 2}};
        c.speed += hypot(c.motions[i].move.x, c.motions[i].move.y);
    }
    if (roll_chance(d, 0.4)) {
        c.motions[1].turn = roll_chance(d, 0.5) ? c.motions[0].turn : 0;
    }
    return c;
}

static bool sweep_case(const turning_case *c, hm_shape *const shapes[2], hm_hit *hit) {
    hm_error error;
    bool found = hm_sweep_turning(shapes[0], &c->poses[0], &c->motions[0], shapes[1], &c->poses[1],
                                  &c->motions[1], TOLERANCE, hit, &error);
    assert_int_equal(error.code, HM_OK);
    return found;
}

static bool overlaps_at(const turning_case *c, hm_shape *const shapes[2], double time) {
    hm_pose a = hm_pose_during(&c->poses[0], &c->motions[0], time);
    hm_pose b = hm_pose_during(&c->poses[1], &c->motions[1], time);
    return hm_overlaps(shapes[0], &a, shapes[1], &b);
}

/* Nothing overlaps before the hit, and at the hit the two are within the tolerance. */
static bool check_case(const turning_case *c, hm_shape *const shapes[2], hm_hit *hit) {
    bool found = sweep_case(c, shapes, hit);
    if (found && hit->starts_overlapping) {
        assert_true(overlaps_at(c, shapes, 0));
        return true;
    }
    for (int step = 0; step <= 40; step++) {
        assert_false(overlaps_at(c, shapes, (found ? hit->time : 1) * step / 40));
    }
    hm_pose a = hm_pose_during(&c->poses[0], &c->motions[0], hit->time);
    hm_pose b = hm_pose_during(&c->poses[1], &c->motions[1], hit->time);
    hm_distance_result gap;
    assert_true(!found || hm_distance(shapes[0], &a, shapes[1], &b, TOLERANCE, &gap, NULL));
    return found;
}

/* An editable mask stores no boundary, so it takes the general traversal. */
TEST(fixed_masks_hit_when_editable_ones_do) {
    dice d = {1};
    long hits = 0;
    long rounds = rounds_to_run(1500);
    for (long round = 0; round < rounds; round++) {
        hm_shape *editable[2];
        hm_shape *fixed[2];
        for (int i = 0; i < 2; i++) {
            editable[i] = roll_editable_mask(&d);
            fixed[i] = hm_shape_copy(editable[i], false, NULL);
        }
        turning_case c = roll_case(&d, 30);
        hm_hit quick;
        hm_hit general;
        bool found = check_case(&c, fixed, &quick);
        assert_int_equal(found, sweep_case(&c, editable, &general));
        assert_true(fabs(quick.time - general.time) * c.speed <= 10 * TOLERANCE);
        hits += found && !quick.starts_overlapping;
        for (int i = 0; i < 2; i++) {
            hm_shape_release(editable[i]);
            hm_shape_release(fixed[i]);
        }
    }
    assert_true(hits > rounds / 4);
}

static hm_shape *roll_specks(dice *d) {
    hm_shape *mask = hm_mask_new(128, 128, NULL);
    for (int i = 0; i < 12; i++) {
        int32_t x = roll_int(d, 0, 127);
        assert_true(hm_mask_set(mask, x, roll_int(d, 0, 127), true, NULL, NULL));
    }
    return mask;
}

/* Specks pass among each other through the whole turn, so their paths' curve decides. */
TEST(specks_hit_where_only_a_curved_path_meets) {
    dice d = {3};
    long hits = 0;
    long rounds = rounds_to_run(400);
    for (long round = 0; round < rounds; round++) {
        hm_shape *editable[2];
        hm_shape *fixed[2];
        for (int i = 0; i < 2; i++) {
            editable[i] = roll_specks(&d);
            fixed[i] = hm_shape_copy(editable[i], false, NULL);
        }
        turning_case c = {.poses = {hm_pose_at(0, 0), hm_pose_at(0.5, 0.5)},
                          .motions = {{{0, 0}, 0.4, {64, 64}}}};
        hm_hit quick;
        hm_hit general;
        bool found = sweep_case(&c, fixed, &quick);
        assert_int_equal(found, sweep_case(&c, editable, &general));
        assert_near(quick.time, general.time, 1e-2);
        hits += found && !quick.starts_overlapping;
        for (int i = 0; i < 2; i++) {
            hm_shape_release(editable[i]);
            hm_shape_release(fixed[i]);
        }
    }
    assert_true(hits > rounds / 8);
}

TEST(every_kind_of_shape_agrees_with_small_steps) {
    static specimen pair[2];
    dice d = {2};
    long hits = 0;
    long rounds = rounds_to_run(1500);
    for (long round = 0; round < rounds; round++) {
        roll_specimen(&d, false, &pair[0]);
        roll_specimen(&d, false, &pair[1]);
        turning_case c = roll_case(&d, 8);
        hm_hit hit;
        hits += check_case(&c, (hm_shape *const[]){pair[0].shape, pair[1].shape}, &hit) &&
                !hit.starts_overlapping;
        hm_shape_release(pair[0].shape);
        hm_shape_release(pair[1].shape);
    }
    assert_true(hits > rounds / 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_masks_hit_when_editable_ones_do),
        cmocka_unit_test(specks_hit_where_only_a_curved_path_meets),
        cmocka_unit_test(every_kind_of_shape_agrees_with_small_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
