/* Answers that are known exactly, and the refusals of the public questions. */
#include "support/check.h"

#define PI 3.14159265358979323846

static hm_shape *kept[64];
static size_t kept_count;
static const hm_vec still = {0, 0};

/* Keeps a shape until the test ends. */
static hm_shape *keep(hm_shape *shape) {
    assert_non_null(shape);
    assert_true(kept_count < COUNT(kept));
    return kept[kept_count++] = shape;
}

static void release_kept_since(size_t count) {
    while (kept_count > count) {
        hm_shape_release(kept[--kept_count]);
    }
}

static int release_kept(void **state) {
    (void)state;
    release_kept_since(0);
    return 0;
}

static hm_shape *rect(double x, double y, double width, double height) {
    return keep(hm_rect(x, y, width, height, NULL));
}

static hm_shape *circle(double x, double y, double radius) {
    return keep(hm_circle(x, y, radius, NULL));
}

static hm_shape *segment(double x1, double y1, double x2, double y2) {
    return keep(hm_segment(x1, y1, x2, y2, NULL));
}

#define GROUP(...)                                                                                 \
    keep(hm_group((const hm_shape *[]){__VA_ARGS__}, NULL,                                         \
                  COUNT(((const hm_shape *[]){__VA_ARGS__})), NULL))

#define assert_vec(got, want_x, want_y)                                                            \
    do {                                                                                           \
        assert_near((got).x, want_x, 1e-6);                                                        \
        assert_near((got).y, want_y, 1e-6);                                                        \
    } while (0)

TEST(flush_members_have_no_seam) {
    hm_shape *floor = GROUP(rect(0, 0, 4, 4), GROUP(rect(4 + 8e-7, 0, 4, 4)));
    hm_shape *gapped = GROUP(rect(0, 0, 4, 4), rect(4 + 2e-5, 0, 4, 4));
    hm_shape *along = segment(4, -1, 4, 1);
    assert_true(hm_encloses(floor, NULL, circle(4, 2, 1), NULL));
    assert_true(hm_overlaps(floor, NULL, along, NULL));
    assert_false(hm_overlaps(floor, NULL, segment(-1, 0, 9, 0), NULL));
    assert_false(hm_contains(gapped, NULL, circle(4, 2, 1), NULL));
    assert_false(hm_overlaps(gapped, NULL, along, NULL));
    int32_t members[2];
    assert_int_equal(hm_overlapping_members(floor, NULL, along, NULL, members, 2, NULL), 2);
    assert_true(members[0] == 0 && members[1] == 1);
}

TEST(the_tip_of_a_sharp_notch_is_on_the_edge) {
    hm_vec corners[] = {{0, 0}, {9, 0}, {10, 20}, {11, 0}, {20, 0}, {20, 30}, {0, 30}};
    hm_shape *notched = keep(hm_polygon(corners, COUNT(corners), NULL));
    assert_int_equal(hm_relate(notched, NULL, circle(10, 20, 0), NULL, NULL),
                     HM_INTERSECTS | HM_CONTAINS);
    hm_shape *oval = GROUP(keep(hm_ellipse(0, 0, 50, 20, NULL)));
    assert_int_equal(hm_relate(oval, NULL, circle(30, 16, 0), NULL, NULL),
                     HM_INTERSECTS | HM_CONTAINS);
}

TEST(round_members_cover_together) {
    hm_shape *pill = GROUP(circle(0, 0, 3), rect(0, -3, 10, 6), circle(10, 0, 3));
    double area;
    assert_true(hm_contains(pill, NULL, keep(hm_capsule(0, 0, 10, 0, 3, NULL)), NULL));
    assert_false(hm_contains(pill, NULL, keep(hm_capsule(0, 0, 10.001, 0, 3, NULL)), NULL));
    assert_true(hm_shape_area(pill, NULL, &area, NULL));
    assert_near(area, 60 + 9 * PI, 0.02);
}

