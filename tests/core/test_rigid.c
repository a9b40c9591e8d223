/* The fast paths for two convex shapes, held to the general routines. */
#include "convex/rigid.h"
#include "narrowphase/distance.h"
#include "narrowphase/find_overlap.h"
#include "narrowphase/push.h"
#include "support/specimen.h"

static hm_shape *random_polygon(dice *d) {
    hm_vec corners[HM_CONVEX_CORNERS];
    int32_t count = roll_int(d, 3, HM_CONVEX_CORNERS);
    double width = roll(d, 0.2, 9);
    double height = roll(d, 0.2, 9);
    for (int32_t i = 0; i < count; i++) {
        double angle = (i + roll(d, 0, 0.9)) * 2 * HM_PI / count;
        corners[i] = vec(2 + width * cos(angle), height * sin(angle) - 1);
    }
    return hm_polygon(corners, (size_t)count, NULL);
}

/* Its top is three faces that are in line but for rounding. */
static hm_shape *barely_bent_polygon(dice *d) {
    double bend = pow(10, roll(d, -15, -8));
    const hm_vec corners[] = {{-9, 0}, {-3, -bend}, {3, -bend}, {9, 0}, {0, 8}};
    return hm_polygon(corners, COUNT(corners), NULL);
}

static hm_shape *random_convex(dice *d) {
    double x = roll_int(d, -3, 3);
    double y = roll_int(d, -3, 3);
    double width = roll_int(d, 0, 8);
    double height = roll_int(d, 0, 8);
    switch (roll_int(d, 0, 9)) {
    case 0:
    case 1:
        return x < y ? hm_circle(x, y, width, NULL) : hm_circle(0, 0, width, NULL);
    case 2:
        return hm_capsule(x, y, width, height, roll_int(d, 0, 2), NULL);
    case 3:
        return hm_ellipse(x, y, width, roll_chance(d, 0.8) ? width : height, NULL);
    case 4:
    case 5:
    case 6:
        return hm_rect(x, y, width, height, NULL);
    case 7:
        return barely_bent_polygon(d);
    default:
        return random_polygon(d);
    }
}

static hm_pose random_pose(dice *d, bool lattice, double far) {
    static const hm_vec scales[] = {{1, 1}, {1, 1},  {1, 1},    {1, 1}, {1, 1}, {1, 1},
                                    {2, 2}, {-1, 1}, {0.5, -2}, {1, 1}, {1, 1}, {0, 1}};
    hm_vec scale = scales[roll_int(d, 0, COUNT(scales) - 1)];
    double x = lattice ? roll_int(d, -5, 5) : roll(d, -5, 5);
    double y = lattice ? roll_int(d, -5, 5) : roll(d, -5, 5);
    double angle = lattice ? roll_int(d, 0, 3) * HM_PI / 2 : roll(d, 0, 7);
    return hm_pose_make(far + x, y - far, angle, scale.x, scale.y, 0, 0);
}

static double distance_to(const hm_shape *shape, const hm_pose *pose, hm_vec point) {
    hm_shape *dot = hm_point(point.x, point.y, NULL);
    hm_distance_result result;
    assert_true(hm_distance(dot, NULL, shape, pose, HM_NO_LIMIT, &result, NULL));
    hm_shape_release(dot);
    return result.distance;
}

static bool are_near(hm_vec a, hm_vec b) {
    return vec_length(vec_sub(a, b)) < 1e-6;
}

/* A polygon may have faces in line, or on the lattice a corner with two faces that slope alike. */
static bool has_one_nearest_face(hm_placed it) {
    const hm_convex *convex = &it.shape->as.convex;
    for (int32_t i = 0; convex->count > 2 && i < convex->count; i++) {
        if (are_near(convex->normals[i], convex->normals[ring_next(i, convex->count)])) {
            return false;
        }
    }
    return it.shape->kind != HM_KIND_POLYGON || it.pose->a * it.pose->b != 0;
}

static void check_contacts(hm_placed a, hm_placed b, const hm_push_result *push) {
    hm_pose pushed = pose_moved(a.pose, push->push);
    assert_false(hm_general_overlaps(placed(a.shape, &pushed), b));
    assert_near(distance_to(a.shape, &pushed, push->contacts[0]), 0, 1e-5);
    assert_near(distance_to(b.shape, b.pose, push->contacts[0]), 0, 1e-5);
    assert_near(distance_to(b.shape, b.pose, push->contacts[1]), 0, 1e-5);
}

