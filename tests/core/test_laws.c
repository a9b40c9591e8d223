/* Random pairs of every kind against the slow reference and the laws of docs/meanings.md. */
#include "support/agreement.h"
#include "support/grounds.h"
#include "support/specimen.h"

typedef struct {
    dice d;
    specimen a, b;
    bool described, in_band;
} trial;

#define PAIR(t) (t)->a.shape, &(t)->a.pose, (t)->b.shape, &(t)->b.pose
#define SWAPPED(t) (t)->b.shape, &(t)->b.pose, (t)->a.shape, &(t)->a.pose

/* Gives NULL, or the condition that it found broken. */
typedef const char *(*pair_law)(trial *t);

/* Each law has this many seeds of its own, and each seed is one pair. */
#define SEEDS_A_LAW 100000000U
/* From here on, a law's seeds are bodies at rest on levels. */
#define FIRST_RESTING_SEED (SEEDS_A_LAW / 2)
/* A level takes far longer to make than to ask about. */
#define SEEDS_A_LEVEL 64

/* So that a long soak can be run in parts. */
static uint64_t first_round;

/* Pairs that only a soak reaches, and that are known to be hard. */
static const uint64_t hard_seeds[] = {
    200091242, 200264948, 200508643, 200679656, 301683613, 400099498, 400501865, 400630658,
    400646357, 400861333, 400883869, 400941856, 401083526, 401396915, 401430644, 401788532,
    402677584, 405878160, 450035794, 500064747, 500316225, 500364717, 500609438, 550176423,
    550264074, 550528258, 552193549, 561075763, 650104430, 650547998, 752555512};

static hm_shape *level_of_seed(uint64_t seed) {
    static hm_shape *level;
    static uint64_t made_for;
    if (made_for != seed / SEEDS_A_LEVEL) {
        made_for = seed / SEEDS_A_LEVEL;
        dice d = {made_for};
        hm_box bounds;
        do {
            hm_shape_release(level);
            level = roll_ground(&d, (ground_kind)(made_for % GROUND_KINDS));
        } while (!hm_shape_bounds(level, NULL, &bounds, NULL));
    }
    return hm_shape_retain(level);
}

static void roll_trial(trial *t, uint64_t seed) {
    t->d = (dice){seed};
    assert_true(hm_set_simd(seed % 2 ? "plain" : "auto", NULL));
    if (seed % SEEDS_A_LAW < FIRST_RESTING_SEED) {
        t->in_band = roll_specimen_pair(&t->d, &t->a, &t->b);
    } else {
        t->in_band = roll_resting_pair(&t->d, &t->a, level_of_seed(seed), &t->b);
    }
    t->described = t->a.described && t->b.described;
}

static bool breaks_law(pair_law law, uint64_t seed) {
    static trial t;
    roll_trial(&t, seed);
    const char *failure = law(&t);
    if (failure) {
        print_error("seed %llu, kinds %d and %d: %s\n", (unsigned long long)seed,
                    hm_shape_kind(t.a.shape), hm_shape_kind(t.b.shape), failure);
    }
    hm_shape_release(t.a.shape);
    hm_shape_release(t.b.shape);
    return failure != NULL;
}

static void hold_law(pair_law law, long usual_pairs, long usual_resting, uint64_t first_seed) {
    int broken = 0;
    for (size_t i = 0; i < COUNT(hard_seeds); i++) {
        broken += hard_seeds[i] - first_seed < SEEDS_A_LAW && breaks_law(law, hard_seeds[i]);
    }
    long tried = 0;
    for (uint64_t resting = 0; resting < 2; resting++) {
        long usual = resting ? usual_resting : usual_pairs;
        uint64_t seed = first_seed + resting * FIRST_RESTING_SEED + first_round * (uint64_t)usual;
        for (long left = rounds_to_run(usual); left > 0 && broken < 30; left--, tried++) {
            broken += breaks_law(law, seed++);
        }
    }
    print_message("%ld pairs\n", tried);
    assert_int_equal(broken, 0);
}