TEST(a_huge_circle_keeps_the_narrow_band) {
    hm_shape *planet = circle(0, 0, 3e5);
    for (int out = 0; out < 2; out++) {
        double edge = 3e5 + (out ? 1.1e-5 : 9e-8);
        hm_shape *spoke = segment(0, 9, 0.6 * edge, 0.8 * edge);
        assert_int_equal(hm_contains(planet, NULL, spoke, NULL), !out);
        assert_int_equal(hm_contains(GROUP(planet), NULL, spoke, NULL), !out);
        assert_int_equal(hm_contains(planet, NULL, circle(edge - 1e5, 0, 1e5), NULL), !out);
    }
}

TEST(round_areas_are_exact) {
    hm_shared_result shared;
    assert_true(hm_shared(circle(0, 0, 2), NULL, circle(2, 0, 2), NULL, &shared, NULL));
    assert_near(shared.area, 8 * PI / 3 - 2 * sqrt(3), 1e-12);
    assert_near(shared.bounds.height, 2 * sqrt(3), 1e-12);
    assert_true(
        hm_shared(keep(hm_ellipse(0, 0, 3, 2, NULL)), NULL, rect(0, 0, 9, 9), NULL, &shared, NULL));
    assert_near(shared.area, 1.5 * PI, 1e-12);
    assert_true(hm_shared(circle(0, 1e7, 1e7), NULL, rect(-1, -1, 2, 2), NULL, &shared, NULL));
    assert_near(shared.area, 2, 1e-6);
}

TEST(piled_round_members_count_once) {
    hm_shape *ball = circle(0, 0, 10);
    hm_shape *floor = rect(-99, 0, 200, 99);
    const hm_shape *balls[101];
    hm_pose poses[COUNT(balls)];
    const double steps[] = {0, 1e-4, 0.01, 0.2, 7};
    for (size_t i = 0; i < COUNT(steps); i++) {
        for (size_t j = 0; j < COUNT(balls); j++) {
            balls[j] = ball;
            poses[j] = hm_pose_at(steps[i] * (double)j - 80, 0);
        }
        hm_shape *worm = keep(hm_group(balls, poses, i == 4 ? 20 : COUNT(balls), NULL));
        double half = steps[i] / 2;
        double crescent = 200 * asin(half / 10) + 2 * half * sqrt(100 - half * half);
        double want = 100 * PI + (hm_shape_member_count(worm) - 1) * crescent;
        hm_shared_result shared;
        assert_true(hm_shared(worm, NULL, floor, NULL, &shared, NULL));
        assert_near(shared.area, want / 2, 2e-4 * want);
        assert_true(hm_shared(worm, NULL, worm, NULL, &shared, NULL));
        assert_near(shared.area, want, 4e-4 * want);
    }
}

TEST(a_thin_lens_of_two_ellipses_has_its_area) {
    hm_shape *oval = keep(hm_ellipse(0, 0, 2000, 1000, NULL));
    const double depths[] = {0.002, 0.1, 5};
    for (size_t i = 0; i < COUNT(depths); i++) {
        hm_pose below = hm_pose_at(0, 2000 - depths[i]);
        double angle = 2 * acos(1 - depths[i] / 2000);
        double want = 2e6 * (angle - sin(angle));
        hm_shared_result shared;
        assert_true(hm_shared(oval, NULL, oval, &below, &shared, NULL));
        assert_near(shared.area, want, 5e-4 * want);
    }
}

TEST(faces_give_two_contacts_and_corners_one) {
    hm_push_result push;
    hm_shape *floor = rect(0, 0, 10, 4);
    assert_true(hm_push(rect(7, -3.5, 5, 4), NULL, floor, NULL, &push, NULL));
    assert_vec(push.push, 0, -0.5);
    assert_int_equal(push.contact_count, 2);
    assert_vec(push.contacts[push.contacts[0].x > 8], 7, 0);
    assert_vec(push.contacts[push.contacts[0].x < 8], 10, 0);
    assert_true(hm_push(circle(3, -1, 2), NULL, floor, NULL, &push, NULL));
    assert_int_equal(push.contact_count, 1);
    assert_vec(push.contacts[0], 3, 0);
}