static void check_push(hm_placed a, hm_placed b, const hm_push_result *got) {
    hm_push_result want;
    assert_true(hm_general_push(a, b, &want));
    assert_near(got->depth, want.depth, 1e-7 * (1 + want.depth));
    assert_near(vec_length(got->normal), 1, 1e-9);
    assert_true(are_near(got->push, vec_scale(got->normal, got->depth)));
    assert_int_equal(got->member_a, HM_NO_MEMBER);
    assert_int_equal(got->member_b, HM_NO_MEMBER);
    check_contacts(a, b, got);
    check_contacts(a, b, &want);
    /* Where several pushes are shortest, or several faces serve, each has its own contacts. */
    if (are_near(got->normal, want.normal) && has_one_nearest_face(a) && has_one_nearest_face(b)) {
        assert_int_equal(got->contact_count, want.contact_count);
        int first = are_near(got->contacts[0], want.contacts[0]) ? 0 : 1;
        assert_true(are_near(got->contacts[0], want.contacts[first]));
        assert_true(are_near(got->contacts[1], want.contacts[1 - first]));
    }
}

/* Returns whether the fast path gave the push. */
static bool check_pair(hm_placed a, hm_placed b, hm_push_result *push) {
    bool overlaps = hm_general_overlaps(a, b);
    assert_int_equal(hm_overlaps(a.shape, a.pose, b.shape, b.pose), overlaps);
    assert_int_equal(hm_overlaps(b.shape, b.pose, a.shape, a.pose), overlaps);
    assert_int_equal(hm_intersects(a.shape, a.pose, b.shape, b.pose), hm_general_intersects(a, b));
    hm_error error = {.code = HM_ERROR_ARGUMENT};
    push->depth = 1;
    assert_int_equal(hm_push(a.shape, a.pose, b.shape, b.pose, push, &error), overlaps);
    assert_int_equal(error.code, HM_OK);
    assert_int_equal(push->depth > 0, overlaps);
    hm_push_result fast;
    if (hm_convex_pair_push(&a.shape->as.convex, a.pose, &b.shape->as.convex, b.pose, &fast) !=
        FAST_YES) {
        return false;
    }
    assert_near(fast.depth, push->depth, 0);
    check_push(a, b, push);
    return true;
}

TEST(convex_pairs_agree_with_the_general_routines) {
    static const double hairs[] = {0,      1e-8,    -1e-8, 8e-7,  -8e-7,
                                   1.3e-6, -1.3e-6, 3e-6,  -3e-6, -0.01};
    dice d = {4};
    long rounds = rounds_to_run(20000);
    long fast_pushes = 0;
    for (long round = 0; round < rounds; round++) {
        hm_shape *a = random_convex(&d);
        hm_shape *b = random_convex(&d);
        double far = round % 7 ? 0 : 9e7;
        hm_pose at_a = random_pose(&d, round % 3 == 0, far);
        hm_pose at_b = random_pose(&d, round % 3 == 0, far);
        hm_push_result push;
        if (a->form == FORM_CONVEX && b->form == FORM_CONVEX &&
            check_pair(placed(a, &at_a), placed(b, &at_b), &push)) {
            fast_pushes++;
            double hair = hairs[roll_int(&d, 0, COUNT(hairs) - 1)];
            at_a = pose_moved(&at_a, vec_scale(push.normal, push.depth + hair));
            check_pair(placed(a, &at_a), placed(b, &at_b), &push);
        }
        hm_shape_release(a);
        hm_shape_release(b);
    }
    assert_true(fast_pushes > rounds / 8);
}

TEST(bad_poses_are_refused_before_any_fast_path) {
    hm_shape *shapes[] = {hm_circle(0, 0, 1, NULL), hm_rect(0, 0, 1, 1, NULL)};
    const hm_pose bad[] = {
        hm_pose_at(NAN, 0), hm_pose_at(0, 2e9), {1, NAN, 0, 1, 0, 0}, {2e9, 0, 0, 2e9, 0, 0}};
    for (size_t i = 0; i < 2 * COUNT(bad); i++) {
        const hm_shape *shape = shapes[i % 2];
        hm_push_result result = {.depth = 7};
        hm_error error = {0};
        assert_false(hm_overlaps(shape, &bad[i / 2], shape, &bad[i / 2]));
        assert_false(hm_push(shape, NULL, shape, &bad[i / 2], &result, &error));
        assert_non_null(strstr(error.message, "at_b"));
        assert_near(result.depth, 7, 0);
        assert_false(hm_push(shape, NULL, shape, NULL, NULL, &error));
        assert_error(error, HM_ERROR_ARGUMENT, "result is NULL");
    }
    hm_shape_release(shapes[0]);
    hm_shape_release(shapes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_pairs_agree_with_the_general_routines),
        cmocka_unit_test(bad_poses_are_refused_before_any_fast_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
