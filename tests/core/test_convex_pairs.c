/* Every question on two convex shapes. The fast paths are held to the general routines, and the
 * routines for pieces, which both use, to slow ones that know only support points. */
#include "convex/clip.h"
#include "convex/pair.h"
#include "convex/support_gap.h"
#include "narrowphase/containment.h"
#include "narrowphase/convex_outline.h"
#include "narrowphase/convex_pair.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/push.h"
#include "narrowphase/sweep.h"
#include "support/agreement.h"
#include "support/specimen.h"

#define MANY_CORNERS 40

static double roll_size(dice *d, bool lattice) {
    return lattice ? roll_int(d, 1, 6) : roll_chance(d, 0.9) ? roll(d, 0.5, 8) : roll(d, 0.01, 0.5);
}

static hm_shape *roll_polygon(dice *d, int32_t count, double width, double height) {
    hm_vec corners[MANY_CORNERS];
    for (int32_t i = 0; i < count; i++) {
        double angle = (i + roll(d, 0, 0.9)) * 2 * HM_PI / count;
        corners[i] = vec(width * cos(angle), height * sin(angle));
    }
    return hm_polygon(corners, (size_t)count, NULL);
}

static hm_shape *roll_convex(dice *d, bool lattice) {
    double x = roll_int(d, -2, 2);
    double y = roll_int(d, -2, 2);
    double width = roll_size(d, lattice);
    double height = roll_size(d, lattice);
    double bend = pow(10, roll(d, -14, -8));
    switch (roll_int(d, 0, 9)) {
    case 0:
        return hm_point(x, y, NULL);
    case 1:
        return hm_segment(x, y, x + width, y * height, NULL);
    case 2:
        return hm_circle(x, y, width, NULL);
    case 3:
        return hm_capsule(x, y, x + width, y * 2, height, NULL);
    case 4:
    case 5:
        return hm_ellipse(x, y, width, height, NULL);
    case 6:
    case 7:
        return hm_rect(x, y, width, height, NULL);
    case 8:
        return hm_polygon((hm_vec[]){{-9, 0}, {-3, -bend}, {3, -bend}, {9, 0}, {0, height}}, 5,
                          NULL);
    default:
        return roll_polygon(d, roll_int(d, 3, HM_CONVEX_CORNERS), width, height);
    }
}

static hm_vec roll_vec(dice *d, double size, bool lattice) {
    double x = roll(d, -size, size);
    double y = roll(d, -size, size);
    return lattice ? vec(round(x), round(y)) : vec(x, y);
}

static hm_pose roll_pose(dice *d, bool lattice, double far) {
    static const hm_vec scales[] = {{1, 1}, {1, 1}, {1, 1}, {1, 1}, {2, 2}, {-1, 1}, {0.5, -2}};
    hm_vec scale = scales[roll_int(d, 0, COUNT(scales) - 1)];
    hm_vec at = roll_vec(d, 6, lattice);
    double angle = lattice ? roll_int(d, 0, 3) * HM_PI / 2 : roll(d, 0, 7);
    hm_pose pose = hm_pose_make(far + at.x, at.y - far, angle, scale.x, scale.y, 0, 0);
    return roll_chance(d, 0.1) ? pose_compose(&pose, &(hm_pose){1, 0, 1, 1, 0, 0}) : pose;
}

typedef struct {
    hm_shape *shapes[2];
    hm_pose poses[2];
    hm_convex pieces[2]; /* placed */
    hm_vec move;
} convex_case;

static void place_case(convex_case *it) {
    for (int i = 0; i < 2; i++) {
        hm_convex_place(&it->shapes[i]->as.convex, &it->poses[i], &it->pieces[i]);
    }
}

