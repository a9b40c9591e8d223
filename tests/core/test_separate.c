/* hm_world_separate: exact small cases, and laws on random crowds, checked pair by pair. */
#include "support/check.h"
#include "support/grounds.h"
#include "support/specimen.h"

#define CROWD 40

static hm_id add_body(hm_world *world, hm_shape *shape, double x, double y, uint32_t layers,
                      uint32_t ignores) {
    hm_pose pose = hm_pose_at(x, y);
    hm_body_options options = {.size = sizeof options, .layers = layers, .ignores = ignores};
    hm_id id = hm_world_add(world, shape, &pose, &options, NULL);
    assert_true(id);
    hm_shape_release(shape);
    return id;
}

static hm_id add_disc(hm_world *world, double x, double y) {
    return add_body(world, hm_circle(0, 0, 5, NULL), x, y, 0, 0);
}

static hm_body body_of(const hm_world *world, hm_id id) {
    hm_body body;
    assert_true(hm_world_body(world, id, &body, NULL));
    return body;
}

/* ---- Exact cases ---- */

/* The reference is hm_push, shared out by weight. */
TEST(a_lone_pair_of_any_shapes_shares_its_push_by_weight) {
    static specimen a;
    static specimen b;
    long pushed = 0;
    for (long round = 0; round < rounds_to_run(1500); round++) {
        dice d = {(uint64_t)round};
        roll_specimen_pair(&d, &a, &b);
        hm_push_result push;
        pushed += hm_push(a.shape, &a.pose, b.shape, &b.pose, &push, NULL);
        hm_world *world = hm_world_new(NULL, NULL);
        hm_id ids[2];
        ids[0] = hm_world_add(world, a.shape, &a.pose, NULL, NULL);
        ids[1] = hm_world_add(world, b.shape, &b.pose, NULL, NULL);
        double weights[] = {1, round % 3 ? 3 : INFINITY};
        double share = round % 3 ? 0.75 : 1;
        hm_pose poses[2];
        assert_true(hm_world_separate(world, ids, NULL, weights, 2, NULL, poses, NULL));
        hm_vec moved = {poses[0].x - a.pose.x, poses[0].y - a.pose.y};
        assert_near(hypot(moved.x, moved.y), push.depth * share, 1e-5);
        assert_near(poses[1].x - b.pose.x, moved.x * (1 - 1 / share), 1e-5);
        assert_near(poses[1].y - b.pose.y, moved.y * (1 - 1 / share), 1e-5);
        assert_false(hm_overlaps(a.shape, &poses[0], b.shape, &poses[1]));
        hm_world_free(world);
        hm_shape_release(a.shape);
        hm_shape_release(b.shape);
    }
    assert_true(pushed > 200);
}

TEST(a_wall_gives_its_share_of_a_push_to_the_other_body) {
    hm_world *world = hm_world_new(NULL, NULL);
    add_body(world, hm_segment(0, -50, 0, 50, NULL), 0, 0, 0, 0);
    hm_id ids[2];
    ids[0] = add_disc(world, 5.5, 0);
    ids[1] = add_disc(world, 9, 0);
    hm_pose poses[2];
    hm_separate_options options = {.size = sizeof options, .passes = 100};
    assert_true(hm_world_separate(world, ids, NULL, NULL, 2, &options, poses, NULL));
    assert_near(poses[0].x, 5, 1e-3);
    assert_near(poses[1].x, 15, 1e-3);
    const hm_vec moves[] = {{-1000, 20}, {0, 0}};
    assert_true(hm_world_separate(world, ids, moves, NULL, 2, NULL, poses, NULL));
    assert_near(poses[0].x, 5, 1e-3);
    assert_near(body_of(world, ids[0]).pose.y, 20, 1e-3);
    hm_world_free(world);
}

