/* Convex shapes and rays against masks and tile grids, held to the general routines. */
#include "support/agreement.h"
#include "support/grounds.h"
#include "support/specimen.h"

#include "narrowphase/convex_grid.h"
#include "narrowphase/dispatch.h"
#include "narrowphase/sweep.h"

static const hm_leaf_questions ask = {hm_pair_intersects, hm_pair_overlaps, hm_pair_distance,
                                      hm_pair_sweep};

static hm_shape *roll_convex(dice *d, bool lattice) {
    double x = roll_int(d, -6, 6);
    double y = roll_int(d, -6, 6);
    double size = lattice ? roll_int(d, 1, 16) : exp(roll(d, -3, 3.5));
    double height = roll_int(d, 1, 16);
    hm_vec corners[HM_CONVEX_CORNERS];
    size_t count = (size_t)roll_int(d, 3, HM_CONVEX_CORNERS);
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * HM_PI * (double)i / (double)count;
        corners[i] = vec(x + size * cos(angle), y + height * sin(angle));
    }
    switch (roll_int(d, 0, 8)) {
    case 0:
    case 1:
        return hm_point(x, y, NULL);
    case 2:
        return hm_segment(x, y, x + size, roll_chance(d, 0.5) ? y : 0, NULL);
    case 3:
        return hm_circle(x, y, size, NULL);
    case 4:
        return hm_capsule(x, y, 7, roll_chance(d, 0.5) ? y : 9, size / 2, NULL);
    case 5:
        return hm_ellipse(x, y, size, height, NULL);
    case 6:
        return hm_polygon(corners, count, NULL);
    default:
        return hm_rect(x, y, size, height, NULL);
    }
}

/* The identity, or flipped, rotated, scaled or skewed. */
static hm_pose roll_linear_pose(dice *d) {
    double angle = roll(d, 0, 2 * HM_PI);
    double scale = exp(roll(d, -2, 1));
    double stretch = roll(d, 0.6, 1.6);
    switch (roll_int(d, 0, 6)) {
    case 0:
        return (hm_pose){0, 1, 1, 0, 0, 0};
    case 1:
        return hm_pose_make(0, 0, angle, 1, 1, 0, 0);
    case 2:
        return hm_pose_make(0, 0, angle, -scale, scale, 0, 0);
    case 3:
        return hm_pose_make(0, 0, angle, scale, scale * stretch, 0, 0);
    case 4:
        return (hm_pose){1, stretch - 1, 0.4, 1, 0, 0};
    default:
        return identity_pose;
    }
}

/* On a lattice, a is placed and moves by whole units of the ground, so that much is flush. */
static hm_pose roll_pose_near(dice *d, const hm_pose *ground, bool lattice) {
    hm_pose within = lattice ? identity_pose : roll_linear_pose(d);
    double spread = roll_chance(d, 0.1) ? 300 : 10;
    within.x = roll(d, -spread, 100 + spread);
    within.y = roll(d, -spread, 100 + spread);
    if (lattice) {
        within = hm_pose_at(floor(within.x), floor(within.y));
    } else if (roll_chance(d, 0.5)) {
        hm_vec place = pose_point(ground, pose_origin(&within));
        return (hm_pose){within.a, within.b, within.c, within.d, place.x, place.y};
    }
    return pose_compose(ground, &within);
}

static hm_vec roll_move(dice *d, const hm_pose *ground, bool lattice) {
    hm_vec move;
    move.x = lattice ? roll_int(d, -2, 2) : roll(d, -1, 1);
    move.y = lattice ? roll_int(d, -2, 2) : roll(d, -1, 1);
    return pose_vector(ground, vec_scale(move, 1 << roll_int(d, 0, 9)));
}

typedef struct {
    long asked, declined;
} decline_count;

static void count_answer(decline_count *count, fast_answer answer) {
    count->asked++;
    count->declined += answer == FAST_DECLINED;
}

/* hm_ray may go round the dispatcher. */
static void check_ray(hm_vec from, hm_vec move, hm_placed a, hm_placed b) {
    hm_hit want = {0};
    hm_hit got = {.time = 1};
    hm_error error = {.code = HM_ERROR_RANGE};
    b.skip_one_way = false;
    assert_int_equal(hm_ray(from, move, b.shape, b.pose, &got, &error),
                     hm_pair_sweep(a, move, b, &want));
    assert_int_equal(error.code, HM_OK);
    assert_int_equal(got.starts_overlapping, want.starts_overlapping);
    assert_near((got.time - want.time) * vec_length(move), 0, 3e-3);
}