TEST(results_name_the_member) {
    hm_shape *row =
        GROUP(rect(0, 0, 2, 2), GROUP(circle(50, 50, 1), rect(4, 0, 2, 2)), rect(8, 0, 2, 2));
    hm_hit hit;
    hm_push_result push;
    hm_distance_result near;
    assert_true(hm_ray((hm_vec){5, -4}, (hm_vec){0, 8}, row, NULL, &hit, NULL));
    assert_true(hit.member_a == HM_NO_MEMBER && hit.member_b == 1);
    assert_true(hm_push(row, NULL, circle(9, -0.5, 1), NULL, &push, NULL));
    assert_true(push.member_a == 2 && push.member_b == HM_NO_MEMBER);
    assert_true(hm_distance(row, NULL, circle(-3, 1, 1), NULL, HM_NO_LIMIT, &near, NULL));
    assert_true(near.member_a == 0 && near.distance == 2);
    int32_t members[2];
    assert_int_equal(hm_overlapping_members(row, NULL, rect(1, 1, 8, 8), NULL, members, 2, NULL),
                     3);
    assert_true(members[0] == 0 && members[1] == 1);
    assert_int_equal(hm_shape_kind(hm_shape_member(row, 1, NULL, NULL)), HM_KIND_GROUP);
}

TEST(nothing_slips_through_a_joint) {
    hm_shape *zigzag = GROUP(segment(2, -3, 3, 0), segment(3, 0, 5, 0), segment(5, 0, 6, 3));
    hm_shape *cup = GROUP(segment(2, -3, 3, 0), segment(3, 0, 5, 0), segment(5, 0, 6, -3));
    hm_hit hit;
    assert_true(hm_ray(still, (hm_vec){10, 0}, zigzag, NULL, &hit, NULL));
    assert_near(hit.time, 0.5, 1e-9);
    assert_false(hm_ray(still, (hm_vec){10, 0}, cup, NULL, &hit, NULL));
    assert_true(
        hm_sweep(zigzag, NULL, (hm_vec){-10, 0}, segment(-1, 0, 1, 0), NULL, still, &hit, NULL));
    assert_near(hit.time, 0.4, 1e-9);
    hm_shape *ball_on_floor = GROUP(circle(5, -2, 2), rect(-1, 0, 20, 1));
    assert_true(hm_ray(still, (hm_vec){10, 0}, ball_on_floor, NULL, &hit, NULL));
    assert_near(hit.time, 0.5, 1e-3);
    assert_false(hm_overlaps(circle(10 * hit.time, 0, 0), NULL, ball_on_floor, NULL));
}

TEST(a_seam_gives_no_normal) {
    hm_shape *floor = GROUP(rect(0, 0, 4, 4), rect(4, 0, 4, 4));
    hm_hit hit;
    for (int side = -1; side <= 1; side += 2) {
        assert_true(
            hm_ray((hm_vec){4 - 2 * side, -2}, (hm_vec){4 * side, 4}, floor, NULL, &hit, NULL));
        assert_vec(hit.normal, 0, -1);
    }
}

TEST(a_glancing_hit_on_a_seam_gives_the_floor) {
    hm_shape *floor = GROUP(rect(-1e6, 0, 1e6, 4), rect(0, 0, 1e6, 4));
    const double runs[] = {150, -210, 300, -3e3, 3e5};
    hm_hit hit;
    for (size_t i = 0; i < COUNT(runs); i++) {
        assert_true(
            hm_ray((hm_vec){-runs[i], -1}, (hm_vec){2 * runs[i], 2}, floor, NULL, &hit, NULL));
        assert_vec(hit.normal, 0, -1);
    }
    /* It has sunk less than counts as an overlap when it leaves the first member. */
    assert_true(
        hm_sweep(rect(-5, -1, 1, 1), NULL, (hm_vec){900, 2e-5}, floor, NULL, still, &hit, NULL));
    assert_vec(hit.normal, 0, -1);
}

