/* Coincident, degenerate and enormous shapes: every question ends, and its result is well formed.
 */
#include "support/agreement.h"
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

typedef struct {
    const hm_shape *a, *b;
    hm_pose at_a, at_b;
} extreme_pair;

#define SIDES(pair) (pair)->a, &(pair)->at_a, (pair)->b, &(pair)->at_b

/* Every double becomes NaN, so a field that a call leaves unwritten shows. */
#define SPOIL(value) memset(&(value), 0xFF, sizeof(value))

static bool is_finite(hm_vec v) {
    return isfinite(v.x) && isfinite(v.y);
}

static bool is_zero(hm_vec v) {
    return v.x == 0 && v.y == 0;
}

static bool is_unit(hm_vec v) {
    return fabs(hypot(v.x, v.y) - 1) < 1e-6;
}

static const char *check_box(bool found, hm_box box) {
    hm_vec corner = {box.x, box.y};
    hm_vec size = {box.width, box.height};
    REQUIRE(is_finite(corner) && is_finite(size) && size.x >= 0 && size.y >= 0);
    REQUIRE(found || (is_zero(corner) && is_zero(size)));
    return NULL;
}

/* Further out, rounding may break the laws between the relations. */
static bool is_within_precision(const hm_shape *shape, const hm_pose *pose) {
    hm_box box;
    hm_shape_bounds(shape, pose, &box, NULL);
    return fmax(fabs(box.x) + box.width, fabs(box.y) + box.height) <= HM_MAX_COORDINATE;
}

static const char *check_relations(const extreme_pair *pair) {
    hm_error error;
    SPOIL(error);
    uint32_t relations = hm_relate(SIDES(pair), &error);
    REQUIRE(error.code == HM_OK && relations != HM_INVALID);
    REQUIRE(hm_intersects(SIDES(pair)) == ((relations & HM_INTERSECTS) != 0));
    if (!is_within_precision(pair->a, &pair->at_a) || !is_within_precision(pair->b, &pair->at_b)) {
        return NULL;
    }
    REQUIRE(hm_overlaps(SIDES(pair)) == ((relations & HM_OVERLAPS) != 0));
    REQUIRE(hm_contains(SIDES(pair)) == ((relations & HM_CONTAINS) != 0));
    REQUIRE(hm_encloses(SIDES(pair)) == ((relations & HM_ENCLOSES) != 0));
    return NULL;
}

static const char *check_extent(const extreme_pair *pair) {
    hm_error error;
    hm_box bounds;
    double area = NAN;
    SPOIL(error);
    SPOIL(bounds);
    bool found = hm_shape_bounds(pair->a, &pair->at_a, &bounds, &error);
    REQUIRE(error.code == HM_OK);
    REQUIRE(hm_shape_area(pair->a, &pair->at_a, &area, NULL) && area >= 0 && isfinite(area));
    return check_box(found, bounds);
}

static const char *check_shared(const extreme_pair *pair) {
    hm_error error;
    hm_shared_result shared;
    SPOIL(error);
    SPOIL(shared);
    bool found = hm_shared(SIDES(pair), &shared, &error);
    REQUIRE(error.code == HM_OK);
    REQUIRE(found ? shared.area > 0 && isfinite(shared.area) : shared.area == 0);
    return check_box(found, shared.bounds);
}

static const char *check_shared_point(const extreme_pair *pair) {
    hm_error error;
    hm_vec point;
    SPOIL(error);
    SPOIL(point);
    bool found = hm_shared_point(SIDES(pair), &point, &error);
    REQUIRE(error.code == HM_OK && found == hm_intersects(SIDES(pair)));
    REQUIRE(found ? is_finite(point) : is_zero(point));
    return NULL;
}

static const char *check_distance(const extreme_pair *pair) {
    hm_error error;
    hm_distance_result near;
    hm_box box;
    SPOIL(error);
    SPOIL(near);
    bool found = hm_distance(SIDES(pair), HM_NO_LIMIT, &near, &error);
    REQUIRE(error.code == HM_OK);
    REQUIRE(found == (hm_shape_bounds(pair->a, &pair->at_a, &box, NULL) &&
                      hm_shape_bounds(pair->b, &pair->at_b, &box, NULL)));
    REQUIRE(near.distance >= 0 && isfinite(near.distance));
    REQUIRE(is_finite(near.on_a) && is_finite(near.on_b));
    REQUIRE(found || (near.distance == 0 && is_zero(near.on_a) && is_zero(near.on_b)));
    return NULL;
}