/* Two overlaps within the touching band are excused. A pair that starts at exactly the touching
 * depth may be rounded either way while it stays there, and how deep a point or segment is beside a
 * seam depends on how the shape was cut into pieces. */
static bool is_free_at(const trial *t, const hm_pose *at_a, const hm_pose *at_b) {
    hm_placed a = placed(t->a.shape, at_a);
    hm_placed b = placed(t->b.shape, at_b);
    bool may_have_seam = (t->a.thin && !t->b.convex) || (t->b.thin && !t->a.convex);
    return !hm_overlaps(a.shape, at_a, b.shape, at_b) ||
           (may_have_seam && !surely_overlaps(a, b)) ||
           (is_at_touching_depth(a, b) &&
            is_at_touching_depth(placed(a.shape, &t->a.pose), placed(b.shape, &t->b.pose)));
}

static bool is_free_after(const trial *t, hm_vec move) {
    hm_pose pose = pose_moved(&t->a.pose, move);
    return is_free_at(t, &pose, &t->b.pose);
}

static double gap_to_point(const hm_shape *shape, const hm_pose *pose, hm_vec point) {
    hm_shape *dot = hm_point(point.x, point.y, NULL);
    hm_distance_result result;
    assert_true(hm_distance(shape, pose, dot, NULL, HM_NO_LIMIT, &result, NULL));
    hm_shape_release(dot);
    return result.distance;
}

static const char *relations_law(trial *t) {
    uint32_t bits = hm_relate(PAIR(t), NULL);
    uint32_t mirrored = (bits & (HM_INTERSECTS | HM_OVERLAPS)) |
                        (bits & (HM_CONTAINS | HM_ENCLOSES)) << 1 |
                        (bits & (HM_WITHIN | HM_ENCLOSED)) >> 1;
    REQUIRE(hm_relate(SWAPPED(t), NULL) == mirrored);
    REQUIRE(hm_overlaps(PAIR(t)) == !!(bits & HM_OVERLAPS));
    REQUIRE(hm_contains(PAIR(t)) == !!(bits & HM_CONTAINS));
    REQUIRE(hm_within(PAIR(t)) == !!(bits & HM_WITHIN));
    REQUIRE(hm_encloses(PAIR(t)) == !!(bits & HM_ENCLOSES));
    if (t->described) {
        double gap = slow_gap(&t->a, &t->b);
        REQUIRE(bits & HM_INTERSECTS ? gap < 1e-5 : gap > 1e-7);
        REQUIRE(bits & HM_OVERLAPS ? gap < (t->a.thin || t->b.thin ? 1e-6 : -1e-7) : gap > -1e-5);
        for (int i = 0; bits & HM_CONTAINS && i < 20; i++) {
            REQUIRE(slow_point_gap(&t->a, roll_point_of(&t->d, &t->b)) < 1e-5);
        }
    }
    return NULL;
}

static const char *distance_law(trial *t) {
    hm_distance_result near;
    hm_distance_result other;
    REQUIRE(hm_distance(PAIR(t), HM_NO_LIMIT, &near, NULL));
    REQUIRE(hm_distance(SWAPPED(t), HM_NO_LIMIT, &other, NULL) && other.distance == near.distance);
    REQUIRE(fabs(hypot(near.on_a.x - near.on_b.x, near.on_a.y - near.on_b.y) - near.distance) <
            1e-4);
    REQUIRE(gap_to_point(t->a.shape, &t->a.pose, near.on_a) < (t->described ? 1e-5 : 1e-3));
    REQUIRE(gap_to_point(t->b.shape, &t->b.pose, near.on_b) < (t->described ? 1e-5 : 1e-3));
    REQUIRE(!t->described || fabs(near.distance - fmax(slow_gap(&t->a, &t->b), 0)) < 1e-5);
    REQUIRE(hm_distance(PAIR(t), near.distance + 1e-4, &other, NULL));
    REQUIRE(near.distance < 1e-3 || !hm_distance(PAIR(t), near.distance - 1e-4, &other, NULL));
    return NULL;
}