TEST(a_line_that_is_nearly_along_a_seam_is_in_it) {
    const hm_vec notched[] = {{-64, 0},  {0, 0},   {60, -1e-3},    {64, -9},
                              {64, 128}, {0, 128}, {-60, 128.001}, {-64, 137}};
    const hm_shape *floors[] = {GROUP(rect(-64, 0, 64, 128), rect(0, 0, 64, 128)),
                                keep(hm_polygon(notched, COUNT(notched), NULL))};
    const double offsets[] = {0, 4e-8, -4e-8, 7e-7, -7e-7, 3e-6};
    const double lengths[] = {1e-4, 0.01, 4, 100};
    hm_hit hit;
    for (size_t i = 0; i < COUNT(floors) * 6 * 6 * 4; i++) {
        const hm_shape *floor = floors[i / 144];
        hm_vec from = {offsets[i % 6], -1};
        double length = lengths[i / 36 % 4];
        hm_vec move = {offsets[i / 6 % 6] - from.x, length};
        assert_true(
            hm_overlaps(segment(from.x, 20, from.x + move.x, 20 + length), NULL, floor, NULL));
        if (length > 1) {
            assert_true(hm_ray(from, move, floor, NULL, &hit, NULL));
            assert_near(hit.time * length, 1, 1e-4);
            assert_near(hit.normal.y, -1, 1e-6);
            assert_true(hm_sweep(segment(from.x, -201, from.x, -1), NULL, move, floor, NULL, still,
                                 &hit, NULL));
            assert_near(hit.time * length, 1, 1e-4);
        }
        release_kept_since(4);
    }
}

TEST(a_fan_of_seams_gives_no_normal) {
    const hm_vec boundary[] = {{4, 0}, {4, 4}, {0, 4}, {-4, 4}, {-4, 0}};
    hm_shape *slices[4];
    for (int i = 0; i < 4; i++) {
        slices[i] = keep(hm_polygon((hm_vec[]){{0, 0}, boundary[i], boundary[i + 1]}, 3, NULL));
    }
    hm_shape *floor = GROUP(slices[0], slices[1], slices[2], slices[3]);
    hm_hit hit;
    for (int slant = -4; slant <= 4; slant++) {
        assert_true(hm_ray((hm_vec){-slant, -2}, (hm_vec){2 * slant, 4}, floor, NULL, &hit, NULL));
        assert_vec(hit.normal, 0, -1);
    }
}

TEST(nothing_tunnels_at_any_speed) {
    hm_hit hit;
    assert_true(hm_sweep(circle(0, 0, 1), NULL, (hm_vec){1e15, 0}, segment(50, -1, 50, 1), NULL,
                         (hm_vec){0, 1}, &hit, NULL));
    assert_near(hit.time * 1e15, 49, 1e-6);
    assert_true(hm_sweep(rect(0, 0, 1, 1), NULL, (hm_vec){6, 0}, rect(6, 0, 1, 1), NULL,
                         (hm_vec){-4, 0}, &hit, NULL));
    assert_vec(hit.point, 4, 0.5);
}

TEST(a_swing_is_early_by_at_most_its_tolerance) {
    hm_shape *sword = segment(0, 0, 10, 0);
    hm_pose to = hm_pose_make(0, 0, 3, 1, 1, 0, 0);
    hm_motion swing = hm_motion_between(NULL, &to, still);
    const hm_shape *targets[] = {circle(0, 8, 0), circle(0, 8, 4), segment(0, 2, 0, 8)};
    const double angles[] = {PI / 2, PI / 3, PI / 2};
    hm_hit hit;
    for (size_t i = 0; i < COUNT(targets); i++) {
        assert_true(
            hm_sweep_turning(sword, NULL, &swing, targets[i], NULL, NULL, 1e-3, &hit, NULL));
        assert_near((angles[i] - 3 * hit.time) * 10, 0.5e-3, 0.5e-3 + 1e-5);
    }
    assert_false(
        hm_sweep_turning(sword, NULL, &swing, circle(0, 11.001, 1), NULL, NULL, 0.5, &hit, NULL));
    hm_motion roll_along = {{20, 0}, 10, {0, -2}};
    assert_false(hm_sweep_turning(circle(0, -2, 2), NULL, &roll_along, rect(-5, 0, 40, 1), NULL,
                                  NULL, 1e-3, &hit, NULL));
}