TEST(layers_ignored_pairs_and_the_filter_let_bodies_through) {
    for (int rule = 0; rule < 6; rule++) {
        hm_world *world = hm_world_new(NULL, NULL);
        hm_id wall = add_body(world, hm_rect(20, -50, 2, 100, NULL), 0, 0, 2, 0);
        hm_id ids[2];
        ids[0] = add_body(world, hm_circle(0, 0, 5, NULL), 0, 0, 1, rule == 1 ? 1 | 2 : 0);
        ids[1] = add_disc(world, 41, 0);
        hm_world_ignore_pair(world, ids[0], wall, rule == 2, NULL);
        hm_world_ignore_pair(world, ids[0], ids[1], rule == 2, NULL);
        hm_world_set_flags(world, ids[0], HM_BODY_DISABLED, rule == 3, NULL);
        hm_world_set_flags(world, wall, HM_BODY_ONE_WAY, true, NULL);
        hm_filter walls = {.size = sizeof walls,
                           .layers = rule == 4 ? 4 : 0,
                           .one_way = rule == 5 ? HM_ONE_WAY_FROM_ABOVE : HM_ONE_WAY_SOLID};
        hm_separate_options options = {.size = sizeof options, .walls = &walls};
        hm_pose poses[2];
        assert_true(hm_world_separate(world, ids, (hm_vec[]){{40, 0}, {0, 0}}, NULL, 2, &options,
                                      poses, NULL));
        assert_near(poses[0].x, rule == 0 ? 15 : rule < 4 ? 40 : 35.5, 1e-3);
        hm_world_free(world);
    }
}

TEST(a_body_inside_a_wall_stays_and_others_give_way_to_it) {
    hm_world *world = hm_world_new(NULL, NULL);
    add_body(world, hm_rect(-10, -50, 10, 100, NULL), 0, 0, 0, 0);
    hm_id ids[2];
    ids[0] = add_disc(world, 2, 0);
    ids[1] = add_disc(world, 8, 0);
    hm_pose poses[2];
    assert_true(hm_world_separate(world, ids, NULL, NULL, 2, NULL, poses, NULL));
    assert_near(poses[0].x, 2, 0);
    assert_near(poses[1].x, 12, 1e-9);
    hm_world_free(world);
}

/* It goes down to a floor and along it: by its own move, or pushed by a huge body. */
TEST(a_fast_body_is_swept_along_the_walls_that_it_slid_along) {
    for (int pushed = 0; pushed < 2; pushed++) {
        hm_world *world = hm_world_new(NULL, NULL);
        add_body(world, hm_rect(-500, 35, 1000, 5, NULL), 0, 0, 4, 2 | 8);
        hm_id on_path = add_body(world, hm_circle(0, 0, 1, NULL), 35, 30, 2, 8);
        add_body(world, hm_circle(0, 0, 1, NULL), 50, 15, 2, 8);
        hm_id ids[2];
        ids[0] = add_disc(world, 0, 0);
        ids[1] = add_body(world, hm_circle(0, 0, 995, NULL), -3000, -3000, 8, 0);
        assert_true(hm_world_set_flags(world, ids[0], HM_BODY_FAST, true, NULL));
        assert_true(hm_world_update(world, NULL));
        double arrival = 3000 + 100 - 1000 * sqrt(0.5);
        hm_vec moves[2] = {{0, 0}, {0, 0}};
        moves[pushed] = pushed ? (hm_vec){arrival, arrival} : (hm_vec){100, 100};
        hm_filter walls = {.size = sizeof walls, .layers = 4};
        hm_separate_options options = {.size = sizeof options, .passes = 1, .walls = &walls};
        hm_pose poses[2];
        assert_true(hm_world_separate(world, ids, moves, (double[]){1, INFINITY}, 2, &options,
                                      poses, NULL));
        assert_near(poses[0].x, 100, 1e-3);
        assert_near(poses[0].y, 30, 1e-3);
        assert_true(hm_world_set_flags(world, ids[1], HM_BODY_DISABLED, true, NULL));
        assert_true(hm_world_update(world, NULL));
        size_t count;
        const hm_event *began = hm_world_events(world, HM_EVENT_BEGAN, &count);
        assert_int_equal(count, 1);
        assert_true(began[0].a == on_path && began[0].b == ids[0]);
        hm_world_free(world);
    }
}

static double deepest_overlap(const hm_world *world, const hm_id *ids) {
    double deepest = 0;
    for (int i = 0; i < CROWD * CROWD; i++) {
        hm_body a = body_of(world, ids[i / CROWD]);
        hm_body b = body_of(world, ids[i % CROWD]);
        hm_push_result push;
        if (i / CROWD < i % CROWD && hm_push(a.shape, &a.pose, b.shape, &b.pose, &push, NULL)) {
            deepest = fmax(deepest, push.depth);
        }
    }
    return deepest;
}

