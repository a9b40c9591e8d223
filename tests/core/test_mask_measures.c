/* The fast distance, push, sweep and ray for masks, held to the general routines. */
#include "support/affine_masks.h"
#include "support/agreement.h"

#include "mask/mask_distance.h"
#include "mask/mask_sweep.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/push.h"
#include "narrowphase/sweep.h"

/* How often a fast path gave each fast_answer. */
typedef struct {
    int of[3];
} tally;

static bool answered(tally *answers, fast_answer answer) {
    answers->of[answer]++;
    return answer != FAST_DECLINED;
}

static void assert_on_shape(hm_vec point, const hm_shape *shape, const hm_pose *pose) {
    hm_shape *dot = hm_circle(0, 0, 1e-5, NULL);
    hm_pose at = hm_pose_at(point.x, point.y);
    assert_true(hm_general_intersects(placed(dot, &at), placed(shape, pose)));
    hm_shape_release(dot);
}

static void check_distance(dice *d, const mask_pair *pair, tally *answers) {
    double limit = roll_chance(d, 0.7) ? HM_NO_LIMIT : roll(d, 0, 10) * pair->scale;
    hm_distance_result got;
    hm_distance_result want;
    fast_answer answer =
        hm_masks_distance(posed(pair->a, &pair->at_a), posed(pair->b, &pair->at_b), limit, &got);
    if (!answered(answers, answer)) {
        return;
    }
    assert_int_equal(answer, hm_general_distance(placed(pair->a, &pair->at_a),
                                                 placed(pair->b, &pair->at_b), limit, &want));
    if (answer == FAST_YES) {
        assert_near(got.distance, want.distance, 2e-6);
        assert_near(vec_length(vec_sub(got.on_a, got.on_b)), got.distance, 1e-6);
        assert_on_shape(got.on_a, pair->a, &pair->at_a);
        assert_on_shape(got.on_b, pair->b, &pair->at_b);
    }
}

static void check_push(dice *d, const mask_pair *pair, tally *answers) {
    hm_placed b = placed(pair->b, &pair->at_b);
    hm_push_result got;
    hm_push_result want;
    fast_answer answer = hm_push(pair->a, &pair->at_a, pair->b, &pair->at_b, &got, NULL);
    answered(answers, answer);
    assert_int_equal(answer, hm_general_push(placed(pair->a, &pair->at_a), b, &want));
    if (answer == FAST_YES) {
        hm_pose pushed = pose_moved(&pair->at_a, got.push);
        assert_false(hm_general_overlaps(placed(pair->a, &pushed), b));
        assert_on_shape(got.contacts[0], pair->a, &pushed);
        assert_on_shape(got.contacts[0], pair->b, &pair->at_b);
        assert_near(vec_dot(got.normal, got.push), got.depth, 1e-9);
        if (got.depth > min_of(pair->scale, 1)) {
            return;
        }
        assert_true(got.depth <= want.depth + 1e-5);
        double angle = roll(d, -HM_PI, HM_PI);
        hm_pose shorter = pose_moved(
            &pair->at_a, vec_scale(vec(cos(angle), sin(angle)), got.depth * 0.99 - 1e-5));
        assert_true(got.depth < 1e-4 || hm_general_overlaps(placed(pair->a, &shorter), b));
    }
}

static void check_hit(fast_answer answer, const hm_hit *got, hm_placed a, hm_vec move,
                      hm_placed b) {
    hm_hit want;
    assert_int_equal(answer, hm_general_sweep(a, move, b, &want));
    if (answer != FAST_YES) {
        return;
    }
    hm_pose arrived = pose_moved(a.pose, vec_scale(move, got->time));
    assert_int_equal(got->starts_overlapping, want.starts_overlapping);
    assert_int_equal(hm_general_overlaps(placed(a.shape, &arrived), b), want.starts_overlapping);
    assert_near((got->time - want.time) * vec_length(move), 0, 1e-4);
    assert_on_shape(got->point, a.shape, &arrived);
    assert_on_shape(got->point, b.shape, b.pose);
    /* Where two places meet at once, each has its own normal. Two corners have two. */
    if (a.shape->form == FORM_MASK && !want.starts_overlapping &&
        vec_length(vec_sub(got->normal, want.normal)) > 1e-6) {
        assert_true(vec_dot(got->normal, move) < 0);
        assert_agrees(sweep_disagreement(a, move, b), 0);
    } else if (want.starts_overlapping || vec_length(vec_sub(got->point, want.point)) < 1e-4) {
        assert_near(vec_length(vec_sub(got->normal, want.normal)), 0, 1e-6);
    }
}

/* Often along an axis or a diagonal and a whole number of pixels long, to meet seams and corners.
 */
static hm_vec roll_move(dice *d, double scale) {
    double length = roll_int(d, 0, 150) * scale * (roll_chance(d, 0.1) ? 1e6 : 1);
    bool square = roll_chance(d, 0.4);
    double x = square ? roll_int(d, -1, 1) : roll(d, -1, 1);
    double y = square ? roll_int(d, -1, 1) : roll(d, -1, 1);
    return vec(x * length, y * length);
}