TEST(a_turning_point_is_stopped_by_seams_and_pinches) {
    hm_shape *floor = GROUP(rect(-4, 0, 4, 4), rect(0, 0, 4, 4));
    hm_shape *bullets[] = {circle(0, -2, 0), circle(0, -2, 0), segment(0, -3, 0, -2)};
    const double turns[] = {3, 1e-9, 1e-12};
    hm_hit hit;
    for (size_t i = 0; i < COUNT(bullets); i++) {
        hm_motion fall = {{0, 10}, turns[i], {0, -2}};
        assert_true(hm_sweep_turning(bullets[i], NULL, &fall, floor, NULL, NULL, 0.01, &hit, NULL));
        assert_near(hit.time, 0.2, 1e-6);
        assert_vec(hit.normal, 0, -1);
        assert_true(hm_sweep_turning(floor, NULL, NULL, bullets[i], NULL, &fall, 0.01, &hit, NULL));
        assert_near(hit.time, 0.2, 1e-6);
        assert_vec(hit.normal, 0, 1);
        assert_true(hit.member_a != HM_NO_MEMBER && hit.member_b == HM_NO_MEMBER);
    }
    /* Its tip goes straight down the seam at first, while the rest swings away. */
    hm_motion chop = {{0, 0}, 1, {-100, 0}};
    assert_true(hm_sweep_turning(segment(-100, -50, 0, 0), NULL, &chop, floor, NULL, NULL, 1e-4,
                                 &hit, NULL));
    assert_near(hit.time, 0, 1e-7);
    hm_motion skim = {{12, 0}, 3, {-6, 0}};
    assert_false(
        hm_sweep_turning(circle(-6, 0, 0), NULL, &skim, floor, NULL, NULL, 0.01, &hit, NULL));
    hm_shape *inner = rect(2, 3, 1, 1);
    hm_shape *tip = circle(5, 0, 0);
    hm_motion swing = {.turn = 2};
    hm_motion other_way = {.turn = -2};
    hm_shape *pinch = GROUP(inner, rect(3, 4, 1, 1));
    assert_false(hm_sweep_turning(tip, NULL, &swing, GROUP(inner), NULL, NULL, 0.01, &hit, NULL));
    assert_true(hm_sweep_turning(tip, NULL, &swing, pinch, NULL, NULL, 0.01, &hit, NULL));
    assert_vec(hit.point, 3, 4);
    assert_true(hm_sweep_turning(tip, NULL, NULL, pinch, NULL, &other_way, 0.01, &hit, NULL));
    assert_near(2 * hit.time, atan2(4, 3), 1e-6);
    assert_vec(hit.point, 5, 0);
}

TEST(a_ball_goes_round_a_planet_that_it_touches) {
    hm_shape *planet = circle(5000, 0, 5000);
    hm_motion orbit = {{0, 0}, 6, {5000, 0}};
    hm_hit hit;
    assert_false(
        hm_sweep_turning(circle(-1, 0, 1), NULL, &orbit, planet, NULL, NULL, 0.01, &hit, NULL));
}

TEST(a_drawn_slope_has_a_smooth_normal) {
    static uint8_t alpha[160][200];
    double grade = tan(PI / 6);
    for (int y = 0; y < 160; y++) {
        for (int x = 0; x < 200; x++) {
            alpha[y][x] = y + 0.5 > 140 - (x + 0.5) * grade;
        }
    }
    hm_shape *slope =
        keep(hm_mask_from_pixels(&(hm_pixels){alpha, 200, 160, 0, HM_PIXELS_ALPHA}, NULL, NULL));
    hm_vec normal;
    hm_hit hit;
    for (int i = 0; i < 1400; i++) {
        assert_true(hm_ray((hm_vec){10 + i * 0.1013, 0}, (hm_vec){i % 2 * 30, 160}, slope, NULL,
                           &hit, NULL));
        assert_true(hm_smooth_normal(slope, NULL, hit.point, 4, &normal, NULL));
        assert_near(atan2(-normal.x, -normal.y) * 180 / PI, 30, 3);
    }
    assert_false(hm_smooth_normal(slope, NULL, (hm_vec){150, 140}, 4, &normal, NULL));
    assert_true(hm_smooth_normal(GROUP(circle(0, 0, 5), circle(0, 0, 5)), NULL, (hm_vec){3, 4}, 2,
                                 &normal, NULL));
    assert_near(normal.x, 0.6, 1e-3);
    assert_true(hm_smooth_normal(segment(0, 0, 4, 0), NULL, (hm_vec){1, 1}, 2, &normal, NULL));
    assert_vec(normal, 0, 1);
}