TEST(a_point_or_segment_whose_move_ends_on_a_segment_does_not_cross_it) {
    for (int kind = 0; kind < 4; kind++) {
        hm_world *world = hm_world_new(NULL, NULL);
        add_body(world, hm_segment(5, -500, 5, 500, NULL), 0, 0, 0, 0);
        hm_id id = add_body(world, kind % 2 ? hm_segment(0, 0, 0, 3, NULL) : hm_point(0, 0, NULL),
                            0, 0, 0, 0);
        hm_vec move = {1, kind < 2 ? 0 : 20};
        hm_pose pose;
        for (int frame = 1; frame <= 10; frame++) {
            assert_true(hm_world_separate(world, &id, &move, NULL, 1, NULL, &pose, NULL));
            assert_true(frame < 5 ? pose.x == frame : pose.x > 4.999 && pose.x < 5);
            assert_true(fabs(pose.y - frame * move.y) < 1e-9);
        }
        hm_world_free(world);
    }
}

TEST(circles_or_boxes_on_one_spot_come_apart) {
    for (int boxes = 0; boxes < 2; boxes++) {
        hm_world *world = hm_world_new(NULL, NULL);
        hm_id ids[CROWD];
        for (int i = 0; i < CROWD; i++) {
            ids[i] = boxes ? add_body(world, hm_rect(0, 0, 8, 8, NULL), 7, 7, 0, 0)
                           : add_disc(world, 7, 7);
        }
        for (int call = 0; call < 100; call++) {
            assert_true(hm_world_separate(world, ids, NULL, NULL, CROWD, NULL, NULL, NULL));
        }
        assert_near(deepest_overlap(world, ids), 0, 0.01);
        hm_world_free(world);
    }
}

/* One body at a time can be pushed, and must be if a test of every pair says that it overlaps. */
TEST(every_overlap_is_found_among_bodies_of_very_different_sizes) {
    long pushed = 0;
    for (long round = 0; round < rounds_to_run(300); round++) {
        dice d = {(uint64_t)round};
        hm_world *world = hm_world_new(NULL, NULL);
        hm_id ids[CROWD];
        hm_disc discs[CROWD];
        for (int i = 0; i < CROWD; i++) {
            double spread = i == 0 && round % 2 ? 1e8 : 80;
            discs[i].radius = roll(&d, 1, 2) * (i % 19 == 5 ? 30 : i % 6 == 1 ? 6 : 1);
            discs[i].x = roll(&d, -spread, spread);
            discs[i].y = roll(&d, -spread, spread);
            ids[i] = add_body(world, hm_circle(0, 0, discs[i].radius, NULL), discs[i].x, discs[i].y,
                              0, 0);
        }
        hm_pose start[CROWD];
        double weights[CROWD];
        for (int i = 0; i < CROWD; i++) {
            start[i] = hm_pose_at(discs[i].x, discs[i].y);
            weights[i] = INFINITY;
        }
        for (int i = 0; i < CROWD; i++) {
            bool overlaps = false;
            for (int j = 0; j < CROWD; j++) {
                overlaps |= j != i && hm_disc_overlaps(discs[i], discs[j]);
            }
            hm_pose poses[CROWD];
            weights[i] = 1;
            assert_true(hm_world_move(world, ids, start, CROWD, NULL) &&
                        hm_world_separate(world, ids, NULL, weights, CROWD, NULL, poses, NULL));
            weights[i] = INFINITY;
            assert_int_equal(poses[i].x != discs[i].x || poses[i].y != discs[i].y, overlaps);
            pushed += overlaps;
        }
        hm_world_free(world);
    }
    assert_true(pushed > 1000);
}

/* ---- Random crowds ---- */

#define FENCE_LOW (-60.0)
#define FENCE_HIGH 160.0

/* Some ground, inside a fence of four segments that nothing may cross. */
typedef struct {
    hm_world *world;
    hm_id walls[5];
    hm_id ids[CROWD];
    double weights[CROWD];
    hm_vec moves[CROWD];
    hm_pose poses[CROWD];
} pen;

static hm_shape *roll_crowd_shape(dice *d) {
    double size = roll(d, 2, 6);
    const hm_vec arrow[] = {{-size, -size}, {size, 0}, {-size, size}, {0, 0}};
    switch (roll_int(d, 0, 5)) {
    case 0:
        return hm_rect(-size, -3, 2 * size, 6, NULL);
    case 1:
        return hm_polygon(arrow, COUNT(arrow), NULL);
    default:
        return hm_circle(1, 0, size, NULL);
    }
}

static bool is_in_a_wall(const pen *p, const hm_shape *shape, const hm_pose *pose) {
    bool inside = false;
    for (size_t i = 0; i < COUNT(p->walls); i++) {
        hm_body wall = body_of(p->world, p->walls[i]);
        inside |= hm_overlaps(shape, pose, wall.shape, &wall.pose);
    }
    return inside;
}