/* A third are moved to touch, or to within a hair of it, and half of those slide along. */
static void roll_case(long seed, double far, convex_case *it) {
    static const double hairs[] = {0, 0, 0, 0, 1e-8, -1e-8, 2e-5, -2e-5, 1e-3, -1e-3};
    dice d = {(uint64_t)seed};
    bool lattice = roll_chance(&d, 0.4);
    for (int i = 0; i < 2; i++) {
        it->shapes[i] = roll_convex(&d, lattice);
        assert_int_equal(it->shapes[i]->form, FORM_CONVEX);
        it->poses[i] = roll_pose(&d, lattice, far);
    }
    it->move = vec_scale(roll_vec(&d, 12, lattice), roll_chance(&d, 0.1) ? 1e4 : 1);
    place_case(it);
    if (roll_chance(&d, 0.33)) {
        hm_vec normal;
        double gap = hm_convex_gap(&it->pieces[0], &it->pieces[1], &normal);
        double hair = hairs[roll_int(&d, 0, COUNT(hairs) - 1)];
        it->poses[0] = pose_moved(&it->poses[0], vec_scale(normal, hair - gap));
        it->move = roll_chance(&d, 0.5) ? vec_scale(vec_turn_left(normal), 5) : it->move;
        place_case(it);
    }
}

static void release_case(convex_case *it) {
    hm_shape_release(it->shapes[0]);
    hm_shape_release(it->shapes[1]);
}

TEST(the_fast_paths_agree_with_the_general_routines_and_seldom_decline) {
    long rounds = rounds_to_run(12000);
    long declined = 0;
    for (long seed = 0; seed < rounds; seed++) {
        convex_case it;
        roll_case(seed, seed % 7 ? 0 : 9e6, &it);
        hm_placed a = placed(it.shapes[0], &it.poses[0]);
        hm_placed b = placed(it.shapes[1], &it.poses[1]);
        assert_agrees(meet_disagreement(a, b), seed);
        assert_agrees(cover_disagreement(a, b), seed);
        assert_agrees(shared_disagreement(a, b), seed);
        assert_agrees(distance_disagreement(a, b, seed % 2 ? HM_FAR : 1.37), seed);
        assert_agrees(sweep_disagreement(a, it.move, b), seed);
        const fast_answer answers[] = {
            hm_convexes_meet(&a, &b, HM_TOUCH),
            hm_convexes_meet(&a, &b, -HM_TOUCH),
            hm_convexes_cover(&a, &b, 0),
            hm_convexes_cover(&a, &b, HM_CLEARANCE),
            hm_convexes_shared(&a, &b, &(hm_shared_result){0}),
            hm_convexes_distance(&a, &b, HM_FAR, &(hm_distance_result){0}),
            hm_convexes_push(&a, &b, &(hm_push_result){0}),
            hm_convexes_sweep(&a, it.move, &b, &(hm_hit){0})};
        for (size_t i = 0; i < COUNT(answers); i++) {
            declined += answers[i] == FAST_DECLINED;
        }
        release_case(&it);
    }
    assert_in_range(declined, 0, rounds / 500);
}

static hm_vec support_of_pieces(const void *set, hm_vec direction) {
    const hm_convex *pieces = set;
    return vec_sub(hm_convex_support(&pieces[1], direction),
                   hm_convex_support(&pieces[0], vec_negate(direction)));
}

static double searched_gap(const hm_convex pieces[2], hm_vec offset) {
    hm_vec normal;
    return hm_support_gap(support_of_pieces, pieces, offset, &normal);
}

TEST(gaps_and_impacts_agree_with_a_search_over_directions) {
    for (long seed = 0; seed < rounds_to_run(20000); seed++) {
        convex_case it;
        roll_case(seed, 0, &it);
        hm_vec normal;
        double gap = hm_convex_gap(&it.pieces[0], &it.pieces[1], &normal);
        double slack = 2e-7 * (1 + fabs(gap));
        assert_near(gap, searched_gap(it.pieces, vec(0, 0)), slack);
        assert_near(gap, -vec_dot(support_of_pieces(it.pieces, normal), normal), slack);
        hm_hit hit;
        if (hm_convex_sweep(&it.pieces[0], it.move, &it.pieces[1], HM_SWEEP_DEPTH, &hit) &&
            !hit.starts_overlapping) {
            assert_near(searched_gap(it.pieces, vec_scale(it.move, hit.time)), 0, HM_TOUCH);
        }
        release_case(&it);
    }
}