TEST(plain_values_answer_as_shapes_do) {
    dice d = {2};
    for (int i = 0; i < 3000; i++) {
        double v[8];
        for (int j = 0; j < 8; j++) {
            v[j] = roll_int(&d, -4, 4) * 0.1;
        }
        hm_box boxes[2] = {{v[0], v[1], v[2], v[3]}, {v[4], v[5], v[6], v[7]}};
        hm_disc discs[2] = {{v[0], v[1], fabs(v[2] + v[3])}, {v[4], v[5], fabs(v[6])}};
        uint32_t bits =
            hm_relate(rect(v[0], v[1], v[2], v[3]), NULL, rect(v[4], v[5], v[6], v[7]), NULL, NULL);
        assert_int_equal(hm_box_intersects(boxes[0], boxes[1]), !!(bits & HM_INTERSECTS));
        assert_int_equal(hm_box_overlaps(boxes[0], boxes[1]), !!(bits & HM_OVERLAPS));
        assert_int_equal(hm_box_contains(boxes[0], boxes[1]), !!(bits & HM_CONTAINS));
        assert_int_equal(hm_box_encloses(boxes[0], boxes[1]), !!(bits & HM_ENCLOSES));
        bits = hm_relate(circle(v[0], v[1], discs[0].radius), NULL,
                         circle(v[4], v[5], discs[1].radius), NULL, NULL);
        assert_int_equal(hm_disc_intersects(discs[0], discs[1]), !!(bits & HM_INTERSECTS));
        assert_int_equal(hm_disc_overlaps(discs[0], discs[1]), !!(bits & HM_OVERLAPS));
        assert_int_equal(hm_disc_contains(discs[0], discs[1]), !!(bits & HM_CONTAINS));
        assert_int_equal(hm_disc_encloses(discs[0], discs[1]), !!(bits & HM_ENCLOSES));
        release_kept(NULL);
    }
    assert_false(hm_disc_intersects((hm_disc){0, 0, -1}, (hm_disc){0, 0, 5}));
    assert_false(hm_box_intersects((hm_box){NAN, 0, 1, 1}, (hm_box){0, 0, 5, 5}));
    assert_false(hm_box_contains((hm_box){0, 0, 1e300, 9}, (hm_box){1, 1, 5, 5}));
}

TEST(an_empty_shape_has_no_answers) {
    hm_shape *big = rect(-9, -9, 20, 20);
    hm_shape *blank = keep(hm_mask_new(3, 3, NULL));
    const hm_shape *empties[] = {blank, GROUP(blank), keep(hm_group(NULL, NULL, 0, NULL))};
    hm_error error = {.code = -1};
    hm_box bounds;
    hm_distance_result near;
    for (size_t i = 0; i < COUNT(empties); i++) {
        assert_int_equal(hm_relate(big, NULL, empties[i], NULL, NULL), 0);
        assert_false(hm_shape_bounds(empties[i], NULL, &bounds, NULL));
        assert_false(hm_distance(big, NULL, empties[i], NULL, HM_NO_LIMIT, &near, &error));
        assert_int_equal(error.code, HM_OK);
    }
}