static void open_pen(pen *p, uint64_t seed, int32_t threads) {
    dice d = {seed};
    hm_world_options settings = {.size = sizeof settings, .threads = threads};
    p->world = hm_world_new(&settings, NULL);
    const double ends[] = {FENCE_LOW, FENCE_LOW, FENCE_HIGH, FENCE_HIGH, FENCE_LOW, FENCE_LOW};
    for (int i = 0; i < 4; i++) {
        hm_shape *side = hm_segment(ends[i], ends[i + 1], ends[i + 1], ends[i + 2], NULL);
        p->walls[i] = add_body(p->world, side, 0, 0, 0, 0);
    }
    hm_shape *ground = roll_ground(&d, (ground_kind)(seed % GROUND_KINDS));
    hm_pose tilted = hm_pose_make(3, -2, seed % 4 ? 0 : 0.3, 1, seed % 3 ? 1 : 0.8, 0, 0);
    p->walls[4] = hm_world_add(p->world, ground, &tilted, NULL, NULL);
    hm_shape_release(ground);
    for (int i = 0; i < CROWD; i++) {
        hm_shape *shape = roll_crowd_shape(&d);
        do {
            double x = roll(&d, FENCE_LOW, FENCE_HIGH);
            double y = roll(&d, FENCE_LOW, FENCE_HIGH);
            p->poses[i] = hm_pose_make(x, y, i % 2 ? 0 : i, 1, 1, 0, 0);
        } while (is_in_a_wall(p, shape, &p->poses[i]));
        p->ids[i] = hm_world_add(p->world, shape, &p->poses[i], NULL, NULL);
        p->weights[i] = i % 8 ? roll(&d, 1, 20) : INFINITY;
        hm_shape_release(shape);
    }
}

/* They chase the middle, and then a point beyond a corner of the fence. Some leap. */
static bool chase(pen *p, int frame, hm_error *error) {
    hm_vec goal = frame < 20 ? (hm_vec){50, 50} : (hm_vec){-100, 170};
    for (int i = 0; i < CROWD; i++) {
        hm_vec way = {goal.x - p->poses[i].x, goal.y - p->poses[i].y};
        double part = (i + frame) % 16 ? 5 / hypot(way.x, way.y) : 3;
        p->moves[i] = (hm_vec){way.x * part, way.y * part};
    }
    return hm_world_separate(p->world, p->ids, p->moves, p->weights, CROWD, NULL, p->poses, error);
}

TEST(no_body_ends_in_a_wall_or_gets_through_one) {
    for (long round = 0; round < rounds_to_run(20); round++) {
        pen p;
        open_pen(&p, (uint64_t)round, 1);
        for (int frame = 0; frame < 50; frame++) {
            assert_true(chase(&p, frame, NULL));
            for (int i = 0; i < CROWD; i++) {
                hm_body body = body_of(p.world, p.ids[i]);
                assert_memory_equal(&body.pose, &p.poses[i], sizeof body.pose);
                assert_false(is_in_a_wall(&p, body.shape, &body.pose));
                assert_true(fmin(body.pose.x, body.pose.y) > FENCE_LOW &&
                            fmax(body.pose.x, body.pose.y) < FENCE_HIGH);
            }
        }
        hm_world_free(p.world);
    }
}

/* The second world has far walls, which make it search its broad phase, and other calls between. */
TEST(the_poses_do_not_depend_on_threads_indexes_or_earlier_calls) {
    for (long round = 0; round < rounds_to_run(5); round++) {
        pen plain;
        pen busy;
        open_pen(&plain, (uint64_t)round, 1);
        open_pen(&busy, (uint64_t)round, 3);
        hm_id others[2 * CROWD];
        for (int i = 0; i < 2 * CROWD; i++) {
            others[i] = add_disc(busy.world, 5000 + i, i % 7);
        }
        for (int frame = 0; frame < 40; frame++) {
            assert_true(chase(&plain, frame, NULL) && chase(&busy, frame, NULL));
            assert_memory_equal(plain.poses, busy.poses, sizeof plain.poses);
            assert_true(frame % 3 ? hm_world_separate(busy.world, others, NULL, NULL,
                                                      2 * (size_t)frame, NULL, NULL, NULL)
                                  : hm_world_update(busy.world, NULL));
        }
        hm_world_free(plain.world);
        hm_world_free(busy.world);
    }
}