static double area_of(const hm_shape *shape, const hm_pose *pose) {
    double area = -1;
    assert_true(hm_shape_area(shape, pose, &area, NULL));
    return area;
}

static double sampled_share(trial *t, hm_box box, int samples) {
    int inside = 0;
    for (int i = 0; i < samples; i++) {
        hm_vec point = {box.x + box.width * (i + 0.5) / samples,
                        box.y + box.height * fmod(i * 0.6180339887498949 + 0.3, 1)};
        inside += slow_point_gap(&t->a, point) < 0 && slow_point_gap(&t->b, point) < 0;
    }
    return (double)inside / samples;
}

static const char *area_law(trial *t) {
    hm_shared_result shared;
    bool found = hm_shared(PAIR(t), &shared, NULL);
    const hm_shape *both[2] = {t->a.shape, t->b.shape};
    hm_shape *joined = hm_group(both, (hm_pose[]){t->a.pose, t->b.pose}, 2, NULL);
    double area_b = area_of(t->b.shape, &t->b.pose);
    double apart = area_of(t->a.shape, &t->a.pose) + area_b;
    double together = area_of(joined, NULL);
    bool holds_both = hm_contains(joined, NULL, t->a.shape, &t->a.pose) &&
                      hm_contains(joined, NULL, t->b.shape, &t->b.pose);
    hm_shape_release(joined);
    REQUIRE(holds_both);
    REQUIRE(fabs(apart - together - shared.area) < 1e-3 * apart + 2e-3);
    REQUIRE(!hm_contains(PAIR(t)) || fabs(shared.area - area_b) < 1e-3 * area_b + 2e-3);
    REQUIRE(t->b.thin || area_b - shared.area > 1e-12 || area_b < shared.area - 1e-12 ||
            hm_contains(PAIR(t)) || hm_shape_kind(t->b.shape) == HM_KIND_GROUP);
    if (found && t->described && roll_chance(&t->d, 0.1)) {
        double box_area = shared.bounds.width * shared.bounds.height;
        REQUIRE(fabs(sampled_share(t, shared.bounds, 400) * box_area - shared.area) <=
                0.07 * box_area + 1e-5);
    }
    for (int i = 0; t->described && i < 10; i++) {
        hm_vec p = roll_point_of(&t->d, &t->b);
        hm_box box = shared.bounds;
        REQUIRE(
            slow_point_gap(&t->a, p) > -1e-3 || slow_point_gap(&t->b, p) > -1e-3 ||
            (p.x > box.x && p.x < box.x + box.width && p.y > box.y && p.y < box.y + box.height));
    }
    return NULL;
}

/* Free there, with room to spare all round. */
static bool roomy_at(const trial *t, hm_vec move) {
    hm_pose pose = t->a.pose;
    hm_distance_result near;
    pose.x += move.x;
    pose.y += move.y;
    return !hm_distance(t->a.shape, &pose, t->b.shape, &t->b.pose, 0.01, &near, NULL);
}