static const char *check_push(const extreme_pair *pair) {
    hm_error error;
    hm_push_result push;
    SPOIL(error);
    SPOIL(push);
    bool found = hm_push(SIDES(pair), &push, &error);
    REQUIRE(error.code == HM_OK);
    REQUIRE(push.depth >= 0 && isfinite(push.depth) && is_finite(push.push));
    REQUIRE(is_finite(push.contacts[0]) && is_finite(push.contacts[1]));
    REQUIRE(found ? is_unit(push.normal) : is_zero(push.normal) && is_zero(push.push));
    REQUIRE(found ? push.contact_count == 1 || push.contact_count == 2 : push.contact_count == 0);
    return NULL;
}

static const char *check_hit(bool found, const hm_hit *hit, const hm_error *error) {
    REQUIRE(error->code == HM_OK);
    REQUIRE(hit->time >= 0 && hit->time <= 1 && is_finite(hit->point));
    REQUIRE(found || (hit->time == 0 && is_zero(hit->point) && !hit->starts_overlapping));
    REQUIRE(found && !hit->starts_overlapping ? is_unit(hit->normal) : is_zero(hit->normal));
    return NULL;
}

static const char *check_sweep(const extreme_pair *pair, hm_vec move) {
    hm_error error;
    hm_hit hit;
    SPOIL(error);
    SPOIL(hit);
    bool found =
        hm_sweep(pair->a, &pair->at_a, move, pair->b, &pair->at_b, (hm_vec){0, 0}, &hit, &error);
    return check_hit(found, &hit, &error);
}

static const char *check_turning(const extreme_pair *pair, const hm_motion *of_a,
                                 const hm_motion *of_b) {
    hm_error error;
    hm_hit hit;
    SPOIL(error);
    SPOIL(hit);
    bool found = hm_sweep_turning(pair->a, &pair->at_a, of_a, pair->b, &pair->at_b, of_b, 0.01,
                                  &hit, &error);
    return check_hit(found, &hit, &error);
}

static const char *check_smooth_normal(const extreme_pair *pair, hm_vec point, double radius) {
    hm_error error;
    hm_vec normal;
    SPOIL(error);
    SPOIL(normal);
    bool found = hm_smooth_normal(pair->a, &pair->at_a, point, radius, &normal, &error);
    REQUIRE(error.code == HM_OK && (found ? is_unit(normal) : is_zero(normal)));
    return NULL;
}

static void ask_everything(dice *d, const extreme_pair *pair, long round) {
    hm_vec move = {roll_extreme(d), 0};
    move.y = roll_extreme(d);
    hm_motion motion = {move, roll_int(d, -9, 9), {1, 0}};
    assert_agrees(check_relations(pair), round);
    assert_agrees(check_extent(pair), round);
    assert_agrees(check_shared(pair), round);
    assert_agrees(check_shared_point(pair), round);
    assert_agrees(check_distance(pair), round);
    assert_agrees(check_push(pair), round);
    assert_agrees(check_sweep(pair, move), round);
    assert_agrees(check_turning(pair, &motion, roll_chance(d, 0.3) ? &motion : NULL), round);
    assert_agrees(check_smooth_normal(pair, move, fabs(roll_extreme(d))), round);
}

TEST(every_question_succeeds_with_a_well_formed_result) {
    for (long round = 0; round < rounds_to_run(1500); round++) {
        dice d = {(uint64_t)round};
        hm_shape *a = roll_extreme_shape(&d);
        hm_shape *b = roll_chance(&d, 0.2) ? hm_shape_retain(a) : roll_extreme_shape(&d);
        assert_true(a && b);
        extreme_pair pair = {.a = a, .b = b, .at_a = roll_extreme_pose(&d)};
        pair.at_b = roll_chance(&d, 0.3) ? pair.at_a : roll_extreme_pose(&d);
        ask_everything(&d, &pair, round);
        hm_shape_release(a);
        hm_shape_release(b);
    }
}

static const char *check_as_segment(const extreme_pair *flat, const hm_shape *segment,
                                    const hm_pose *pose) {
    hm_distance_result got;
    hm_distance_result want;
    hm_shared_result shared;
    REQUIRE(hm_distance(SIDES(flat), HM_NO_LIMIT, &got, NULL) ==
            hm_distance(segment, pose, flat->b, &flat->at_b, HM_NO_LIMIT, &want, NULL));
    REQUIRE(fabs(got.distance - want.distance) < 1e-4);
    REQUIRE(fabs(hypot(got.on_a.x - got.on_b.x, got.on_a.y - got.on_b.y) - got.distance) < 1e-4);
    REQUIRE(hm_contains(SIDES(flat)) == hm_contains(segment, pose, flat->b, &flat->at_b));
    REQUIRE(!hm_shared(SIDES(flat), &shared, NULL) || shared.area < 2e-3);
    return NULL;
}