static bool add_clip(void *context, const hm_clip *clip) {
    hm_clip_add_measure(context, clip, NULL, NULL);
    return true;
}

typedef struct {
    const hm_convex *second;
    hm_clip_measure sum;
} chord_measure;

static bool split_by_second(void *context, const hm_clip *clip) {
    chord_measure *measure = context;
    hm_splitter splitter = {.inside = add_clip, .context = &measure->sum, .flatness = 1e-5};
    return hm_clip_split(clip, measure->second, &splitter);
}

TEST(areas_agree_with_arcs_followed_by_chords) {
    for (long seed = 0; seed < rounds_to_run(4000); seed++) {
        convex_case it;
        roll_case(seed, 0, &it);
        hm_shared_result shared;
        if (hm_shared(it.shapes[0], &it.poses[0], it.shapes[1], &it.poses[1], &shared, NULL)) {
            chord_measure slow = {&it.pieces[1], empty_clip_measure(0)};
            hm_splitter splitter = {.inside = split_by_second, .context = &slow, .flatness = 1e-5};
            hm_clip clip;
            hm_clip_around(&clip, &it.pieces[0], 0);
            hm_clip_split(&clip, &it.pieces[0], &splitter);
            assert_near(shared.area, slow.sum.area, 1e-3);
            if (shared.area > 0.5) {
                assert_near(shared.bounds.x, slow.sum.bounds.min.x, 0.05);
                assert_near(shared.bounds.y + shared.bounds.height, slow.sum.bounds.max.y, 0.05);
            }
        }
        release_case(&it);
    }
}

TEST(a_shape_contains_itself_and_shares_its_whole_area) {
    for (long seed = 0; seed < rounds_to_run(2000); seed++) {
        convex_case it;
        roll_case(seed, 0, &it);
        hm_placed a = placed(it.shapes[0], &it.poses[0]);
        hm_shared_result shared = {0};
        hm_pair_shared(a, a, &shared);
        assert_near(shared.area, hm_convex_area(&it.pieces[0]), 1e-6);
        assert_true(hm_pair_contains(a, a));
        assert_false(hm_pair_encloses(a, a));
        release_case(&it);
    }
}

TEST(whole_rectangles_share_whole_areas) {
    dice d = {3};
    hm_shape *a = hm_rect(0, 0, 49, 21, NULL);
    hm_shape *b = hm_rect(0, 0, 23, 47, NULL);
    for (int round = 0; round < 500; round++) {
        hm_vec at = roll_vec(&d, 20, true);
        hm_pose pose = hm_pose_at(at.x, at.y);
        hm_shared_result shared;
        assert_true(hm_shared(a, &pose, b, NULL, &shared, NULL));
        double width = min_of(at.x + 49, 23) - max_of(at.x, 0);
        double height = min_of(at.y + 21, 47) - max_of(at.y, 0);
        assert_true(shared.area == width * height && shared.bounds.width == width &&
                    shared.bounds.height == height);
    }
    hm_shape_release(a);
    hm_shape_release(b);
}