static const char *push_law(trial *t) {
    hm_push_result push;
    hm_box a;
    hm_box b;
    if (!hm_push(PAIR(t), &push, NULL)) {
        REQUIRE(!hm_overlaps(PAIR(t)));
        return NULL;
    }
    REQUIRE(is_free_after(t, push.push));
    REQUIRE(fabs(hypot(push.push.x, push.push.y) - push.depth) < 1e-9);
    REQUIRE(gap_to_point(t->b.shape, &t->b.pose, push.contacts[0]) < 1e-3);
    REQUIRE(gap_to_point(t->b.shape, &t->b.pose, push.contacts[1]) < 1e-3);
    hm_vec before = {push.contacts[0].x - push.push.x, push.contacts[0].y - push.push.y};
    REQUIRE(gap_to_point(t->a.shape, &t->a.pose, before) < 5e-3);
    REQUIRE(hm_shape_bounds(t->a.shape, &t->a.pose, &a, NULL) &&
            hm_shape_bounds(t->b.shape, &t->b.pose, &b, NULL));
    /* The search follows an ellipse by chords. */
    double slack = t->described ? 1e-5 : 1e-3;
    REQUIRE(push.depth < slack + fmin(fmin(a.x + a.width - b.x, b.x + b.width - a.x),
                                      fmin(a.y + a.height - b.y, b.y + b.height - a.y)));
    /* The smallest pixels here are an eighth of a unit wide. */
    bool has_pixels = t->a.piece_count + t->b.piece_count > 4 ||
                      hm_shape_kind(t->b.shape) == HM_KIND_TILES ||
                      hm_shape_kind(t->b.shape) == HM_KIND_MASK;
    double sure = t->a.convex && t->b.convex ? push.depth : fmin(push.depth, has_pixels ? 0.5 : 4);
    for (int i = 0; i < 12; i++) {
        double angle = roll(&t->d, 0, 7);
        double reach = sure * roll(&t->d, 0.7, 1);
        REQUIRE(!roomy_at(t, (hm_vec){reach * cos(angle), reach * sin(angle)}));
    }
    return NULL;
}

static hm_vec roll_move(trial *t) {
    hm_vec move = {roll_int(&t->d, -3, 3) * 6, 0};
    move.y = roll_int(&t->d, -3, 3) * 6;
    move.x += roll_chance(&t->d, 0.3) ? roll(&t->d, -3, 3) : 0;
    double back = roll_chance(&t->d, 0.6) ? 0.5 : 0;
    t->a.pose.x -= move.x * back;
    t->a.pose.y -= move.y * back;
    return move;
}

static const char *sweep_law(trial *t) {
    const hm_vec still = {0, 0};
    hm_vec move = roll_move(t);
    hm_hit hit;
    hm_hit other;
    bool found = hm_sweep(t->a.shape, &t->a.pose, move, t->b.shape, &t->b.pose, still, &hit, NULL);
    REQUIRE(hm_sweep(t->b.shape, &t->b.pose, still, t->a.shape, &t->a.pose, move, &other, NULL) ==
            found);
    REQUIRE(fabs(other.time - hit.time) < 1e-9);
    if (hit.starts_overlapping) {
        REQUIRE(hit.time == 0 && hm_intersects(PAIR(t)));
        return NULL;
    }
    for (int step = 1; step <= 16; step++) {
        hm_vec travel = vec_scale(move, (found ? hit.time : 1) * step / 16);
        REQUIRE(is_free_after(t, travel));
    }
    if (found) {
        hm_vec before = {hit.point.x - move.x * hit.time, hit.point.y - move.y * hit.time};
        REQUIRE(fabs(hypot(hit.normal.x, hit.normal.y) - 1) < 1e-9);
        REQUIRE(hit.normal.x * move.x + hit.normal.y * move.y < 1e-3);
        REQUIRE(gap_to_point(t->b.shape, &t->b.pose, hit.point) < 1e-3);
        /* A point stops where a seam begins, a little short of where its sides meet. */
        REQUIRE(gap_to_point(t->a.shape, &t->a.pose, before) <
                (t->a.thin || t->b.thin ? 1e-2 : 1e-3));
        bool goes_in = t->a.thin || t->b.thin || !t->described;
        hm_pose start = t->a.pose;
        for (int step = 0; step < 60 && !goes_in; step++) {
            double time = hit.time + pow(0.7, step * 23 % 60) * (1 - hit.time);
            t->a.pose.x = start.x + move.x * time;
            t->a.pose.y = start.y + move.y * time;
            goes_in = slow_gap(&t->a, &t->b) < -1e-7;
        }
        REQUIRE(goes_in);
    }
    return NULL;
}