static void check_questions(dice *d, hm_placed a, hm_vec move, hm_placed b, long seed,
                            decline_count counts[3]) {
    hm_distance_result apart;
    hm_hit hit;
    double limit = roll_chance(d, 0.7) ? HM_FAR : roll_int(d, 0, 9);
    assert_agrees(meet_disagreement(a, b), seed);
    assert_agrees(distance_disagreement(a, b, limit), seed);
    assert_agrees(sweep_disagreement(a, move, b), seed);
    hm_vec from;
    if (placed_is_point(&a, &from)) {
        check_ray(from, move, a, b);
    }
    count_answer(&counts[0], hm_convex_grid_meet(&ask, &a, &b, -HM_TOUCH));
    count_answer(&counts[1], hm_convex_grid_distance(&ask, &a, &b, limit, &apart));
    count_answer(&counts[2], hm_convex_grid_sweep(&ask, &a, move, &b, &hit));
}

/* Each move starts where the last one stopped, or a little to either side of that. */
static void check_wandering(dice *d, hm_placed b, long seed, decline_count counts[3]) {
    bool lattice = roll_chance(d, 0.5);
    hm_shape *shape = roll_convex(d, lattice);
    hm_pose pose = roll_pose_near(d, b.pose, lattice);
    hm_placed a = placed(shape, &pose);
    for (int step = 0; step < 6; step++) {
        hm_vec move = roll_move(d, b.pose, lattice);
        hm_hit hit = {.time = 1};
        check_questions(d, a, move, b, seed, counts);
        if (!hm_pair_sweep(a, move, b, &hit) || hit.starts_overlapping) {
            pose = roll_pose_near(d, b.pose, lattice);
            continue;
        }
        pose = pose_moved(&pose, vec_scale(move, hit.time));
        assert_agrees(hm_pair_overlaps(a, b) ? "it overlaps once moved to its time" : NULL, seed);
        if (!lattice && roll_chance(d, 0.3)) {
            pose = pose_moved(&pose, vec_scale(hit.normal, roll_chance(d, 0.5) ? 1e-4 : -1e-4));
        }
    }
    hm_shape_release(shape);
}

static void check_ground(ground_kind kind, double most_declined) {
    decline_count counts[3] = {{0}};
    for (long seed = 0; seed < rounds_to_run(150); seed++) {
        dice d = {(uint64_t)seed * GROUND_KINDS + kind};
        hm_shape *ground = roll_ground(&d, kind);
        hm_pose pose = roll_linear_pose(&d);
        if (roll_chance(&d, 0.2)) {
            pose = pose_moved(&pose, vec(-3e6, 1e6));
        }
        for (int i = 0; i < 6; i++) {
            check_wandering(&d, (hm_placed){ground, &pose, roll_chance(&d, 0.3)}, seed, counts);
        }
        hm_shape_release(ground);
    }
    for (int i = 0; i < 3; i++) {
        print_message("declined %ld of %ld\n", counts[i].declined, counts[i].asked);
        assert_true((double)counts[i].declined <= most_declined * (double)counts[i].asked);
    }
}

TEST(sprites_agree_with_the_general_routines) {
    check_ground(GROUND_SPRITE, 0.04);
}

TEST(terrain_agrees_with_the_general_routines) {
    check_ground(GROUND_TERRAIN, 0.04);
}

TEST(whole_tiles_agree_with_the_general_routines) {
    check_ground(GROUND_WHOLE_TILES, 0.04);
}

TEST(art_tiles_agree_with_the_general_routines) {
    check_ground(GROUND_ART_TILES, 0.04);
}

TEST(mixed_tiles_agree_with_the_general_routines) {
    check_ground(GROUND_MIXED_TILES, 0.1);
}

static fast_answer ray_at(const hm_shape *ground, hm_vec from, hm_vec move, hm_hit *hit) {
    hm_shape *point = hm_point(from.x, from.y, NULL);
    hm_placed a = placed(point, NULL);
    hm_placed b = placed(ground, NULL);
    fast_answer answer = hm_convex_grid_sweep(&ask, &a, move, &b, hit);
    hm_shape_release(point);
    return answer;
}

TEST(rays_along_the_grid_and_from_the_surface_are_answered) {
    const uint32_t cells[9] = {0, 0, 1, 0, 1, 0, 0, 1, 1};
    hm_shape *grid = hm_tiles(
        &(hm_tiles_options){
            .columns = 3, .rows = 3, .cell_width = 8, .cell_height = 8, .cells = cells},
        NULL);
    hm_hit hit;
    assert_int_equal(ray_at(grid, vec(0, 16), vec(16, 0), &hit), FAST_YES);
    assert_true(hit.time == 0.5 && vec_equal(hit.normal, vec(-1, 0)));
    /* Along the top of one cell, to where it shares a corner with another. */
    assert_int_equal(ray_at(grid, vec(0, 8), vec(32, 0), &hit), FAST_YES);
    assert_true(hit.time == 0.5 && hit.member_b == 2);
    assert_int_equal(ray_at(grid, vec(0, 24), vec(32, 0), &hit), FAST_NO);
    assert_int_equal(ray_at(grid, vec(10, 8), vec(1, -2), &hit), FAST_NO);
    assert_int_equal(ray_at(grid, vec(10, 8), vec(1, 2), &hit), FAST_YES);
    assert_true(hit.time == 0 && !hit.starts_overlapping && vec_equal(hit.normal, vec(0, -1)));
    assert_int_equal(ray_at(grid, vec(10, 16), vec(1, 2), &hit), FAST_YES);
    assert_true(hit.starts_overlapping);
    hm_shape_release(grid);
}