TEST(bad_arguments_are_named) {
    hm_shape *box = rect(0, 0, 1, 1);
    hm_error error;
    hm_hit hit;
    hm_distance_result near;
    assert_null(hm_circle(0, 0, -0.25, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "radius is -0.25");
    assert_null(hm_rect(0, 0, 1, 2.5e300, &error));
    assert_error(error, HM_ERROR_RANGE, "height is 2.5e300");
    assert_null(hm_segment(0, 0, -INFINITY, 0, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "x2 is -infinity");
    assert_int_equal(hm_relate(box, NULL, box, &(hm_pose){1, 0, NAN, 1, 0, 0}, &error), HM_INVALID);
    assert_error(error, HM_ERROR_ARGUMENT, "at_b.c is NaN");
    assert_false(hm_contains(NULL, NULL, box, NULL));
    assert_false(hm_distance(box, NULL, box, NULL, NAN, &near, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "limit");
    assert_false(hm_shared_point(box, NULL, box, NULL, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "point");
    hm_shape *level = keep(hm_tiles(
        &(hm_tiles_options){
            .columns = 1, .rows = 1, .cell_width = 1, .cell_height = 1, .cells = (uint32_t[]){1}},
        NULL));
    assert_false(hm_ray((hm_vec){NAN, 0}, (hm_vec){1, 1}, level, NULL, &hit, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "from.x");
    assert_false(hm_ray(still, (hm_vec){1, 2e15}, level, NULL, &hit, &error));
    assert_error(error, HM_ERROR_RANGE, "move.y");
    assert_false(
        hm_ray(still, (hm_vec){1, 1}, level, &(hm_pose){1, 0, 0, 1, 2e9, 0}, &hit, &error));
    assert_error(error, HM_ERROR_RANGE, "pose.x");
    assert_false(hm_ray(still, (hm_vec){1, 1}, level, NULL, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "hit");
    assert_false(hm_sweep(box, NULL, (hm_vec){0, INFINITY}, box, NULL, still, &hit, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "move_a.y");
    assert_false(
        hm_sweep_turning(box, NULL, NULL, box, NULL, &(hm_motion){.turn = NAN}, 1, &hit, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "motion_b.turn");
    assert_false(hm_sweep_turning(box, NULL, NULL, box, NULL, NULL, 0, &hit, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "tolerance");
    assert_int_equal(hm_overlapping_members(box, NULL, box, NULL, NULL, 0, &error), 0);
    assert_error(error, HM_ERROR_ARGUMENT, "no members");
    assert_null(hm_group((const hm_shape *[]){box, NULL}, NULL, 2, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "members[1]");
    assert_null(hm_shape_member(box, 0, NULL, &error));
    assert_error(error, HM_ERROR_RANGE, "index 0");
    const hm_shape *nest = box;
    for (int depth = 0; depth < HM_MAX_NESTING; depth++) {
        nest = GROUP(nest);
    }
    assert_null(hm_group(&nest, NULL, 1, &error));
    assert_error(error, HM_ERROR_LIMIT, "nested");
}

#define KEEPING(test) cmocka_unit_test_teardown(test, release_kept)

int main(void) {
    const struct CMUnitTest tests[] = {
        KEEPING(flush_members_have_no_seam),
        KEEPING(the_tip_of_a_sharp_notch_is_on_the_edge),
        KEEPING(round_members_cover_together),
        KEEPING(a_huge_circle_keeps_the_narrow_band),
        KEEPING(round_areas_are_exact),
        KEEPING(piled_round_members_count_once),
        KEEPING(a_thin_lens_of_two_ellipses_has_its_area),
        KEEPING(faces_give_two_contacts_and_corners_one),
        KEEPING(results_name_the_member),
        KEEPING(nothing_slips_through_a_joint),
        KEEPING(a_seam_gives_no_normal),
        KEEPING(a_glancing_hit_on_a_seam_gives_the_floor),
        KEEPING(a_line_that_is_nearly_along_a_seam_is_in_it),
        KEEPING(a_fan_of_seams_gives_no_normal),
        KEEPING(nothing_tunnels_at_any_speed),
        KEEPING(a_swing_is_early_by_at_most_its_tolerance),
        KEEPING(a_turning_point_is_stopped_by_seams_and_pinches),
        KEEPING(a_ball_goes_round_a_planet_that_it_touches),
        KEEPING(a_drawn_slope_has_a_smooth_normal),
        KEEPING(plain_values_answer_as_shapes_do),
        KEEPING(an_empty_shape_has_no_answers),
        KEEPING(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