/* A coin that is flipped by a scale of cos(angle) is never quite 0 thick. */
TEST(a_round_shape_seen_edge_on_answers_as_its_segment) {
    const double edge_on = 6e-17;
    static specimen other;
    for (long round = 0; round < rounds_to_run(700); round++) {
        dice d = {(uint64_t)round};
        double radius = roll_int(&d, 1, 6);
        double half = round % 3 == 0 ? roll_int(&d, 1, 4) : 0;
        bool by_pose = round % 3 != 2;
        hm_shape *coin = by_pose ? hm_capsule(-half, 1, half, -2 * half, radius, NULL)
                                 : hm_ellipse(0, 0, radius, radius * edge_on, NULL);
        hm_shape *segment = hm_segment(-half - radius, 0, half + radius, 0, NULL);
        double angle = roll_chance(&d, 0.5) ? 0 : 0.6;
        hm_pose upright = hm_pose_make(0, 0, angle, 1, 1, 0, 0);
        roll_specimen(&d, true, &other);
        extreme_pair pair = {coin, other.shape,
                             hm_pose_make(0, 0, angle, 1, by_pose ? edge_on : 1, 0, 0), upright};
        pair.at_b.x = roll_int(&d, -12, 12);
        assert_agrees(check_as_segment(&pair, segment, &upright), round);
        hm_shape_release(coin);
        hm_shape_release(segment);
        hm_shape_release(other.shape);
    }
}

TEST(a_coin_seen_edge_on_shares_no_area_with_an_ellipse) {
    for (int i = 0; i < 6 * 25; i++) {
        int across = 1 + i / 6 % 5;
        int down = 1 + i / 30;
        hm_shape *coin = hm_circle(0, 0, 1 + i % 6, NULL);
        hm_shape *ellipse = hm_ellipse(1, 0, across, down, NULL);
        hm_pose edge_on = hm_pose_make(0, 0, 0.6, 1, 6e-17, 0, 0);
        hm_pose facing = hm_pose_make(0, 0, 0.6, 1, 1, 0, 0);
        hm_shared_result shared;
        hm_error error;
        hm_shared(coin, &edge_on, ellipse, &facing, &shared, &error);
        assert_int_equal(error.code, HM_OK);
        assert_near(shared.area, 0, 1e-6);
        hm_shape_release(coin);
        hm_shape_release(ellipse);
    }
}

static hm_shape *mask_of_rows(const uint8_t *bits, int32_t width, int32_t height) {
    return hm_mask_from_pixels(&(hm_pixels){bits, width, height, 0, HM_PIXELS_BITS_LSB}, NULL,
                               NULL);
}

/* This would not end if the rounding at that size hid the padding round an arc. */
TEST(an_enormous_group_with_ellipses_does_not_enclose_itself) {
    hm_shape *members[] = {
        mask_of_rows((const uint8_t[]){0x9B, 0, 0x48, 0, 0xE4, 0, 0x08, 0, 0xBC, 0, 0xF8, 1}, 9, 6),
        mask_of_rows((const uint8_t[]){0x09, 0x0D, 0x1B}, 5, 3), hm_ellipse(1, 0, 1, 2, NULL),
        hm_ellipse(1, 0, 4, 2, NULL)};
    const hm_pose poses[] = {
        {0, 1, -1, 0, 1, 1}, {1, 0, 0, 1, -2, -1}, {-2, 0, 0, -2, 2, -2}, {0, -1, -1, 0, 3, -1}};
    hm_shape *group = hm_group((const hm_shape *const *)members, poses, COUNT(members), NULL);
    hm_pose pose = hm_pose_make(1, 0, 0.6, -1e8, -1e9, 0, 0);
    assert_true(hm_contains(group, &pose, group, &pose));
    assert_false(hm_encloses(group, &pose, group, &pose));
    hm_shape_release(group);
    for (size_t i = 0; i < COUNT(members); i++) {
        hm_shape_release(members[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_question_succeeds_with_a_well_formed_result),
        cmocka_unit_test(a_round_shape_seen_edge_on_answers_as_its_segment),
        cmocka_unit_test(a_coin_seen_edge_on_shares_no_area_with_an_ellipse),
        cmocka_unit_test(an_enormous_group_with_ellipses_does_not_enclose_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