/* A group is blurred piece by piece, and a bare mask or grid by its outline. */
TEST(smooth_normals_agree_with_those_of_the_pieces) {
    long found = 0;
    long rounds = rounds_to_run(200);
    for (long seed = 0; seed < rounds; seed++) {
        dice d = {(uint64_t)seed};
        hm_shape *ground = roll_ground(&d, (ground_kind)(seed % GROUND_MIXED_TILES));
        hm_shape *group = hm_group((const hm_shape *[]){ground}, NULL, 1, NULL);
        hm_pose pose = roll_linear_pose(&d);
        for (int i = 0; i < 5; i++) {
            hm_pose near = roll_pose_near(&d, &pose, i % 2);
            double radius = exp(roll(&d, -2, 2));
            hm_vec got;
            hm_vec want;
            bool has_normal =
                hm_smooth_normal(ground, &pose, pose_origin(&near), radius, &got, NULL);
            assert_int_equal(has_normal, hm_smooth_normal(group, &pose, pose_origin(&near), radius,
                                                          &want, NULL));
            assert_near(vec_length(vec_sub(got, want)), 0, 1e-3);
            found += has_normal;
        }
        hm_shape_release(group);
        hm_shape_release(ground);
    }
    assert_true(found > rounds);
}

TEST(rays_cross_and_leave_the_longest_grids) {
    const int32_t lengths[] = {63, 64, 65, HM_MAX_SIDE};
    for (size_t i = 0; i < 2 * COUNT(lengths); i++) {
        int32_t length = lengths[i / 2];
        bool is_tall = i % 2;
        hm_shape *grid = hm_tiles(&(hm_tiles_options){.columns = is_tall ? 3 : length,
                                                      .rows = is_tall ? length : 3,
                                                      .cell_width = 1,
                                                      .cell_height = 1,
                                                      .editable = true},
                                  NULL);
        assert_true(
            hm_tiles_set(grid, is_tall ? 2 : length - 1, is_tall ? length - 1 : 2, 1, NULL));
        /* Along and across the grid: into the last cell, and out of the end beside it. */
        hm_pose axes = is_tall ? (hm_pose){0, 1, 1, 0, 0, 0} : identity_pose;
        hm_vec from = pose_vector(&axes, vec(-1, 0.5));
        hm_hit hit;
        assert_true(hm_ray(from, pose_vector(&axes, vec(2 * length, 4)), grid, NULL, &hit, NULL));
        assert_near(hit.time, 0.5, 1e-12);
        assert_int_equal(hit.member_b, 3 * length - 1);
        assert_false(
            hm_ray(from, pose_vector(&axes, vec(2 * length, 2.8)), grid, NULL, &hit, NULL));
        hm_shape_release(grid);
    }
}

TEST(casts_and_shared_points_allocate_nothing) {
    hm_shape *ball = hm_circle(0, 0, 3, NULL);
    for (int kind = 0; kind < GROUND_KINDS; kind++) {
        dice d = {(uint64_t)kind};
        hm_shape *ground = roll_ground(&d, (ground_kind)kind);
        heap_watch watch = {0};
        size_t found = 0;
        watch_heap(&watch);
        for (int i = 0; i < 40; i++) {
            hm_pose at = roll_pose_near(&d, &identity_pose, i % 2);
            hm_vec move = roll_move(&d, &identity_pose, i % 2);
            hm_vec point = pose_origin(&at);
            hm_hit hit;
            found += hm_ray_batch(&point, &move, 1, ground, NULL, &hit, NULL);
            found +=
                hm_sweep_batch((const hm_shape *[]){ball}, &at, &move, 1, ground, NULL, &hit, NULL);
            found += hm_shared_point(ball, &at, ground, NULL, &point, NULL);
        }
        watch_heap(NULL);
        assert_true(found > 0 && watch.calls == 0);
        hm_shape_release(ground);
    }
    hm_shape_release(ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_agree_with_the_general_routines),
        cmocka_unit_test(terrain_agrees_with_the_general_routines),
        cmocka_unit_test(whole_tiles_agree_with_the_general_routines),
        cmocka_unit_test(art_tiles_agree_with_the_general_routines),
        cmocka_unit_test(mixed_tiles_agree_with_the_general_routines),
        cmocka_unit_test(rays_along_the_grid_and_from_the_surface_are_answered),
        cmocka_unit_test(smooth_normals_agree_with_those_of_the_pieces),
        cmocka_unit_test(rays_cross_and_leave_the_longest_grids),
        cmocka_unit_test(casts_and_shared_points_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