TEST(the_nearest_points_of_far_skewed_shapes_are_the_distance_apart) {
    for (long seed = 0; seed < rounds_to_run(20000); seed++) {
        dice d = {(uint64_t)seed};
        hm_shape *a = hm_capsule(0, 0, 30, 10, 5, NULL);
        hm_shape *b = roll_convex(&d, false);
        hm_shape *group = hm_group((const hm_shape *[]){b}, &identity_pose, 1, NULL);
        hm_vec at = roll_vec(&d, seed % 3 ? 13000 : 1e7, false);
        hm_pose skewed = {1, roll(&d, -0.5, 0.5), 0, 1, at.x, at.y};
        skewed.c = roll(&d, -1, 1);
        hm_pose at_b = roll_pose(&d, false, 0);
        hm_distance_result found;
        assert_true(
            hm_distance(a, &skewed, seed % 2 ? b : group, &at_b, HM_NO_LIMIT, &found, NULL));
        assert_near(vec_length(vec_sub(found.on_a, found.on_b)), found.distance, 1e-6);
        hm_shape_release(a);
        hm_shape_release(b);
        hm_shape_release(group);
    }
}

static double distance_from(hm_vec point, hm_placed shape) {
    hm_shape *dot = hm_point(point.x, point.y, NULL);
    hm_distance_result found;
    assert_true(hm_pair_distance(placed(dot, NULL), shape, HM_FAR, &found));
    hm_shape_release(dot);
    return found.distance;
}

/* Returns whether the fast path answered. */
static bool check_outline_push(hm_placed a, hm_placed b, hm_push_result *got) {
    hm_push_result want;
    fast_answer fast = hm_convex_outlines_push(&a, &b, got);
    if (fast != FAST_DECLINED) {
        assert_int_equal(fast == FAST_YES, hm_general_push(a, b, &want) == PUSH_FOUND);
    }
    if (fast == FAST_YES) {
        hm_pose pose;
        hm_placed pushed = placed_moved(a, got->push, &pose);
        assert_near(got->depth, want.depth, 1e-5);
        assert_false(hm_pair_overlaps(pushed, b));
        assert_near(distance_from(got->contacts[0], pushed), 0, 1e-5);
        assert_near(distance_from(got->contacts[0], b), 0, 1e-5);
        assert_near(distance_from(got->contacts[1], b), 0, 1e-5);
    }
    return fast != FAST_DECLINED;
}

TEST(polygons_of_many_corners_are_pushed_as_by_the_general_routine) {
    static const double depths[] = {0, 1e-4, 0.1, -0.1};
    long rounds = rounds_to_run(3000);
    long declined = 0;
    for (long seed = 0; seed < rounds; seed++) {
        dice d = {(uint64_t)seed};
        hm_shape *a = seed % 3 ? roll_convex(&d, false) : roll_polygon(&d, 12, 3, 5);
        int32_t count = roll_int(&d, HM_CONVEX_CORNERS + 1, MANY_CORNERS);
        hm_shape *b = roll_polygon(&d, count, 6, roll(&d, 1, 8));
        hm_pose at_a = roll_pose(&d, seed % 2, seed % 7 ? 0 : 9e6);
        hm_pose at_b = roll_pose(&d, seed % 2, seed % 7 ? 0 : 9e6);
        hm_push_result push;
        check_outline_push(placed(a, &at_a), placed(b, &at_b), &push);
        if (hm_general_push(placed(a, &at_a), placed(b, &at_b), &push) == PUSH_FOUND) {
            at_a = pose_moved(&at_a, vec_scale(push.normal, push.depth - depths[seed % 4]));
            declined += !check_outline_push(placed(a, &at_a), placed(b, &at_b), &push);
        }
        hm_shape_release(a);
        hm_shape_release(b);
    }
    assert_in_range(declined, 0, rounds / 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_paths_agree_with_the_general_routines_and_seldom_decline),
        cmocka_unit_test(gaps_and_impacts_agree_with_a_search_over_directions),
        cmocka_unit_test(areas_agree_with_arcs_followed_by_chords),
        cmocka_unit_test(a_shape_contains_itself_and_shares_its_whole_area),
        cmocka_unit_test(whole_rectangles_share_whole_areas),
        cmocka_unit_test(the_nearest_points_of_far_skewed_shapes_are_the_distance_apart),
        cmocka_unit_test(polygons_of_many_corners_are_pushed_as_by_the_general_routine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