static void check_sweep(dice *d, const mask_pair *pair, tally *answers) {
    hm_vec move = roll_move(d, pair->scale);
    hm_pose start = pose_moved(&pair->at_a, vec_scale(move, vec_length(move) < 1e6 ? -0.5 : 0));
    hm_hit got;
    fast_answer answer =
        hm_masks_sweep(posed(pair->a, &start), move, posed(pair->b, &pair->at_b), &got);
    if (answered(answers, answer)) {
        check_hit(answer, &got, placed(pair->a, &start), move, placed(pair->b, &pair->at_b));
    }
}

typedef struct {
    hm_distance_result distance;
    hm_push_result push;
    hm_hit hit;
} measures;

static fast_answer measure_with(const char *simd, const mask_pair *pair, hm_vec move,
                                measures *all) {
    posed_mask a = posed(pair->a, &pair->at_a);
    posed_mask b = posed(pair->b, &pair->at_b);
    *all = (measures){0};
    assert_true(hm_set_simd(simd, NULL));
    hm_masks_distance(a, b, HM_NO_LIMIT, &all->distance);
    hm_masks_sweep(a, move, b, &all->hit);
    return hm_push(pair->a, &pair->at_a, pair->b, &pair->at_b, &all->push, NULL);
}

static void check_same_bits(dice *d, const mask_pair *pair, tally *answers) {
    hm_vec move = roll_move(d, pair->scale);
    measures plain;
    measures best;
    fast_answer answer = measure_with("plain", pair, move, &plain);
    assert_int_equal(measure_with("auto", pair, move, &best), answer);
    answered(answers, answer);
    assert_memory_equal(&plain.distance, &best.distance, offsetof(hm_distance_result, member_a));
    assert_memory_equal(&plain.push, &best.push, offsetof(hm_push_result, contact_count));
    assert_memory_equal(&plain.hit, &best.hit, offsetof(hm_hit, member_a));
}

typedef void (*pair_check)(dice *d, const mask_pair *pair, tally *answers);

static void check_pairs(pair_check check, int count, int32_t most_side) {
    dice d = {(uint64_t)count};
    tally answers = {{0}};
    for (int i = 0; i < count; i++) {
        hm_shape *a = roll_patterned(&d, 1, min_int(most_side, i % 10 ? 30 : 150));
        hm_shape *b = roll_patterned(&d, 1, i % 10 ? 70 : most_side);
        b = i % 16 == 15 ? made_editable(b) : b;
        assert_true(hm_set_simd(i % 3 ? "auto" : "plain", NULL));
        for (int pose = 0; pose < 4; pose++) {
            mask_pair pair = roll_placing(&d, a, b);
            if (pose == 0) {
                double x = roll_int(&d, -60, 140) / 2.0;
                pair = (mask_pair){a, b, hm_pose_at(x, roll_int(&d, -30, 70)), identity_pose, 1};
            }
            check(&d, &pair, &answers);
        }
        hm_shape_release(a);
        hm_shape_release(b);
    }
    int total = answers.of[FAST_NO] + answers.of[FAST_YES] + answers.of[FAST_DECLINED];
    assert_true(answers.of[FAST_NO] > total / 20);
    assert_true(answers.of[FAST_YES] > total / 10);
}

TEST(distance_agrees_with_the_general_routine) {
    check_pairs(check_distance, 400, 300);
}

TEST(push_is_the_shortest_and_ends_the_overlap) {
    check_pairs(check_push, 200, 100);
}

TEST(sweep_agrees_with_the_general_routine) {
    check_pairs(check_sweep, 500, 300);
}

TEST(each_instruction_set_gives_the_same_bits) {
    check_pairs(check_same_bits, 250, 200);
}

TEST(a_box_slides_along_a_floor_and_lands_on_its_top) {
    dice d = {1};
    hm_shape *box = patterned_mask(&d, PATTERN_SOLID, 10, 10);
    hm_shape *ground = patterned_mask(&d, PATTERN_SOLID, 200, 10);
    posed_mask floor_mask = posed(ground, &identity_pose);
    hm_pose resting = hm_pose_at(20, -10);
    hm_pose above = hm_pose_at(20, -30);
    hm_pose sunk = hm_pose_at(20, -8.5);
    hm_hit hit;
    hm_push_result out;
    assert_int_equal(hm_masks_sweep(posed(box, &resting), vec(100, 0), floor_mask, &hit), FAST_NO);
    assert_int_equal(hm_masks_sweep(posed(box, &above), vec(40, 40), floor_mask, &hit), FAST_YES);
    assert_near(hit.time, 0.5, 1e-12);
    assert_true(vec_equal(hit.normal, vec(0, -1)));
    assert_true(hm_push(box, &sunk, ground, NULL, &out, NULL));
    assert_true(vec_equal(out.push, vec(0, -1.5)));
    hm_shape_release(box);
    hm_shape_release(ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_agrees_with_the_general_routine),
        cmocka_unit_test(push_is_the_shortest_and_ends_the_overlap),
        cmocka_unit_test(sweep_agrees_with_the_general_routine),
        cmocka_unit_test(each_instruction_set_gives_the_same_bits),
        cmocka_unit_test(a_box_slides_along_a_floor_and_lands_on_its_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