static bool is_free_during(const trial *t, const hm_motion motions[2], double time) {
    hm_pose at_a = hm_pose_during(&t->a.pose, &motions[0], time);
    hm_pose at_b = hm_pose_during(&t->b.pose, &motions[1], time);
    return is_free_at(t, &at_a, &at_b);
}

static const char *turning_law(trial *t) {
    const double tolerance = 0.01;
    hm_motion motions[2] = {{.move = roll_move(t), .pivot = {1, 2}}, {.move = {1, 0}}};
    motions[0].turn = roll(&t->d, -7, 7);
    motions[1].turn = roll_chance(&t->d, 0.5) ? roll(&t->d, -2, 2) : 0;
    hm_hit hit;
    bool found = hm_sweep_turning(t->a.shape, &t->a.pose, &motions[0], t->b.shape, &t->b.pose,
                                  &motions[1], tolerance, &hit, NULL);
    if (hit.starts_overlapping) {
        REQUIRE(hm_intersects(PAIR(t)));
        return NULL;
    }
    for (int step = 1; step <= 32 && (!found || hit.time > 0); step++) {
        REQUIRE(is_free_during(t, motions, (found ? hit.time : 1) * step / 32));
    }
    hm_pose at_a = hm_pose_during(&t->a.pose, &motions[0], hit.time);
    hm_pose at_b = hm_pose_during(&t->b.pose, &motions[1], hit.time);
    REQUIRE(!found || gap_to_point(t->a.shape, &at_a, hit.point) <= tolerance);
    REQUIRE(!found || gap_to_point(t->b.shape, &at_b, hit.point) <= tolerance);
    return NULL;
}

static const char *fast_paths_law(trial *t) {
    hm_vec move = roll_move(t);
    hm_placed a = placed(t->a.shape, &t->a.pose);
    hm_placed b = placed(t->b.shape, &t->b.pose);
    int question = roll_int(&t->d, 0, 7);
    /* In the touching band, only a distance has one right answer. */
    switch (t->in_band ? 2 : question) {
    case 0:
        return cover_disagreement(b, a);
    case 1:
        return shared_disagreement(a, b);
    case 2:
        return distance_disagreement(a, b, roll_chance(&t->d, 0.5) ? HM_FAR : roll(&t->d, 0, 8));
    case 3:
    case 4:
        return meet_disagreement(a, b);
    default:
        return sweep_disagreement(a, move, b);
    }
}

TEST(relations_match_the_reference_and_mirror) {
    hold_law(relations_law, 2500, 3500, 100000000);
}

TEST(distance_matches_the_reference) {
    hold_law(distance_law, 1000, 1500, 200000000);
}

TEST(areas_add_up) {
    hold_law(area_law, 400, 0, 300000000);
}

TEST(a_push_ends_the_overlap_and_none_is_shorter) {
    hold_law(push_law, 1200, 1500, 400000000);
}

TEST(a_sweep_agrees_with_small_steps) {
    hold_law(sweep_law, 1500, 2500, 500000000);
}

TEST(a_turning_sweep_is_never_late) {
    hold_law(turning_law, 200, 200, 600000000);
}

TEST(fast_paths_match_the_general_routines) {
    hold_law(fast_paths_law, 1000, 3000, 700000000);
}

/* The arguments are a pattern that picks tests, so that a soak can run them side by side, and the
 * round to start at. */
int main(int argc, char **argv) {
    cmocka_set_test_filter(argc > 1 ? argv[1] : NULL);
    first_round = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relations_match_the_reference_and_mirror),
        cmocka_unit_test(distance_matches_the_reference),
        cmocka_unit_test(areas_add_up),
        cmocka_unit_test(a_push_ends_the_overlap_and_none_is_shorter),
        cmocka_unit_test(a_sweep_agrees_with_small_steps),
        cmocka_unit_test(a_turning_sweep_is_never_late),
        cmocka_unit_test(fast_paths_match_the_general_routines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