/* ---- Failures ---- */

TEST(a_refused_allocation_changes_nothing_and_a_steady_call_makes_none) {
    heap_watch watch = {0};
    watch_heap(&watch);
    bool refused = true;
    long call = 1;
    for (; refused; call++) {
        pen p;
        open_pen(&p, 2, 1);
        assert_true(hm_world_set_flags(p.world, p.ids[1], HM_BODY_FAST, true, NULL));
        hm_pose start[CROWD];
        memcpy(start, p.poses, sizeof start);
        uint64_t before = hm_world_checksum(p.world, NULL);
        hm_error error;
        watch.refuse_call = watch.calls + call;
        refused = !chase(&p, 0, &error);
        watch.refuse_call = 0;
        if (refused) {
            assert_int_equal(error.code, HM_ERROR_MEMORY);
            assert_int_equal(hm_world_checksum(p.world, NULL), before);
            assert_true(chase(&p, 0, NULL));
        }
        memcpy(p.poses, start, sizeof start);
        assert_true(hm_world_move(p.world, p.ids, start, CROWD, NULL));
        long calls = watch.calls;
        assert_true(chase(&p, 0, NULL));
        assert_int_equal(watch.calls, calls);
        hm_world_free(p.world);
    }
    assert_true(call > 5);
    assert_int_equal(watch.live_blocks, 0);
    watch_heap(NULL);
}

TEST(a_bad_entry_is_named_and_moves_nothing) {
    hm_world_options settings = {.size = sizeof settings, .max_pairs = 2};
    hm_world *world = hm_world_new(&settings, NULL);
    hm_id ids[3];
    for (int i = 0; i < 3; i++) {
        ids[i] = add_disc(world, i, 0);
    }
    uint64_t before = hm_world_checksum(world, NULL);
    hm_error error;
    assert_false(
        hm_world_separate(world, (hm_id[]){ids[0], 99}, NULL, NULL, 2, NULL, NULL, &error));
    assert_error(error, HM_ERROR_STALE_ID, "ids[1]");
    assert_false(
        hm_world_separate(world, (hm_id[]){ids[0], ids[0]}, NULL, NULL, 2, NULL, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "ids[1] repeats");
    assert_false(hm_world_separate(world, ids, NULL, (double[]){1, 0}, 2, NULL, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "weights[1]");
    assert_false(
        hm_world_separate(world, ids, (hm_vec[]){{0, 0}, {NAN, 0}}, NULL, 2, NULL, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "moves[1].x");
    assert_false(hm_world_separate(world, ids, (hm_vec[]){{0, 0}, {1e9, 0}, {0, 0}}, NULL, 3, NULL,
                                   NULL, &error));
    assert_error(error, HM_ERROR_RANGE, "ids[1]");
    hm_separate_options options = {.size = sizeof options, .passes = -1};
    assert_false(hm_world_separate(world, ids, NULL, NULL, 3, &options, NULL, &error));
    assert_error(error, HM_ERROR_ARGUMENT, "options.passes");
    assert_false(hm_world_separate(world, ids, NULL, NULL, 3, NULL, NULL, &error));
    assert_error(error, HM_ERROR_LIMIT, "max_pairs");
    assert_true(hm_world_separate(world, NULL, NULL, NULL, 0, NULL, NULL, &error));
    assert_int_equal(hm_world_checksum(world, NULL), before);
    hm_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_pair_of_any_shapes_shares_its_push_by_weight),
        cmocka_unit_test(a_wall_gives_its_share_of_a_push_to_the_other_body),
        cmocka_unit_test(layers_ignored_pairs_and_the_filter_let_bodies_through),
        cmocka_unit_test(a_body_inside_a_wall_stays_and_others_give_way_to_it),
        cmocka_unit_test(a_fast_body_is_swept_along_the_walls_that_it_slid_along),
        cmocka_unit_test(a_point_or_segment_whose_move_ends_on_a_segment_does_not_cross_it),
        cmocka_unit_test(circles_or_boxes_on_one_spot_come_apart),
        cmocka_unit_test(every_overlap_is_found_among_bodies_of_very_different_sizes),
        cmocka_unit_test(no_body_ends_in_a_wall_or_gets_through_one),
        cmocka_unit_test(the_poses_do_not_depend_on_threads_indexes_or_earlier_calls),
        cmocka_unit_test(a_refused_allocation_changes_nothing_and_a_steady_call_makes_none),
        cmocka_unit_test(a_bad_entry_is_named_and_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
